"""Programs cut from tests, docstrings and source archives, before any of them is run."""

import textwrap

import pytest

from apigym import Fault
from apigym.tasks.api import Api
from apigym.tasks.bundles.examples import in_docstring, in_files, in_folder
from apigym.tasks.releases.archives import archive_files
from apigym.tasks.releases.catalogue import Catalogue
from apigym.tasks.releases.packages import Package
from archives import write_archive
from package_index import PackageIndex
from tiny import write_wheel

FOLD = Api(path="lib.fold", kind="function", origin="lib.fold")
NOTHING = Catalogue(library="lib", apis=[], failures={})


def cut(source):
    files = {"tests/test_fold.py": "import lib\nimport pytest\n" + textwrap.dedent(source)}
    return [each[0].removeprefix("import lib\n") for each in in_folder(FOLD, NOTHING, files)]


def test_a_parametrized_test_gives_its_first_cases():
    source = """
        @pytest.mark.parametrize("size, expected", [(1, 2), pytest.param(3, 4, id="odd"), (5, 6)])
        def test_it(size, expected):
            assert lib.fold(size) == expected
    """
    assert cut(source) == ["size = 1\nlib.fold(size)\n", "size = 3\nlib.fold(size)\n"]


def test_fixtures_are_written_out_and_one_from_elsewhere_gives_nothing():
    source = """
        @pytest.fixture(params=[2, 9])
        def size(request):
            return request.param

        @pytest.fixture
        def row(size):
            cells = [0] * size
            yield cells
            cells.clear()

        def test_it(row):
            with pytest.warns(UserWarning):
                lib.fold(row)

        def test_on_disk(tmp_path):
            lib.fold(tmp_path)

        def test_refusal():
            with pytest.raises(TypeError):
                lib.fold(None)
    """
    assert cut(source) == ["size = 2\ncells = [0] * size\nrow = cells\nlib.fold(row)\n"]


def test_what_a_test_class_keeps_on_self_becomes_variables():
    source = """
        class TestBase:
            size = 3

            def setUp(self):
                self.row = [0] * self.size

        class TestFold(TestBase):
            def test_it(self):
                row = self.row
                self.assertEqual(lib.fold(row), 0)
    """
    assert cut(source) == ["size = 3\nrow = [0] * size\nlib.fold(row)\n"]


def test_an_awaited_call_is_run():
    [code] = cut("async def test_it():\n    value = await lib.fold(1)\n")
    assert code == "import asyncio\nimport lib\nvalue = asyncio.run(lib.fold(1))\n"


@pytest.mark.parametrize(
    ("path", "line", "opening"),
    [
        ("jax.fold", "fold(jnp.ones(2))", "import jax.numpy as jnp"),
        ("astropy.fold", "fold(u.m)", "import astropy.units as u"),
        ("lib.fold", "fold(nn.ReLU(), torch.ones(2))", "import torch.nn as nn\nimport torch"),
        pytest.param("lib.fold", "fold(u.m)", None, id="another library's habit"),
        pytest.param("lib.fold", "fold(lib.Net.from_pretrained('big'))", None, id="a download"),
    ],
)
def test_a_docstring_gets_the_imports_that_it_takes_for_granted(path, line, opening):
    api = FOLD.model_copy(update={"path": path, "doc": f">>> {line}"})
    expected = [[f"{opening}\nfrom {path.partition('.')[0]} import fold\n{line}\n"]] if opening else []
    assert in_docstring(api, Catalogue(library="lib", apis=[api], failures={})) == expected


def test_few_calls_of_a_shared_name_are_tried_unless_they_name_the_class():
    apis = [Api(path=f"lib.{name}.fold", kind="method", origin=name) for name in ("Bedsheet", "Chair")]
    source = "import lib\n" + "".join(f"lib.{name}().fold()\n" for name in ("Chair", "Cot", "Map", "Bedsheet"))
    found = in_files(apis[0], Catalogue(library="lib", apis=apis, failures={}), {"test_it.py": source})
    assert [each[0].split(".")[1] for each in found] == ["Cot()", "Map()", "Bedsheet()"]


@pytest.fixture
def index(tmp_path, monkeypatch):
    with PackageIndex(tmp_path / "index", password="secret") as index:
        for version in ("1.0", "2.0"):
            index.dates[write_wheel(index.folder, "lib", version).name] = "2024-01-01"
        names = ["README.md", "docs/guide.rst", "tests/test_a.py", "tests/data.csv", "src/lib/tests/b.py", "setup.py"]
        index.dates[write_archive(index.folder, "lib-2.0", dict.fromkeys(names, "\ufeffa\r\n")).name] = "2024-01-01"
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("UV_DEFAULT_INDEX", index.url)
        monkeypatch.setenv("APIGYM_CACHE", str(tmp_path / "cache"))
        yield index


def test_an_archive_gives_the_tests_and_pages_that_are_not_installed(index):
    assert archive_files(Package("lib").pin("1.0"), "lib") == {}
    expected = dict.fromkeys(["README.md", "docs/guide.rst", "tests/test_a.py"], "a\n")
    assert archive_files(Package("lib").pin("2.0"), "lib") == expected


def test_an_archive_with_another_digest_is_refused(index):
    index.hashes["lib-2.0.tar.gz"] = {"sha256": "0" * 64}
    with pytest.raises(Fault, match="doesn't have the digest"):
        archive_files(Package("lib").pin("2.0"), "lib")


def test_a_broken_archive_is_our_fault_and_the_password_stays_out_of_it(index):
    (index.folder / "lib-2.0.tar.gz").write_text("not an archive")
    with pytest.raises(Fault, match=r"Can't read lib-2\.0\.tar\.gz") as caught:
        archive_files(Package("lib").pin("2.0"), "lib")
    assert "secret" not in str(caught.value)
