"""Propose updates of a legacy call, from the two signatures and from what the library says when it objects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from apigym.generation.changed.mapping import (
    Arguments,
    is_text,
    laid_out,
    literal_default,
    parameters_of,
    says,
    successor_names,
)
from apigym.generation.changed.spellings import Spelling, Surroundings
from apigym.generation.changed.suspects import Suspect
from apigym.generation.sites import Argument
from apigym.tasks.api import Api
from apigym.tasks.releases.catalogue import Catalogue
from apigym.tasks.task import Breakage

_MOST_ALTERNATIVES = 3
_MOST_MAPPINGS = 8
_MOST_SUCCESSORS = 4
# A word that is marked as code, or that follows words of advice. Any other may be an API's name only by chance.
_ADVISED = re.compile(
    r"[`'\"~]([A-Za-z][\w.]*\w)|\b([A-Za-z]\w*[._][\w.]*\w)|(\w+)\(|"
    r"(?i:\b(?:use|using|call|see|favou?r of|(?:renamed|moved) (?:to|as)|(?:replaced|superseded) (?:by|with))) (\w+)"
)
_SETTING = re.compile(r"""\b(\w+)=(True|False|None|\d+\b|'\w+'|"\w+")""")
_INSTEAD = re.compile(r"(?m)^.*\binstead\b.*$")
# Advice such as `dtype(x).type` or `x.T.copy()` is more than a call of one API.
_COMPOUND = re.compile(r"[\w.]+\([^()]*\)\.\w+|\.\w+\.\w+\(\)")


@dataclass(frozen=True)
class Update:
    """A candidate for the updated call.

    Attributes:
        unless: Arguments that must give another value, or else nothing shows that this is what the parameter became.
    """

    spelling: Spelling
    change: Breakage | None
    unless: Arguments | None = None


@dataclass(frozen=True)
class BrokenCall:
    """A legacy call, and what is known of why the new release objects to it.

    Attributes:
        before: The old release's catalogue, as `catalogue` is the new one's.
        messages: Its error or warning there, and on the next line its warning on the old release.
        borrowed: Values that other calls give to newly required parameters.
    """

    legacy: Spelling
    around: Surroundings
    suspect: Suspect
    before: Catalogue
    catalogue: Catalogue
    messages: str
    borrowed: Mapping[str, Sequence[str]]

    @property
    def hints(self) -> str:
        return f"{self.messages}\n{self.suspect.notes}"

    @property
    def current(self) -> Api | None:
        """What the legacy call's own path reaches in the new release, unless it is vacated."""
        if self.legacy.path in self.suspect.vacated:
            return None
        return self.catalogue.get(self.legacy.path) or self.suspect.new

    @property
    def retires_the_api(self) -> bool:
        """Whether the complaint is about the API itself, and not about how it is called."""
        name = self.legacy.path.rpartition(".")[2]
        pattern = rf"(?<!in )(?<!of )(?<![\w.'`])['`]?(\w+\.)*{name}\W* (is|has been|was|will be) (now )?(deprec|re)"
        return self.current is None or bool(re.search(pattern, self.messages))

    def may_agree_by_chance(self, update: Update) -> bool:
        """Whether one equal value is too little to show that an update does the same."""
        old, new = self.legacy.api, update.spelling.api
        if update.change == "removed":
            is_recommended = re.search(rf"(?i:\buse|favou?r of)\W+(\w+\.)*{new.name}\b", self.hints)
            return not (is_recommended and old.positional == new.positional)
        dropped = [each for name, each in self.legacy.passed.items() if name not in update.spelling.passed]
        defaults = {name: each.default for name, each in parameters_of(old).items()}
        return update.change == "removed parameter" and any(
            each.code not in ("True", "False", "None", defaults.get(str(each.parameter))) for each in dropped
        )


def updates(broken_call: BrokenCall) -> Iterator[Update]:
    """The smallest changes come first. None is known to be right until it has run."""
    legacy, current = broken_call.legacy, broken_call.current
    if current and legacy.arguments is not None:
        for update in _carried(replace(legacy, api=current), legacy.api, broken_call):
            if update.change:
                yield update
    for api, path in islice(_successors(broken_call), _MOST_SUCCESSORS):
        arguments = legacy.arguments
        if legacy.api.is_member and api.kind == "function":
            first = next(iter(api.positional), None)
            arguments = (Argument(str(broken_call.around.site.receiver), first, False), *(arguments or ()))
        elif legacy.api.is_member != api.is_member or (arguments is None) != (api.kind == "property"):
            continue
        spelling = broken_call.around.spell(api, path, arguments)
        is_same = api.name == legacy.path.rpartition(".")[2] or api == broken_call.suspect.new
        moved: Breakage = "moved" if is_same and api.is_member == legacy.api.is_member else "removed"
        carried = list(islice(_carried(spelling, legacy.api, broken_call), _MOST_ALTERNATIVES))
        if broken_call.retires_the_api:
            yield from (replace(each, change=moved) for each in (Update(spelling, None), *carried))
        elif api.kind == legacy.api.kind:
            # While the API is still offered, another may stand in for just one of its options.
            yield from (each for each in carried if each.change == "removed parameter")


