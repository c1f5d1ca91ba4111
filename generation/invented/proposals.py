"""The changes that could be made to one API, of each kind. Whether one matters to a task is decided elsewhere."""

import ast
import random
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from apigym.generation.invented.names import Namer
from apigym.tasks.api import Api, Parameter
from apigym.tasks.bundle import outline
from apigym.tasks.invented.changes import ApiChange, InventedParameter, RealParameter, Sequences
from apigym.tasks.invented.code import Untranslatable, bind
from apigym.tasks.task import ChangeKind

Proposal = Callable[[Api], ApiChange | None]
"""Makes one change to the API that it was proposed for, or the like to a twin. None where it doesn't fit."""

_MOVES, _RENAMES_OPTIONS = 0.3, 0.6
_OTHERS_RENAMED = 3
_MOST_BEHAVIOURS = 12
_OPPOSITE = {"True": "False", "False": "True"}
_CHOICE = re.compile(r"""['"‘“]([A-Za-z][\w-]*)['"’”]""")
_AN_AXIS = re.compile(r"axis|dim$")


@dataclass(frozen=True)
class Usage:
    """How tasks use an API.

    Attributes:
        calls: Its calls in each reference that has any.
        elsewhere: Its calls in the tasks' other code.
        outputs: The sequences that the references got from it.
        text: What the tasks say, which a new name must not echo.
    """

    calls: Sequence[Sequence[ast.Call]] = ()
    elsewhere: Sequence[ast.Call] = ()
    outputs: Collection[Sequences] = ()
    text: str = ""


@dataclass(frozen=True)
class Proposer:
    """`modules` are where a function may move to, besides the packages above it that are among `homes`."""

    namer: Namer
    seed: int
    homes: Collection[str]
    modules: Collection[str]

    def proposals(self, kind: ChangeKind, api: Api, usage: Usage) -> list[Proposal]:
        """In the seed's order."""
        draw = random.Random(f"{self.seed} {kind} {api.path}")
        if kind == "rename":
            return [self._rename(api, usage, draw)]
        if kind == "parameters":
            return [self._reshape(api, usage, draw)]
        passed = {name for calls in usage.calls for call in calls for name in _arguments(call, api)}
        found = list(_behaviours(api, usage, passed, draw))
        draw.shuffle(found)
        return sorted(found, key=lambda proposal: _rank(proposal(api)))[:_MOST_BEHAVIOURS]

    def _rename(self, api: Api, usage: Usage, draw: random.Random) -> Proposal:
        held = {path.rpartition(".")[0] for path in api.paths}
        above = {home for home in self.homes if api.path.startswith(f"{home}.")}
        places = sorted({*above, *self.modules} - held)
        module = draw.choice(places) if places and draw.random() < _MOVES else None

        def rename(each: Api) -> ApiChange:
            moves = each.path == api.path and each.kind == "function"
            return _change(
                "rename",
                each,
                name=self.namer.api(each, api.path if each.is_member else each.path, usage.text),
                module=module if moves else None,
            )

        return rename

    def _reshape(self, api: Api, usage: Usage, draw: random.Random) -> Proposal:
        """All but the first parameter become keyword-only, and the first too if some reference passes nothing else."""
        by_task = [{name for call in calls for name in _arguments(call, api)} for calls in usage.calls]
        first = {each.name for each in (api.parameters or ())[:1] if each.kind.startswith("positional")}
        keeps_first = all(names - first for names in by_task)
        used = set().union(*by_task)
        renames_options = draw.random() < _RENAMES_OPTIONS

        def reshape(each: Api) -> ApiChange | None:
            if not _has_signature(each):
                return None
            real = list(each.parameters or ())
            variadic = next((at + 1 for at, one in enumerate(real) if one.kind == "variadic positional"), 0)
            kept = variadic or int(keeps_first and real[0].kind.startswith("positional"))
            free = [one for one in real[kept:] if not one.variadic]
            others = [one for one in free if one.name not in used and not one.private]
            chosen = [one for one in free if one.name in used] + draw.sample(others, min(len(others), _OTHERS_RENAMED))
            if not chosen:
                return None
            # They go first, where a long signature isn't cut.
            draw.shuffle(chosen)
            renamed = [
                _invented(
                    one,
                    name=self.namer.parameter(api.path, one.name, usage.text),
                    real=one.name,
                    kind="keyword-only",
                    **(self._options(api, one, usage) if renames_options else {}),
                )
                for one in chosen
            ]
            rest = [_invented(one, kind="keyword-only") for one in free if one not in chosen]
            last = [_invented(one) for one in real if one.kind == "variadic keyword"]
            return _change("parameters", each, parameters=(*map(_invented, real[:kept]), *renamed, *rest, *last))

        return reshape

    def _options(self, api: Api, parameter: Parameter, usage: Usage) -> dict[str, Any]:
        """Only values that are written out can be translated."""
        calls = [*usage.elsewhere, *(call for calls in usage.calls for call in calls)]
        values = [found[parameter.name] for call in calls if parameter.name in (found := _arguments(call, api))]
        choices = _choices(api, parameter)
        if len(choices) < 2 or not all(isinstance(each, ast.Constant) and each.value in choices for each in values):
            return {}
        options = {old: self.namer.parameter(api.path, f"{parameter.name} {old}", usage.text) for old in choices}
        default = _literal(parameter.default)
        return {"options": options, "default": repr(options[default]) if default in choices else parameter.default}


