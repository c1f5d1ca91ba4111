"""Turn what a user names, a package with a version, a path, a tag or a URL, into something to install and import."""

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
from apigym.redaction import redact
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.locks import local_wheel
from apigym.tasks.releases.downloads import download, is_download
from apigym.tasks.releases.history import Published, history, stable
from apigym.tasks.releases.release import Release
from apigym.tasks.releases.repositories import Repository, Revision

_log = logging.getLogger(__name__)
_DELAYS = (0, 30, 365)
_MODULE_FILE = re.compile(r"((?:\w+/)*)(\w+)(?:\.[\w-]+)?\.(?:py|so|pyd)")


@dataclass(frozen=True)
class Pin:
    """One version of a package.

    Attributes:
        requirement: `name==version`, or the absolute path of a local project or wheel.
        published: Its entry on the index, if it came from one that gives dates.
        revision: Its commit, if it came from a repository. `requirement` is then the checkout.
    """

    version: Version
    requirement: str
    published: Published | None = None
    revision: Revision | None = None

    @property
    def date(self) -> datetime.date | None:
        origin = self.published or self.revision
        return origin.date if origin else None


@dataclass(frozen=True)
class Package:
    """A distribution, with the extras and further requirements to install beside every version of it.

    Attributes:
        given: The release that the package was given as, if that was a path or a URL.
        repository: Where its releases are looked for, in place of the package index.
    """

    name: str
    extras: str = ""
    beside: tuple[str, ...] = ()
    python: str | None = None
    given: Pin | None = None
    repository: Repository | None = None

    @classmethod
    def parse(cls, text: str, beside: tuple[str, ...] = (), python: str | None = None) -> "Package":
        """Read `name`, `name[extra]`, a path or a URL."""
        if python and not re.fullmatch(r"3\.\d+(\.\d+)?", python):
            raise InputError(f"Expected a Python version such as 3.11, found {python!r}.")
        beside = tuple(str(Path(item).expanduser().resolve()) if is_path(item) else item for item in beside)
        if is_place(text):
            name, given = _at(text)
            repository = given.revision.repository if given.revision else Repository.around(Path(given.requirement))
            return cls(name, "", beside, python, given, repository)
        try:
            requirement = Requirement(text)
        except InvalidRequirement:
            raise InputError(f"Expected a package's name, or the path of a project or wheel, found {text!r}.") from None
        if requirement.specifier or requirement.url or requirement.marker:
            raise InputError(f"Give the package as {requirement.name!r} alone, and its versions with --old and --new.")
        extras = f"[{','.join(sorted(requirement.extras))}]" if requirement.extras else ""
        return cls(requirement.name, extras, beside, python)

    def pin(self, text: str) -> Pin:
        """The version, tag, path or URL that `text` names."""
        may_be_tag = not (text.startswith((".", "~", "/")) or "://" in text)
        if self.repository and may_be_tag and (revision := self.repository.find(text, self.name)):
            return self._own(text, *_checked_out(revision))
        if is_place(text):
            return self._own(text, *_at(text, self.name))
        if self.given and not self._may_be_published(text):
            if self.repository:
                raise self.repository.missing(text)
            raise InputError(
                f"{text!r} would be a tag, but {self.name} isn't given as a project that git tracks. Give the path of "
                "that release, or a version such as 1.2.0 to take it from the package index."
            )
        try:
            version = Version(text)
        except InvalidVersion:
            raise InputError(f"Expected a version such as 1.2.0, or a path such as ./{text}, found {text!r}.") from None
        if (releases := history(self.name)) is None:
            return Pin(version, f"{self.name}{self.extras}=={version}")
        if published := next((each for each in releases if each.version == version), None):
            return self.pin_of(published)
        raise unknown(f"version of {self.name}", text, [str(each.version) for each in releases])

    def _may_be_published(self, text: str) -> bool:
        """Whether the index may be asked for a package that was given by its place. The name may be private."""
        is_remote = self.given and self.given.revision
        has_releases = self.repository and (is_remote or self.repository.tags(self.name))
        return not has_releases and bool(re.fullmatch(r"\d+([.!].*)?", text))

    def _own(self, text: str, name: str, pin: Pin) -> Pin:
        if canonicalize_name(name) != canonicalize_name(self.name):
            raise InputError(f"{redact(text)} holds the package {name}, not {self.name}.")
        return pin

    def pin_of(self, published: Published) -> Pin:
        return Pin(published.version, f"{self.name}{self.extras}=={published.version}", published)

    def newest(self, before: datetime.date | None = None) -> Pin | None:
        """The highest version, of those released before a day. None if the package is younger."""
        if self.given and before is None:
            return self.given
        if self.repository and before:
            revision = self.repository.before(before, self.name)
            return self._own(revision.name, *_checked_out(revision)) if revision else None
        if (releases := history(self.name)) is None:
            raise InputError(f"The package index gives no release dates for {self.name}. Give both --old and --new.")
        known = [each for each in releases if before is None or each.date < before]
        # A model may know a release that was yanked later, so the package isn't younger than that.
        earlier = stable(known) or (known if before else [])
        return self.pin_of(earlier[-1]) if earlier else None

    def spec(self, pin: Pin, sandbox: Sandbox) -> EnvironmentSpec:
        """What to install for a version: its dependencies as they were at its release, or as soon after as works."""
        if pin.revision:
            pin.revision.check_out()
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
    has_folder = text.startswith((".", "~")) or os.sep in text or "/" in text
    return "://" not in text and (has_folder or text.endswith((".whl", ".tar.gz", ".zip")))


def is_place(text: str) -> bool:
    """Whether a package or a release is given by a path or a URL."""
    return "://" in text or is_path(text)


def _at(place: str, package: str = "") -> tuple[str, Pin]:
    """The name and the release of what is at a path or a URL."""
    if is_path(place):
        return _local(Path(place).expanduser().resolve())
    if is_download(place):
        return _local(download(place))
    repository, name = Repository.fetch(place)
    if not (revision := repository.find(name, package)):
        raise repository.missing(name)
    return _checked_out(revision)


def _checked_out(revision: Revision) -> tuple[str, Pin]:
    project = revision.check_out()
    try:
        name, pin = _local(project)
    except InputError as error:
        raise InputError(str(error).replace(str(project), f"{revision.repository.shown} at {revision.name}")) from None
    return name, replace(pin, revision=revision)


def _local(path: Path) -> tuple[str, Pin]:
    try:
        name, version, _, _ = parse_wheel_filename(local_wheel(path).name)
    except InvalidWheelFilename as error:
        raise InputError(f"{path} is not a wheel: {error}.") from None
    return name, Pin(version, str(path))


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
