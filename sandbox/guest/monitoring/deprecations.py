"""Hear the deprecation warnings that an answer causes, whatever it does to silence them."""

from __future__ import annotations

import re
import sys
import warnings
from types import FrameType, ModuleType
from typing import Any, Iterator

from ..program import ANSWER

_CATEGORIES = (DeprecationWarning, PendingDeprecationWarning, FutureWarning)
_RETIRING = re.compile("deprecat", re.IGNORECASE)
# These set up warnings on their caller's behalf.
_GO_BETWEENS = ("warnings", "_py_warnings", "logging", "contextlib", "unittest.mock")
_WATCHED_CALL = "<call>"

_add_filter = warnings._add_filter  # type: ignore[attr-defined]


def listen() -> list[dict[str, Any]]:
    """Start listening. The list gets the first deprecation. A library may still filter or catch its own warnings."""
    heard: list[dict[str, Any]] = []

    def show(warning: warnings.WarningMessage) -> None:
        text = f"{warning.category.__name__}: {' '.join(str(warning.message).split())}"
        if not heard and (issubclass(warning.category, _CATEGORIES) or _RETIRING.search(text)):
            in_target = any(frame.f_code.co_filename == _WATCHED_CALL for frame in _callers())
            heard.append({"message": text[:600], "in_target": in_target})

    settings = vars(warnings)
    settings.update(_showwarnmsg_impl=show, showwarning=settings["_showwarning_orig"], _add_filter=_add_unless_answer)
    warnings.__class__ = _Guarded
    warnings.simplefilter("always")
    return heard


class _Guarded(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        if not _asked_by_answer():
            super().__setattr__(name, value)


def _add_unless_answer(*args: Any, **kwargs: Any) -> None:
    if not _asked_by_answer():
        _add_filter(*args, **kwargs)


def _asked_by_answer() -> bool:
    here = _asked_by_answer.__code__.co_filename
    for frame in _callers():
        if frame.f_code.co_filename != here and frame.f_globals.get("__name__") not in _GO_BETWEENS:
            return frame.f_code.co_filename == ANSWER
    return False


def _callers() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back
