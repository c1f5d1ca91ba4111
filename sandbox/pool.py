"""The idle servers of this process, shared by every sandbox, grader and environment in it."""

import atexit
import os
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from apigym.errors import InputError
from apigym.sandbox.server import Server

_MOST_IDLE = 16


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Lends servers by key. Beyond the cap, the server that has been idle longest is closed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[tuple[Hashable, Server]] = []
        self._servers: weakref.WeakSet[Server] = weakref.WeakSet()
        self._slots: dict[int, threading.Semaphore] = {}

    @contextmanager
    def borrow(self, key: Hashable, start: Callable[[], Server], workers: int, fresh: bool) -> Iterator[Server]:
        """Lend a server, a new one if `fresh`. Borrowers with the same `workers` hold at most that many at once."""
        cap = _idle_cap(workers)
        with self._lock:
            slots = self._slots.get(workers) or self._slots.setdefault(workers, threading.Semaphore(workers))
        with slots:
            server = (None if fresh else self._take(key)) or start()
            self._servers.add(server)
            try:
                yield server
            finally:
                self._give_back(key, server, cap)

    def close(self) -> None:
        """Close the idle servers. Later jobs start new ones."""
        with self._lock:
            idle, self._idle = self._idle, []
        for _, server in idle:
            server.channel.close()

    def _take(self, key: Hashable) -> Server | None:
        with self._lock:
            for index in reversed(range(len(self._idle))):
                if self._idle[index][0] == key:
                    return self._idle.pop(index)[1]
        return None

    def _give_back(self, key: Hashable, server: Server, cap: int) -> None:
        surplus = [] if server.usable else [server]
        with self._lock:
            if server.usable:
                self._idle.append((key, server))
            while len(self._idle) > cap:
                surplus.append(self._idle.pop(0)[1])
        for each in surplus:
            each.channel.close()

    def _forget(self) -> None:
        """A forked process must not talk to its parent's servers, or wait for locks that its parent's threads hold."""
        for server in list(self._servers):
            server.channel.abandon()
        Pool.__init__(self)


def _idle_cap(workers: int) -> int:
    setting = os.environ.get("APIGYM_IDLE_SERVERS")
    if setting and not setting.isdecimal():
        raise InputError(f"APIGYM_IDLE_SERVERS must be a whole number, not {setting!r}.")
    return int(setting) if setting else max(_MOST_IDLE, 4 * workers)


POOL = Pool()
atexit.register(POOL.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=POOL._forget)
