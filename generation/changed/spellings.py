"""One call can be spelt in many ways. These are the ways that the old release took and the new one may not."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from apigym.generation.changed.calls import Call
from apigym.generation.changed.mapping import (
    Arguments,
    is_text,
    laid_out,
    literal_default,
    parameters_of,
    says,
    successor_names,
)
from apigym.generation.changed.scopes import Scope
from apigym.generation.changed.suspects import Suspect
from apigym.generation.mined.drafts import Draft
from apigym.generation.sites import RESULT, Argument, Site, reads, variables
from apigym.tasks.api import Api
from apigym.tasks.task import parse

Derivation = Literal["as found", "respelt", "with an argument added"]

_MOST_ADDED = 4


@dataclass(frozen=True)
class Spelling:
    """A call as code. `arguments` is None for a property, and `imports` are those that only this spelling needs."""

    api: Api
    path: str
    callee: str
    arguments: Arguments | None
    imports: tuple[str, ...] = ()

    @property
    def call(self) -> str:
        return self.callee if self.arguments is None else f"{self.callee}({', '.join(map(str, self.arguments))})"

    @property
    def code(self) -> str:
        value = f"asyncio.run({self.call})" if self.api.is_async else self.call
        return "".join(f"{line}\n" for line in (*self.imports, f"{RESULT} = {value}"))

    @property
    def passed(self) -> dict[str | None, Argument]:
        return {each.parameter: each for each in self.arguments or ()}

    @property
    def shape(self) -> tuple[object, ...]:
        """What decides, nearly always, whether a release takes the call: all but its data."""
        return self.path, *(each if is_text(each) else replace(each, code="") for each in self.arguments or ())

    def passing(self, arguments: Arguments) -> "Spelling":
        return replace(self, arguments=arguments)

    def adding(self, argument: Argument) -> "Spelling":
        return self.passing((*(self.arguments or ()), argument))


@dataclass(frozen=True)
class Surroundings:
    """What surrounds a call, and stays the same however it is spelt."""

    site: Site
    context: str
    observe: str
    is_in_place: bool = False

    @classmethod
    def of(cls, site: Site, unshared: set[str]) -> "Surroundings":
        """The context must run on both releases, so it keeps no import of the `unshared` modules, which one lacks."""
        statements = parse("\n".join(["import asyncio" if site.awaited else "", *site.context])).body
        lines = [line for each in statements for line in _without(each, unshared)]
        observe = Draft(site, observed="use").observe if site.after else RESULT
        return cls(site, "".join(f"{line}\n" for line in lines), observe)

    @property
    def data(self) -> set[str]:
        return variables(parse(self.context).body)

    def in_place(self, spelling: Spelling) -> "Surroundings":
        """For a call that returns nothing, what is observed is all that it was given."""
        given = sorted(reads(spelling.call) & self.data)
        return replace(self, observe=", ".join(given) or RESULT, is_in_place=bool(given))

    def spell(self, api: Api, path: str, arguments: Arguments | None) -> Spelling:
        """A call of `path`, through the context's imports if they reach it."""
        home, _, name = path.rpartition(".")
        if api.is_member:
            return Spelling(api, path, f"{self.site.receiver}.{name}", arguments)
        statements = parse(self.context).body
        scope = Scope(()).after(statements)
        aliases = [each for node in statements if isinstance(node, ast.Import | ast.ImportFrom) for each in node.names]
        owners = [self.site.callee.rpartition(".")[0], *(each.asname or each.name for each in aliases)]
        for owner in filter(None, owners):
            node = parse(owner).body[0]
            if isinstance(node, ast.Expr) and scope.path(node.value) == home:
                return Spelling(api, path, f"{owner}.{name}", arguments)
        return Spelling(api, path, name, arguments, (f"from {home} import {name}",))


