import json

import pytest

from apigym import InputError
from apigym.sandbox import EnvironmentSpec
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.releases.release import Release
from apigym.tasks.suite import Knowledge
from tiny import write_wheel

MODELS = '''
import pydantic

class _Base(pydantic.BaseModel):
    name: str = pydantic.Field(description="Who it is.")

class Person(_Base):
    """Someone."""
    age: int = 3
'''


@pytest.fixture(scope="module")
def extractor(gizmo):
    return Extractor(gizmo.new)


def codes(bundle):
    return [example.code for example in bundle.examples]


def test_s_has_true_kinds_defaults_and_descriptions(extractor):
    surface = extractor.bundle("gizmo.chunk").surface
    assert surface.signature == "(values, /, size=2, *, strict=False)"
    assert [(each.kind, each.annotation, each.description) for each in surface.parameters] == [
        ("positional-only", "list", "What to cut."),
        ("positional or keyword", "int", "The length of a piece."),
        ("keyword-only", "", ""),
    ]
    assert surface.returns == "list: The pieces."


@pytest.mark.parametrize(
    ("api", "signature"),
    [
        ("Box.flip", "(times=1)"),
        ("Box.of", "(values)"),
        ("Box.empty", ""),
        ("Ledger", "(owner, currency='EUR')"),
        pytest.param("spin", "(values, turns=1, *, backwards=False)", id="from the docstring"),
        pytest.param("twirl", "(values, *, depth=...)", id="from a stub's overloads"),
    ],
)
def test_s_shows_what_a_caller_passes(extractor, api, signature):
    assert extractor.bundle(f"gizmo.{api}").surface.signature == signature


def test_s_describes_dataclass_fields_and_marks_coroutines(extractor):
    assert extractor.bundle("gizmo.Ledger").surface.parameters[1].description == "What the payments are in."
    assert extractor.bundle("gizmo.fetch").surface.is_async


def test_s_has_a_pydantic_model_s_inherited_fields(tmp_path):
    wheel = write_wheel(tmp_path, "people", source=MODELS, requires=["pydantic==2.13.3"])
    surface = Extractor(Release("people", EnvironmentSpec((str(wheel),)))).bundle("people.Person").surface
    assert surface.signature == "(*, name, age=3)"
    assert surface.parameters[0].description == "Who it is."


@pytest.mark.parametrize(
    ("api", "prose"),
    [
        ("chunk", "Cut a list into pieces of equal length.\n\nThe last piece may be shorter."),
        ("shout", "Make text loud."),
        ("whisper", "Make text quiet."),
        ("spin", "Rotate a list. With `backwards`, it turns the other way."),
    ],
)
def test_m_is_prose_without_signature_parameters_or_code(extractor, api, prose):
    assert extractor.bundle(f"gizmo.{api}").mechanism == prose


def test_c_has_direct_helpers_public_paths_and_no_commentary(extractor):
    assert extractor.bundle("gizmo.chunk").source == (
        "def chunk(values, /, size=2, *, strict=False):\n"
        "    from gizmo import total\n"
        "    return [values[start:start + size] for start in _starts(total([len(values)]), size)]\n\n\n"
        "def _starts(length, size):\n"
        "    return range(0, length, _checked(size))"
    )


def test_e_from_a_doctest_is_whole_programs_and_none_that_raises(extractor):
    opening = "from gizmo import chunk\nrow = [1, 2, 3]\n"
    assert codes(extractor.bundle("gizmo.chunk")) == [
        opening + "chunk(row)  # [[1, 2], [3]]\n",
        opening + "chunk(row, 3)  # [[1, 2, 3]]\n",
    ]


@pytest.mark.parametrize(
    ("api", "origin", "code"),
    [
        pytest.param("shout", "docstring", 'import gizmo\nprint(gizmo.shout("hi"))\n', id="Markdown"),
        pytest.param("whisper", "docstring", 'import gizmo\nquiet = gizmo.whisper("HI")\n', id="reST, called"),
        pytest.param("Box.flip", "docstring", "from gizmo import Box\nBox().flip(2)  # 2\n", id="a method"),
        pytest.param("splice", "library", "import gizmo\nodd = [1, 3]\ngizmo.splice(odd, [2, 4])\n", id="a test"),
    ],
)
def test_e_comes_from_blocks_and_shipped_tests(extractor, api, origin, code):
    assert [(each.origin, each.code) for each in extractor.examples(f"gizmo.{api}")] == [(origin, code)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("guide.md", "\ufeff```python\r\nimport gizmo\r\n```\r\n\r\nThen:\r\n\r\n```py\r\ngizmo.stamp('a')\r\n```\r\n"),
        ("guide.rst", "Try this::\n\n    import gizmo\n    gizmo.stamp('a')\n"),
        ("client.py", "import os\nimport gizmo\n\ndef main():\n    gizmo.stamp('a')\n"),
        ("tour.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": ["%time\n", "gizmo.stamp('a')"]}]})),
    ],
)
def test_e_comes_from_a_folder(gizmo, tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert codes(Extractor(gizmo.new, folder=tmp_path).bundle("gizmo.stamp")) == ["import gizmo\ngizmo.stamp('a')\n"]


def test_a_folder_that_is_missing_or_has_no_examples_is_refused(gizmo, tmp_path):
    with pytest.raises(InputError, match="There is no folder of examples"):
        Extractor(gizmo.new, folder=tmp_path / "absent")
    with pytest.raises(InputError, match="holds no examples"):
        Extractor(gizmo.new, folder=tmp_path)


def test_written_examples_go_first_and_are_validated_too(gizmo):
    good, idle, broken = (f"import gizmo\ngizmo.{call}\n" for call in ('shout("a")', "total([])", "shout(1)"))
    written = Knowledge(api="gizmo.shout", examples=(idle, broken, good), mechanism="It copies the text.")
    bundle = Extractor(gizmo.new, [written]).bundle("gizmo.shout")
    assert [(each.origin, each.code == good) for each in bundle.examples] == [("written", True), ("docstring", False)]
    assert bundle.mechanism == "Make text loud.\n\nIt copies the text."


def test_an_example_can_be_left_out(extractor):
    first, second = extractor.bundle("gizmo.chunk").examples
    assert extractor.bundle("gizmo.chunk", leave_out=[first.id]).examples == (second,)


def test_any_path_to_an_api_gives_its_bundle(extractor):
    assert extractor.bundle("gizmo.join").api == "gizmo.glue"
    assert extractor.bundle("gizmo.Crate.flip").api == "gizmo.Box.flip"
    assert extractor.bundle("gizmo.invented") is None
    assert extractor.bundle("not a path") is None