def _behaviours(api: Api, usage: Usage, passed: set[str], draw: random.Random) -> Iterator[Proposal]:
    for each in api.parameters or ():
        if each.private or each.variadic or each.kind == "positional-only":
            continue
        if opposite := _OPPOSITE.get(each.default or ""):
            if each.name in passed:
                yield _altering(each, inverted=True, default=opposite)
            elif draw.random() < 0.5:
                yield _altering(each, inverted=True, real_default=each.default)
            else:
                yield _altering(each, default=opposite, real_default=each.default)
        elif each.name in passed and re.fullmatch(r"(bool|None|[ |,]|or|[Oo]ptional|[][])+", _type_of(api, each)):
            yield _altering(each, inverted=True)
        else:
            yield from (_altering(each, default=repr(one), real_default=each.default) for one in _defaults(api, each))
    for output in sorted(usage.outputs):
        yield lambda each, output=output: _change("behaviour", each, reverses=output)  # type: ignore[misc]


def _rank(change: ApiChange | None) -> int:
    """A reversed array is the least like a real change. Spelling every option out gets an answer past a new default."""
    if change and change.reverses:
        return 1 if change.reverses == "array" else 0
    return 0 if change and any(each.inverted for each in change.parameters) else 2


def _altering(parameter: Parameter, **fields: Any) -> Proposal:
    def alter(api: Api) -> ApiChange | None:
        alike = [
            each for each in api.parameters or () if (each.name, each.default) == (parameter.name, parameter.default)
        ]
        if not alike or not _has_signature(api):
            return None
        parameters = [_invented(each, **fields) if each in alike else _invented(each) for each in api.parameters or ()]
        return _change("behaviour", api, parameters=tuple(parameters))

    return alter


def _defaults(api: Api, parameter: Parameter) -> Sequence[object]:
    """Other defaults that a release could plausibly choose."""
    default = _literal(parameter.default)
    if _AN_AXIS.search(parameter.name) and (parameter.default == "None" or type(default) is int):
        return [axis for axis in (0, -1, 1) if axis != default][:2]
    if type(default) is int:
        return [default + 1]
    if type(default) is float:
        return [default / 2 or 0.5]
    if type(default) is str or parameter.default == "None":
        return [choice for choice in _choices(api, parameter) if choice != default][:2]
    return []


def _choices(api: Api, parameter: Parameter) -> list[str]:
    written = _type_of(api, parameter)
    return list(dict.fromkeys(_CHOICE.findall(written))) if re.search(r"\{|Literal\[", written) else []


def _type_of(api: Api, parameter: Parameter) -> str:
    return next((each.annotation for each in outline(api).surface.parameters if each.name == parameter.name), "")


def _literal(default: str | None) -> object:
    with suppress(ValueError, SyntaxError, TypeError):
        return ast.literal_eval(default or "")
    return None


def _has_signature(api: Api) -> bool:
    is_exception = api.kind == "class" and api.name.endswith(("Error", "Exception", "Warning"))
    return bool(api.parameters) and not api.is_opaque and not is_exception


def _arguments(call: ast.Call, api: Api) -> dict[str, ast.expr]:
    try:
        return bind(call, api.parameters or ())[0]
    except Untranslatable:
        return {}


def _invented(parameter: Parameter, **fields: Any) -> InventedParameter:
    return InventedParameter(**{"name": parameter.name, "kind": parameter.kind, "default": parameter.default, **fields})


def _change(change: ChangeKind, api: Api, **fields: Any) -> ApiChange:
    """What the rest of the release decides, `new_paths` and `namesakes`, is filled in when that is whole."""
    if fields.get("parameters"):
        real = [RealParameter(name=each.name, kind=each.kind, default=each.default) for each in api.parameters or ()]
        fields["real_parameters"] = tuple(real)
    return ApiChange(change=change, kind=api.kind, paths=api.paths, new_paths=api.paths, **fields)