def _carried(spelling: Spelling, old: Api, broken_call: BrokenCall) -> Iterator[Update]:
    """The ways to hand a legacy call's arguments to the API that `spelling` calls."""
    if spelling.arguments is None:
        yield Update(spelling, None)
        return
    arguments, new = spelling.arguments, spelling.api
    after = parameters_of(new)
    lost = [each for each in arguments if _is_lost(each, old, new)]
    if not lost:
        yield from _completed(spelling, arguments, old, broken_call)
        yield from _restyled(spelling, arguments, broken_call.messages)
    blamed = [each for each in arguments if each.parameter and says(broken_call.messages, each.parameter)]
    for doubted in [lost] if lost else [[each] for each in blamed]:
        rest = [each for each in arguments if each not in doubted]
        outcomes = [_outcomes(each, old, new, broken_call) for each in doubted]
        for chosen in islice(product(*outcomes), _MOST_MAPPINGS):
            renamed = {was: now for was, (now, _) in zip(doubted, chosen, strict=True) if now}
            mapped = [
                replace(each, parameter=renamed[each]) if each in renamed else each
                for each in arguments
                if each in rest or each in renamed
            ]
            is_guess = not all(attested for now, attested in chosen if now)
            for update in _completed(spelling, mapped, old, broken_call):
                change: Breakage = "renamed parameter" if renamed else "removed parameter"
                # A value that is dropped here and made up there is a rename that nothing has shown.
                if len(renamed) == len(doubted) or update.change != "required parameter":
                    yield Update(update.spelling, change, laid_out(rest, new) if is_guess else None)
    for name, parameter in parameters_of(old).items():
        # A release may at first only warn that a value will be needed.
        is_missed = name in after and name not in spelling.passed and says(broken_call.messages, name)
        if is_missed and (default := literal_default(parameter)):
            yield Update(spelling.adding(Argument(default, name, True)), "required parameter")
    for name, code in dict.fromkeys(_SETTING.findall(broken_call.messages)):
        if name in after and name not in spelling.passed:
            yield Update(spelling.adding(Argument(code.replace('"', "'"), name, True)), "required parameter")
    for index, each in enumerate(arguments):
        if is_text(each) and (each.parameter in after or not each.parameter):
            for code in _advised_values(each.code, broken_call.messages):
                changed = (*arguments[:index], replace(each, code=code), *arguments[index + 1 :])
                yield Update(spelling.passing(changed), "changed value")


def _is_lost(argument: Argument, old: Api, new: Api) -> bool:
    """A keyword that neither signature names went to `**kwargs`, and still may."""
    if new.is_opaque or not argument.parameter or argument.parameter in parameters_of(new):
        return False
    takes_any = any(each.kind == "variadic keyword" for each in new.parameters or ())
    return argument.parameter in parameters_of(old) or not takes_any


def _outcomes(argument: Argument, old: Api, new: Api, broken_call: BrokenCall) -> list[tuple[str | None, bool]]:
    """What a parameter may have become, and whether that is attested. None stands for dropping it."""
    name, after = str(argument.parameter), parameters_of(new)
    found = successor_names(name, old, new, broken_call.hints)[:_MOST_ALTERNATIVES]
    shift = 1 if old.is_member and not new.is_member else 0
    in_place = new.positional[old.positional.index(name) + shift :][:1] if name in old.positional else []
    if not argument.by_keyword:
        # The call didn't use the name, so the same place may still serve.
        found = [(each, True) for each in in_place] + found
    found = [(other, attested) for other, attested in found if other not in broken_call.legacy.passed]
    # An error that names a parameter which is still there is about its value.
    is_gone = name not in after or "Warning: " in broken_call.messages.partition("\n")[0]
    # A default can be dropped from any call, so that doesn't show that its parameter has no successor.
    is_default = name in parameters_of(old) and argument.code == parameters_of(old)[name].default
    is_unclear = is_default and any(each not in parameters_of(old) for each in in_place)
    outcomes: list[tuple[str | None, bool]] = list(dict.fromkeys(found))
    return [*outcomes, (None, True)] if is_gone and not is_unclear else outcomes


