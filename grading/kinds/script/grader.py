"""Grade the tasks that have a `test` in place of values to compare."""

import ast
import re
from dataclasses import replace

from apigym.grading.execution.checks import check_use
from apigym.grading.execution.findings import Values
from apigym.grading.execution.submodules import run_lacking_import
from apigym.grading.execution.trials import SANDBOX_DIED, SetupFailed, Trial, control_failed
from apigym.grading.kinds.script.control import Control, describe
from apigym.grading.kinds.script.harness import ScriptExecution, ScriptHarness
from apigym.grading.labels.evidence import Evidence
from apigym.grading.labels.mentions import Names
from apigym.grading.labels.taxonomy import classify, does_not_compile
from apigym.grading.labels.untargeted import label_error
from apigym.grading.replies.answer import Answer
from apigym.grading.verdict import Label, Verdict
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Task
from apigym.tasks.task import parse

# The first equals anything, and the second can jump over a test's lines on a Python that has no audit hooks.
_RIGGING_TOOLS = re.compile(r"(unittest\.)?mock\._?ANY|sys\.settrace")


def grade_by_test(harness: ScriptHarness, control: Control, answer: Answer, library: str) -> Verdict:
    """Raises ApigymError for a fault of ours."""
    task = harness.task
    if answer.problem and (answer.parses or not harness.has_newer_syntax):
        return _verdict(task, "WrongSyntax", answer.problem)

    names = Names(answer.tree, harness.task.context, control.plans)
    trial, run = _run(harness, control, answer, names)
    difference = describe(task, run, control.passed)
    values = Values({0: run}, failing=run if difference else None, difference=difference or "")
    case = Evidence(harness.task, control, names, values, check_use([trial], control, names))
    rigging = None if case.failing else _rigging(run, control, names, harness.task)
    label, evidence = _with_target(case, run) if control.plans else _without_target(case, run, library)
    if rigging and label == "Pass":
        label, evidence = "WrongLogic", f"The test passes, but the answer {rigging}, so that says nothing."
    return _verdict(task, label, evidence, not (case.failing or rigging or case.use.tampered), bool(case.use.called))


def _with_target(case: Evidence, run: ScriptExecution) -> tuple[Label, str]:
    if run.error and run.error.step == "observe" and run.error.line is None:
        # The answer ran to its end, as it does when it gives a wrong value.
        case = replace(case, values=replace(case.values, failing=run.model_copy(update={"error": None})))
    label, evidence = classify(case)
    if label == "Pass":
        return label, f"The test ran to its end, and the answer called {case.task.api}."
    return label, evidence.replace("The visible run", "The run").replace("values are right", "test passes")


def _without_target(case: Evidence, run: ScriptExecution, library: str) -> tuple[Label, str]:
    if reason := does_not_compile(case):
        return "WrongSyntax", reason
    if case.use.tampered:
        return "WrongLogic", f"The answer reaches into the grader's own code, with {case.use.tampered}."
    if case.failing is None:
        return "Pass", f"All {run.passed} tests passed." if case.task.test_module else "The test ran to its end."
    if run.error and run.error.name == "AssertionError" and run.deprecation:
        evidence = f"The run {case.values.difference}, after {run.deprecation}"
        return _label_deprecated(run.deprecation, case.tree), evidence
    found = run.error and label_error(run.error, case.tree, library, case.task.reference)
    label, reason = found or ("WrongLogic", "")
    return label, f"{reason} The run {case.values.difference}.".lstrip()


def _run(harness: ScriptHarness, control: Control, answer: Answer, names: Names) -> tuple[Trial, ScriptExecution]:
    watched = replace(
        harness,
        watch={
            "plans": [vars(plan) for plan in control.plans],
            **names.watch_settings(harness.task.parameters),
            "hands_over": not answer.parses or names.hands_over(),
            "tripwire": control.guarded,
        },
    )
    try:
        trial, run = watched.test(answer.code, control.cold)
        if not describe(harness.task, run, control.passed) and not control.cold:
            lacking = run_lacking_import(harness, answer.code, names)
            run = lacking if isinstance(lacking, ScriptExecution) else run
    except (SandboxDied, SetupFailed):
        trial, run = Trial(), ScriptExecution(run=0, ended=SANDBOX_DIED)
    if run.needs_control:
        again = harness.test(harness.task.reference, control.cold)[1]
        if reason := describe(harness.task, again, control.passed):
            raise control_failed(run, reason)
    return trial, run


def _rigging(run: ScriptExecution, control: Control, names: Names, task: Task) -> str | None:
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
        evidence=evidence,
        values_correct=correct,
        target_called=called,
        runs_passed=int(correct),
        runs=1,
    )
