"""Hold a run to its limits: hard ones on each process, and totals that the server checks while it waits."""

from __future__ import annotations

import contextlib
import os
import resource
import time
from typing import Any

from ..wire import PATIENCE
from .confinement import Unconfined
from .processes import PAGE, read_proc, time_queued

_OPEN_FILES = 1024


class Watchdog:
    """The limits of each run, until they change or the server imports more. Memory is counted above the server's."""

    def __init__(self, limits: dict[str, Any], isolation: Unconfined) -> None:
        self.limits, self._isolation = limits, isolation
        pages = read_proc("/proc/self/statm").split() or [b"0"] * 7
        self._mapped, self._resident, self._data = (int(pages[index]) * PAGE for index in (0, 1, 5))
        self._hard = self._hard_limits()
        self.start()

    def start(self) -> None:
        self._started = time.monotonic()

    def limit_child(self) -> None:
        """Set the hard limits, in the child."""
        for kind, both in self._hard:
            resource.setrlimit(kind, both)

    def _hard_limits(self) -> list[tuple[int, tuple[int, int]]]:
        limits = self.limits
        hard = {
            resource.RLIMIT_CORE: 0,
            resource.RLIMIT_CPU: int(limits["cpu"]) + 2,
            resource.RLIMIT_FSIZE: limits["disk"],
            resource.RLIMIT_NOFILE: _OPEN_FILES,
            resource.RLIMIT_NPROC: self._isolation.other_tasks + 2 * limits["processes"],
        }
        if self._mapped:
            hard[resource.RLIMIT_DATA] = self._data + limits["memory"]
            # Libraries and threads reserve far more addresses than they use.
            hard[resource.RLIMIT_AS] = self._mapped + 8 * limits["memory"] + (8 << 30)
        for kind, value in hard.items():
            ceiling = resource.getrlimit(kind)[1]
            hard[kind] = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        return [(kind, (value, value)) for kind, value in hard.items()]

    def broken_limit(self, child: int) -> str | None:
        """The name of a limit that the run has passed, if any."""
        limits, running = self.limits, self._isolation.processes(child)
        if sum(process.threads for process in running) > limits["processes"]:
            return "processes"
        if sum(process.cpu for process in running) > limits["cpu"]:
            return "cpu"
        if sum(max(0, process.resident - self._resident) for process in running) > limits["memory"]:
            return "memory"
        if self._isolation.measures_disk:
            room = limits["disk"] - sum(_unlinked_bytes(process.pid) for process in running)
            if self._isolation.scratch[0].exceeds(room):
                return "disk"
        elapsed = time.monotonic() - self._started
        if elapsed > limits["wall"]:
            queued = max([time_queued(process.pid) for process in running], default=0.0)
            if elapsed - queued > limits["wall"] or elapsed > PATIENCE * limits["wall"]:
                return "wall"
        return None


def _unlinked_bytes(pid: int) -> int:
    total = 0
    with contextlib.suppress(OSError):
        for entry in os.scandir(f"/proc/{pid}/fd"):
            status = entry.stat()
            total += 0 if status.st_nlink else status.st_blocks * 512
    return total
