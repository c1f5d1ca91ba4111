"""Find the optional packages that a library's examples and tests import, among those that its project declares."""

import configparser
import logging
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from apigym.errors import ApigymError
from apigym.tasks.releases.release import Release

_log = logging.getLogger(__name__)

_IMPORTED = re.compile(r"""(?m)(?:^[ \t>.]*(?:from|import) |importorskip\(["'])(\w+)""")
_MODULES = {
    "attrs": "attr",
    "beautifulsoup4": "bs4",
    "pillow": "pil",
    "pyjwt": "jwt",
    "pyyaml": "yaml",
    "scikit-image": "skimage",
    "scikit-learn": "sklearn",
}
# What these words stand for imports a package that the text doesn't name.
_IMPLIED = {"TestClient(": "httpx", "UploadFile": "multipart", "pd.": "pandas", "np.": "numpy", "pl.": "polars"}
# Too large to fetch unasked, or of no use without a cluster or a GPU. `--with` adds them.
_HEAVY = re.compile(
    r"(torch|tensorflow|jax|keras|pyspark|cudf|cupy|modin|ray|ibis|sqlframe|vllm|transformers|pytorch)\b"
)
# Plug-ins that only measure, reorder, spread or lint the tests.
_NO_PLUG_IN = re.compile(r"cov|xdist|random|bench|codspeed|time|mypy|order|sugar|rerun|flake|ruff|memray|pretty|report")
# Lists that pin the oldest versions which the project still supports.
_OLDEST = re.compile(r"(?i)(?<![a-z])(min|minimum|minimal|old|oldest|lowest|legacy)(?![a-z])")
_REQUIREMENTS_FILE = re.compile(r"(?i)(^|/)(requirements/[^/]*|[^/]*requirements[^/]*)\.(txt|in)$")


def extras_of(files: dict[str, str]) -> list[str]:
    """The requirements of the package's own extras."""
    listed = re.findall(r"(?m)^Requires-Dist: (.*?) *;.*\bextra *==", files.get("PKG-INFO", ""))
    project = _toml(files).get("project", {})
    return listed + list(_texts(project.get("optional-dependencies")))


def for_development(files: dict[str, str]) -> list[str]:
    """The requirements of the project's dependency groups, and of its files of requirements."""
    table = _toml(files)
    tools = table.get("tool", {})
    found = list(_texts([table.get("dependency-groups"), tools.get("uv", {}).get("dev-dependencies")]))
    found += _texts([tools.get("pdm", {}).get("dev-dependencies")])
    found += _texts([each.get("dependencies") for each in tools.get("hatch", {}).get("envs", {}).values()])
    poetry = tools.get("poetry", {})
    for group in (
        poetry.get("dev-dependencies"),
        *(each.get("dependencies") for each in poetry.get("group", {}).values()),
    ):
        found += group or ()
    for name, section, key in (("tox.ini", "testenv", "deps"), ("setup.cfg", "options", "tests_require")):
        with suppress(configparser.Error):
            (parser := configparser.ConfigParser(interpolation=None)).read_string(files.get(name, ""))
            found += parser.get(section, key).split("\n")
    lists = (text for name, text in files.items() if _REQUIREMENTS_FILE.search(name) and not _OLDEST.search(name))
    return found + [line.partition("#")[0].strip(" \\") for text in lists for line in text.split("\n")]


def imported_by(texts: Iterable[str]) -> Counter[str]:
    """How many of the texts import each top-level module."""
    found: Counter[str] = Counter()
    for text in texts:
        implied = {module for word, module in _IMPLIED.items() if re.search(rf"\b{re.escape(word)}", text)}
        found.update({name.lower() for name in _IMPORTED.findall(text)} | implied)
    return found


def providing(declared: Iterable[str], modules: Iterable[str], plug_ins: bool = False) -> list[str]:
    """Those of the `declared` requirements that give one of the modules. The first for a package counts."""
    wanted, found = set(modules), dict[str, str]()
    for text in declared:
        with suppress(InvalidRequirement):
            requirement = Requirement(text)
            name = canonicalize_name(requirement.name)
            module = _MODULES.get(name, name.removeprefix("python-").replace("-", "_"))
            is_plug_in = name.startswith("pytest") and not _NO_PLUG_IN.search(name)
            is_wanted = plug_ins if is_plug_in else module in wanted and not name.startswith("pytest")
            if is_wanted and not requirement.url and not _HEAVY.match(name):
                found.setdefault(name, name + str(requirement.specifier))
    return sorted(found.values())


def with_packages(release: Release, package: str, requirements: Sequence[str]) -> Release:
    """The release of `package`, with as many of the requirements as have wheels and leave its own pins as they are."""
    sandbox, base = release.sandbox, release.sandbox.lock(release.spec)
    present = {package_of(each) for each in (package, *base.pins)}

    def extended(start: Release, more: Sequence[str]) -> Release | None:
        pins = tuple(each for each in base.pins if "==" in each)
        spec = replace(start.spec, requirements=(*start.spec.requirements, *more), python=base.python, constraints=pins)
        with suppress(ApigymError):
            if set(sandbox.lock(spec).from_source) <= set(base.from_source):
                return replace(start, spec=spec)
        return None

    wanted = [each for each in requirements if package_of(each) not in present]
    if not wanted or (whole := extended(release, wanted)):
        return whole if wanted and whole else release
    for each in wanted:
        if longer := extended(release, [each]) or extended(release, [package_of(each)]):
            release = longer
        else:
            _log.warning(
                "Can't install %s beside %s, so the examples and tests that need it are left out", each, package
            )
    return release


def package_of(requirement: str) -> str:
    return canonicalize_name(re.split(r"[^\w.-]", requirement, maxsplit=1)[0])


def _toml(files: dict[str, str]) -> dict[str, Any]:
    try:
        return tomllib.loads(files.get("pyproject.toml", ""))
    except tomllib.TOMLDecodeError:
        return {}


def _texts(value: object) -> Iterator[str]:
    """The strings in nested tables and lists, those for tests first."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict) and "include-group" not in value:
        keys = sorted((key for key in value if not _OLDEST.search(key)), key=lambda key: not key.startswith("test"))
        yield from _texts([value[key] for key in keys])
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each)
