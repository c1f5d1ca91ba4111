"""The job behind a verdict by a test: run the answer and then a script, or a pytest file that imports the answer."""

from __future__ import annotations

import os
import re
import sys
from os import _exit, getpid
from typing import Any, Callable

from ..monitoring import rigging
from ..monitoring.monitor import Monitor
from ..program import ANSWER, CONTEXT, GIVEN, OBSERVE, compile_step, fresh_namespace
from .pytest_file import TEST_FILE, run_pytest, save
from .trial import describe_error, watch_targets

_RETIRING = re.compile("deprecat|FutureWarning", re.IGNORECASE)


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    """The one `run` event is sent after the test's last line, so a process that ends before that reports nothing."""
    pid, namespace = getpid(), fresh_namespace()
    monitor = Monitor(job["watch"], emit)
    monitor.begin(0, namespace)
    report: dict[str, Any] = {"event": "run", "run": 0}
    file, test_file = os.path.abspath(f"{job['module'] or 'main'}.py"), os.path.abspath(TEST_FILE)
    failure, step = None, "compile"
    try:
        answer = compile_step(job["answer"], ANSWER)
        step = "context"
        test = compile_step(job["test"], OBSERVE)
        # Programs look for their own file, and a pytest file imports it.
        namespace["__file__"] = file
        save(file, job["answer"])
        exec(compile_step(job["setup"], GIVEN), namespace)
        exec(compile_step(job["context"], CONTEXT), namespace)
        step = "watch"
        watch_targets(job["watch"], monitor, namespace, emit)
        monitor.active = True
        if job["module"]:
            step = "observe"
            report["passed"], failure = run_pytest(test_file, job["test"], file, answer)
        else:
            step = "answer"
            exec(answer, namespace)
            # A trace function can jump over lines, and Python 3.7 has no hook to refuse one.
            sys.settrace(None)
            step = "observe"
            exec(test, namespace)
            report["passed"] = 1
    except BaseException as raised:
        failure = raised
    monitor.active = False
    if getpid() != pid:
        # A process that the answer forked has run on to here.
        _exit(0)
    if failure is None:
        report.update(value=True, rigged=rigging.find(job["reads"], namespace, (file, test_file)))
    else:
        report.update(error=describe_error(failure, step, monitor), **_as_the_test_saw_it(failure))
    emit({**report, "calls": monitor.calls})


def _as_the_test_saw_it(error: BaseException) -> dict[str, Any]:
    """The test's failing line, and a deprecation among the warnings that it had recorded."""
    line, recorded, trace = None, [], error.__traceback__
    while trace:
        frame = trace.tb_frame
        if os.path.basename(frame.f_code.co_filename) in (OBSERVE, TEST_FILE):
            line = trace.tb_lineno
            for value in list(frame.f_locals.values()):
                listed = getattr(value, "list", None) if type(value).__name__ == "WarningsRecorder" else value
                if type(listed) is list:
                    recorded += [each for each in listed[:100] if type(each).__name__ == "WarningMessage"]
        trace = trace.tb_next
    texts = [f"{each.category.__name__}: {' '.join(str(each.message).split())}"[:200] for each in recorded]
    return {"test_line": line, "deprecation": next(filter(_RETIRING.search, texts), None)}
