"""Queue calls by environment, and hand them in batches to workers that have that environment warm.

A call never waits behind an install: a cold worker warms up by itself, and takes calls once it is ready.
"""

import itertools
import logging
import math
import queue
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from apigym.errors import ApigymError, Fault
from apigym.integrations.ray.connection import Node, nodes
from apigym.integrations.ray.worker import WARM_ENVIRONMENTS, Call, Shipment, Worker
from apigym.sandbox import Sandbox

LARGEST_BATCH = 32

_log = logging.getLogger(__name__)
_ATTEMPTS = 4
_SECONDS_BETWEEN_COUNTS = 2.0
# A node that couldn't build an environment isn't asked again for this many seconds.
_RETRY_AFTER = 60.0
_QUIET_SECONDS = 15.0


@dataclass(eq=False)
class Place:
    """An environment on one back end. `shipment` is a reference to its `Shipment` in Ray's object store."""

    name: str
    sandbox: Sandbox
    shipment: Any
    built: set[Node] = field(default_factory=set)
    refusals: dict[Node, tuple[float, ApigymError]] = field(default_factory=dict)
    losses: Counter[Node] = field(default_factory=Counter)
    warming: int = 0
    announce_at: float = field(default_factory=lambda: time.monotonic() + _QUIET_SECONDS)

    @classmethod
    def of(cls, sandbox: Sandbox, shipment: Shipment) -> "Place":
        return cls(str(next(iter(shipment.locks))), sandbox, ray.put(shipment))

    def is_refused(self, node: Node) -> bool:
        return node in self.refusals and time.monotonic() - self.refusals[node][0] < _RETRY_AFTER


@dataclass(eq=False)
class _Job:
    number: int
    call: Call
    future: Future[Any]
    losses: int = 0


@dataclass(eq=False)
class _Slot:
    """One CPU of a node. Its worker is started when it is first needed, and again if it dies."""

    node: Node
    worker: Any = None
    warm: deque[Place] = field(default_factory=lambda: deque(maxlen=WARM_ENVIRONMENTS))


