"""The job behind a verdict: run context, given, answer and observe once per run, and report what happened."""

from __future__ import annotations

import re
import sys
from os import _exit, getpid
from types import CodeType, ModuleType
from typing import Any, Callable

from ..invented import watching
from ..monitoring import deprecations, tripwire
from ..monitoring.monitor import Monitor
from ..program import ANSWER, CONTEXT, GIVEN, OBSERVE, compile_step, fresh_namespace
from ..values.encoder import Encoder, type_name

_MISSING_NAME = re.compile(r"(?:has no attribute|No module named|cannot import name|^name|variable) '([\w.]+)'")

# An ImportError ends with the module's file, which differs from one installation to the next.
_MODULE_FILE = re.compile(r" \(/[^()]*\)$")


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    trial = _Trial(job, emit)
    promising = False
    for index, run in enumerate(job["runs"]):
        report = trial.run(index, run)
        emit(report)
        if index == 0:
            promising = bool(report["calls"]) and not report["error"]
    # Further runs, each with its own `alter`, which are of use only if the answer passes the others.
    for index, run in enumerate(job.get("probes", ()) if promising else (), len(job["runs"])):
        emit(trial.run(index, run))
    if job.get("list_modules"):
        emit(
            {
                "event": "modules",
                "names": [name for name, module in list(sys.modules.items()) if _is_importable(module)],
            }
        )


class _Trial:
    def __init__(self, job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
        self._job, self._emit, self._pid = job, emit, getpid()
        self._watch = job.get("watch") or {}
        self._monitor = Monitor(self._watch, emit)
        self._watching = False
        self._codes: dict[tuple[str, str], CodeType] = {}

    def run(self, index: int, run: dict[str, Any]) -> dict[str, Any]:
        namespace = fresh_namespace()
        self._monitor.begin(index, namespace, run.get("alter"))
        value, error, step = None, None, "compile"
        heard: list[dict[str, Any]] = []
        try:
            answer = self._compiled(self._job["answer"], ANSWER)
            step = "context"
            exec(self._compiled(self._job["context"], CONTEXT), namespace)
            if run["given"]:
                exec(self._compiled(run["given"], GIVEN), namespace)
            step = "watch"
            self._start_watching(namespace)
            heard = deprecations.listen() if self._job.get("strict") else heard
            step = "answer"
            exec(answer, namespace)
            step = "observe"
            if run["steps"]:
                exec(self._compiled(run["steps"], OBSERVE), namespace)
            observed = eval(self._compiled(run["value"], OBSERVE, "eval"), namespace)
            value = Encoder().encode(observed)
        except BaseException as raised:
            error = describe_error(raised, step, self._monitor)
        self._monitor.active = False
        if getpid() != self._pid:
            # A process that the answer forked has run on to here.
            _exit(0)
        report = {"event": "run", "run": index, "value": value, "error": error, "calls": self._monitor.calls}
        return {**report, "warned": heard[0]} if heard else report

    def _compiled(self, source: str, name: str, mode: str = "exec") -> CodeType:
        if (source, name + mode) not in self._codes:
            self._codes[source, name + mode] = compile_step(source, name, mode)
        return self._codes[source, name + mode]

    def _start_watching(self, namespace: dict[str, Any]) -> None:
        """Hooks go in after the context, which may have to configure the library before the target can be imported."""
        if self._watch and not self._watching:
            self._watching = True
            watch_targets(self._watch, self._monitor, namespace, self._emit)
        self._monitor.active = True


def watch_targets(
    watch: dict[str, Any], monitor: Monitor, namespace: dict[str, Any], emit: Callable[[dict[str, Any]], None]
) -> None:
    """Hook the targets of `watch`, finding them first if it has no `plans`, and set the tripwire if it asks for it."""
    plans = watch.get("plans")
    if not plans:
        plans = [watching.locate(api) for api in watch.get("apis", ())]
        emit({"event": "plans", "plans": plans})
    for plan in plans:
        watching.install(plan, monitor, namespace)
    if watch.get("tripwire"):
        tripwire.install(monitor, emit)


def describe_error(error: BaseException, step: str, monitor: Monitor) -> dict[str, Any]:
    frames, trace = [], error.__traceback__
    while trace:
        frames.append((trace.tb_frame.f_code, trace.tb_lineno))
        trace = trace.tb_next
    message = _message(error)
    lines = [line for code, line in frames if code.co_filename == ANSWER]
    missing = _MISSING_NAME.search(message) if isinstance(error, (NameError, AttributeError, ImportError)) else None
    name = missing.group(1) if missing else getattr(error, "name", None) if type(error) is AttributeError else None
    return {
        "step": step,
        "type": type_name(type(error)),
        "message": message,
        "line": lines[-1] if lines else None,
        "in_answer": bool(frames) and frames[-1][0].co_filename == ANSWER,
        "missing": name if type(name) is str else None,
        "owner": _package_of(error),
        "call": monitor.call_that_raised(error, [code for code, _ in frames]),
    }


def _message(error: BaseException) -> str:
    try:
        text = str(error)
    except BaseException:
        return ""
    return _MODULE_FILE.sub("", text)[:500]


def _package_of(error: BaseException) -> str | None:
    """The package of the object that lacked an attribute. Python records the object from 3.10 on."""
    holder = getattr(error, "obj", None) if type(error) is AttributeError else None
    if holder is None:
        return None
    if isinstance(holder, ModuleType):
        return holder.__name__.partition(".")[0]
    return type_name(holder if isinstance(holder, type) else type(holder)).partition(".")[0]


def _is_importable(module: Any) -> bool:
    return type(module).__name__ == "module" and getattr(vars(module).get("__spec__"), "has_location", False)
