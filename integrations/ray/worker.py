"""The part that runs on a node: one process for each CPU, with warm servers of its own."""

import os
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from apigym import __version__
from apigym.cache import cache_dir, code_digest, digest
from apigym.errors import ApigymError, Fault
from apigym.grading import Grader, Verdict
from apigym.grading.kinds.registry import kind_of
from apigym.records import write_atomically
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.locks import Lock, adopt_lock
from apigym.sandbox.server import guest_digest
from apigym.tasks import Suite, Task

WARM_ENVIRONMENTS = 4
# After so long, the rest of a batch goes back to the queue, and doesn't wait behind a slow answer.
_BATCH_SECONDS = 1.0

Call = tuple[Callable[..., Any], tuple[Any, ...]]


@dataclass(frozen=True)
class Shipment:
    """All that a node needs to build the driver's environments: their pins, and the content of local wheels."""

    locks: dict[EnvironmentSpec, Lock]
    wheels: dict[str, bytes]
    code: str

    @classmethod
    def pack(cls, locks: dict[EnvironmentSpec, Lock]) -> "Shipment":
        wheels = {wheel: Path(wheel).read_bytes() for lock in locks.values() for wheel in lock.wheels}
        return cls(locks, wheels, verdict_digest())

    def unpack(self) -> None:
        if self.code != verdict_digest():
            raise Fault("Its apigym differs from the driver's. Install the same one on every node.")
        here = {wheel: cache_dir("wheels", Path(wheel).parent.name) / Path(wheel).name for wheel in self.wheels}
        for wheel, path in here.items():
            if not path.exists():
                write_atomically(path, self.wheels[wheel])
        for spec, lock in self.locks.items():
            adopt_lock(spec, lock.model_copy(update={"wheels": [str(here[wheel]) for wheel in lock.wheels]}))


class Worker:
    """A Ray actor. Errors that are meant for users come back as values, since Ray wraps raised ones in a traceback."""

    def __init__(self) -> None:
        os.environ.setdefault("APIGYM_IDLE_SERVERS", str(WARM_ENVIRONMENTS))

    def warm(self, sandbox: Sandbox, shipment: Shipment) -> ApigymError | None:
        """Build the environments that this node lacks, and start a server in each."""
        try:
            shipment.unpack()
            for spec in shipment.locks:
                sandbox.prepare(spec)
        except ApigymError as error:
            return error
        return None

    def work(self, calls: list[Call]) -> list[Any]:
        """The results of the first of `calls`, and of as many more as there is time for."""
        results: list[Any] = []
        deadline = time.monotonic() + _BATCH_SECONDS
        for function, arguments in calls:
            try:
                results.append(function(*arguments))
            except ApigymError as error:
                results.append(error)
            if time.monotonic() > deadline:
                break
        return results


_MOST_GRADERS = 64
_GRADERS: dict[Hashable, Grader] = {}


def specs_for(suite: Suite, task: Task) -> tuple[EnvironmentSpec, ...]:
    """The environments that grading uses. A failed answer on a changed API is also tried on the baseline."""
    sides = [False, True] if kind_of(task).can_be_stale(task) else [False]
    return tuple(suite.spec(task.environment, baseline) for baseline in sides)


def grade(sandbox: Sandbox, suite: Suite, task: Task, reply: str, seed: int | None = None) -> Verdict:
    """Graders are kept, since they remember which references are broken."""
    key = (sandbox, task.environment, suite.environments[task.environment], specs_for(suite, task))
    if key not in _GRADERS:
        if len(_GRADERS) >= _MOST_GRADERS:
            del _GRADERS[next(iter(_GRADERS))]
        _GRADERS[key] = Grader(suite, sandbox)
    return _GRADERS[key].grade(task, reply, seed)


@cache
def verdict_digest() -> str:
    """Of the code that decides a verdict."""
    return digest(__version__, guest_digest(), code_digest("apigym.grading"))
