"""All that differs from one kind of task to the next."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path

from apigym.grading.execution.checks import grade_by_values
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import Reference, reference_for
from apigym.grading.execution.restated import settled
from apigym.grading.execution.trials import Harness
from apigym.grading.grader import Grader
from apigym.grading.replies.answer import Answer, read_answer
from apigym.grading.replies.blocks import extract_code
from apigym.grading.replies.request import request_of
from apigym.grading.verdict import Verdict
from apigym.tasks import Task
from apigym.tasks.kinds import StoredKind

Gate = Callable[[Grader, Task], str | None]
"""Says why a task is rejected, or gives None."""


class Kind(StoredKind):
    """By default a reply is code that continues the context, and its values are compared with the reference's."""

    gates: Sequence[Gate]
    bare = False  # Whether an action with no code block can be an answer.
    hides_target = True  # Whether feedback must keep the target's name from the agent.
    weaker = ""  # Why an answer could cheat its verdict, if it could. Reports say so, and training refuses the kind.
    may_vary = False  # Whether `apigym vary` may reword a task.
    may_be_invented = False  # Whether `apigym invent` can translate a task.
    has_mutants = True  # Whether a reply can be nearly right, so that the mutation gate applies.
    compares_values = True  # If not, mutants are tried one at a time, with `accepts`.
    has_text_metrics = False
    syntax_hint = "Reply with Python code that compiles."

    @property
    def template(self) -> Path:
        """The prompt. It may extend `prompt.jinja` or a shipped kind's template, and gets this object as `kind`."""
        return Path(inspect.getfile(type(self))).with_name("templates") / f"{self.name}.jinja"

    def read(self, task: Task, reply: str) -> Answer:
        """The code that a reply stands for."""
        return read_answer(reply, request_of(task))

    def write(self, task: Task, code: str) -> str:
        """The reply that stands for `code`, which is the task's reference, its legacy code or one of its options."""
        return fenced(code)

    def right_reply(self, task: Task) -> str:
        """What the gates grade as the reference. Override it if `read` doesn't take plain code."""
        return task.reference

    def reference(self, grader: Grader, task: Task) -> Reference:
        """Run the reference, or recall what it did. Raises BrokenTask if it fails."""
        return reference_for(grader.sandbox, grader.suite.spec(task.environment), task)

    def harness(self, grader: Grader, task: Task, reference: Reference) -> Harness:
        sandbox, spec = grader.sandbox, grader.suite.spec(task.environment)
        return Harness(sandbox, spec, task, reference.preload, sandbox.limits, strict=self.uses_baseline)

    def grade(self, grader: Grader, task: Task, reference: Reference, reply: str) -> Verdict:
        """Raises ApigymError for a fault of ours."""
        baseline = grader.suite.spec(task.environment, baseline=True) if self.can_be_stale(task) else None
        harness = self.harness(grader, task, reference)
        answer = settled(self.read(task, reply), harness)
        return grade_by_values(harness, reference, answer, baseline).having_set_aside(answer.set_aside)

    def accepts(self, harness: Harness, reference: Reference, code: str) -> bool:
        """Whether `code`, run unwatched, gives what the reference does. Gates try wrong programs with it."""
        tolerance = harness.task.tolerance
        return not any(run_difference(run, harness.alone(code, run.run), tolerance) for run in reference.runs)

    def can_be_stale(self, task: Task) -> bool:
        """Whether an answer that fails could have passed on the baseline, so that it is tried there."""
        return self.uses_baseline or task.origin == "invented"

    def legacy_code(self, task: Task) -> str | None:
        """An answer that used to be right. Preference training ranks it below the reference."""
        return None

    def shown_code(self, task: Task, reply: str) -> str:
        """A reply's code, to show or to try out. A letter or bare arguments become the program that they make."""
        return self.read(task, reply).code or extract_code(reply)

    def scored_text(self, task: Task, code: str) -> str:
        """The part of `code` that the text metrics compare."""
        return code

    def chosen_option(self, task: Task, reply: str) -> int | None:
        """The index of the option that a reply settles on, if there is just one."""
        return None

    def change(self, task: Task) -> str | None:
        """What the release did to the target. Reports split pass rates by it."""
        return task.change or (task.api and ("modified" if task.parameters else "new"))

    def exhibits(self, task: Task) -> tuple[dict[str, str], dict[str, str]]:
        """The kind's own parts of a task, by title, for a report's browser: those that it shows, and those it folds."""
        return {}, dict(task.details)


def fenced(code: str) -> str:
    return f"```python\n{code.strip()}\n```"
