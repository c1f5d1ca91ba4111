"""An editable install finds every folder, so only this notices one that the wheel would lack."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_package_is_listed_for_the_wheel():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    mapped = {ROOT / folder for folder in setup["package-dir"].values()}
    found = {
        ".".join([name, *file.parent.relative_to(ROOT / folder).parts])
        for name, folder in setup["package-dir"].items()
        for file in (ROOT / folder).rglob("__init__.py")
        if file.parent == ROOT / folder or file.parent not in mapped
    }
    assert set(setup["packages"]) == found