def _completed(
    spelling: Spelling, arguments: Sequence[Argument], old: Api, broken_call: BrokenCall
) -> Iterator[Update]:
    """The arguments laid out for the new signature, with a value for each parameter that now needs one."""
    new, before, passed = spelling.api, parameters_of(old), {each.parameter for each in arguments}
    needed = [name for name, each in parameters_of(new).items() if each.required and name not in passed]
    needed = [] if None in passed or new.declared else needed
    choices = []
    for name in needed:
        default = literal_default(before[name]) if name in before else None
        codes = dict.fromkeys(filter(None, [default, *broken_call.borrowed.get(name, ())]))
        choices.append([Argument(code, name, True) for code in codes])
    for added in islice(product(*choices), _MOST_MAPPINGS):
        if (laid := laid_out((*arguments, *added), new)) is not None:
            change = "required parameter" if added else _restyling(arguments, laid, new)
            yield Update(spelling.passing(laid), change)


def _restyled(spelling: Spelling, arguments: Arguments, messages: str) -> Iterator[Update]:
    """A release may only warn of a position or a keyword, which its signature doesn't show."""
    count = sum(not each.by_keyword for each in arguments)
    further = [index + 1 for index, name in enumerate(spelling.api.positional) if name in spelling.passed]
    # Passing a deprecated keyword by position may silence its warning, and mends nothing.
    further = further if "position" in messages else []
    for by_position in (*reversed(range(count)), *(each for each in further if count < each <= len(arguments))):
        if (laid := laid_out(arguments, spelling.api, by_position)) is not None:
            yield Update(spelling.passing(laid), _restyling(arguments, laid, spelling.api))


def _restyling(before: Sequence[Argument], after: Arguments, new: Api) -> Breakage | None:
    """What a change in how the same arguments are passed is called."""
    was = {each.parameter: each.by_keyword for each in before}
    if keywords := [each.parameter for each in after if each.by_keyword and not was.get(each.parameter, True)]:
        places = [each.parameter for each in before if not each.by_keyword]
        shifted = any(name in new.positional and new.positional.index(name) != places.index(name) for name in keywords)
        return "reordered parameters" if shifted else "keyword-only parameter"
    if any(was.get(each.parameter) and not each.by_keyword for each in after):
        return "positional-only parameter"
    return "reordered parameters" if list(map(str, before)) != list(map(str, after)) else None


def _advised_values(code: str, messages: str) -> list[str]:
    """The other quoted values in a message that quotes this one, as in: 'M' is deprecated, use 'ME'."""
    quoted = list(dict.fromkeys(re.findall(r"""['"`]([\w.-]+)['"`]""", messages)))
    return [repr(each) for each in quoted if each != code[1:-1]][:_MOST_ALTERNATIVES] if code[1:-1] in quoted else []


def _successors(broken_call: BrokenCall) -> Iterator[tuple[Api, str]]:
    """Where discovery says the API went, then what the library advises, then its namesake elsewhere."""
    legacy, suspect, catalogue = broken_call.legacy, broken_call.suspect, broken_call.catalogue
    home, _, name = legacy.path.rpartition(".")
    advice = _COMPOUND.sub("", "\n".join([broken_call.hints, *_INSTEAD.findall(legacy.api.doc)]))
    paths: list[str | None] = []
    if suspect.new and not broken_call.current:
        paths += [f"{home}.{suspect.new.name}", suspect.new.path]
    for word in map("".join, _ADVISED.findall(advice)):
        first, _, rest = word.partition(".")
        # The first part may be a variable, or a customary alias such as `np`.
        paths += [word, f"{home}.{rest or word}", f"{catalogue.library}.{rest or word}", f"{catalogue.library}.{word}"]
        paths += [] if rest or first == name else [catalogue.public_path(word)]
    namesake = catalogue.public_path(name)
    # One that the old release had too, such as `numpy.ma.in1d`, is another API.
    paths += [namesake] if namesake and not (broken_call.current or broken_call.before.get(namesake)) else []
    seen = {broken_call.current}
    for path in filter(None, paths):
        api = catalogue.get(path)
        is_reachable = api and (not api.is_member or (legacy.api.is_member and path.startswith(f"{home}.")))
        if api and is_reachable and api not in seen and not (api.private or api.deprecated or path == legacy.path):
            seen.add(api)
            is_namesake = api.name == name and not api.is_member and not legacy.api.is_member
            if not (broken_call.current and is_namesake):
                yield api, path
