"""What a child does: parse its job, perform it, and report events to the host."""

from __future__ import annotations

import contextlib
import importlib
import mmap
import sys
from os import write
from typing import Any, Callable

from ..invented import release
from ..wire import from_json, seal, to_json
from . import console, inputs, mutants, record, script, survey, trace, trial

Emit = Callable[["dict[str, Any]"], None]

_JOBS: dict[str, Callable[[dict[str, Any], Emit], None]] = {
    "trial": trial.perform,
    "mutants": mutants.perform,
    "script": script.perform,
    "console": console.perform,
    "inputs": inputs.perform,
    "record": record.perform,
    "survey": survey.perform,
    "trace": trace.perform,
}


def perform(request: mmap.mmap, pipe: int) -> None:
    job = from_json(request[:])
    request.close()
    # The host ignores lines without their seal, so writing to the pipe is not enough to forge an event.
    key = job.pop("key").encode()

    def emit(event: dict[str, Any]) -> None:
        text = to_json(event)
        data = memoryview(b"\n" + seal(key, text) + text + b"\n")
        while len(data):
            data = data[write(pipe, data) :]

    emit({"event": "started"})
    preload(job["preload"])
    if "release" in job:
        release.install(job["release"])
    _JOBS[job["job"]](job, emit)
    for stream in (sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(Exception):
            stream.flush()  # type: ignore[union-attr]


def preload(modules: list[str]) -> None:
    """Import what can be imported. A module that fails here fails again, and is reported, in the run that needs it."""
    for name in modules:
        if name not in sys.modules:
            with contextlib.suppress(Exception, SystemExit):
                importlib.import_module(name)
