"""Make up the call of an API from its signature, with instances of the library's own classes where it takes those."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice

from apigym.generation.cutting import find_site
from apigym.generation.mined.samples import Sample, sample_for
from apigym.generation.sites import Site, reads, statements_of, variables
from apigym.tasks import Parameter
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.examples import why_not_an_example
from apigym.tasks.bundles.extraction import Extractor

TURNS = 3
MOST_MADE = 2
SUBJECT = "subject"
MAKES_AN_INSTANCE = re.compile(r"(from_|parse|create|make|new|of$)")

_MOST_SHOWN = 3
_MOST_FACTORIES = 5
_DEEPEST = 2

Lent = Sequence[tuple[Parameter, str]]
"""The arguments of a call of another API."""

# Every member of a class asks for its instances, and so does every API that takes one.
_fault_of = lru_cache(maxsize=4096)(why_not_an_example)


@dataclass(frozen=True)
class Caller:
    """Writes calls on behalf of one API, and no instance that it makes for them comes from that API.

    Attributes:
        own_class: What `Self` stands for.
        depth: How many calls lie around those that it writes.
    """

    target: Api
    own_class: Api | None
    extractor: Extractor
    wide: bool
    depth: int = 0

    def call(self, callee: Sample, api: Api, turn: int, lent: Lent = ()) -> Sample:
        """A lent argument is taken for the parameter of its name, or else for one of its type."""
        needed, spare, codes, imports = wanted(api, turn), list(lent), list[str](), list(callee.imports)
        if not turn % 2:
            # A signature may offer several options of which a call needs one.
            offered = {each.name for each, _ in lent} - {each.name for each in needed}
            needed += [each for each in outline(api).surface.parameters if each.name in offered and not each.variadic]
        names = {each.name for each in needed}
        for place, each in enumerate(needed):
            named = [pair for pair in spare if pair[0].name == each.name and _may_agree(pair[0], each)]
            others = (pair for pair in spare if pair[0].name not in names and each.annotation)
            fitting = named or [pair for pair in others if pair[0].annotation == each.annotation]
            if fitting:
                spare.remove(fitting[0])
            value = Sample(fitting[0][1]) if fitting else sample_for(_plainly(each, api), place, turn, self._instance)
            is_placed = (
                each.variadic or each.kind == "positional-only" or (each.required and each.name in api.positional)
            )
            codes.append(value.code if is_placed else f"{each.name}={value.code}")
            imports += value.imports
        return Sample(f"{callee.code}({', '.join(codes)})", tuple(imports))

    def sites(self, api: Api, most: int = _MOST_SHOWN) -> Iterator[Site]:
        for example in islice(self.extractor.examples(api.path, wide=self.wide), most):
            if site := find_site(example, api, (), {*self.target.names, SUBJECT}):
                yield site

    def made(self, owner: Api) -> list[Sample]:
        """Instances that have run: from the class, or from what returns one where the class is abstract or closed."""
        inner = replace(self, own_class=owner, depth=self.depth + 1)
        makers = (each for each in self._makers(owner) if each.path != self.target.path)
        return list(islice((sample for maker in makers for sample in inner._working_calls(maker)), MOST_MADE))

    def _working_calls(self, maker: Api) -> Iterator[Sample]:
        callee = imported(maker)
        for sample in dict.fromkeys(map(partial(self.call, callee, maker), range(TURNS))):
            if not _fault_of(self.extractor.release, maker, "\n".join([*sample.imports, sample.code])):
                yield sample

    def _makers(self, owner: Api) -> Iterator[Api]:
        """The class, and then its other constructors and the functions that are annotated to return it."""
        yield owner
        apis = self.extractor.catalogue.public
        returned = re.compile(rf"(Optional\[)?['\"]?([\w.]+\.)?{re.escape(owner.name)}['\"]?(\]| \| None)?")

        def makes_one(api: Api) -> bool:
            if api.kind == "function":
                return bool(returned.fullmatch(api.returns))
            is_own = api.kind == "method" and api.path == f"{owner.path}.{api.name}"
            return is_own and bool(MAKES_AN_INSTANCE.match(api.name))

        def rank(api: Api) -> tuple[bool, int, int]:
            """What takes no input gives the same instance in every scenario. What docstrings show most is usual."""
            shown = sum(f"{name}(" in other.doc for other in apis for name in api.names)
            return not wanted(api), -shown, len(wanted(api))

        yield from sorted((api for api in apis if not api.is_async and makes_one(api)), key=rank)[:_MOST_FACTORIES]

    def _instance(self, name: str, number: int) -> Sample | None:
        """As one of the class's examples makes it, if that takes one expression, and else a made-up one."""
        catalogue = self.extractor.catalogue
        owner = self.own_class if name == "Self" else catalogue.get(catalogue.public_path(name) or "")
        if not owner or owner.kind != "class" or owner.path == self.target.path or self.depth == _DEEPEST:
            return None
        found = list(filter(None, map(_in_one_expression, self.sites(owner)))) or self.made(owner)
        # The first is the likeliest to be the receiver too.
        return found[(number + 1) % len(found)] if found else None


def wanted(api: Api, turn: int = 0) -> list[Parameter]:
    """The required parameters, and a few for `*args`. Where that gives a function no input, its first option."""
    parameters = outline(api).surface.parameters
    # A member has its receiver to work on.
    count = (0, 1, 2)[turn] if api.is_member else (2, 1, 2)[turn]
    found = [each for each in parameters if each.required and each.kind != "keyword-only"]
    found = found or [each for each in parameters if each.kind == "variadic positional"] * count
    found += [each for each in parameters if each.required and each.kind == "keyword-only"]
    return found if found or api.is_member else [each for each in parameters if not each.variadic][:1]


def imported(api: Api) -> Sample:
    """How a program names a function, a class, or a method that is called on its class."""
    module, *names = api.path.rsplit(".", 2 if api.is_member else 1)
    return Sample(".".join(names), (f"from {module} import {names[0]}",))


def _plainly(parameter: Parameter, api: Api) -> Parameter:
    """Only the docstring tells a database's query from a search's."""
    return parameter.model_copy(update={"name": "sql"}) if parameter.name == "query" and "SQL" in api.doc else parameter


def _may_agree(one: Parameter, other: Parameter) -> bool:
    """Whether two parameters have a type in common, as far as their annotations tell."""
    ours, theirs = (set(re.findall(r"[A-Za-z_]+\b(?!\.)", each.annotation)) - {"None"} for each in (one, other))
    return not ours or not theirs or bool(ours & theirs)


def _in_one_expression(site: Site) -> Sample | None:
    statements = statements_of(site.example.code)
    imports = tuple(ast.unparse(each) for each in statements if isinstance(each, ast.Import | ast.ImportFrom))
    return None if reads(site.excerpt) & variables(statements) else Sample(site.excerpt, imports)
