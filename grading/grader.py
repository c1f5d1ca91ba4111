"""The grader: the one path from a reply to a verdict."""

import copy
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from apigym.errors import ApigymError, InputError, unknown
from apigym.grading.execution.baseline import on_baseline
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.dependence import Probe, plan_probes
from apigym.grading.execution.reference import BrokenTask, Reference, reference_for
from apigym.grading.execution.remote import RemoteSandbox
from apigym.grading.execution.screening import introspective_names, is_plain, is_stateless
from apigym.grading.execution.submodules import run_lacking_import
from apigym.grading.execution.trials import SANDBOX_DIED, Execution, Harness, SetupFailed, Trial, control_failed
from apigym.grading.kinds.registry import read_reply
from apigym.grading.kinds.script.control import Control, control_for
from apigym.grading.kinds.script.grader import grade_by_test, script_harness
from apigym.grading.labels.evidence import Evidence
from apigym.grading.labels.mentions import Names
from apigym.grading.labels.taxonomy import classify
from apigym.grading.replies.answer import Answer
from apigym.grading.verdict import Label, Verdict
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Suite, Task, load_suite
from apigym.tasks.task import parse
from apigym.threads import map_in_order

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
        self.suite = load_suite(suite)
        self.sandbox = sandbox or Sandbox()
        self._broken: dict[Task | EnvironmentSpec, tuple[float, ApigymError]] = {}

    def grade(self, task: str | Task, reply: str) -> Verdict:
        """Grade one reply. A fault of ours gives a verdict with status `error`; an unknown task raises InputError."""
        task, reply = self._checked(task, reply)
        if isinstance(self.sandbox, RemoteSandbox):
            return next(self.sandbox.grade_many(self.suite, [(task, reply)]))
        try:
            reference = self.reference(task)
            if isinstance(reference, Control):
                return grade_by_test(self.sandbox, self.suite, task, reference, reply)
            return self._grade_by_values(task, reference, reply)
        except ApigymError as fault:
            return Verdict(task_id=task.id, status="error", label=None, evidence=str(fault))

    def grade_many(self, answers: Iterable[tuple[str | Task, str]]) -> Iterator[Verdict]:
        """Grade pairs of task and reply on all of the sandbox's workers, and yield the verdicts in order."""
        if isinstance(self.sandbox, RemoteSandbox):
            return self.sandbox.grade_many(self.suite, (self._checked(*pair) for pair in answers))
        return map_in_order(lambda pair: self.grade(*pair), answers, self.sandbox.workers)

    def reference(self, task: Task) -> Reference:
        """What the task's reference does. Raises ApigymError if its environment won't build or it fails."""
        if task.pair:
            # Only failures are run there, so a broken baseline would otherwise turn them alone into errors.
            baseline = self.suite.spec(task.environment, baseline=True)
            with self._unless_broken(task, baseline):
                _build(self.sandbox, baseline)
        spec = self.suite.spec(task.environment)
        with self._unless_broken(task, spec):
            return (control_for if task.test else reference_for)(self.sandbox, spec, task)

    def harness(self, task: Task) -> Harness:
        """The task, ready to run programs unwatched. Raises ApigymError if it can't be graded."""
        return self._harness(task, self.reference(task))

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

    def _harness(self, task: Task, reference: Reference) -> Harness:
        if isinstance(reference, Control):
            return script_harness(self.sandbox, self.suite, task, reference)
        spec = self.suite.spec(task.environment)
        return Harness(self.sandbox, spec, task, reference.preload, self.sandbox.limits, strict=task.pair is not None)

    def _grade_by_values(self, task: Task, reference: Reference, reply: str) -> Verdict:
        harness = self._harness(task, reference)
        answer = read_reply(task, reply)
        case = Evidence(task, reference, Names(answer.tree, task.context, reference.plans))
        if answer.problem and (answer.parses or not harness.has_newer_syntax):
            return _verdict(case, "WrongSyntax", answer.problem)

        plain = answer.parses and is_plain(case.names, frozenset(reference.packages))
        case.share = plain and reference.shareable
        case.tampered = min(introspective_names(case.names).difference(reference.introspective), default=None)
        watched = harness.watching(
            apis=task.targets,
            plans=[vars(plan) for plan in reference.plans],
            parameters=task.parameters,
            hands_over=not answer.parses or case.names.hands_over(),
            tripwire=reference.guarded,
        )
        try:
            _check_values(watched, answer, case)
            _check_dependence(Probe(watched, answer, case.runs, case.share, plain, case.cpu, case.probes), case)
            if not case.failing and case.called and (run := run_lacking_import(harness, answer.code, case.names)):
                case.failing, case.difference, case.passed = run, f"raised {run.error}", 0
        except (SandboxDied, SetupFailed):
            case.failing, case.difference = Execution(run=0, ended=SANDBOX_DIED), SANDBOX_DIED
        if case.failing and case.failing.needs_control:
            _require_control(harness, reference, case.failing)
        return _verdict(case, *classify(case), stale=self._is_stale(harness, answer, case))

    def _is_stale(self, harness: Harness, answer: Answer, case: Evidence) -> bool:
        """Only a changed API is worth the run: no answer to a `use` task passes on a release without its target."""
        went_wrong = case.warned or (case.failing and not case.failing.ended)
        if not case.task.pair or not went_wrong or case.tampered:
            return False
        try:
            return not on_baseline(harness, self.suite.spec(case.task.environment, True), case.reference, answer.code)
        except (SandboxDied, SetupFailed):
            return False


