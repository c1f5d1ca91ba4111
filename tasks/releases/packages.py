"""Turn what a user names, a package with a version or a local path, into something to install and import."""

import contextlib
import datetime
import logging
import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename
from packaging.version import InvalidVersion, Version

from apigym.errors import InputError, unknown
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.locks import local_wheel
from apigym.tasks.releases.history import Published, history, stable
from apigym.tasks.releases.release import Release

_log = logging.getLogger(__name__)
_DELAYS = (0, 30, 365)
_MODULE_FILE = re.compile(r"((?:\w+/)*)(\w+)(?:\.[\w-]+)?\.(?:py|so|pyd)")


@dataclass(frozen=True)
class Pin:
    """One version of a package.

    Attributes:
        requirement: `name==version`, or the absolute path of a local project or wheel.
        published: Its entry on the index, if it came from one that gives dates.
    """

    version: Version
    requirement: str
    published: Published | None = None

    @property
    def date(self) -> datetime.date | None:
        return self.published.date if self.published else None


@dataclass(frozen=True)
class Package:
    """A distribution, with the extras and further requirements to install beside every version of it."""

    name: str
    extras: str = ""
    beside: tuple[str, ...] = ()
    python: str | None = None

    @classmethod
    def parse(cls, text: str, beside: tuple[str, ...] = (), python: str | None = None) -> "Package":
        """Read `name`, `name[extra]` or a path."""
        if python and not re.fullmatch(r"3\.\d+(\.\d+)?", python):
            raise InputError(f"Expected a Python version such as 3.11, found {python!r}.")
        beside = tuple(str(Path(item).expanduser().resolve()) if is_path(item) else item for item in beside)
        if is_path(text):
            return cls(_local(text)[0], "", beside, python)
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            raise InputError(f"Expected a package's name, or the path of a project or wheel, found {text!r}.") from None
        if requirement.specifier or requirement.url or requirement.marker:
            raise InputError(f"Give the package as {requirement.name!r} alone, and its versions with --old and --new.")
        extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
        return cls(requirement.name, extras, beside, python)

    def pin(self, text: str) -> Pin:
        """The version or the local path that `text` names."""
        if is_path(text):
            name, version = _local(text)
            if canonicalize_name(name) != canonicalize_name(self.name):
                raise InputError(f"{text} holds the package {name}, not {self.name}.")
            return Pin(version, str(Path(text).expanduser().resolve()))
        try:
            version = Version(text)
        except InvalidVersion:
            raise InputError(f"Expected a version such as 1.2.0, or a path such as ./{text}, found {text!r}.") from None
        if (releases := history(self.name)) is None:
            return Pin(version, f"{self.name}{self.extras}=={version}")
        if published := next((each for each in releases if each.version == version), None):
            return self.pin_of(published)
        raise unknown(f"version of {self.name}", text, [str(each.version) for each in releases])

    def pin_of(self, published: Published) -> Pin:
        return Pin(published.version, f"{self.name}{self.extras}=={published.version}", published)

    def newest(self, before: datetime.date | None = None) -> Pin | None:
        """The highest version, of those released before a day. None if the package is younger."""
        if (releases := history(self.name)) is None:
            raise InputError(f"The package index gives no release dates for {self.name}. Give both --old and --new.")
        known = [each for each in releases if before is None or each.date < before]
        # A model may know a release that was yanked later, so the package isn't younger than that.
        earlier = stable(known) or (known if before else [])
        return self.pin_of(earlier[-1]) if earlier else None

    def spec(self, pin: Pin, sandbox: Sandbox) -> EnvironmentSpec:
        """What to install for a version: its dependencies as they were at its release, or as soon after as works."""
        as_of = pin.published.as_of if pin.published else None
        spec = EnvironmentSpec((pin.requirement, *self.beside), self.python, as_of=as_of)
        # A dependency of that day may since have been yanked. A later day, unlike today, gives everyone the same lock.
        for days in _DELAYS if as_of else ():
            moment = datetime.datetime.fromisoformat(str(as_of)) + datetime.timedelta(days)
            with contextlib.suppress(InputError):
                sandbox.lock(dated := replace(spec, as_of=f"{moment:%Y-%m-%dT%H:%M:%SZ}"))
                if days:
                    _log.warning("%s doesn't resolve as of its release, so it is taken as of %s", spec, moment.date())
                return dated
        sandbox.lock(spec := replace(spec, as_of=None))
        if as_of:
            _log.warning("%s doesn't resolve as of its release, so it gets today's dependencies", spec)
        return spec

    def import_name(self, spec: EnvironmentSpec, sandbox: Sandbox) -> str:
        """The package's import name, read from the files that it installs."""
        files = Release(self.name, spec, sandbox).ask("files", cold=True, distribution=self.name)
        return _import_name(self.name, files)


def is_path(text: str) -> bool:
    """A bare name is a package on the index even if a folder has that name, as it is for pip."""
    return text.startswith((".", "~")) or os.sep in text or "/" in text or text.endswith((".whl", ".tar.gz", ".zip"))


def _local(text: str) -> tuple[str, Version]:
    try:
        name, version, _, _ = parse_wheel_filename(local_wheel(Path(text).expanduser().resolve()).name)
    except InvalidWheelFilename as error:
        raise InputError(f"{text} is not a wheel: {error}.") from None
    return name, version


def _import_name(distribution: str, files: list[str]) -> str:
    modules = [(*filter(None, match[1].split("/")), match[2]) for match in map(_MODULE_FILE.fullmatch, files) if match]
    sizes = Counter(module[0] for module in modules if not re.fullmatch(r"_.*|tests?|docs?|examples?", module[0]))
    if not sizes and (namesake := distribution.lower().replace("-", "_")).isidentifier():
        # A metapackage gets its module from a dependency.
        return namesake
    if not sizes:
        raise InputError(f"{distribution} installs no module of its own. Name the one to read with --import-name.")
    wanted = canonicalize_name(distribution)
    root: tuple[str, ...] = (max(sizes, key=lambda name: (canonicalize_name(name) == wanted, sizes[name])),)
    # A namespace package is shared with other distributions, so go down to the part that is this one's.
    while (*root, "__init__") not in modules:
        below = {module[: len(root) + 1] for module in modules if module[: len(root)] == root and module != root}
        if len(below) != 1:
            break
        root = below.pop()
    return ".".join(root)
