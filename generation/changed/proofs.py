"""Run spellings of a call on both releases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from apigym.generation.changed.spellings import Spelling, Surroundings
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.variation import vary
from apigym.grading import Grader
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import task_modules
from apigym.grading.execution.trials import Execution, Harness, SetupFailed
from apigym.tasks import Scenario, Task
from apigym.tasks.task import parse

# A call that takes longer would slow down every verdict on its tasks.
_SECONDS = 2.0
_LINEAGE = """\
kind = {receiver} if isinstance({receiver}, type) else type({receiver})
[[each.__module__, each.__name__, {name!r} in vars(each)] for each in kind.__mro__]"""


@dataclass(frozen=True)
class Prover:
    """Runs code in a suite's environment, or in its baseline, and hears its deprecation warnings."""

    grader: Grader
    environment: str
    seed: int

    def run(self, around: Surroundings, spelling: Spelling, old: bool = False) -> Execution:
        """Raises Dropped if the context itself fails, or if the spelling isn't Python."""
        return self._runs(self._task(around, spelling), old)[0]

    def run_without(self, around: Surroundings, spelling: Spelling, old: bool) -> Execution:
        """What is observed if the call isn't made."""
        return self._runs(self._task(around, spelling).model_copy(update={"reference": "pass"}), old)[0]

    def lineage(self, around: Surroundings, spelling: Spelling, old: bool) -> list[tuple[str, str, bool]]:
        """The classes of a member's receiver: each one's module and name, and whether it defines the member."""
        observe = _LINEAGE.format(receiver=around.site.receiver, name=spelling.callee.rpartition(".")[2])
        run = self.run_without(replace(around, observe=observe), spelling, old)
        return [(module, name, bool(own[1])) for _, (module, name, own) in run.value[1]] if run.gave_value else []

    def scenarios(self, around: Surroundings, legacy: Spelling, updated: Spelling) -> tuple[Scenario, ...] | None:
        """Other inputs on which the two calls agree, each on its release. None if they give other values on any."""
        try:
            scenarios = vary(self.grader, self._task(around, updated), self.seed).scenarios
        except Dropped:
            return ()
        before, after = (
            self._runs(self._task(around, spelling, scenarios), old)[1:]
            for spelling, old in ((legacy, True), (updated, False))
        )
        tried = zip(scenarios, before, after, strict=False)
        both = [(scenario, was, now) for scenario, was, now in tried if was.gave_value and is_clean(now)]
        return None if any(differ(was, now) for _, was, now in both) else tuple(scenario for scenario, _, _ in both)

    def _task(self, around: Surroundings, spelling: Spelling, scenarios: Sequence[Scenario] = ()) -> Task:
        try:
            parse(spelling.code)
        except SyntaxError:
            # A docstring may name an option of `**kwargs` that is a keyword of Python, such as `lambda`.
            raise Dropped(Reason.NOT_RUNNABLE, f"{spelling.call} is not valid Python.") from None
        return Task(
            id="draft",
            environment=self.environment,
            api=spelling.path,
            difficulty="easy",
            description="A draft.",
            context=around.context,
            reference=spelling.code,
            observe=around.observe,
            scenarios=tuple(scenarios),
        )

    def _runs(self, task: Task, old: bool) -> list[Execution]:
        sandbox, spec = self.grader.sandbox, self.grader.suite.spec(self.environment, baseline=old)
        harness = Harness(sandbox, spec, task, task_modules(task), replace(sandbox.limits, cpu=_SECONDS), strict=True)
        try:
            return list(harness.run(task.reference, harness.indexes).runs.values())
        except SetupFailed as failure:
            raise Dropped(Reason.NOT_RUNNABLE, f"On the {'old' if old else 'new'} release: {failure}") from None


def is_clean(run: Execution) -> bool:
    return run.gave_value and not run.warned


def differ(expected: Execution, actual: Execution) -> str | None:
    return run_difference(expected, actual, None)


def complaint(run: Execution) -> str:
    """A run's error or warning, whole and on one line. Empty if it has neither."""
    error = run.error and f"{run.error.name}: {' '.join(run.error.message.split())}"
    return error or run.ended or (run.warned.message if run.warned else "")
