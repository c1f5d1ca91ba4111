"""Which arguments of a call are inputs that scenarios vary, and the values that the API's other calls give them."""

import ast
import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from apigym.generation.sites import Argument, Site, statements_of, variables
from apigym.generation.targets import Target
from apigym.tasks import Scenario
from apigym.tasks.api import Api
from apigym.tasks.task import parse

_MOST_LENT = 4


def lent_inputs(site: Site, others: Sequence[Site], secret: Collection[str]) -> list[Scenario]:
    """Scenarios that give the call the data of the others. A small edit of an input seldom changes a yes to a no."""
    data, givens = variables(statements_of("\n".join(site.context))), []
    for other in others:
        theirs = _inputs(other)
        pairs = {name: theirs[role] for role, name in _inputs(site).items() if name in data and role in theirs}
        renamed = {name: code for name, code in pairs.items() if name != code}
        lines = [*other.context, *([f"{', '.join(renamed)} = {', '.join(renamed.values())}"] if renamed else [])]
        given = "".join(f"{line}\n" for line in lines)
        if pairs and other.example != site.example and set(secret).isdisjoint(re.findall(r"\w+", given)):
            givens.append(given)
    return [Scenario(given=given) for given in dict.fromkeys(givens)][:_MOST_LENT]


def possible_data(site: Site, others: Sequence[Site], api: Api) -> list[Argument]:
    """The arguments with a number or with text that is more than a word, and required ones that others differ in."""
    required = {each.name for each in api.parameters or () if each.required}

    def may_be_data(argument: Argument) -> bool:
        values = _constants(argument)
        if any(type(each) in (int, float) or (isinstance(each, str) and re.search(r"[\s\d]", each)) for each in values):
            return True
        shown = {_inputs(other).get(argument.parameter, argument.code) for other in others}
        return bool(values) and argument.parameter in required and bool(shown - {argument.code})

    return list(filter(may_be_data, site.arguments or ()))


def with_numbers(site: Site) -> list[Argument]:
    return [each for each in site.arguments or () if any(isinstance(value, int | float) for value in _constants(each))]


def as_inputs(site: Site, target: Target, chosen: Collection[Argument]) -> Site:
    """The site with each of the `chosen` arguments in a variable of the context."""
    program = "\n".join([*site.context, *site.later, site.call, site.output, *map(str, site.after)])
    taken = {*re.findall(r"\w+", program), *target.names, *target.parameters}
    context, arguments = list(site.context), list(site.arguments or ())
    for index, each in enumerate(arguments):
        if each in chosen:
            wanted = [] if each.parameter in (None, *target.parameters) else [f"chosen_{each.parameter}"]
            names = [*wanted, "setting", *(f"setting_{number}" for number in range(2, len(taken) + 3))]
            taken.add(name := next(name for name in names if name not in taken))
            context.append(f"{name} = {each.code}")
            arguments[index] = replace(each, code=name)
    return replace(site, context=tuple(context), arguments=tuple(arguments)) if site.arguments else site


def _inputs(site: Site) -> dict[str | None, str]:
    """The code of each argument by its parameter, and of the receiver by None."""
    named: dict[str | None, str] = {each.parameter: each.code for each in site.arguments or () if each.parameter}
    return named | ({None: site.receiver} if site.receiver else {})


def _constants(argument: Argument) -> list[object]:
    return [node.value for node in ast.walk(parse(argument.code)) if isinstance(node, ast.Constant)]
