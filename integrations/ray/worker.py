"""The part that runs on a node: one process for each CPU, with warm servers of its own."""

import os
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from apigym import __version__, grading
from apigym.cache import cache_dir, digest, source_digest
from apigym.errors import ApigymError, Fault
from apigym.grading import Grader, Verdict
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
    """All that a node needs to build the driver's environment: its pins, and the content of its local wheels."""

    spec: EnvironmentSpec
    lock: Lock
    wheels: list[bytes]
    code: str

    @classmethod
    def pack(cls, spec: EnvironmentSpec, lock: Lock) -> "Shipment":
        return cls(spec, lock, [Path(wheel).read_bytes() for wheel in lock.wheels], code_digest())

    def unpack(self) -> None:
        if self.code != code_digest():
            raise Fault("Its apigym differs from the driver's. Install the same one on every node.")
        paths = [cache_dir("wheels", Path(wheel).parent.name) / Path(wheel).name for wheel in self.lock.wheels]
        for path, content in zip(paths, self.wheels, strict=True):
            if not path.exists():
                write_atomically(path, content)
        adopt_lock(self.spec, self.lock.model_copy(update={"wheels": list(map(str, paths))}))


class Worker:
    """A Ray actor. Errors that are meant for users come back as values, since Ray wraps raised ones in a traceback."""

    def __init__(self) -> None:
        os.environ.setdefault("APIGYM_IDLE_SERVERS", str(WARM_ENVIRONMENTS))

    def warm(self, sandbox: Sandbox, shipment: Shipment) -> ApigymError | None:
        """Build an environment unless this node has it, and start a server in it."""
        try:
            shipment.unpack()
            sandbox.prepare(shipment.spec)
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


_GRADERS: dict[Hashable, Grader] = {}


def grade(sandbox: Sandbox, suite: Suite, task: Task, reply: str) -> Verdict:
    """Graders are kept, since they remember which references are broken."""
    key = (sandbox, task.environment, suite.environments[task.environment], suite.spec(task.environment))
    if key not in _GRADERS:
        _GRADERS[key] = Grader(suite, sandbox)
    return _GRADERS[key].grade(task, reply)


@cache
def code_digest() -> str:
    """Of the code that decides a verdict."""
    return digest(__version__, guest_digest(), source_digest(*sorted(Path(grading.__file__).parent.glob("*.py"))))
