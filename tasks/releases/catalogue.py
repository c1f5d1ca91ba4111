"""The catalogue of a library's APIs: declared in its files, confirmed by import, and cached."""

import logging
import re
from collections import Counter
from functools import cached_property

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.errors import Fault, InputError
from apigym.tasks.api import Api
from apigym.tasks.bundles.docstrings import says_deprecated
from apigym.tasks.releases.declarations import Declarations
from apigym.tasks.releases.release import Findings, Release

_log = logging.getLogger(__name__)


class Catalogue(BaseModel):
    """Every API of one release, by path.

    Attributes:
        apis: Private and deprecated entries are among them, and marked.
        failures: Why a submodule couldn't be imported, by its name.
    """

    library: str
    apis: list[Api]
    failures: dict[str, str]

    @property
    def public(self) -> list[Api]:
        """The APIs that a user is meant to call."""
        return [api for api in self.apis if not api.private and not api.deprecated]

    def get(self, path: str) -> Api | None:
        """The API that has `path` as its path or as an alias."""
        return self._by_path.get(path)

    def same_as(self, probed: Api) -> Api | None:
        """The entry for an object that was reached by a path that isn't listed, such as an inherited method's."""
        alike = [
            api for api in self._by_origin.get(probed.origin, []) if (api.kind, api.doc) == (probed.kind, probed.doc)
        ]
        # Functions from one factory share an origin, so only a name tells them apart.
        named = [api for api in alike if probed.name in api.names]
        return next(iter(named or (alike if len(alike) == 1 and "<" not in probed.origin else [])), None)

    def defined_at(self, origin: str) -> str | None:
        """The public path of the function or class that is defined at `origin`, if it has one."""
        apis = [api for api in self._by_origin.get(origin, []) if not api.private and not api.is_member]
        return apis[0].path if len(apis) == 1 else None

    def public_path(self, name: str) -> str | None:
        """The public path of a function or class, given any path to it, or a bare name that only it has."""
        known = [*filter(None, [self.get(name)]), *self._by_origin.get(name, [])]
        if not known and len(namesakes := self._by_name.get(name.rpartition(".")[2], [])) == 1:
            known = namesakes
        return next((api.path for api in known if not api.private), None)

    @cached_property
    def member_names(self) -> Counter[str]:
        """How many methods and properties have each name."""
        return Counter(api.name for api in self.apis if api.is_member)

    @cached_property
    def _by_name(self) -> dict[str, list[Api]]:
        index: dict[str, list[Api]] = {}
        for api in self.public:
            if not api.is_member:
                index.setdefault(api.name, []).append(api)
        return index

    @cached_property
    def _by_path(self) -> dict[str, Api]:
        return {path: api for api in self.apis for path in api.paths}

    @cached_property
    def _by_origin(self) -> dict[str, list[Api]]:
        index: dict[str, list[Api]] = {}
        for api in self.apis:
            index.setdefault(api.origin, []).append(api)
        return index


def catalogue_of(release: Release) -> Catalogue:
    """Survey a release, or read the survey from the cache."""
    return cached("catalogues", catalogue_key(release), Catalogue, lambda: _survey(release))


def catalogue_key(release: Release) -> str:
    environment = release.sandbox.identity(release.spec)
    return digest(release.library, environment, release.import_seconds, release.manual.key, code_digest(__name__))


def _survey(release: Release) -> Catalogue:
    _log.info("Listing the APIs of %s", release.spec)
    # A cold run, because what a warm server has already imported would change what the walk sees.
    declared = Declarations(release.library, release.ask("declarations", cold=True))
    manual = {part: getattr(release.manual, part) for part in ("listed", "modules", "mentioned")}
    found = Findings.model_validate(release.ask("walk", cold=True, hints=declared.lazy_names(), manual=manual))
    for step in (release.library, f"{release.library}.*"):
        # Most of the library hangs on these two, and the machine may be to blame, so no survey is cached without them.
        if (reason := found.failures.get(step, "")).startswith(("took more", "hung")):
            raise Fault(f"Importing {step} from {release.spec} {reason}. If the machine is overloaded, try again.")
    if reason := found.failures.get(release.library, ""):
        raise InputError(f"Can't import {release.library} from {release.spec}: {reason}. Check the import name.")
    found.apis = release.manual.describing([declared.complete(declared.documented(api)) for api in found.apis])
    retired = {api.path for api in found.apis if api.deprecated or says_deprecated(api.doc, _details(api))}
    second_names = {alias for api in found.apis if api.kind == "class" for alias in api.aliases}
    apis = []
    for api in found.apis:
        # A deprecated class takes its members with it, except those that another class shares.
        paths = [path for path in api.paths if path.rpartition(".")[0] not in retired]
        path, *aliases = _documented_first(api, paths or list(api.paths), second_names)
        update = {"path": path, "aliases": tuple(aliases), "deprecated": api.path in retired or not paths}
        apis.append(api.model_copy(update=update))
    apis.sort(key=lambda api: api.path)
    return Catalogue(library=release.library, apis=apis, failures=found.failures)


def _details(api: Api) -> set[str]:
    return {each.name for each in api.parameters or ()} - api.names


def _documented_first(api: Api, paths: list[str], second_names: set[str]) -> list[str]:
    """A method that several classes share goes under the one that its docstring mentions most, by its own name."""
    if not api.is_member or len(paths) == 1:
        return paths
    words = Counter(re.findall(r"\w+", api.doc))
    classes = {path: path.split(".")[-3:-1] for path in paths}

    def mentions(path: str) -> int:
        outer, inner = classes[path][0], classes[path][-1]
        return words[outer if outer[0].isupper() and inner.islower() else inner]

    def rank(path: str) -> tuple[bool, bool, int]:
        return not path.endswith(f".{api.name}"), path.rpartition(".")[0] in second_names, -mentions(path)

    return sorted(paths, key=rank)
