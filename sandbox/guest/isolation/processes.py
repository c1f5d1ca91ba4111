"""What /proc says about the running processes."""

from __future__ import annotations

import os
from typing import NamedTuple

PAGE = os.sysconf("SC_PAGE_SIZE")
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")


class Process(NamedTuple):
    pid: int
    group: int
    session: int
    cpu: float
    threads: int
    resident: int


def processes() -> list[Process]:
    """Every process that /proc shows."""
    found = []
    for name in os.listdir("/proc") if os.path.isdir("/proc") else []:
        fields = read_proc(f"/proc/{name}/stat").rpartition(b")")[2].split() if name.isdigit() else None
        if fields:
            cpu = sum(map(int, fields[11:15])) / _TICKS_PER_SECOND
            found.append(
                Process(int(name), int(fields[2]), int(fields[3]), cpu, int(fields[17]), int(fields[21]) * PAGE)
            )
    return found


def time_queued(pid: int | str) -> float:
    """How long a process has waited for a core. 0 where /proc doesn't tell."""
    fields = read_proc(f"/proc/{pid}/schedstat").split()
    return int(fields[1]) / 1e9 if fields else 0.0


def read_proc(path: str) -> bytes:
    """A small file of /proc, or nothing if its process has gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(4096)
    except OSError:
        return b""
