"""Cache keys follow the code, wherever it moves."""

import subprocess
import sys

import pytest

from apigym.cache import source_digest

FILES = {
    "__init__.py": "",
    "steps/__init__.py": "",
    "steps/main.py": "from shop.steps import helper\n\ndef late():\n    from shop.deep.er import (\n far,\n)\n",
    "steps/helper.py": "import shop.base\nrender = renderer(__file__)\n",
    "steps/templates/page.jinja": "a page",
    "steps/other.py": "",
    "base.py": "from shop.steps.main import late\n",
    "deep/__init__.py": "",
    "deep/er/__init__.py": "",
    "deep/er/far.py": "x = 1\n",
}


@pytest.fixture
def shop(tmp_path):
    for name, text in FILES.items():
        (file := tmp_path / "shop" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return tmp_path / "shop"


def key(shop):
    code = "from apigym.cache import code_digest; print(code_digest('shop.steps.main'))"
    return subprocess.check_output([sys.executable, "-c", code], cwd=shop.parent)


@pytest.mark.parametrize(
    ("name", "matters"),
    [("base.py", True), ("deep/er/far.py", True), ("steps/templates/page.jinja", True), ("steps/other.py", False)],
)
def test_a_key_lapses_with_all_that_its_module_uses_and_nothing_else(shop, name, matters):
    before = key(shop)
    (shop / name).write_text(FILES[name] + "\ny = 2\n")
    assert (key(shop) != before) == matters


def test_a_folder_is_digested_to_any_depth_without_its_bytecode(shop):
    before = source_digest(shop)
    (shop / "__pycache__").mkdir()
    (shop / "__pycache__" / "base.pyc").write_bytes(b"\xff")
    assert source_digest(shop) == before
    (shop / "deep/er/far.py").write_text("x = 2\n")
    assert source_digest(shop) != before
