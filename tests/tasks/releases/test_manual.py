"""What the documentation pages decide."""

import pytest

from apigym.experiments.building import build_suite
from apigym.grading import Grader
from apigym.retrieval.knowledge import knowledge_base
from apigym.tasks import discover
from apigym.tasks.releases.manual import read_manual
from archives import write_archive
from package_index import PackageIndex
from tiny import write_wheel

TOP = ["ant", "bee", "cat", "dog", "eel"]
WORDS = "Give twice each of the values."


def define(*names):
    return "".join(f'def {name}():\n    """The {name}."""\n' for name in names)


FILES = {
    "zoo/__init__.py": f"from .core.pens import Pen\n{define(*TOP)}"
    + 'def pen() -> Pen:\n    """A pen."""\ndef double(values):\n    return [2 * each for each in values]\n'
    + "def mute(): ...\ndel Pen\n",
    "zoo/core/__init__.py": "",
    "zoo/core/pens.py": 'class Pen:\n    """A pen."""\n    def shut(self):\n        """Close."""\n',
    "zoo/core/utils.py": define("flat_items", "shown"),
    "zoo/compat.py": 'class Bridge:\n    """A bridge."""\n    def cross(self):\n        """Go."""\n' + define("shim"),
}
ENTRIES = "".join(f"   {name}\n" for name in [*TOP, "mute", "compat.Bridge"])
PAGES = {
    "docs/api.rst": f".. currentmodule:: zoo\n\n.. autosummary::\n\n{ENTRIES}\n"
    + f".. function:: double(values)\n\n   {WORDS}\n",
    "docs/guide.md": "```python\nfrom zoo.core.utils import shown\nimport zoo\nprint(zoo.double([1, 2]))\n```\n",
    "docs/whats-new.rst": "Mended zoo.core.utils.flat_items.",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    with PackageIndex(folder) as index, pytest.MonkeyPatch.context() as patch:
        for file in (write_wheel(folder, "zoo", source=FILES), write_archive(folder, "zoo-1.0", PAGES)):
            index.dates[file.name] = "2024-01-10"
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("UV_DEFAULT_INDEX", index.url)
        patch.setenv("UV_CACHE_DIR", str(folder / "uv"))
        patch.setenv("APIGYM_CACHE", str(folder / "cache"))
        yield


def test_the_pages_decide_what_is_public_and_documented(index):
    with_pages, without = (
        {each.api: each.skipped for each in discover("zoo", whole=True, sdist=sdist).changes} for sdist in (True, False)
    )
    assert {api: (without.get(api, "absent"), now) for api, now in with_pages.items() - without.items()} == {
        "zoo.double": ("undocumented", None),
        "zoo.compat.Bridge": ("private", None),
        "zoo.compat.Bridge.cross": ("absent", None),
        "zoo.core.utils.flat_items": (None, "private"),
    }
    assert (with_pages["zoo.mute"], with_pages["zoo.core.pens.Pen.shut"]) == ("undocumented", None)


def test_a_page_s_description_makes_a_task_and_stays_with_the_suite(index, tmp_path):
    assert build_suite(discover("zoo", whole=True), tmp_path, apis=["zoo.double"], sdist=True, dates=False).kept == 1
    grader = Grader(tmp_path)
    task = next(iter(grader.suite.tasks.values()))
    assert "twice each of the values" in task.description
    assert knowledge_base(grader.suite, "zoo", grader.sandbox).bundle("zoo.double", task).mechanism == WORDS


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            f".. module:: zoo.pens\n\n.. class:: Pen\n\n   .. method:: double(x)\n\n      {WORDS}\n",
            "zoo.pens.Pen.double",
        ),
        (f".. autofunction:: zoo.double\n   :noindex:\n\n   {WORDS}\n\nOther words.\n", "zoo.double"),
        (f"```{{py:function}} double(values)\n{WORDS}\n```\nOther words.\n", "zoo.double"),
        (f"## `Pen.double(values)`\n\n{WORDS}\n\n## Other\n\nWords.\n", "Pen.double"),
    ],
)
def test_descriptions_are_read_in_each_form(text, name):
    assert read_manual({"docs/page.md": text}, "zoo").descriptions == {name: WORDS}


def test_mkdocs_entries_and_paragraphs_that_open_with_an_api_are_read():
    text = "::: zoo.Pen\n    options:\n      members:\n        - shut\n\n:func:`~zoo.feed` gives each its own meal.\n"
    manual = read_manual({"docs/api.md": text}, "zoo")
    assert manual.listed == ["zoo.Pen", "zoo.Pen.shut", "zoo.feed"]
    assert list(manual.descriptions) == ["zoo.feed"]
