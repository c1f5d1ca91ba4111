"""A sandbox whose runs and verdicts happen on the nodes of a Ray cluster."""

import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, fields, replace
from functools import cache, lru_cache
from typing import Any

from apigym.errors import ApigymError, Fault
from apigym.grading import Verdict
from apigym.grading.execution.remote import RemoteSandbox
from apigym.grading.kinds.registry import kind_of
from apigym.integrations.ray import worker
from apigym.integrations.ray.connection import connect, nodes
from apigym.integrations.ray.dispatch import LARGEST_BATCH, Dispatcher, Place
from apigym.sandbox import EnvironmentSpec, Limits, Sandbox
from apigym.sandbox.server import Outcome
from apigym.tasks import Suite, Task

_LEAST_LEAD = 2048


def cluster_cpus() -> int:
    if not (count := sum(node.cpus for node in nodes())):
        raise Fault("No node of the Ray cluster offers a CPU. Add one with `ray start --address`.")
    return count


@dataclass(frozen=True)
class RaySandbox(RemoteSandbox):
    """A `Sandbox` on a Ray cluster. By default, `workers` is the number of the cluster's CPUs.

    Environments are resolved on this machine and built on each node that needs them, so no disk is shared.

    Example:
        reward = BatchReward("starter", sandbox=RaySandbox())
    """

    workers: int = field(default_factory=cluster_cpus)

    def prepare(self, spec: EnvironmentSpec) -> str:
        isolation: str = self._submit((spec,), Sandbox.prepare, spec).result()
        return isolation

    def run(
        self,
        spec: EnvironmentSpec,
        job: dict[str, Any],
        preload: Sequence[str] = (),
        limits: Limits | None = None,
        cold: bool = False,
    ) -> Outcome:
        outcome: Outcome = self._submit((spec,), Sandbox.run, spec, job, preload, limits, cold).result()
        return outcome

    def grade_many(
        self, suite: Suite, answers: Iterable[tuple[Task, str]], seed: int | None = None
    ) -> Iterator[Verdict]:
        pending: deque[tuple[Task, Future[Any]]] = deque()
        broken: dict[Hashable, Future[Any]] = {}
        lead = max(_LEAST_LEAD, 4 * LARGEST_BATCH * self.workers)
        try:
            for task, reply in answers:
                needs = (task.environment, kind_of(task).can_be_stale(task))
                outline = _outline(suite, *needs)
                try:
                    future = broken.get(needs) or self._submit(
                        worker.specs_for(outline, task), worker.grade, outline, task, reply, seed
                    )
                except ApigymError as error:
                    future = broken[needs] = Future()
                    future.set_exception(error)
                pending.append((task, future))
                while pending and (len(pending) >= lead or pending[0][1].done()):
                    yield _verdict(*pending.popleft())
            while pending:
                yield _verdict(*pending.popleft())
        finally:
            for _, future in pending:
                future.cancel()

    def _submit(self, specs: tuple[EnvironmentSpec, ...], function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """Call `function` on a node that has `specs`, with that node's sandbox and `arguments`."""
        specs = tuple(dict.fromkeys(spec.real for spec in specs))
        there, locks, session = _on_a_node(self), {spec: self.lock(spec) for spec in specs}, connect()
        key = (session, self.workers, self.backend, self.image, self.allow_unisolated, specs)
        with _REGISTERING:
            if key not in _PLACES:
                _PLACES[key] = Place.of(there, worker.Shipment.pack(locks))
            dispatcher = _dispatcher(session, self.workers)
        return dispatcher.submit(_PLACES[key], function, there, *arguments)


_REGISTERING = threading.Lock()
_PLACES: dict[Hashable, Place] = {}


@cache
def _dispatcher(session: Hashable, workers: int) -> Dispatcher:
    return Dispatcher(workers)


@lru_cache(maxsize=256)
def _on_a_node(sandbox: RaySandbox) -> Sandbox:
    return replace(Sandbox(**{each.name: getattr(sandbox, each.name) for each in fields(Sandbox)}), workers=1)


@lru_cache(maxsize=256)
def _outline(suite: Suite, environment: str, paired: bool) -> Suite:
    """As much of a suite as grading in one environment needs.

    A suite keeps the specs that it has given out, so a node needn't read its folder. With and without a baseline are
    kept apart, so that none gains a spec while it is being sent.
    """
    return Suite(suite.name, suite.folder, {environment: suite.environments[environment]}, {}, ())


def _verdict(task: Task, future: Future[Verdict]) -> Verdict:
    try:
        return future.result()
    except ApigymError as fault:
        return Verdict(task_id=task.id, status="error", label=None, evidence=str(fault))
