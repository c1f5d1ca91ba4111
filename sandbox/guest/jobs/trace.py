"""The job that finds which API each attribute in a program stands for, by running a marked copy of the program."""

from __future__ import annotations

import contextlib
import inspect
from types import ModuleType
from typing import Any, Callable

from ..invented.calls import sequence_kind
from ..invented.release import home_of, loaded
from ..program import ANSWER, compile_step, fresh_namespace


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    """Each of `programs` is a list of steps. `candidates` gives the paths of the APIs that have each name."""
    apis: dict[str, str | None] = {}
    outputs: dict[str, str] = {}

    def note_holder(site: str, holder: Any, name: str) -> Any:
        if apis.get(site) is None:
            with contextlib.suppress(Exception):
                apis[site] = _api_of(holder, name, job["candidates"][name])
        return holder

    def note_output(site: str, output: Any) -> Any:
        with contextlib.suppress(Exception):
            kind = sequence_kind(output)
            if kind:
                outputs[site] = kind
        return output

    for steps in job["programs"]:
        namespace = fresh_namespace()
        namespace.update(__holder__=note_holder, __output__=note_output)
        # A scenario may expect an exception.
        with contextlib.suppress(BaseException):
            for step in steps:
                exec(compile_step(step, ANSWER), namespace)
    emit({"event": "traced", "apis": apis, "outputs": outputs})


def _api_of(holder: Any, name: str, candidates: list[str]) -> str | None:
    if issubclass(type(holder), ModuleType):
        path, found = f"{holder.__name__}.{name}", getattr(holder, name)
        return path if path in candidates else next((each for each in candidates if loaded(each) is found), None)
    if type(holder) is super:
        bases = holder.__self_class__.__mro__  # type: ignore[attr-defined]
        bases = bases[bases.index(holder.__thisclass__) + 1 :]  # type: ignore[attr-defined]
    elif not inspect.isclass(holder) and name in getattr(holder, "__dict__", ()) and not home_of(type(holder), name):
        return None
    else:
        bases = (holder if inspect.isclass(holder) else holder.__class__).__mro__
    homes = {home_of(loaded(path.rpartition(".")[0]), name): path for path in reversed(candidates)}
    # An override that has no path of its own stands for the nearest method that has one.
    return next((homes[base] for base in bases if base in homes), None)
