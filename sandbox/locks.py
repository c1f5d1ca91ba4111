"""Resolve an environment's requirements to exact pins, once, so that later releases of a dependency change nothing."""

import hashlib
import re
import shutil
import tempfile
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from pydantic import BaseModel

from apigym.cache import cache_dir, cached, digest
from apigym.errors import Fault, InputError
from apigym.redaction import keep_secret, redact_urls
from apigym.sandbox.installer import HOST_PYTHON, InstallError, find_python, run_uv
from apigym.sandbox.invented import InventedRelease
from apigym.sandbox.logins import with_login, without_login

_MOST_SHOWN = 8
_OLDER_PYTHONS = ("3.13", "3.12", "3.11", "3.10", "3.9")
_NEWER_PYTHONS = ("3.12", "3.13", "3.14")
_LEFT_OUT_OF_SOURCES = ("__pycache__", "*.egg-info", ".*venv", ".*_cache", ".tox", "node_modules")
# Further down, these may be the names of a library's own packages.
_LEFT_OUT_AT_THE_TOP = ("build", "dist", "venv")


@dataclass(frozen=True)
class EnvironmentSpec:
    """What to install.

    Attributes:
        requirements: pip requirements. An absolute path names a local wheel or project.
        python: A version such as "3.11". By default, this interpreter's, or another that has more of the wheels.
        constraints: Pins for the requirements' dependencies.
        as_of: A date, after which releases are ignored.
        forkable: False if the library misbehaves after a fork, so that each run must import it anew.
        invented: Changes that code sees in the library. They are no part of what is installed.
        frozen: Install the `constraints` as they stand, even if they disagree. Only other requirements are resolved.
    """

    requirements: tuple[str, ...]
    python: str | None = None
    constraints: tuple[str, ...] = ()
    as_of: str | None = None
    forkable: bool = True
    invented: InventedRelease | None = None
    frozen: bool = False

    def __post_init__(self) -> None:
        for name in ("requirements", "constraints"):
            pins = getattr(self, name)
            object.__setattr__(self, name, (pins,) if isinstance(pins, str) else tuple(pins))
        for item in self._given:
            if "://" in item:
                keep_secret(item)
        if self.python and not (re.fullmatch(r"3\.\d+(\.\d+)?", self.python) and _minor(self.python) >= 7):
            raise InputError(f'The sandbox needs Python 3.7 or later, written as in "3.11", not {self.python!r}.')

    @property
    def real(self) -> "EnvironmentSpec":
        """What is installed. All of a library's invented releases share it, and so its servers."""
        return replace(self, invented=None) if self.invented else self

    def __str__(self) -> str:
        shown = [without_login(item) for item in self.requirements[:_MOST_SHOWN]]
        more = f" and {len(self.requirements) - len(shown)} more" if len(self.requirements) > len(shown) else ""
        return ", ".join(shown) + more or "the standard library"

    def __repr__(self) -> str:
        return redact_urls(f"EnvironmentSpec({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})")

    def for_installer(self, pins: Iterable[str]) -> str:
        """A requirements file of stored pins, with the logins that this spec has for them. It must never be kept."""
        return "\n".join(with_login(pin, self._given) for pin in pins)

    @property
    def _given(self) -> tuple[str, ...]:
        return *self.requirements, *self.constraints


class Lock(BaseModel):
    """Everything that an environment holds.

    Attributes:
        wheels: Local packages, kept in the cache under their digests.
        sizes: The bytes to download for each pinned package, where its index tells.
        from_source: The pinned packages that have no wheel for this Python.
    """

    python: str
    pins: list[str]
    wheels: list[str]
    sizes: dict[str, int] = {}
    from_source: list[str] = []

    @property
    def key(self) -> str:
        return digest(self.python, self.pins, [Path(wheel).parts[-2:] for wheel in self.wheels])


_ADOPTED: dict[EnvironmentSpec, Lock] = {}


def adopt_lock(spec: EnvironmentSpec, lock: Lock) -> None:
    """Use another machine's lock for `spec` in this process. Its wheels must be in this machine's cache."""
    _ADOPTED[spec] = lock


def lock_for(spec: EnvironmentSpec, platform: str | None = None) -> Lock:
    """The lock for `spec` on this machine, or on one of uv's named platforms."""
    return _ADOPTED.get(spec) or _own_lock(spec, platform)


