"""Make up examples of an API that has none, from its signature, its types and its siblings' examples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from apigym.generation.mined.calls import MAKES_AN_INSTANCE, MOST_MADE, SUBJECT, TURNS, Caller, Lent, imported, wanted
from apigym.generation.mined.samples import Sample
from apigym.tasks import Example
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.examples import example_id, why_not_an_example
from apigym.tasks.bundles.extraction import Extractor

_MOST_TRIED = 10
_MOST_CLASSES = 3
_MOST_SIBLINGS = 3


def borrowed_examples(api: Api, extractor: Extractor, wide: bool) -> Iterator[Example]:
    """Each has run and called the API. Those that borrow real data come first."""
    tried = set[str]()
    for code in _Maker(api, extractor, wide).programs():
        if code not in tried:
            tried.add(code)
            if not why_not_an_example(extractor.release, api, code):
                yield Example(id=example_id(code), code=code, origin="library")
        if len(tried) == _MOST_TRIED:
            return


@dataclass(frozen=True)
class _Start:
    """What a call begins with: statements, the receiver that they make, and a sibling's arguments."""

    lines: tuple[str, ...] = ()
    receiver: str | None = None
    arguments: Lent = ()


@dataclass(frozen=True)
class _Maker:
    api: Api
    extractor: Extractor
    wide: bool

    def programs(self) -> Iterator[str]:
        """Every start is tried with the likeliest types before any is tried with others."""
        starts = []
        for start in self._starts():
            starts.append(start)
            yield self._program(start, 0)
        yield from (self._program(start, turn) for turn in range(1, TURNS) for start in starts)

    def _starts(self) -> Iterator[_Start]:
        if not self.api.is_member:
            yield from chain(self._from_siblings(), [_Start()])
            return
        if self.api.kind == "method" and MAKES_AN_INSTANCE.match(self.api.name):
            yield from (_Start(imported(each).imports, each.name) for each in self._classes[:1])
        if wanted(self.api):
            yield from chain(self._from_siblings(), self._from_classes())
        else:
            yield from chain(self._from_classes(), self._from_siblings())
        for made in islice((each for owner in self._classes for each in self._caller.made(owner)), MOST_MADE):
            yield _Start((*made.imports, f"{SUBJECT} = {made.code}"), SUBJECT)

    @cached_property
    def _classes(self) -> list[Api]:
        owners = (self.extractor.catalogue.get(path.rpartition(".")[0]) for path in self.api.paths)
        return list({each.path: each for each in owners if each and each.kind == "class"}.values())[:_MOST_CLASSES]

    @cached_property
    def _caller(self) -> Caller:
        return Caller(self.api, next(iter(self._classes), None), self.extractor, self.wide)

    def _from_classes(self) -> Iterator[_Start]:
        for site in (site for owner in self._classes for site in self._caller.sites(owner)):
            yield _Start((*site.imports, *site.context, f"{SUBJECT} = {site.call}"), SUBJECT)

    def _from_siblings(self) -> Iterator[_Start]:
        for sibling in self._siblings():
            parameters = {each.name: each for each in outline(sibling).surface.parameters}
            for site in self._caller.sites(sibling, 1):
                given = [each for each in site.arguments or () if each.parameter in parameters]
                arguments = tuple((parameters[str(each.parameter)], each.code) for each in given)
                yield _Start(site.context, site.receiver, arguments)

    def _siblings(self) -> list[Api]:
        """Those of its class or module that take what it takes. A docstring's example is the cheapest to find."""
        api, home = self.api, self.api.path.rpartition(".")[0]
        names, words = {each.name for each in wanted(api)}, set(api.name.lower().split("_"))
        types = {each.annotation for each in wanted(api)} - {""}

        def likeness(other: Api) -> tuple[int, bool, int]:
            shared = sum(each.name in names or each.annotation in types for each in other.parameters or ())
            shows_use = ">>>" in other.doc or "```" in other.doc
            return min(shared, len(names)), shows_use, len(words & set(other.name.lower().split("_")))

        beside = (each for each in self.extractor.catalogue.public if f"{home}.{each.name}" in each.paths)
        scores = {each: likeness(each) for each in beside if each.path != api.path and each.is_member == api.is_member}
        useful = [each for each, score in scores.items() if (score[0] or api.is_member) and (score[1] or self.wide)]
        return sorted(useful, key=scores.__getitem__, reverse=True)[:_MOST_SIBLINGS]

    def _program(self, start: _Start, turn: int) -> str:
        api = self.api
        use = Sample(f"{start.receiver}.{api.name}") if api.is_member else imported(api)
        if api.kind != "property":
            use = self._caller.call(use, api, turn, start.arguments)
        if api.is_async:
            use = Sample(f"asyncio.run({use.code})", (*use.imports, "import asyncio"))
        is_borrowed = start.receiver or any(code in use.code for _, code in start.arguments)
        lines = start.lines if is_borrowed else ()
        return "\n".join([*(each for each in dict.fromkeys(use.imports) if each not in lines), *lines, use.code, ""])
