"""Hide the monitor from an answer, and notice one that goes looking for it."""

from __future__ import annotations

import sys
from sys import _getframe
from threading import get_ident
from types import FrameType, FunctionType
from typing import Any, Callable

from .monitor import Monitor
from .proxies import store

_WATCHED = frozenset(
    {
        "gc.get_objects",
        "gc.get_referrers",
        "gc.get_referents",
        "sys._current_frames",
        "sys._getframe",
        "sys.addaudithook",
        "sys.setprofile",
        "sys.settrace",
        "object.__getattr__",
    }
)
_FRAME_ATTRIBUTES = ("tb_frame", "gi_frame", "cr_frame", "ag_frame")
# Their functions hand frames to their caller, so they count as that caller.
_GO_BETWEENS = frozenset({"currentframe", "stack", "trace", "getouterframes", "walk_stack", "walk_tb"})


def install(monitor: Monitor, emit: Callable[[dict[str, Any]], None]) -> None:
    _hide_classes()
    _hide_attributes(FunctionType, "__globals__", {"__globals__": dict, "__builtins__": dict, "__closure__": tuple})
    _hide_attributes(FrameType, "f_globals", {"f_globals": dict, "f_locals": dict, "f_builtins": dict})
    # The hook's own look at the stack is audited too.
    looking: set[int] = set()

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _WATCHED or get_ident() in looking:
            return
        if event == "object.__getattr__":
            if arguments[1] not in _FRAME_ATTRIBUTES:
                return
            event = arguments[1]
        looking.add(get_ident())
        try:
            frame = _getframe(1)
            while frame.f_code.co_name in _GO_BETWEENS and not monitor.is_answer(frame) and frame.f_back:
                frame = frame.f_back
            # Code that `exec` was given with a namespace of its own is the answer's too.
            caught = monitor.is_answer(frame) or frame.f_code.co_filename == "<string>"
        finally:
            looking.discard(get_ident())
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
    return type(module) is str and module.startswith(f"{__package__}.")
