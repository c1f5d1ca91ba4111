"""The control run of a task with a `test`: its reference must pass, and shows how closely answers can be watched."""

import ast
import re
from dataclasses import replace
from functools import lru_cache

from apigym.cache import cached, code_digest, digest
from apigym.grading.execution.reference import BrokenTask, Reference
from apigym.grading.execution.screening import introspective_names
from apigym.grading.execution.trials import Execution, Plan, SetupFailed, Trial
from apigym.grading.kinds.script.harness import ScriptExecution, ScriptHarness
from apigym.grading.kinds.script.reader import is_unfinished, read_program
from apigym.grading.labels.mentions import Names, modules_in
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.tasks.task import Task, parse

# Imported tests were written for harnesses that allow this many seconds, and some compile code as they run.
_REFERENCE_SECONDS = 120


class Control(Reference):
    """`plans` is empty if no target can be watched. A `cold` task needs an interpreter that has imported nothing."""

    passed: int
    rigged: tuple[str, ...]
    cold: bool


def finished(task: Task) -> Task:
    """The task as it is run: starting code is a part of each program, and no longer its context."""
    if not is_unfinished(task):
        return task
    return task.model_copy(update={"context": "", "reference": read_program(task, task.reference).code})


@lru_cache(maxsize=4096)
def proven(sandbox: Sandbox, spec: EnvironmentSpec, task: Task) -> tuple[Task, Control]:
    """The task with the first of its references that passes, and that one's run. Raises Fault if none does."""
    try:
        return task, _control_for(sandbox, spec, task)
    except BrokenTask:
        if not task.spare_reference:
            raise
    spare = task.model_copy(update={"reference": task.spare_reference, "spare_reference": ""})
    return spare, _control_for(sandbox, spec, spare)


def _control_for(sandbox: Sandbox, spec: EnvironmentSpec, task: Task) -> Control:
    """Run the reference, or recall what it did. Raises Fault if it fails."""
    program = task.model_dump(
        include={"api", "also", "parameters", "context", "reference", "test", "test_setup", "test_module"}
    )
    key = digest(sandbox.identity(spec), code_digest(__name__), program, sandbox.limits.sizes)
    return cached("controls", key, Control, lambda: _record(sandbox, spec, finished(task)))


def describe(task: Task, run: ScriptExecution, needed: int = 1) -> str | None:
    """How a run fell short of `needed` passes, as the end of a sentence about the run."""
    if run.ended:
        return run.ended.replace("before giving a value", "before the test's end")
    if run.error is None:
        return f"passed {run.passed} of {needed} tests, and skipped or left the rest" if run.passed < needed else None
    what = "exited before the test's end, with" if run.error.name == "SystemExit" else "raised"
    lines = dict(enumerate((task.test or "").split("\n"), 1))
    line = lines.get(run.test_line or 0, "").strip()[:120]
    # Some libraries open a message with a rule of stars, and only its first line is shown.
    error = run.error.model_copy(update={"message": re.sub(r"\A\W*\n|\x1b\[\d+m", "", run.error.message)})
    return f"{what} {error}" + (f", at line {run.test_line} of the test: `{line}`" if line else "")


def _record(sandbox: Sandbox, spec: EnvironmentSpec, task: Task) -> Control:
    limits = sandbox.limits.extended(max(0, _REFERENCE_SECONDS - sandbox.limits.cpu))
    harness = ScriptHarness(sandbox, spec, task, _modules(task), limits)
    # A pytest file's calls can't be told from the answer's.
    apis = () if task.test_module else task.targets
    if control := _attempt(harness, apis, guarded=True):
        return control
    # The plainest run decides whether the task is broken. The others only look for a faster or a stricter way.
    trial, run = replace(harness, preload=()).test(task.reference, cold=True)
    if reason := describe(task, run):
        raise BrokenTask(f"The reference fails: it {reason}.")
    ways = [(apis, False), *([((), True), ((), False)] if apis and task.test_setup else [])]
    control = next(filter(None, (_attempt(harness, *way) for way in ways)), None)
    if control is None and apis and not task.test_setup:
        raise BrokenTask(f"The reference is not seen to call {task.api}.")
    return control or _control(replace(harness, preload=()), trial, run, guarded=False, cold=True)


def _attempt(harness: ScriptHarness, apis: tuple[str, ...], guarded: bool) -> Control | None:
    watch = {"apis": apis, "parameters": harness.task.parameters, "hands_over": True, "tripwire": guarded}
    try:
        trial, run = replace(harness, watch=watch).test(harness.task.reference)
    except SetupFailed:
        return None
    if describe(harness.task, run) or trial.tampered or (apis and not trial.called):
        return None
    return _control(harness, trial, run, guarded, cold=False)


def _control(harness: ScriptHarness, trial: Trial, run: ScriptExecution, guarded: bool, cold: bool) -> Control:
    plans = [Plan.model_validate(plan) for plan in trial.plans]
    return Control(
        runs=[Execution(run=0, value=True, calls=run.calls)],
        plans=plans,
        preload=list(harness.preload),
        packages=[],
        introspective=sorted(introspective_names(Names(parse(harness.task.reference), harness.task.context, plans))),
        guarded=guarded,
        shareable=False,
        cpu=trial.cpu,
        effects={},
        passed=run.passed,
        rigged=run.rigged,
        cold=cold,
    )


def _modules(task: Task) -> list[str]:
    """What the task imports. Only what it imports at the top level is sure not to be imported under a test's eyes."""
    try:
        trees = [parse(source) for source in (task.test_setup, task.context, task.reference, task.test or "")]
    except SyntaxError as error:
        raise BrokenTask(f"The task's code is not valid Python: {error.msg}.") from None
    imports = [node for tree in trees for node in tree.body if isinstance(node, (ast.Import, ast.ImportFrom))]
    homes = [api.rpartition(".")[0] for api in task.targets]
    named = [name for name in modules_in(imports) if name.partition(".")[0] != task.test_module]
    return list(dict.fromkeys([*homes, *named, *(["pytest"] if task.test_module else [])]))
