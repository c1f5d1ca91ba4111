"""Do one run of a task for each of many programs, in one process."""

from __future__ import annotations

import signal
from typing import Any, Callable

from . import trial


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    for program in job["programs"]:
        # With no handler the signal ends the process, which neither compiled code nor an `except` can prevent.
        signal.setitimer(signal.ITIMER_PROF, job["seconds"])
        trial.perform({**job, "answer": program}, emit)
    signal.setitimer(signal.ITIMER_PROF, 0)
