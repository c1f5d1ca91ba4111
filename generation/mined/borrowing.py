"""Make up calls of an API that no example shows, from its signature, its types and its siblings' examples."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice

from apigym.generation.cutting import find_site
from apigym.generation.mined.samples import Sample, sample_for
from apigym.generation.sites import Site, reads, statements_of, variables
from apigym.tasks import Example, Parameter
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.examples import example_id, why_not_an_example
from apigym.tasks.bundles.extraction import Extractor

_MOST_TRIED = 8
_MOST_CLASSES = 3
_MOST_INSTANCES = 3
_MOST_SIBLINGS = 3
_TURNS = 3
_DEEPEST = 2
_SUBJECT = "subject"
_MAKES_AN_INSTANCE = re.compile(r"(from_|parse|create|make|new|of$)")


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
    arguments: tuple[tuple[Parameter, str], ...] = ()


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
        yield from (self._program(start, turn) for turn in range(1, _TURNS) for start in starts)

    def _starts(self) -> Iterator[_Start]:
        if not self.api.is_member:
            yield from chain(self._from_siblings(), [_Start()])
            return
        if self.api.kind == "method" and _MAKES_AN_INSTANCE.match(self.api.name):
            yield from (_Start((_import(each),), each.name) for each in self._classes[:1])
        if _wanted(self.api):
            yield from chain(self._from_siblings(), self._from_classes())
        else:
            yield from chain(self._from_classes(), self._from_siblings())
        for owner in self._classes[:1]:
            for made in (self._constructed(owner, turn, 1) for turn in range(2)):
                yield _Start((*made.imports, f"{_SUBJECT} = {made.code}"), _SUBJECT)

    @cached_property
    def _classes(self) -> list[Api]:
        owners = (self.extractor.catalogue.get(path.rpartition(".")[0]) for path in self.api.paths)
        return list({each.path: each for each in owners if each and each.kind == "class"}.values())[:_MOST_CLASSES]

    def _sites(self, api: Api, most: int) -> Iterator[Site]:
        for example in islice(self.extractor.examples(api.path, wide=self.wide), most):
            if site := find_site(example, api, (), {*self.api.names, _SUBJECT}):
                yield site

    def _from_classes(self) -> Iterator[_Start]:
        for site in (site for owner in self._classes for site in self._sites(owner, _MOST_INSTANCES)):
            yield _Start((*site.imports, *site.context, f"{_SUBJECT} = {site.call}"), _SUBJECT)

    def _from_siblings(self) -> Iterator[_Start]:
        for sibling in self._siblings():
            parameters = {each.name: each for each in outline(sibling).surface.parameters}
            for site in self._sites(sibling, 1):
                given = [each for each in site.arguments or () if each.parameter in parameters]
                arguments = tuple((parameters[str(each.parameter)], each.code) for each in given)
                yield _Start(site.context, site.receiver, arguments)

    def _siblings(self) -> list[Api]:
        """Those of its class or module that take what it takes. A docstring's example is the cheapest to find."""
        api, home = self.api, self.api.path.rpartition(".")[0]
        names, words = {each.name for each in _wanted(api)}, set(api.name.lower().split("_"))
        types = {each.annotation for each in _wanted(api)} - {""}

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
        use = Sample(f"{start.receiver}.{api.name}") if api.is_member else Sample(api.name, (_import(api),))
        if api.kind != "property":
            use = self._call(use, api, start.arguments, turn, 0)
        if api.is_async:
            use = Sample(f"asyncio.run({use.code})", (*use.imports, "import asyncio"))
        is_borrowed = start.receiver or any(code in use.code for _, code in start.arguments)
        lines = start.lines if is_borrowed else ()
        return "\n".join([*(each for each in dict.fromkeys(use.imports) if each not in lines), *lines, use.code, ""])

    def _call(self, callee: Sample, api: Api, lent: Sequence[tuple[Parameter, str]], turn: int, depth: int) -> Sample:
        """A sibling's argument is taken for the parameter of its name, or else for one of its type."""
        wanted, spare, codes, imports = _wanted(api), list(lent), list[str](), list(callee.imports)
        if not turn % 2:
            # A signature may offer several options of which a call needs one.
            offered = {each.name for each, _ in lent} - {each.name for each in wanted}
            wanted += [each for each in outline(api).surface.parameters if each.name in offered and not each.variadic]
        names = {each.name for each in wanted}
        for place, each in enumerate(wanted):
            named = [pair for pair in spare if pair[0].name == each.name and _may_agree(pair[0], each)]
            others = (pair for pair in spare if pair[0].name not in names and each.annotation)
            fitting = named or [pair for pair in others if pair[0].annotation == each.annotation]
            if fitting:
                spare.remove(fitting[0])
            value = Sample(fitting[0][1]) if fitting else sample_for(each, place, turn, partial(self._instance, depth))
            is_placed = (
                each.variadic or each.kind == "positional-only" or (each.required and each.name in api.positional)
            )
            codes.append(value.code if is_placed else f"{each.name}={value.code}")
            imports += value.imports
        return Sample(f"{callee.code}({', '.join(codes)})", tuple(imports))

    def _constructed(self, owner: Api, turn: int, depth: int) -> Sample:
        return self._call(Sample(owner.name, (_import(owner),)), owner, (), turn, depth)

    def _instance(self, depth: int, name: str, number: int) -> Sample | None:
        """As one of the class's examples makes it, if that takes one expression, and else from its signature."""
        catalogue = self.extractor.catalogue
        owner = (
            self._classes[0] if name == "Self" and self._classes else catalogue.get(catalogue.public_path(name) or "")
        )
        if not owner or owner.kind != "class" or owner.path == self.api.path or depth == _DEEPEST:
            return None
        shown = list(filter(None, map(_in_one_expression, self._sites(owner, _MOST_INSTANCES))))
        # The first is the likeliest to be the receiver too.
        return shown[(number + 1) % len(shown)] if shown else self._constructed(owner, number, depth + 1)


def _wanted(api: Api) -> list[Parameter]:
    """The required parameters, and two for `*args`. Where that gives a call no input, its first option."""
    parameters = outline(api).surface.parameters
    wanted = [each for each in parameters if each.required and each.kind != "keyword-only"]
    wanted = wanted or [each for each in parameters if each.kind == "variadic positional"] * 2
    wanted += [each for each in parameters if each.required and each.kind == "keyword-only"]
    return wanted if wanted or api.is_member else [each for each in parameters if not each.variadic][:1]


def _may_agree(one: Parameter, other: Parameter) -> bool:
    """Whether two parameters have a type in common, as far as their annotations tell."""
    ours, theirs = (set(re.findall(r"[A-Za-z_]+\b(?!\.)", each.annotation)) - {"None"} for each in (one, other))
    return not ours or not theirs or bool(ours & theirs)


def _in_one_expression(site: Site) -> Sample | None:
    statements = statements_of(site.example.code)
    imports = tuple(ast.unparse(each) for each in statements if isinstance(each, ast.Import | ast.ImportFrom))
    return None if reads(site.excerpt) & variables(statements) else Sample(site.excerpt, imports)


def _import(api: Api) -> str:
    return "from {} import {}".format(*api.path.rsplit(".", 1))