class Dispatcher:
    """Any thread may submit. All else happens on one thread of its own, so there are no locks."""

    def __init__(self, workers: int) -> None:
        self._most = workers
        self._events: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._numbers = itertools.count()
        self._waiting: dict[Place, deque[_Job]] = {}
        self._slots: set[_Slot] = set()
        self._idle: list[_Slot] = []
        self._counted = -_SECONDS_BETWEEN_COUNTS
        self._thread = threading.Thread(target=self._loop, name="apigym-ray-dispatch", daemon=True)
        self._thread.start()

    def submit(self, place: Place, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """Have a worker call `function`. If the worker dies it is called again, and only one result counts."""
        if not self._thread.is_alive():
            raise Fault("Ray can't be used after a fork. Start worker processes with the `spawn` method.")
        job = _Job(next(self._numbers), (function, arguments), Future())
        self._events.put(lambda: self._waiting.setdefault(place, deque()).append(job))
        return job.future

    def _loop(self) -> None:
        while True:
            try:
                with suppress(queue.Empty):
                    self._events.get(timeout=_SECONDS_BETWEEN_COUNTS)()
                for _ in range(self._events.qsize()):
                    self._events.get()()
                if self._waiting:
                    self._count_slots()
                    self._assign()
            except Exception as error:
                for place in list(self._waiting):
                    self._fail(place, Fault(f"Ray failed: {_first_line(error)}"))

    def _count_slots(self) -> None:
        """Follow nodes as they come and go. Under a cap on workers, the nodes share the slots evenly."""
        if time.monotonic() - self._counted < _SECONDS_BETWEEN_COUNTS:
            return
        alive, self._counted = dict.fromkeys(nodes()), time.monotonic()
        for node in {slot.node for slot in self._slots}.difference(alive):
            _log.warning("The Ray node at %s is gone. The others take over its work.", node.address)
        self._slots = {slot for slot in self._slots if slot.node in alive}
        self._idle = [slot for slot in self._idle if slot in self._slots]
        taken = Counter(slot.node for slot in self._slots)
        free = [(rank, node) for node in alive for rank in range(taken[node], node.cpus)]
        added = [_Slot(node) for _, node in sorted(free, key=lambda each: each[0])[: self._most - len(self._slots)]]
        self._slots.update(added)
        self._idle += added

    def _assign(self) -> None:
        """The oldest call's environment chooses first. Workers that are left over warm up for what still waits."""
        for place in sorted(self._waiting, key=lambda place: self._waiting[place][0].number):
            jobs = self._waiting[place]
            for slot in [slot for slot in self._idle if place in slot.warm][: len(jobs)]:
                self._send(slot, place)
            if jobs and self._idle and not place.warming and not any(place in slot.warm for slot in self._slots):
                self._warm(place, 1)
        for place, jobs in list(self._waiting.items()):
            if len(jobs) > place.warming and self._idle:
                self._warm(place, len(jobs) - place.warming)
            if not place.built and time.monotonic() > place.announce_at:
                _log.info("Waiting for a Ray node to install %s", place.name)
                place.announce_at = math.inf
            if not jobs:
                del self._waiting[place]
            elif not place.warming and all(place.is_refused(slot.node) for slot in self._slots):
                reasons = [error for _, error in place.refusals.values()]
                self._fail(place, reasons[0] if reasons else Fault("No node of the Ray cluster offers a CPU."))

    def _send(self, slot: _Slot, place: Place) -> None:
        """Batches are small enough that a short queue is still spread over every worker."""
        jobs, batch = self._waiting[place], list[_Job]()
        size = min(LARGEST_BATCH, 1 + len(jobs) // (2 * len(self._slots)))
        while jobs and len(batch) < size:
            job = jobs.popleft()
            if job.future.running() or job.future.set_running_or_notify_cancel():
                batch.append(job)
            # If it was this call that killed its worker, it mustn't take others with it again.
            if job.losses:
                break
        if batch:
            slot.warm.remove(place)
            slot.warm.append(place)
            calls = [job.call for job in batch]
            self._start(slot, lambda worker: worker.work.remote(calls), partial(self._worked, slot, place, batch))

    def _warm(self, place: Place, count: int) -> None:
        def cost(slot: _Slot) -> tuple[bool, bool, int]:
            return slot.node not in place.built, slot.worker is None, len(slot.warm)

        def order(worker: Any) -> Any:
            return worker.warm.remote(place.sandbox, place.shipment)

        cold = [slot for slot in self._idle if place not in slot.warm and not place.is_refused(slot.node)]
        for slot in sorted(cold, key=cost)[:count]:
            place.warming += 1
            self._start(slot, order, partial(self._warmed, slot, place))

    def _start(self, slot: _Slot, order: Callable[[Any], Any], then: Callable[[Future[Any]], None]) -> None:
        self._idle.remove(slot)
        try:
            if slot.worker is None:
                # A worker reserves no CPU, so that a trainer or a second driver on the cluster can't be blocked by it.
                pinned = NodeAffinitySchedulingStrategy(slot.node.id, soft=False)
                slot.worker = _ACTOR.options(num_cpus=0, scheduling_strategy=pinned).remote()
            outcome: Future[Any] = order(slot.worker).future()
        except Exception as error:
            outcome = Future()
            outcome.set_exception(error)
        outcome.add_done_callback(lambda done: self._events.put(partial(then, done)))

    def _worked(self, slot: _Slot, place: Place, batch: list[_Job], outcome: Future[Any]) -> None:
        error = self._release(slot, outcome)
        results = [] if error else outcome.result()
        for job, result in zip(batch, results, strict=False):
            (job.future.set_exception if isinstance(result, ApigymError) else job.future.set_result)(result)
        for job in reversed(batch[len(results) :]):
            if error:
                job.losses += 1
            if job.losses < _ATTEMPTS:
                self._waiting.setdefault(place, deque()).appendleft(job)
            else:
                job.future.set_exception(Fault(f"{_ATTEMPTS} Ray workers in a row failed under this: {error}"))

    def _warmed(self, slot: _Slot, place: Place, outcome: Future[Any]) -> None:
        node = slot.node
        place.warming -= 1
        if error := self._release(slot, outcome):
            place.losses[node] += 1
            if place.losses[node] >= _ATTEMPTS:
                advice = "If it is up, check that it has apigym"
                self._refuse(place, node, Fault(f"Its workers keep failing. {advice}. The last said: {error}"))
        elif refusal := outcome.result():
            self._refuse(place, node, refusal)
        else:
            slot.warm.append(place)
            place.built.add(node)
            del place.losses[node]

    def _release(self, slot: _Slot, outcome: Future[Any]) -> str | None:
        """Free a slot. If its worker failed, drop the worker and return the reason."""
        if slot in self._slots:
            self._idle.append(slot)
        if (error := outcome.exception()) is None:
            return None
        slot.worker = None
        # Its whole node may be gone, which Ray takes a while to see. Warming up again proves that the others live.
        for each in self._idle:
            if each.node == slot.node:
                each.warm.clear()
        return _first_line(error)

    def _refuse(self, place: Place, node: Node, error: ApigymError) -> None:
        error = type(error)(f"The Ray node at {node.address} can't run {place.name}. {error}")
        if not place.is_refused(node):
            _log.warning("%s", error)
        place.refusals[node] = (time.monotonic(), error)

    def _fail(self, place: Place, error: ApigymError) -> None:
        for job in self._waiting.pop(place):
            if job.future.running() or job.future.set_running_or_notify_cancel():
                job.future.set_exception(error)


def _first_line(error: BaseException) -> str:
    """Ray's errors hold whole tracebacks, and keep a worker's own exception as `cause`."""
    cause = getattr(error, "cause", None) or error
    return f"{type(cause).__name__}: {next(iter(str(cause).strip().splitlines()), '')}"


_ACTOR: Any = ray.remote(Worker)
