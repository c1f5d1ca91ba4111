"""The optional arguments of a call: which it has, and which it could have."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from apigym.generation.mined.samples import Sample, sample_for, values_of
from apigym.generation.sites import Site
from apigym.generation.targets import Target
from apigym.tasks import Parameter
from apigym.tasks.api import Api
from apigym.tasks.bundle import outline


def new_in(site: Site, target: Target) -> tuple[str, ...]:
    """The target's new parameters that the call passes by keyword, with a value other than the default."""
    defaults = {each.name: each.default for each in target.api.parameters or ()}
    used = (each for each in site.arguments or () if each.by_keyword and each.code != defaults.get(str(each.parameter)))
    return tuple(each.parameter for each in used if each.parameter in target.parameters)


def optional_in(site: Site, api: Api) -> list[str]:
    """The parameters whose arguments can each be left out, with the rest of the call as it is."""
    required = {each.name for each in api.parameters or () if each.required}
    placed = [each for each in site.arguments or () if not each.by_keyword]
    loose = [*placed[-1:], *(each for each in site.arguments or () if each.by_keyword)]
    return [each.parameter for each in loose if each.parameter and each.parameter not in required]


def grafted(sites: Sequence[Site], api: Api, names: Collection[str], seed: int) -> Iterator[Site]:
    """The calls with one of the parameters in `names` added, with the values that its type offers."""
    parameters = [each for each in outline(api).surface.parameters if each.name in names and not each.variadic]
    options = [(each.name, value) for each in parameters for value in _values(each)]
    random.Random(f"{seed} {api.path}").shuffle(options)
    for turn in range(min(2, len(sites))):
        for number, (name, value) in enumerate(options):
            site = sites[(number + turn) % len(sites)]
            if all(each.parameter != name for each in site.arguments or ()):
                yield replace(site, context=(*value.imports, *site.context)).passing(name, value.code)


def with_other_options(sites: Sequence[Site], api: Api, seed: int) -> Iterator[Site]:
    """The calls with an option that no example shows, and then with one of their own left at its default.

    An option whose default is None isn't added, since nothing tells what a sensible value of it would be.
    """
    shown = {each.parameter for site in sites for each in site.arguments or ()}
    named = [each for each in api.parameters or () if each.kind != "positional-only"]
    defaulted = {each.name for each in named if each.default not in (None, "None")}
    suggested = {each.name for each in outline(api).surface.parameters if values_of(each)}
    yield from grafted(sites, api, (defaulted & suggested) - shown, seed)
    yield from (site.without([name]) for site in sites for name in optional_in(site, api) if name in defaulted)


def _values(parameter: Parameter) -> list[Sample]:
    """Those that its default or its choices suggest, or else made-up ones."""
    made_up = (sample_for(parameter, 0, turn, lambda name, number: None) for turn in range(2))
    return [Sample(code) for code in values_of(parameter)] or list(dict.fromkeys(made_up))
