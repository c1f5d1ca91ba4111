"""Gather what a build mines beyond the docstrings: the project's pages and tests, and the packages that they need."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from apigym.tasks.api import Api
from apigym.tasks.bundles.recorded import needs
from apigym.tasks.bundles.recorded.modules import TEST_FILE, with_support
from apigym.tasks.bundles.recorded.running import Tests
from apigym.tasks.releases.archives import project_files, usage_files
from apigym.tasks.releases.discovery import Discovery
from apigym.tasks.releases.release import Release

_log = logging.getLogger(__name__)

# A package that few of the tests import isn't worth its download to everyone who uses the suite.
_COMMON = 0.2


@dataclass(frozen=True)
class Project:
    """`pages` are read, by path: documentation, example scripts, and the tests if they can't be run."""

    pages: dict[str, str] = field(default_factory=dict)
    tests: Tests | None = None


def project_of(found: Discovery, apis: Sequence[Api], sdist: bool) -> tuple[Discovery, Project]:
    """The releases with the extras that the examples of `apis` need, and the new one's project."""
    own = project_files(found.new_pin, found.new.library) if sdist else {}
    installed = _installed_tests(found.new)
    code = {name: text for name, text in (own | installed).items() if name.endswith(".py")}
    names = {name for api in apis for name in api.names}
    relevant = [
        name for name in code if TEST_FILE.search(name) and not names.isdisjoint(re.findall(r"\w+", code[name]))
    ]
    extras, others = needs.extras_of(own), needs.for_development(own)

    by_tests = needs.imported_by(code[name] for name in relevant)
    common = [module for module, count in by_tests.items() if count >= _COMMON * len(relevant)]
    for_tasks = needs.providing(
        extras + others, needs.imported_by(api.doc for api in apis if ">>>" in api.doc or "```" in api.doc)
    )
    for_tasks += needs.providing(extras, common) + needs.providing(others, {"httpx"}.intersection(by_tests))
    for_tasks = list({needs.package_of(each): each for each in for_tasks}.values())
    new = needs.with_packages(found.new, found.package.name, for_tasks)
    if added := new.spec.requirements[len(found.new.spec.requirements) :]:
        _log.info("The examples of %s need %s, which the suite gets too", found.package.name, ", ".join(added))
        old = found.old and needs.with_packages(found.old, found.package.name, [*map(needs.package_of, added)])
        found = replace(found, new=new, old=old)

    pages = usage_files(own)
    if not relevant:
        return found, Project(pages)
    modules = needs.imported_by(_at_import(code[name]) for name in with_support(code, relevant))
    for_tests = needs.providing(others + extras + ["pytest", "hypothesis"], modules, plug_ins=True)
    release = needs.with_packages(new, found.package.name, for_tests)
    if "pytest" not in map(needs.package_of, release.sandbox.lock(release.spec).pins):
        return found, Project(pages)
    pages = {name: text for name, text in pages.items() if not TEST_FILE.search(name)}
    return found, Project(pages, Tests(release, own, installed))


def _installed_tests(release: Release) -> dict[str, str]:
    files: dict[str, str] = release.ask("texts", usage=True, pattern="")
    if any(map(TEST_FILE.search, files)):
        files |= release.ask("texts", usage=False, pattern=r"@pytest\.fixture")
    folder = release.library.replace(".", "/")
    return {f"{folder}/{name}": text for name, text in files.items() if name.endswith(".py")}


def _at_import(text: str) -> str:
    """The lines without which none of a file's tests can run."""
    return "\n".join(re.findall(r"(?m)^(?:from|import) .*|\bTestClient\(|\bUploadFile", text))
