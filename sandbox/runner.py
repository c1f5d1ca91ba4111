"""Run jobs in a library environment, on either back end."""

import re
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Protocol, TypeVar

from pydantic import Field

from apigym.cache import digest
from apigym.errors import ApigymError, Fault, InputError, unknown
from apigym.sandbox.default import default_backend
from apigym.sandbox.limits import Limits
from apigym.sandbox.local import LocalBackend
from apigym.sandbox.locks import EnvironmentSpec, Lock
from apigym.sandbox.pool import POOL, cores
from apigym.sandbox.server import ForkUnsafe, Outcome, Server, ServerDied, guest_digest

BACKENDS = ("local", "docker", "auto")

Result = TypeVar("Result")

_ORDINARY = re.compile(r"(?:^|'type': '(?:builtins\.)?)(?:Type|Name|Key|Index|Assertion|ZeroDivision)Error\b")
# A run that must import the library itself gets this much more time.
_IMPORT_ALLOWANCE = 20.0


class SandboxDied(Fault):
    """The server died under a job, and so did the one started in its place."""


class Backend(Hashable, Protocol):
    isolation: str | None

    def lock(self, spec: EnvironmentSpec) -> Lock: ...

    def build(self, spec: EnvironmentSpec) -> None: ...

    def stamp(self, spec: EnvironmentSpec) -> object:
        """What changes when the environment is rebuilt, or None until `build` has made it. It is cheap."""

    def repair(self, spec: EnvironmentSpec) -> None:
        """Rebuild the environment if it has been damaged under its running servers."""

    def start(self, spec: EnvironmentSpec, limits: Limits) -> Server:
        """Start a server in an environment that is whole, for runs with the disk, memory and processes of `limits`."""