@cache
def _own_lock(spec: EnvironmentSpec, platform: str | None) -> Lock:
    wheels = [str(local_wheel(Path(item))) for item in spec.requirements if Path(item).is_absolute()]
    named = [item for item in spec.requirements if not Path(item).is_absolute()]
    wanted, limits = ([*map(without_login, items)] for items in (named, spec.constraints))
    key = digest(wanted, wheels, spec.python or [HOST_PYTHON], limits, spec.as_of, platform)
    key += "-frozen" if spec.frozen else ""
    return cached("locks", key, Lock, lambda: _resolve(spec, named, wheels, platform))


def local_wheel(path: Path) -> Path:
    """The cached wheel of a local wheel, source archive or project folder. A change to the content gives a new one."""
    if not path.exists():
        raise InputError(f"There is no package at {path}.")

    def left_out(folder: str, names: list[str]) -> set[str]:
        at_the_top = _LEFT_OUT_AT_THE_TOP if Path(folder) == path else ()
        return shutil.ignore_patterns(*_LEFT_OUT_OF_SOURCES, *at_the_top)(folder, names)

    with tempfile.TemporaryDirectory() as work:
        # Build tools write beside the source, so they get a copy.
        source = Path(work, "source", path.name)
        source.parent.mkdir()
        try:
            if path.is_dir():
                shutil.copytree(path, source, ignore=left_out, symlinks=True)
            else:
                shutil.copy(path, source)
        except OSError as error:
            raise InputError(f"Can't copy the package at {path}: {error}") from None
        files = sorted(file for file in source.parent.rglob("*") if file.is_file() and ".git" not in file.parts)
        key = digest([(file.relative_to(work).parts, hashlib.sha256(file.read_bytes()).hexdigest()) for file in files])
        return Path(cached("wheels", key, _Wheel, lambda: _build_wheel(source, cache_dir("wheels", key), path)).path)


def restore_wheels(spec: EnvironmentSpec, lock: Lock) -> None:
    """Make the lock's local wheels again, if they have been deleted from the cache."""
    if lost := [Path(wheel) for wheel in lock.wheels if not Path(wheel).exists()]:
        for wheel in lost:
            wheel.parent.with_suffix(".json").unlink(missing_ok=True)
        for path in filter(Path.is_absolute, map(Path, spec.requirements)):
            local_wheel(path)


def install_failure(spec: EnvironmentSpec, error: InstallError) -> Exception:
    """The error to show when uv refuses: ours if the index is out of reach, else the user's."""
    if error.offline:
        return Fault(f"Can't reach the package index to install {spec}. Check the network and try again.\n{error}")
    advice = "Check the names and versions, and that they exist for this platform and this Python, which `--python` or "
    advice += "`python:` in suite.yaml sets."
    if spec.constraints:
        advice += " If you changed a pin, delete the environment's file in the suite's locks folder."
    return InputError(f"Can't install {spec}. {advice}\n{error}")


class _Wheel(BaseModel):
    path: str


def _build_wheel(source: Path, folder: Path, original: Path) -> _Wheel:
    try:
        if source.suffix == ".whl":
            shutil.copy(source, folder)
        else:
            run_uv("build", "--wheel", "--out-dir", folder, source)
    except InstallError as error:
        raise install_failure(EnvironmentSpec((str(original),)), error) from None
    return _Wheel(path=str(next(folder.glob("*.whl"))))


def _resolve(spec: EnvironmentSpec, named: list[str], wheels: list[str], platform: str | None) -> Lock:
    first = spec.python or HOST_PYTHON
    older = [] if spec.python else [other for other in _OLDER_PYTHONS if _minor(other) < _minor(first)]
    newer = [] if spec.python else [other for other in _NEWER_PYTHONS if _minor(other) > _minor(first)]
    # Compiling numpy takes longer than fetching the Python that it has wheels for, so sources are the last resort.
    requirements, locks = named + [Path(wheel).as_uri() for wheel in wheels], list[Lock]()

    fixed = {}
    if spec.frozen:
        fixed = {_package(pin): pin for pin in spec.constraints}
        fixed |= {_package(item): item for item in named if _package(item) in fixed and "==" in item}
        requirements = [item for item in requirements if _package(item) not in fixed]

    def attempt(python: str, wheels_only: bool) -> None:
        try:
            pins = [] if fixed and not requirements else _compile(spec, requirements, python, wheels_only, platform)
        except InstallError as error:
            if error.offline or not wheels_only:
                raise install_failure(spec, error) from None
        else:
            pins = [*fixed.values(), *(pin for pin in pins if _package(pin) not in fixed)]
            others = [without_login(pin) for pin in pins if not any(Path(wheel).parent.name in pin for wheel in wheels)]
            locks.append(_weighed(spec, Lock(python=python, pins=others, wheels=wheels), platform))

    for python in [first, *older]:
        attempt(python, wheels_only=True)
        if locks and not locks[-1].from_source:
            break
    for python in newer:
        if not locks:
            attempt(python, wheels_only=True)
    if not locks:
        attempt(first, wheels_only=False)
    return min(locks, key=lambda lock: len(lock.from_source))


