"""Discover what a package gained between two releases, or since a date."""

import datetime
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from apigym.errors import InputError
from apigym.redaction import redact_urls
from apigym.sandbox import Sandbox
from apigym.tasks.releases.archives import project_files
from apigym.tasks.releases.changes import Change, Comparison, compare
from apigym.tasks.releases.manual import Manual, read_manual
from apigym.tasks.releases.packages import Package, Pin, is_path, is_place
from apigym.tasks.releases.release import Release

_log = logging.getLogger(__name__)


class NothingNew(InputError):
    """The package has had no release since the cutoff."""


@dataclass(frozen=True)
class Discovery:
    """Two releases and their differences. `old` and `old_pin` are None for a package that is wholly new."""

    package: Package
    old_pin: Pin | None
    new_pin: Pin
    old: Release | None
    new: Release
    comparison: Comparison

    @property
    def changes(self) -> list[Change]:
        return self.comparison.changes

    @property
    def novel(self) -> list[Change]:
        """The added and modified APIs that aren't skipped: the candidates for tasks."""
        return self.comparison.novel


def discover(
    package: str,
    old: str | None = None,
    new: str | None = None,
    cutoff: datetime.date | str | None = None,
    sandbox: Sandbox | None = None,
    *,
    import_name: str | None = None,
    beside: Sequence[str] = (),
    python: str | None = None,
    whole: bool = False,
    sdist: bool = True,
) -> Discovery:
    """Install two releases of a package and compare them.

    Args:
        package: A name on the package index. Or the path or URL of a project or wheel, as in `git+URL@tag`, which is
            then the new release.
        old: A version, a tag, a path or a URL. With neither this nor `cutoff`, every API of a local package is new.
        new: As for `old`. By default, the latest release.
        cutoff: In place of `old`: the old release is the highest one from before this day.
        import_name: The module to read, if not the one that the package's files suggest.
        beside: More requirements for both environments, such as optional dependencies.
        python: The Python version of both environments.
        whole: In place of `old` and `cutoff`: there is no old release, so every public API counts as new.
        sdist: Read the pages of the new release's source archive or project, which tell what is public and documented.
    """
    sandbox = sandbox or Sandbox()
    if old and cutoff:
        raise InputError("Give --old or --cutoff, not both.")
    if whole and (old or cutoff):
        raise InputError("--whole takes every API, and compares with no older release. Leave out --old and --cutoff.")
    if not (old or cutoff or whole or is_place(package) or is_place(new or "")):
        raise InputError("Give the older release with --old, or a date with --cutoff. --whole takes every API.")
    if import_name and not re.fullmatch(r"\w+(\.\w+)*", import_name):
        raise InputError(f"Expected an import name such as sklearn, found {import_name!r}.")
    day = _day(cutoff) if cutoff else None
    _log.info("Looking up the releases of %s", redact_urls(package))
    source = Package.parse(package, tuple(beside), python)
    revision = source.given and source.given.revision
    if new and source.given and not (source.repository and (not revision or revision.name == "HEAD")):
        shown = redact_urls(package)
        raise InputError(f"{shown} is itself the new release. Leave out --new, or give the package by its name.")
    old_pin, new_pin = _pins(source, old, new, day)
    _log.info("Resolving the dependencies of %s %s", source.name, new_pin.version)
    spec = source.spec(new_pin, sandbox)
    library = import_name or source.import_name(spec, sandbox)
    has_source = is_path(new_pin.requirement) or (new_pin.published and new_pin.published.archive)
    manual = read_manual(project_files(new_pin, library), library) if sdist and has_source else Manual()
    after = Release(library, spec, sandbox, manual=manual)
    before = Release(after.library, source.spec(old_pin, sandbox), sandbox) if old_pin else None
    return Discovery(source, old_pin, new_pin, before, after, compare(before, after))


def _pins(package: Package, old: str | None, new: str | None, cutoff: datetime.date | None) -> tuple[Pin | None, Pin]:
    after = package.pin(new) if new else package.newest()
    if after is None:
        raise InputError(f"Every release of {package.name} is yanked. Choose one with --new.")
    before = package.pin(old) if old else package.newest(cutoff) if cutoff else None
    # A working copy often keeps the number of the release that it started from.
    is_local = before and (is_path(before.requirement) or is_path(after.requirement))
    if before is None or before.version < after.version:
        return before, after
    is_same = before.revision and after.revision and before.revision.commit == after.revision.commit
    if is_local and before.version == after.version and before.requirement != after.requirement and not is_same:
        return before, after
    if cutoff:
        raise NothingNew(
            f"{package.name} {after.version} has nothing newer than {cutoff}: {before.version} came out on "
            f"{before.date}. Give an earlier --cutoff{' or a later --new' if new else ''}."
        )
    if before.version == after.version:
        raise InputError(f"The old and the new release are both {package.name} {after.version}. Give an earlier --old.")
    raise InputError(f"--old {before.version} is later than --new {after.version}. Swap them.")


def _day(cutoff: datetime.date | str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(str(cutoff))
    except ValueError:
        raise InputError(f"Expected a cutoff date such as 2024-06-01, found {str(cutoff)!r}.") from None