@lru_cache(maxsize=256)
def _build(sandbox: Sandbox, spec: EnvironmentSpec) -> None:
    sandbox.prepare(spec)


def _check_values(harness: Harness, answer: Answer, case: Evidence) -> None:
    """Rule 1, which also shows rule 2 and which parameters were used."""

    def note(trial: Trial) -> dict[int, Execution]:
        case.called |= trial.called
        case.parameters |= trial.parameters
        case.tampered = case.tampered or trial.tampered
        case.cpu = max(case.cpu, trial.cpu)
        case.probes += trial.probes
        return trial.runs

    probes = plan_probes(case.reference.effects) if case.share and is_stateless(case.names) else []
    shared = note(harness.run(answer.code, harness.indexes, probes=probes)) if case.share else {}
    for index, expected in enumerate(case.reference.runs):
        run = shared.get(index)
        difference = run and run_difference(expected, run, case.task.tolerance)
        if run is None or (difference and index and not case.failing):
            # An earlier run in the same process may have caused this failure.
            run = note(harness.run(answer.code, [index]))[index]
            difference = run_difference(expected, run, case.task.tolerance)
            case.share = case.share and bool(difference)
        case.runs[index] = run
        case.passed += not difference
        if difference and not case.failing:
            case.failing, case.difference = run, difference
        if run.ended:
            break


def _check_dependence(probe: Probe, case: Evidence) -> None:
    """Rule 4, and the last part of rule 3."""
    effects = case.reference.effects
    general = next(filter(None, effects.values()), None)
    if not general or not case.called or case.tampered or case.warned:
        return
    if case.failing:
        # A wrong value may well hide the output, as `len()` does. Only an answer that looks like a decoy is probed.
        values = [run.value for run in case.runs.values() if run.gave_value]
        constant = case.passed and len(values) > 1 and all(value == values[0] for value in values)
        discarded = general[0].returns != "nothing" and case.names.discards_output()
        replaced = discarded and case.names.goes_beyond(case.task.reference)
        # A target that only raises shows nothing where a wrong call keeps it from raising.
        suspect = case.failing.gave_value and (constant or replaced) and general[0].how != "swallow"
        case.decoy = bool(suspect) and not probe.depends(general)
        case.unused = _throws_output_away(case) or bool(case.passed and not suspect and not probe.depends(general))
        return
    constants = probe.constants(case.reference.runs)
    if constants and not probe.depends(general, spared=constants):
        case.decoy = not probe.depends(general)
        case.constant = not case.decoy
        return
    if case.task.parameters and case.parameters.issuperset(case.task.parameters):
        idle = (name for name in case.task.parameters if effects[name] and not probe.depends(effects[name], name))
        case.idle_parameter = next(idle, None)
        if not case.idle_parameter:
            return
    case.decoy = not probe.depends(general)


def _throws_output_away(case: Evidence) -> bool:
    """Whether the answer only prints or drops what the target gives, where the reference keeps it."""
    task = case.task
    observations = " ".join(filter(None, [task.observe, *(each.observe for each in task.scenarios)]))
    observed = re.findall(r"\w+", observations)
    reference = Names(parse(task.reference), task.context, case.reference.plans)
    return (
        bool(case.names.mentions) and case.names.discards_output(observed) and not reference.discards_output(observed)
    )


def _require_control(harness: Harness, reference: Reference, failing: Execution) -> None:
    """Raise unless the reference still passes. Trainers prefer no reward to a zero, so an answer mustn't earn one."""
    for index, expected in enumerate(reference.runs):
        if reason := run_difference(expected, harness.alone(harness.task.reference, index), harness.task.tolerance):
            raise control_failed(failing, reason)


def _verdict(case: Evidence, label: Label, evidence: str, stale: bool = False) -> Verdict:
    runs = len(case.reference.runs)
    return Verdict(
        task_id=case.task.id,
        status="pass" if label == "Pass" else "fail",
        label=label,
        evidence=evidence + " It would have passed on the baseline." * stale,
        values_correct=case.passed == runs and case.failing is None,
        target_called=case.called,
        output_unused=case.unused,
        runs_passed=case.passed,
        runs=runs,
        stale=stale,
    )