def legacy_spellings(call: Call, around: Surroundings, suspect: Suspect) -> Iterator[tuple[Spelling, Derivation]]:
    """The call as it was found, and then as it could have been written for the old release."""
    assert call.site and call.path
    old, found = suspect.old, call.site.arguments
    arguments = found if found is None or call.api is old else _for_old(found, suspect)
    if arguments is None and found is not None:
        return
    if call.path in (*old.paths, *old.hidden):
        plain = around.spell(old, call.path, arguments)
        yield plain, "as found" if arguments == found else "respelt"
        if suspect.new and arguments is not None and call.path not in suspect.vacated:
            yield from ((plain.passing(each), how) for each, how in _variants(arguments, suspect) if each is not None)
    for path in suspect.retired:
        yield around.spell(old, path, arguments), "respelt"


def _for_old(arguments: Arguments, suspect: Suspect) -> Arguments | None:
    """The arguments of a call of the new release, under their old names and without those that are wholly new."""
    assert suspect.new
    before, after = parameters_of(suspect.old), parameters_of(suspect.new)
    passed = {each.parameter for each in arguments}
    formerly = {
        successor: name
        for name in before
        if name not in passed and (name not in after or says(suspect.notes, name))
        for successor, _ in successor_names(name, suspect.old, suspect.new, suspect.notes)[:1]
    }
    kept = []
    for each in arguments:
        if each.parameter in before or each.parameter not in after or suspect.old.is_opaque:
            kept.append(each)
        elif each.parameter in formerly:
            kept.append(replace(each, parameter=formerly[each.parameter]))
    return laid_out(kept, suspect.old)


def _variants(arguments: Arguments, suspect: Suspect) -> Iterator[tuple[Arguments | None, Derivation]]:
    assert suspect.new
    old, order = suspect.old, suspect.old.positional
    before, after = parameters_of(old), parameters_of(suspect.new)
    passed = [each.parameter for each in arguments]
    doubted = [name for name in before if name not in after or says(suspect.notes, name)]
    for index, name in reversed(list(enumerate(order))):
        if name in passed and (name in doubted or after[name].kind == "positional-only"):
            yield laid_out(arguments, old, index), "respelt"
    # One gap may be filled with its default, as people do to reach a later parameter.
    ends = [index + 1 for index, name in enumerate(order) if name in passed]
    reach = max((end for end in ends if len(set(order[:end]).difference(passed)) <= 1), default=0)
    yield laid_out(arguments, old, reach), "respelt"
    for name in filter(None, passed):
        if name in before and name in after and after[name].required and not before[name].required:
            yield laid_out((each for each in arguments if each.parameter != name), old), "respelt"
    added = [(name, code) for name in doubted if name not in passed for code in _values(name, old)]
    # A default such as "warn" often only marks that no value was given.
    added = [(name, code) for name, code in added if name not in after or code in ("True", "False")]
    for name, code in added[:_MOST_ADDED]:
        yield laid_out((*arguments, Argument(code, name, True)), old), "with an argument added"
    following = next((name for name in order if name not in passed), None)
    for code in _values(following, old)[:1] if following else ():
        longer = (*arguments, Argument(code, following, True))
        yield laid_out(longer, old, order.index(str(following)) + 1), "with an argument added"


def _values(name: str, api: Api) -> list[str]:
    """Values that a caller might give an optional parameter. One that isn't the default comes first."""
    parameter = parameters_of(api)[name]
    default = literal_default(parameter)
    if parameter.required or parameter.private:
        return []
    if default in ("True", "False") or parameter.annotation.startswith("bool"):
        return ["False", "True"] if default == "True" else ["True", "False"]
    if default and default.isdecimal():
        return [str(int(default) + 1), default]
    return [default] if default and default != "None" else []


def _without(statement: ast.stmt, modules: set[str]) -> list[str]:
    match statement:
        case ast.Import(aliases):
            # `import a.b` also gives `a`.
            plain = (each.name for each in aliases if each.name in modules and not each.asname)
            roots = [ast.alias(name.partition(".")[0]) for name in plain]
            return [ast.unparse(ast.Import([each])) for each in (*aliases, *roots) if each.name not in modules]
        case ast.ImportFrom(module, aliases):
            names = [each for each in aliases if f"{module}.{each.name}" not in modules]
            return [ast.unparse(ast.ImportFrom(module, names, 0))] if names else []
    return [ast.unparse(statement)]
