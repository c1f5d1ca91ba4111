"""Wrong options for a multiple-choice task: an argument dropped, invented, reordered or renamed, or another API."""

import difflib
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice

from apigym.generation.changed.mapping import literal_default, parameters_of
from apigym.generation.changed.pairing import Proof
from apigym.generation.changed.proofs import Prover, complaint, differ
from apigym.generation.changed.spellings import Spelling
from apigym.generation.reasons import Dropped
from apigym.generation.sites import Argument
from apigym.tasks import Parameter
from apigym.tasks.api import Api
from apigym.tasks.releases.catalogue import Catalogue

TwoOptions = tuple[Spelling, Spelling]

_MOST_OF_A_SORT = 3
# For a library too small to lend a keyword.
_STOCK = (Parameter(name="strict", default="False"), Parameter(name="mode", default="'auto'"))


def distractors(pair: Proof, catalogue: Catalogue, prover: Prover) -> TwoOptions | None:
    """Two options that fail, warn or give another value on the new release.

    They come as a couple: two other names, or one mistake made in both the legacy and the updated call. If both were
    made from the updated call, it would stand out as the option that is most like the others.
    """
    legacy, updated = pair.legacy, pair.update.spelling
    if legacy.arguments is None or updated.arguments is None:
        return None
    chance = random.Random(f"{prover.seed} {pair.around.context} {legacy.code}")
    slips: list[Callable[[Proof, Catalogue], Iterator[TwoOptions]]] = [_dropped, _reordered, _renamed, _invented]
    chance.shuffle(slips)
    for slip in (_other_names, *slips):
        for couple in islice(slip(pair, catalogue), _MOST_OF_A_SORT):
            is_distinct = len({each.code for each in (*couple, legacy, updated)}) == 4
            if is_distinct and all(_is_wrong(each, pair, prover) for each in couple):
                return couple
    return None


def _is_wrong(option: Spelling, pair: Proof, prover: Prover) -> bool:
    try:
        run = prover.run(pair.around, option)
    except Dropped:
        return False
    return bool(complaint(run) or differ(pair.expected, run))


def _other_names(pair: Proof, catalogue: Catalogue) -> Iterator[TwoOptions]:
    """Where only a name has changed, the options differ only in that name."""
    legacy, updated = pair.legacy, pair.update.spelling
    if legacy.arguments == updated.arguments:
        siblings = {api.name: api for api in _siblings(updated, catalogue) if api.kind == updated.api.kind}
        home = updated.path.rpartition(".")[0]
        names = difflib.get_close_matches(updated.api.name, siblings.keys() - legacy.api.names, 3, 0.0)
        is_renamed = legacy.api.name != updated.api.name or legacy.path.rpartition(".")[0] == home
        others = [pair.around.spell(siblings[name], f"{home}.{name}", updated.arguments) for name in names]
        yield from combinations(others if is_renamed else [], 2)
    elif pair.update.change == "renamed parameter":
        for each in updated.arguments or ():
            if each.by_keyword and each.parameter not in legacy.passed:
                names = _keywords_like(str(each.parameter), pair, catalogue)
                yield from combinations((_edited(updated, each, replace(each, parameter=name)) for name in names), 2)


def _dropped(pair: Proof, _: Catalogue) -> Iterator[TwoOptions]:
    legacy, updated = pair.legacy, pair.update.spelling
    for was, now in reversed(_shared(pair)):
        yield _edited(legacy, was, None), _edited(updated, now, None)


def _reordered(pair: Proof, _: Catalogue) -> Iterator[TwoOptions]:
    def swapped(spelling: Spelling, first: Argument, second: Argument) -> Spelling:
        codes = {first: second.code, second: first.code}
        arguments = (replace(each, code=codes.get(each, each.code)) for each in spelling.arguments or ())
        return spelling.passing(tuple(arguments))

    for (was, now), (other_was, other_now) in combinations(_shared(pair), 2):
        yield swapped(pair.legacy, was, other_was), swapped(pair.update.spelling, now, other_now)


def _renamed(pair: Proof, catalogue: Catalogue) -> Iterator[TwoOptions]:
    for was, now in _shared(pair):
        if was.by_keyword and now.by_keyword:
            name = _keywords_like(str(now.parameter), pair, catalogue)[0]
            yield (
                _edited(pair.legacy, was, replace(was, parameter=name)),
                _edited(pair.update.spelling, now, replace(now, parameter=name)),
            )


def _invented(pair: Proof, catalogue: Catalogue) -> Iterator[TwoOptions]:
    legacy, updated = pair.legacy, pair.update.spelling
    for each in _foreign(pair, catalogue).values():
        if (code := literal_default(each)) not in (None, "None"):
            extra = Argument(str(code), each.name, True)
            yield legacy.adding(extra), updated.adding(extra)


def _shared(pair: Proof) -> list[tuple[Argument, Argument]]:
    """The arguments that both calls pass, each as the legacy call has it and as the updated one does."""
    updated = pair.update.spelling.passed
    return [(was, updated[name]) for name, was in pair.legacy.passed.items() if name and name in updated]


def _edited(spelling: Spelling, argument: Argument, edit: Argument | None) -> Spelling:
    edited = (edit if each is argument else each for each in spelling.arguments or ())
    return spelling.passing(tuple(filter(None, edited)))


def _siblings(spelling: Spelling, catalogue: Catalogue) -> list[Api]:
    """The APIs of the same module or class, the nearest by name first."""
    home, name = spelling.path.rpartition(".")[0], spelling.api.name
    found = [api for api in catalogue.public if catalogue.get(f"{home}.{api.name}") is api and api.name != name]
    return sorted(found, key=lambda api: -difflib.SequenceMatcher(None, name, api.name).quick_ratio())


def _foreign(pair: Proof, catalogue: Catalogue) -> dict[str, Parameter]:
    """Optional parameters that its siblings have and the API never had, which look as real as its own."""
    own = {*parameters_of(pair.legacy.api), *parameters_of(pair.update.spelling.api)}
    found: dict[str, Parameter] = {}
    theirs = (each for api in _siblings(pair.update.spelling, catalogue) for each in api.parameters or ())
    for each in (*theirs, *_STOCK):
        if each.default and not each.private and each.name not in own:
            found.setdefault(each.name, each)
    return found


def _keywords_like(name: str, pair: Proof, catalogue: Catalogue) -> list[str]:
    """Names like the new keyword alternate with names like the old one, so that neither stands out."""
    former = [str(each) for each in pair.legacy.passed if each not in pair.update.spelling.passed]
    foreign = list(_foreign(pair, catalogue))
    nearest = [difflib.get_close_matches(each, foreign, 2, 0.0) for each in (name, *former[:1])]
    return list(dict.fromkeys(each for rank in zip(*nearest, strict=True) for each in rank)) or [f"{name}_value"]
