"""The kind `script`: a `test` script or a pytest file grades the answer, as in the benchmark that it came from."""

from typing import cast

from apigym.grading.execution.reference import Reference
from apigym.grading.gates.reference import reference_passes
from apigym.grading.grader import Grader
from apigym.grading.kinds.base import Kind
from apigym.grading.kinds.script.control import Control, control_for, describe, finished
from apigym.grading.kinds.script.grader import grade_by_test
from apigym.grading.kinds.script.harness import ScriptHarness
from apigym.grading.kinds.script.reader import is_unfinished, read_program
from apigym.grading.verdict import Verdict
from apigym.tasks import Task


def empty_program_fails(grader: Grader, task: Task) -> str | None:
    control, harness = cast(Control, grader.reference(task)), cast(ScriptHarness, grader.harness(task))
    if control.plans:
        return None
    run = harness.test("" if harness.task.context else task.context, control.cold)[1]
    return None if describe(task, run, control.passed) else "The test passes with no answer."


class Script(Kind):
    """Stored as `kind: use`, with a `test`."""

    name = "script"
    needs = ("test",)
    gates = (reference_passes, empty_program_fails)
    weaker = "the test shares the answer's process, and decoys pass"
    read = staticmethod(read_program)
    is_unfinished = staticmethod(is_unfinished)

    def problems(self, task: Task) -> dict[str, str]:
        refused = [name for name in ("observe", "scenarios", "generator", "tolerance") if getattr(task, name)]
        return dict.fromkeys(refused, "not for a task with a `test`") or super().problems(task)

    def reference(self, grader: Grader, task: Task) -> Control:
        return control_for(grader.sandbox, grader.suite.spec(task.environment), task)

    def harness(self, grader: Grader, task: Task, reference: Reference) -> ScriptHarness:
        """Programs get the time limit on top of twice what the reference needs."""
        spec, limits = grader.suite.spec(task.environment), grader.sandbox.limits.extended(2 * round(reference.cpu))
        return ScriptHarness(grader.sandbox, spec, finished(task), reference.preload, limits)

    def grade(self, grader: Grader, task: Task, reference: Reference, reply: str) -> Verdict:
        harness, library = self.harness(grader, task, reference), grader.suite.environments[task.environment].library
        return grade_by_test(harness, cast(Control, reference), self.read(task, reply), library)

    def exhibits(self, task: Task) -> tuple[dict[str, str], dict[str, str]]:
        return {}, {"The hidden test": task.test or ""}