def _weighed(spec: EnvironmentSpec, lock: Lock, platform: str | None) -> Lock:
    """The lock, with what the index says of its files."""
    options = ["--no-deps", "--format", "pylock.toml", "--python", find_python(HOST_PYTHON)]
    options += ["--python-version", lock.python, *(["--python-platform", platform] if platform else [])]
    try:
        text = run_uv("pip", "compile", "-", *options, text=spec.for_installer(lock.pins)) if lock.pins else ""
    except InstallError:
        # Sizes are a courtesy. If the index has gone away, the install will say so.
        return lock
    packages: list[dict[str, Any]] = tomllib.loads(text).get("packages", [])
    sizes = {}
    for each in packages:
        # Several wheels may fit. They are builds of one release, so the largest is a close bound.
        if size := max(file.get("size", 0) for file in each.get("wheels") or [each.get("sdist", {})]):
            sizes[each["name"]] = size
    from_source = [each["name"] for each in packages if "sdist" in each and not each.get("wheels")]
    return lock.model_copy(update={"sizes": sizes, "from_source": from_source})


def _compile(
    spec: EnvironmentSpec, requirements: list[str], python: str, wheels_only: bool, platform: str | None
) -> list[str]:
    options = ["--no-header", "--no-annotate", "--resolution=highest", "--python-version", python]
    if Path(found := find_python(python)).is_absolute():
        options += ["--python", found]
    elif wheels_only:
        # Left to itself, uv starts every interpreter on the PATH to find one of this version, which wheels don't need.
        options += ["--python", find_python(HOST_PYTHON)]
    # Only the named packages must have wheels: barring a dependency's source would silently pick an old release of it.
    options += [f"--only-binary={name}" for name in _names(requirements)] if wheels_only else []
    options += ["--exclude-newer", spec.as_of] if spec.as_of else []
    options += ["--python-platform", platform] if platform else []
    with tempfile.TemporaryDirectory() as work:
        constraints = Path(work, "constraints.txt")
        constraints.write_text(spec.for_installer(spec.constraints), "utf-8")
        text = run_uv("pip", "compile", "-", "--constraint", constraints, *options, text="\n".join(requirements))
    # A user's settings can add options, comments and hashes.
    pins = [line.rstrip(" \\") for line in text.splitlines() if re.match(r"[\w/]", line)]
    _refuse_overrides(requirements, pins)
    return pins


def _refuse_overrides(requirements: list[str], pins: list[str]) -> None:
    """No flag turns off the overrides in a user's uv.toml, and with them tasks would run against another release."""
    matches = filter(None, (re.match(r"([\w.-]+)==([^\s;]+)", pin) for pin in pins))
    chosen = {canonicalize_name(match[1]): match[2] for match in matches}
    for wanted in (Requirement(item) for item in requirements if re.fullmatch(r"[\w.-]+(\[.*\])?\s*[<>=~!].*", item)):
        version = chosen.get(canonicalize_name(wanted.name))
        if version and not wanted.marker and not wanted.specifier.contains(version, prereleases=True):
            raise InputError(
                f"uv chose {wanted.name}=={version} in place of {wanted}. Remove the override from your uv.toml, "
                "or set UV_NO_CONFIG=1."
            )


def _package(requirement: str) -> str:
    return canonicalize_name(re.split(r"[^\w.-]", requirement, maxsplit=1)[0])


def _names(requirements: list[str]) -> list[str]:
    return [match[0] for item in requirements if "://" not in item and (match := re.match(r"[\w.-]+", item))]


def _minor(version: str) -> int:
    return int(version.split(".")[1])
