"""The grader: the one path from a reply to a verdict."""

import copy
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from apigym.errors import ApigymError, InputError, unknown
from apigym.grading.execution.draws import checked_seed, telling_draws
from apigym.grading.execution.reference import BrokenTask, Reference
from apigym.grading.execution.remote import RemoteSandbox
from apigym.grading.execution.trials import Harness, SetupFailed
from apigym.grading.replies.tool_calls import submitted_text
from apigym.grading.verdict import Verdict
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Suite, Task
from apigym.tasks.suite import read_suite
from apigym.threads import map_in_order

if TYPE_CHECKING:
    from apigym.grading.kinds import Kind

# A broken task or environment is not tried again for this many seconds, so that a batch fails fast.
_RETRY_AFTER = 30


class Grader:
    """Grades replies to a suite's tasks. One grader may be used from many threads, and sent to other processes.

    Example:
        verdict = Grader("starter").grade("numpy-colour-planes", "result = np.unstack(photo, axis=-1)")
    """

    def __init__(self, suite: str | os.PathLike[str] | Suite, sandbox: Sandbox | None = None) -> None:
        if not isinstance(sandbox, Sandbox | None):
            raise InputError(f'sandbox must be a Sandbox, such as Sandbox("docker"), not {sandbox!r}.')
        self.suite = read_suite(suite)
        self.sandbox = sandbox or Sandbox()
        self._broken: dict[Task | EnvironmentSpec, tuple[float, ApigymError]] = {}

    def grade(self, task: str | Task, reply: str, seed: int | None = None) -> Verdict:
        """Grade one reply. A fault of ours gives a verdict with status `error`; an unknown task raises InputError.

        With a `seed`, the answer must also be right on the inputs that the task's generator draws from it.
        """
        (task, reply), seed = self._checked(task, reply), checked_seed(seed)
        if isinstance(self.sandbox, RemoteSandbox):
            return next(self.sandbox.grade_many(self.suite, [(task, reply)], seed))
        reply = submitted_text(reply)
        try:
            kind, grade = _kind(task), partial(self._grade, task, self.reference(task), reply, seed)
            verdict = self.sandbox.reliably(self.suite.spec(task.environment), grade, lambda it: it.status != "pass")
            return verdict.model_copy(update={"weaker": True}) if kind.weaker else verdict
        except ApigymError as fault:
            return Verdict(task_id=task.id, status="error", label=None, evidence=str(fault))

    def grade_many(self, answers: Iterable[tuple[str | Task, str]], seed: int | None = None) -> Iterator[Verdict]:
        """Grade pairs of task and reply on all of the sandbox's workers, and yield the verdicts in order."""
        seed = checked_seed(seed)
        if isinstance(self.sandbox, RemoteSandbox):
            return self.sandbox.grade_many(self.suite, (self._checked(*pair) for pair in answers), seed)
        return map_in_order(lambda pair: self.grade(*pair, seed), answers, self.sandbox.workers)

    def reference(self, task: Task) -> Reference:
        """What the task's reference does. Raises ApigymError if its environment won't build or it fails."""
        if _kind(task).uses_baseline:
            # Only failures are run there, so a broken baseline would otherwise turn them alone into errors.
            baseline = self.suite.spec(task.environment, baseline=True)
            with self._unless_broken(task, baseline):
                _build(self.sandbox, baseline)
        with self._unless_broken(task, spec := self.suite.spec(task.environment)):
            return self.sandbox.reliably(spec, lambda: _kind(task).reference(self, task))

    def harness(self, task: Task) -> Harness:
        """The task, ready to run programs unwatched. Raises ApigymError if it can't be graded."""
        return _kind(task).harness(self, task, self.reference(task))

    def _grade(self, task: Task, reference: Reference, reply: str, seed: int | None) -> Verdict:
        verdict = _kind(task).grade(self, task, reference, reply)
        if verdict.status == "pass" and task.generator and seed is not None:
            return self._failure_on_a_draw(task, reply, seed) or verdict
        return verdict

    def _failure_on_a_draw(self, task: Task, reply: str, seed: int) -> Verdict | None:
        kind = _kind(task)
        code = kind.read(task, reply).code
        for extended, reference in telling_draws(self.harness(task), self.reference(task), code, seed):
            if (verdict := kind.grade(self, extended, reference, reply)).status == "fail":
                note = f"Scenario {len(extended.scenarios)} was drawn from the seed {seed}."
                return verdict.model_copy(update={"evidence": f"{verdict.evidence} {note}"})
        return None

    def _checked(self, task: str | Task, reply: str) -> tuple[Task, str]:
        task = task if isinstance(task, Task) else self.suite.task(str(task))
        if task.environment not in self.suite.environments:
            raise unknown("environment", task.environment, self.suite.environments)
        if not isinstance(reply, str):
            raise InputError(f"The reply to {task.id} must be text, not {type(reply).__name__}.")
        return task, reply

    @contextmanager
    def _unless_broken(self, task: Task, spec: EnvironmentSpec) -> Iterator[None]:
        """Repeat a recent error of the task or the environment, or else note one that the block raises."""
        noted = [self._broken.get(spec), self._broken.get(task)] if self._broken else []
        for since, error in filter(None, noted):
            if time.monotonic() - since < _RETRY_AFTER:
                raise copy.copy(error)
        try:
            yield
        except SandboxDied:
            raise
        except ApigymError as failure:
            culprit = task if isinstance(failure, (BrokenTask, SetupFailed)) else spec
            self._broken[culprit] = (time.monotonic(), copy.copy(failure))
            raise


def _kind(task: Task) -> "Kind":
    return cast("Kind", task.stored_kind)


@lru_cache(maxsize=256)
def _build(sandbox: Sandbox, spec: EnvironmentSpec) -> None:
    sandbox.prepare(spec)
