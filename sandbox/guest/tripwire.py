"""Notice an answer that goes looking for the monitor. Audit hooks exist from Python 3.8, and can't be removed."""

from __future__ import annotations

import sys
from sys import _getframe
from threading import get_ident
from typing import Any, Callable

from .monitor import Monitor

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
            caught = monitor.is_answer(frame)
        finally:
            looking.discard(get_ident())
        if caught:
            emit({"event": "tampered", "by": event})
            raise PermissionError(f"{event} is not available to an answer")

    if hasattr(sys, "addaudithook"):
        sys.addaudithook(audit)
