"""Compute a costly value once in a process, safely across threads and forks."""

import os
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Once(Generic[Value]):
    """Values by key. A forked process keeps the finished ones, and doesn't wait for its parent's threads."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Value] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        if key not in self._values:
            with self.lock(key):
                if key not in self._values:
                    self._values[key] = compute()
        return self._values[key]

    def lock(self, key: Hashable) -> threading.Lock:
        """This process's lock for `key`."""
        return self._locks.setdefault((os.getpid(), key), threading.Lock())
