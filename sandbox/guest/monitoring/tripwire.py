"""Hide the monitor from an answer, and notice one that goes looking for it."""

from __future__ import annotations

import sys
from _thread import get_ident
from sys import _getframe
from types import FrameType, FunctionType
from typing import Any, Callable

from .monitor import Monitor
from .proxies import store

# These reach every object, the monitor included, whoever calls them for the answer.
_HEAP_SEARCHES = frozenset({"gc.get_objects", "gc.get_referrers", "gc.get_referents"})
# Libraries use these, so only the answer's own use counts.
_STACK_SEARCHES = frozenset(
    {"sys._current_frames", "sys._getframe", "sys.addaudithook", "sys.setprofile", "sys.settrace"}
)
_WATCHED = _HEAP_SEARCHES | _STACK_SEARCHES | {"object.__setattr__"}
# Their functions hand frames to their caller, so they count as that caller.
_GO_BETWEENS = frozenset({"currentframe", "stack", "walk_stack"})

_GUEST = __name__.partition(".")[0] + "."

_globals_of_function = vars(FunctionType)["__globals__"].__get__


def install(monitor: Monitor, emit: Callable[[dict[str, Any]], None]) -> None:
    _hide_classes()
    _hide_attributes(FunctionType, "__globals__", {"__globals__": dict, "__builtins__": dict, "__closure__": tuple})
    _hide_attributes(FrameType, "f_globals", {"f_globals": dict, "f_locals": dict, "f_builtins": dict})
    # The hook's own look at the stack is audited too.
    looking: set[int] = set()

    def is_the_answers(event: str) -> bool:
        looking.add(get_ident())
        try:
            frame, name = _getframe(1).f_back, event.rpartition(".")[2]
            while frame and frame.f_code.co_name in _GO_BETWEENS and not monitor.is_answer(frame):
                name, frame = frame.f_code.co_name, frame.f_back
            # Compiled code has no frame, so its looks seem to come from an answer that doesn't name the function.
            if frame is None or name not in frame.f_code.co_names:
                return False
            # Code that `exec` was given with a namespace of its own is the answer's too.
            return monitor.is_answer(frame) or frame.f_code.co_filename == "<string>"
        finally:
            looking.discard(get_ident())

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED or get_ident() in looking:
            return
        if event == "object.__setattr__":
            function, event = arguments[:2]
            # New code in one of the guest's functions would run with its closure.
            caught = type(function) is FunctionType and _is_ours(_globals_of_function(function).get("__name__"))
        else:
            caught = event in _HEAP_SEARCHES or is_the_answers(event)
        if caught:
            emit({"event": "tampered", "by": event})
            raise PermissionError(f"{event} is not available to an answer")

    # Audit hooks exist from Python 3.8, and can't be removed.
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(audit)


def _hide_classes() -> None:
    """Every class is listed under `object`, where an answer could find the monitor's and replace its methods."""
    listed = vars(type)["__subclasses__"]

    def subclasses(kind: type) -> list[type]:
        return [each for each in listed(kind) if not _is_ours(vars(each).get("__module__"))]

    store(type, "__subclasses__", subclasses)


def _hide_attributes(kind: type, namespace: str, blanks: dict[str, Callable[[], Any]]) -> None:
    """Make attributes of the guest's own functions or frames read as empty, however their names are spelt."""
    globals_of = vars(kind)[namespace].__get__

    def hidden(read: Callable[[Any], Any], blank: Callable[[], Any]) -> property:
        return property(lambda value: blank() if _is_ours(globals_of(value).get("__name__")) else read(value))

    for name, blank in blanks.items():
        if name in vars(kind):
            store(kind, name, hidden(vars(kind)[name].__get__, blank))


def _is_ours(module: object) -> bool:
    return type(module) is str and module.startswith(_GUEST)
