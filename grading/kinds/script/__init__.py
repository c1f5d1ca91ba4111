"""The kind `script`: a `test` script or a pytest file grades the answer, as in the benchmark that it came from."""

from typing import cast

from apigym.grading.execution.reference import Reference
from apigym.grading.execution.trials import Harness
from apigym.grading.gates.reference import reference_passes
from apigym.grading.grader import Grader
from apigym.grading.kinds.base import Kind
from apigym.grading.kinds.script.control import Control, describe, finished, proven
from apigym.grading.kinds.script.grader import grade_by_test
from apigym.grading.kinds.script.harness import ScriptHarness
from apigym.grading.kinds.script.reader import is_unfinished, read_program
from apigym.grading.verdict import Verdict
from apigym.tasks import Task


def _proven(grader: Grader, task: Task) -> tuple[Task, Control]:
    return proven(grader.sandbox, grader.suite.spec(task.environment), task)


def a_reference_passes(grader: Grader, task: Task) -> str | None:
    return reference_passes(grader, _proven(grader, task)[0])


def empty_program_fails(grader: Grader, task: Task) -> str | None:
    control, harness = grader.reference(task), grader.harness(task)
    passes = not control.plans and Script().accepts(harness, control, "" if harness.task.context else task.context)
    return "The test passes with no answer." if passes else None


class Script(Kind):
    """Stored as `kind: use`, with a `test`."""

    name = "script"
    needs = ("test",)
    gates = (a_reference_passes, empty_program_fails)
    weaker = "the test shares the answer's process, and decoys pass"
    compares_values = False
    read = staticmethod(read_program)
    is_unfinished = staticmethod(is_unfinished)

    def problems(self, task: Task) -> dict[str, str]:
        refused = [name for name in ("observe", "scenarios", "generator", "tolerance") if getattr(task, name)]
        return dict.fromkeys(refused, "not for a task with a `test`") or super().problems(task)

    def reference(self, grader: Grader, task: Task) -> Control:
        return _proven(grader, task)[1]

    def harness(self, grader: Grader, task: Task, reference: Reference) -> ScriptHarness:
        """Programs get the time limit on top of twice what the reference needs."""
        spec, limits = grader.suite.spec(task.environment), grader.sandbox.limits.extended(2 * round(reference.cpu))
        return ScriptHarness(grader.sandbox, spec, finished(_proven(grader, task)[0]), reference.preload, limits)

    def grade(self, grader: Grader, task: Task, reference: Reference, reply: str) -> Verdict:
        harness, library = self.harness(grader, task, reference), grader.suite.environments[task.environment].library
        answer = self.read(task, reply)
        return grade_by_test(harness, cast(Control, reference), answer, library).having_set_aside(answer.set_aside)

    def accepts(self, harness: Harness, reference: Reference, code: str) -> bool:
        control = cast(Control, reference)
        return not describe(harness.task, cast(ScriptHarness, harness).test(code, control.cold)[1], control.passed)

    def exhibits(self, task: Task) -> tuple[dict[str, str], dict[str, str]]:
        return {}, {"The hidden test": task.test or ""}
