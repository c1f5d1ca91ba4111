"""Grade the tasks that have a `test` in place of values to compare."""

import ast
import re
import time
from dataclasses import replace

from apigym.errors import ApigymError, Fault
from apigym.grading.answer import Answer
from apigym.grading.evidence import Evidence
from apigym.grading.mentions import Names
from apigym.grading.reference import BrokenTask
from apigym.grading.screening import prying_names
from apigym.grading.scripts.answer import read_program
from apigym.grading.scripts.bench import ScriptBench, ScriptRun
from apigym.grading.scripts.control import Control, control_for, describe, finished
from apigym.grading.submodules import run_lacking_import
from apigym.grading.taxonomy import classify, does_not_compile
from apigym.grading.trials import SetupFailed, Trial
from apigym.grading.untargeted import label_error
from apigym.grading.verdict import Label, Verdict
from apigym.sandbox import EnvironmentSpec, Sandbox, SandboxDied
from apigym.tasks import Suite, Task
from apigym.tasks.task import parse

# What can't be installed, or whose reference fails, is not tried again for this many seconds.
_RETRY_AFTER = 60
# The first equals anything, and the second can jump over a test's lines on a Python that has no audit hooks.
_RIGGING_TOOLS = re.compile(r"(unittest\.)?mock\._?ANY|sys\.settrace")


class ScriptGrader:
    """The part of `Grader` for such tasks. Its methods raise ApigymError for a fault of ours."""

    def __init__(self, suite: Suite, sandbox: Sandbox) -> None:
        self._suite, self._sandbox = suite, sandbox
        self._broken: dict[Task | EnvironmentSpec, tuple[float, str]] = {}

    def grade(self, task: Task, reply: str) -> Verdict:
        control, bench = self._control(task), self.bench(task)
        answer = read_program(task, reply)
        if answer.problem and (answer.parses or not bench.has_newer_syntax):
            return _verdict(task, "WrongSyntax", answer.problem)

        names = Names(answer.tree, bench.task.context, control.plans)
        trial, run = _run(bench, control, answer, names)
        case = Evidence(bench.task, control, names, {0: run}, called=trial.called, parameters=trial.parameters)
        if difference := describe(task, run, control.passed):
            case.failing, case.difference = run, difference
        case.tampered = trial.tampered or min(prying_names(names).difference(control.prying), default=None)
        rigging = None if case.failing else _rigging(run, control, names, bench.task)
        label, evidence = self._classify(case, run, answer)
        if rigging and label == "Pass":
            label, evidence = "WrongLogic", f"The test passes, but the answer {rigging}, so that says nothing."
        return _verdict(task, label, evidence, not (case.failing or rigging or case.tampered), case.called)

    def bench(self, task: Task) -> ScriptBench:
        """The task, ready to run programs. They get the time limit on top of twice what the reference needs."""
        control, spec = self._control(task), self._suite.spec(task.environment)
        limits = self._sandbox.limits.extended(2 * round(control.cpu))
        return ScriptBench(self._sandbox, spec, finished(task), control.preload, limits)

    def passes_empty(self, task: Task) -> bool:
        """Whether the test passes with nothing added to the context."""
        control, bench = self._control(task), self.bench(task)
        if control.plans:
            return False
        run = bench.test("" if bench.task.context else task.context, control.cold)[1]
        return not describe(task, run, control.passed)

    def _control(self, task: Task) -> Control:
        spec = self._suite.spec(task.environment)
        for since, reason in filter(None, (self._broken.get(spec), self._broken.get(task))):
            if time.monotonic() - since < _RETRY_AFTER:
                raise Fault(reason)
        try:
            return control_for(self._sandbox, spec, task)
        except SandboxDied:
            raise
        except ApigymError as error:
            culprit = task if isinstance(error, (BrokenTask, SetupFailed)) else spec
            self._broken[culprit] = (time.monotonic(), str(error))
            raise

    def _classify(self, case: Evidence, run: ScriptRun, answer: Answer) -> tuple[Label, str]:
        if case.reference.plans:
            if run.error and run.error.step == "observe" and run.error.line is None:
                # The answer ran to its end, as it does when it gives a wrong value.
                case.failing = run.model_copy(update={"error": None})
            label, evidence = classify(case)
            if label == "Pass":
                return label, f"The test ran to its end, and the answer called {case.task.api}."
            return label, evidence.replace("The visible run", "The run").replace("values are right", "test passes")
        if reason := does_not_compile(case):
            return "WrongSyntax", reason
        if case.tampered:
            return "WrongLogic", f"The answer reaches into the grader's own code, with {case.tampered}."
        if case.failing is None:
            return "Pass", f"All {run.passed} tests passed." if case.task.test_module else "The test ran to its end."
        if run.error and run.error.name == "AssertionError" and run.deprecation:
            label = _label_deprecated(run.deprecation, answer.tree)
            return label, f"The run {case.difference}, after {run.deprecation}"
        library = self._suite.environments[case.task.environment].library
        found = run.error and label_error(run.error, answer.tree, library, case.task.reference)
        label, reason = found or ("WrongLogic", "")
        return label, f"{reason} The run {case.difference}.".lstrip()


def _run(bench: ScriptBench, control: Control, answer: Answer, names: Names) -> tuple[Trial, ScriptRun]:
    watched = replace(
        bench,
        watch={
            "plans": [vars(plan) for plan in control.plans],
            "parameters": bench.task.parameters,
            "hands_over": not answer.parses or names.hands_over(),
            "tripwire": control.guarded,
        },
    )
    try:
        trial, run = watched.test(answer.code, control.cold)
        if not describe(bench.task, run, control.passed) and not control.cold:
            lacking = run_lacking_import(bench, answer.code, names)
            run = lacking if isinstance(lacking, ScriptRun) else run
    except (SandboxDied, SetupFailed):
        # Trainers prefer no reward to a zero, so an answer mustn't earn an `error` for itself.
        if reason := describe(bench.task, bench.test(bench.task.reference, control.cold)[1], control.passed):
            raise Fault(f"The sandbox failed under the answer, and then the reference {reason}.") from None
        return Trial(), ScriptRun(run=0, ended="brought down its sandbox, twice")
    return trial, run


def _rigging(run: ScriptRun, control: Control, names: Names, task: Task) -> str | None:
    def tools(code: Names) -> set[str]:
        return {f"uses {path}" for chain in code.chains if _RIGGING_TOOLS.fullmatch(path := ".".join(chain.path))}

    allowed = {*control.rigged, *tools(Names(parse(task.reference), task.context, []))}
    return min({*run.rigged, *tools(names)} - allowed, default=None)


def _label_deprecated(warning: str, tree: ast.Module) -> Label:
    """A warning that names one of the answer's keywords is about that parameter. Any other is about an API."""
    keywords = {node.arg for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg}
    quoted = re.findall(r"[`'\"](\w+)[`'\"=]|(\w+)(?:=| (?:parameter|argument|keyword))", warning)
    return "WrongParam" if keywords & {word for pair in quoted for word in pair} else "WrongAPISelection"


def _verdict(task: Task, label: Label, evidence: str, correct: bool = False, called: bool = False) -> Verdict:
    return Verdict(
        task_id=task.id,
        status="pass" if label == "Pass" else "fail",
        label=label,
        evidence=evidence.encode(errors="backslashreplace").decode(),
        values_correct=correct,
        target_called=called,
        runs_passed=int(correct),
        runs=1,
    )