@dataclass(frozen=True)
class Sandbox:
    """Where and how code runs. It is only settings: cheap to make, safe to share between threads, picklable.

    The back end `auto` is replaced at once by the one that this machine has, so `backend` names the one in force.
    """

    backend: Annotated[str, Field(description="local, docker, or auto (default): the first that works here.")] = "auto"
    limits: Limits = field(default_factory=Limits)
    workers: Annotated[int, Field(description="Runs at once. Default: one per core.")] = field(default_factory=cores)
    image: Annotated[str, Field(description="Docker's base. Default: python:{python}-slim.")] = "python:{python}-slim"
    allow_unisolated: Annotated[bool, Field(description="Run code even where the machine can't isolate it.")] = False

    def __post_init__(self) -> None:
        if self.backend not in BACKENDS:
            raise unknown("sandbox", self.backend, BACKENDS)
        if not isinstance(self.limits, Limits):
            raise InputError(f"limits must be a Limits, such as Limits(cpu=5), not {self.limits!r}.")
        if not isinstance(self.workers, int) or self.workers < 1:
            raise InputError(f"workers must be at least 1, and a whole number, not {self.workers!r}.")
        if self.backend == "auto":
            object.__setattr__(self, "backend", default_backend())

    def prepare(self, spec: EnvironmentSpec) -> str:
        """Build an environment now, instead of on first use. Returns the name of the isolation that it runs under."""
        self.run(spec.real, {"job": "console", "context": "", "code": ""})
        return str(self._backend.isolation)

    def lock(self, spec: EnvironmentSpec) -> Lock:
        """The exact pins of an environment."""
        with _as_fault(spec):
            return self._backend.lock(spec.real)

    def identity(self, spec: EnvironmentSpec) -> str:
        """A digest of all that decides what a job does in `spec`, for cache keys."""
        real = digest(self.lock(spec).key, self.image if self.backend == "docker" else None, guest_digest())
        return digest(real, spec.invented.digest, spec.invented.real_for_answer) if spec.invented else real

    def run(
        self,
        spec: EnvironmentSpec,
        job: dict[str, Any],
        preload: Sequence[str] = (),
        limits: Limits | None = None,
        cold: bool = False,
    ) -> Outcome:
        """Run one of the guest's jobs in a throwaway process, with the modules of `preload` already imported.

        A `cold` run starts from an interpreter that has imported nothing.
        """
        limits = limits or self.limits
        if spec.invented:
            job, spec = spec.invented.added_to(job), spec.real
        with _as_fault(spec):
            if not cold and spec.forkable and spec not in _FORK_UNSAFE:
                try:
                    return self._attempt(spec, {**job, "preload": []}, preload, limits, warm=True)
                except ForkUnsafe:
                    _FORK_UNSAFE.add(spec)
            return self._attempt(spec, {**job, "preload": preload}, (), limits.extended(_IMPORT_ALLOWANCE), warm=False)

    def reliably(
        self, spec: EnvironmentSpec, work: Callable[[], Result], is_suspect: Callable[[Result], bool] = lambda _: False
    ) -> Result:
        """Do `work`, which runs jobs in `spec`. If it fails and the environment was damaged, rebuild that and redo it.

        Looking for damage takes as long as a run. So it follows only an error or a result that `is_suspect`, and
        unless a job raised what a damaged file could, it gets a twentieth of the time.
        """
        backend, spec = self._backend, spec.real
        before, alarms = backend.stamp(spec), _ALARMS.get()

        def was_damaged(surely_look: bool) -> bool:
            if before is None:
                return False
            if surely_look or time.monotonic() >= _NEXT_CHECK.get(spec, 0) or backend.stamp(spec) != before:
                started = time.thread_time()
                with _as_fault(spec):
                    backend.repair(spec)
                _NEXT_CHECK[spec] = time.monotonic() + 20 * (time.thread_time() - started)
            return backend.stamp(spec) != before

        try:
            result = work()
        except ApigymError:
            if not was_damaged(True):
                raise
        else:
            if not (is_suspect(result) and was_damaged(_ALARMS.get() > alarms)):
                return result
        return work()

    @staticmethod
    def close_idle() -> None:
        """End this process's idle servers. It happens by itself at exit."""
        POOL.close()

    @property
    def _backend(self) -> Backend:
        return _backend(self.backend, self.image, self.allow_unisolated)

    def _attempt(
        self, spec: EnvironmentSpec, job: dict[str, Any], preload: Sequence[str], limits: Limits, warm: bool
    ) -> Outcome:
        backend = self._backend
        if backend.stamp(spec) is None:
            # Before taking a worker's place, so that a long install doesn't hold up other environments.
            backend.build(spec)
        # A server of an earlier build still sees that build's folder.
        key = (backend, spec, backend.stamp(spec), limits.disk, limits.memory, limits.processes, warm)
        for retry in (False, True):
            try:
                with POOL.borrow(key, lambda: backend.start(spec, limits), self.workers, retry) as server:
                    outcome = server.run(job, limits, preload)
                    if outcome.events[:1] == [{"event": "started"}]:
                        if _may_be_damage(outcome):
                            _ALARMS.set(_ALARMS.get() + 1)
                        return outcome
                    # None of the job's code has run, so the failure is the sandbox's own.
                    server.usable = False
                    last_words = outcome.output
            except ServerDied as death:
                last_words = str(death)
        raise SandboxDied(f"The sandbox for {spec} died twice: {last_words}")


_FORK_UNSAFE: set[EnvironmentSpec] = set()
_NEXT_CHECK: dict[EnvironmentSpec, float] = {}
# How many of this thread's jobs have failed as they would in a damaged environment.
_ALARMS = ContextVar("alarms", default=0)


def _may_be_damage(outcome: Outcome) -> bool:
    """Whether the run died, or raised anything but what ordinary mistakes do."""
    errors = [event.get("error") or event.get("raised") for event in outcome.events]
    return outcome.code != 0 or any(not _ORDINARY.search(str(error)) for error in errors if error)


@contextmanager
def _as_fault(spec: EnvironmentSpec) -> Iterator[None]:
    """A machine that is out of disk, processes or descriptors is a fault of ours like any other."""
    try:
        yield
    except OSError as error:
        raise Fault(f"Can't set up the sandbox for {spec}: {error}") from error


@cache
def _backend(name: str, image: str, allow_unisolated: bool) -> Backend:
    if name == "local":
        return LocalBackend(allow_unisolated)
    # The Docker SDK is slow to import.
    from apigym.sandbox.containers import DockerBackend

    return DockerBackend(image)
