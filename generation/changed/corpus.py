"""The texts that may hold calls: the user's source tree, and each release's docstrings, tests and examples."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from apigym.cache import digest
from apigym.generation.changed.suspects import Suspect
from apigym.tasks import Discovery
from apigym.tasks.bundles.examples import read_folder
from apigym.tasks.releases.archives import archive_files
from apigym.tasks.releases.catalogue import Catalogue, catalogue_of
from apigym.tasks.releases.packages import Pin
from apigym.tasks.releases.release import Release

Source = Literal["your tree", "docstrings", "tests and examples"]

_USAGE = re.compile(r"(^|/)(tests?|examples?|docs?|tutorials?)/|(^|/)test_[^/]*\.py$|\.(md|rst|ipynb)$")
_WORD = re.compile(r"[A-Za-z]\w*")
_MOST_DOCSTRINGS = 2
_MOST_FILES = 3


@dataclass(frozen=True)
class Document:
    """`name` is a file's path, or the API of a docstring. `is_new` if it was written for the new release."""

    name: str
    text: str
    source: Source
    version: str = ""
    is_new: bool = False

    def place(self, line: int) -> str:
        if self.source == "docstrings":
            return f"the docstring of {self.name}, {self.version}"
        where = f"{self.name}:{line}" if self.name.endswith(".py") else self.name
        return f"{where}, {self.version}" if self.version else where


class Corpus:
    """Documents by the names that they mention.

    Attributes:
        catalogues: The old release's, and the new one's.
        unshared: The modules that offer APIs in only one of them.
    """

    def __init__(
        self, found: Discovery, suspects: Sequence[Suspect], tree: dict[str, str], sdist: bool = False
    ) -> None:
        assert found.old and found.old_pin
        self.catalogues = catalogue_of(found.old), catalogue_of(found.new)
        self.unshared = _modules(self.catalogues[0]) ^ _modules(self.catalogues[1])
        self.suspects = {each.old.path: each for each in suspects}
        self.versions = str(found.old_pin.version), str(found.new_pin.version)
        documents = [Document(name, text, "your tree") for name, text in tree.items()]
        for is_new, release, pin in ((False, found.old, found.old_pin), (True, found.new, found.new_pin)):
            written = str(pin.version), is_new
            apis = self.catalogues[1 if is_new else 0].apis
            documents += [Document(api.path, api.doc, "docstrings", *written) for api in apis if _has_code(api.doc)]
            files = _usage(release, pin) | (archive_files(pin, release.library) if sdist else {})
            documents += [Document(*file, "tests and examples", *written) for file in files.items()]
        self._documents = documents
        self.digest = digest([(each.name, each.text) for each in documents if each.source != "docstrings"])
        self._by_name: dict[str, list[Document]] = defaultdict(list)
        names = {name for each in suspects for name in each.names}
        for document in documents:
            for name in names.intersection(_WORD.findall(document.text)):
                self._by_name[name].append(document)

    def about(self, suspect: Suspect, wanted: str = "") -> Iterator[Document]:
        """All of the user's files that mention the API, then its own docstrings, then the library's best others.

        Those are the texts with most matches of the pattern `wanted`, and then with most calls.
        """
        mentioning = list({id(each): each for name in sorted(suspect.names) for each in self._by_name[name]}.values())
        yield from (each for each in mentioning if each.source == "your tree")
        own = {suspect.old.path, suspect.new and suspect.new.path}
        yield from (each for each in mentioning if each.name in own)
        apis = [each for each in (suspect.old, suspect.new) if each]
        # A text that never names a function's module doesn't reach it. A method may be reached through a subclass.
        homes = {"" if api.is_member else path.split(".")[-2] for api in apis for path in api.paths}
        dot, ending = "." if suspect.old.is_member else "", "" if suspect.old.kind == "property" else "("
        uses = [use for name in suspect.names for use in (f"{dot}{name}{ending}", f" {name} as ")]

        def score(document: Document) -> tuple[int, int]:
            calls = sum(map(document.text.count, uses))
            is_near = calls and (document.source == "docstrings" or any(home in document.text for home in homes))
            return (len(re.findall(wanted, document.text)) if wanted else 0, calls) if is_near else (0, 0)

        for source, most in (("docstrings", _MOST_DOCSTRINGS), ("tests and examples", _MOST_FILES)):
            for is_new in (False, True) if suspect.new else (False,):
                others = (each for each in mentioning if (each.source, each.is_new) == (source, is_new))
                scored = [(score(each), each) for each in others if each.name not in own]
                scored.sort(key=lambda pair: pair[0], reverse=True)
                yield from (each for (_, calls), each in scored[:most] if calls)

    def constructing(self, path: str) -> Iterator[Document]:
        """The old release's texts that may show how a class is built, the shortest first."""
        call = f"{path.rpartition('.')[2]}("
        showing = (each for each in self._documents if not each.is_new and call in each.text)
        yield from sorted(showing, key=lambda each: (each.name != path, len(each.text)))[:_MOST_DOCSTRINGS]


def _modules(catalogue: Catalogue) -> set[str]:
    paths = (path for api in catalogue.apis if not api.is_member for path in api.paths)
    return {path.rsplit(".", depth)[0] for path in paths for depth in range(1, path.count(".") + 1)}


def _has_code(doc: str) -> bool:
    return bool(re.search(r">>>|```|::|Examples?:", doc))


def _usage(release: Release, pin: Pin) -> dict[str, str]:
    """A wheel often leaves out the tests, so those of a local project are read from its folder."""
    files: dict[str, str] = release.ask("texts", usage=True, pattern=r"\(")
    if Path(pin.requirement).is_absolute() and Path(pin.requirement).is_dir():
        shipped = set(files.values())
        own = read_folder(Path(pin.requirement)).items()
        files |= {name: text for name, text in own if _USAGE.search(name) and text not in shipped}
    return files
