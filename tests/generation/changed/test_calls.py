"""Finding calls in a source tree, and the APIs to look for."""

import textwrap

import pytest

from apigym.experiments.building import build_changed_suite
from apigym.generation.changed.calls import find_calls
from apigym.generation.changed.corpus import Corpus
from apigym.generation.changed.suspects import find_suspects


@pytest.fixture(scope="module")
def suspects(loom):
    return {each.old.path: (each, has_sign) for each, has_sign in find_suspects(loom)}


@pytest.fixture
def calls_in(loom, suspects):
    def find(api, source, name="app.py"):
        suspect = suspects[api][0]
        corpus = Corpus(loom, [suspect], {name: textwrap.dedent(source)})
        return [each for each in find_calls(suspect, corpus) if each.document.source == "your tree"]

    return find


def test_a_change_that_only_warns_leaves_a_sign_and_a_new_default_does_not(suspects):
    signs = {name: suspects[f"loom.{name}"][1] for name in ("wind", "measure", "rank", "Cloth.size", "steady", "most")}
    assert signs == {"wind": True, "measure": True, "rank": True, "Cloth.size": True, "steady": False, "most": False}


@pytest.mark.parametrize(
    "source",
    [
        "import loom as lm\nlm.stretch([1], factor=3)",
        "from loom import stretch as pull\nprint(pull([1], factor=3))",
        "from loom import *\nx = stretch([1], factor=3)",
        "import loom\npull = loom.stretch\npull([1], factor=3)",
        "def main():\n    import loom\n    for n in range(3):\n        return loom.stretch([n], factor=3)",
        "import loom\ndef main(rows: list[int], more=3):\n    assert loom.stretch(rows, factor=more)",
        "import loom\ndef main(rows):\n    return loom.stretch(rows, factor=3)\nif __name__:\n    main([4])",
    ],
)
def test_a_function_is_found_under_any_alias_and_cut_out(calls_in, source):
    [call] = calls_in("loom.stretch", source)
    assert call.path == "loom.stretch" and [each.parameter for each in call.site.arguments] == ["threads", "factor"]


@pytest.mark.parametrize(
    "source",
    [
        "from yoga import stretch\nstretch([1], factor=3)",
        "import yoga as loom\nloom.stretch([1], factor=3)",
        "from loom import stretch\ndef stretch(a, factor): ...\nstretch([1], factor=3)",
        "import loom\ndef main(stretch):\n    stretch([1], factor=3)",
        "import loom\n# loom.stretch([1], factor=3)\ntext = 'loom.stretch([1])'",
        "import loom\nloom.stretch([1], factor=3",
    ],
)
def test_a_namesake_is_no_call(calls_in, source):
    assert calls_in("loom.stretch", source) == []


@pytest.mark.parametrize(
    "source",
    [
        "from loom import Cloth as C\npiece = C([1, 2])\npiece.fold(times=1)",
        "import loom\ndef main(piece: loom.Cloth):\n    return piece.fold(times=1)",
        "import loom\ndef main(piece: 'loom.Cloth' | None):\n    return piece.fold(times=1)",
        "import loom\ndef make() -> loom.Cloth:\n    return loom.Cloth([2, 5])\nmake().fold(times=1)",
        "import loom\npiece = loom.bolt(3)\npiece.fold(times=1)",
        """
        import loom
        class Shop:
            def __init__(self):
                self._stock = loom.Cloth([1, 2])
            def sell(self):
                return self._stock.fold(times=1)
        """,
    ],
)
def test_a_receiver_is_known_by_its_constructor_or_an_annotation(calls_in, source):
    [call] = calls_in("loom.Cloth.fold", source)
    assert call.path == "loom.Cloth.fold" and call.site.call.endswith(".fold(times=1)")


def test_a_method_of_another_class_is_no_call(calls_in):
    assert calls_in("loom.Cloth.fold", "import loom\nloom.Spool(8).fold(times=1)\n'text'.fold(times=1)") == []


def test_pages_and_notebooks_are_read(calls_in):
    page = "Use it:\n\n```python\nimport loom\nloom.stretch([1], factor=3)\n```\n"
    notebook = '{"cells": [{"cell_type": "code", "source": ["import loom\\n", "loom.stretch([1], factor=3)"]}]}'
    assert len(calls_in("loom.stretch", page, "guide.md")) == len(calls_in("loom.stretch", notebook, "a.ipynb")) == 1


def test_a_tree_gives_pairs_and_running_tells_the_receivers_that_reading_cannot(loom, tmp_path):
    source = """\
        import loom

        class Felt(loom.Cloth):
            pass

        def main(piece: loom.Cloth):
            things = {"cloth": Felt([5, 6, 7]), "spool": loom.Spool(8)}
            things["spool"].fold(times=2)
            things["cloth"].fold(times=2)
            return piece.fold(times=2), piece.fold(times=1), piece.size()

        def other(rows):
            return loom.Cloth(rows).fold(times=1)
        """
    (tmp_path / "tree").mkdir()
    (tmp_path / "tree" / "app.py").write_text(textwrap.dedent(source))
    apis = ["loom.Cloth.fold", "loom.Cloth.size"]
    funnel = build_changed_suite(loom, tmp_path / "suite", kinds=["correction"], examples=tmp_path / "tree", apis=apis)
    assert [(each.place, each.change, each.updated) for each in funnel.pairs] == [
        ("app.py:9", "renamed parameter", "subject.fold(layers=2)"),
        ("app.py:10", "renamed parameter", "piece.fold(layers=2)"),
        ("app.py:10", "moved", "piece.area()"),
    ]
    assert funnel.calls["loom.Cloth.fold"] == ["app.py:9", "app.py:10", "app.py:13"]


def test_a_call_that_is_no_python_out_of_its_place_is_listed_and_not_cut(calls_in):
    source = "import loom\nclass A:\n\tdef f(self):\n\t\tself._in = [1]\n\t\tloom.stretch(self._in)"
    [call] = calls_in("loom.stretch", source)
    assert (call.place, call.site) == ("app.py:5", None)
