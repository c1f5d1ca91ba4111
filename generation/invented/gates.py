"""Translate one task to a release, and check that it is still a fair one."""

from apigym.errors import Fault
from apigym.generation.invented.funnel import Loss, Lost
from apigym.generation.invented.planning import Planner
from apigym.generation.invented.sources import SourceTask
from apigym.grading import Grader, verify_task
from apigym.grading.execution.checks import grade_by_values
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import BrokenTask, Reference, task_modules
from apigym.grading.execution.trials import Harness, Plan, SetupFailed
from apigym.grading.gates.cheats import constant_fails, decoy_fails, empty_answer_fails
from apigym.grading.kinds.registry import kind_of
from apigym.grading.kinds.use import name_is_hidden
from apigym.tasks import Task
from apigym.tasks.invented.changes import Changes
from apigym.tasks.invented.code import Untranslatable


def why_unsound(real: Grader, task: Task) -> str | None:
    """The gates that a translation inherits, since it has the same values."""
    try:
        return constant_fails(real, task) or decoy_fails(real, task) or empty_answer_fails(real, task)
    except (BrokenTask, SetupFailed) as error:
        return str(error)


def translate_task(source: SourceTask, planner: Planner, changes: Changes, invented: Grader) -> Task | Lost:
    """`invented` has the release's environment. A fault of ours is raised, or a seed wouldn't give one suite."""

    def lost(reason: Loss, detail: str = "") -> Lost:
        return Lost(task_id=source.task.id, reason=reason, detail=detail)

    own = [change for change in map(changes.at, source.targets) if change]
    if not changes.at(source.targets[0]) or not planner.library.matters(own, source):
        return lost(Loss.NO_CHANGE)
    if 1 + len(lookups := planner.lookups(source)) < planner.hops:
        return lost(Loss.TOO_FEW_HOPS)
    try:
        task = source.translated(changes, invented.suite.name, f"{source.task.id}-r{planner.seed}", lookups)
    except Untranslatable as error:
        return lost(Loss.UNTRANSLATABLE, f"It {error}.")
    expected, sandbox = planner.library.grader.reference(source.task), invented.sandbox
    preload = list(dict.fromkeys([*expected.preload, *task_modules(task)]))
    harness = Harness(sandbox, invented.suite.spec(task.environment), task, preload, sandbox.limits)
    if not _passes_as_its_source(invented, harness, expected, source.task):
        check = verify_task(invented, task)
        if check.fault:
            raise Fault(f"Can't check {task.id}: {check.reason}")
        if not check.ok:
            return lost(Loss.GATE, str(check.reason))
        for pair in zip(expected.runs, invented.reference(task).runs, strict=True):
            if difference := run_difference(*pair, task.tolerance):
                return lost(Loss.OTHER_VALUES, difference)
    return lost(Loss.STILL_PASSES) if kind_of(task).accepts(harness, expected, source.task.reference) else task


def _passes_as_its_source(invented: Grader, harness: Harness, expected: Reference, source: Task) -> bool:
    """Grade the translated reference against the source's record. That takes far fewer runs than recording anew."""
    task, kind = harness.task, kind_of(harness.task)
    try:
        plans = [Plan.model_validate(plan) for plan in harness.watching(apis=task.targets).run("", [0]).plans]
        names = dict(zip(source.parameters, task.parameters, strict=True))
        effects = {names.get(name, name): found for name, found in expected.effects.items()}
        reference = expected.model_copy(update={"plans": plans, "effects": effects})
        if grade_by_values(harness, reference, kind.read(task, task.reference)).status != "pass":
            return False
        return not name_is_hidden(invented, task)
    except (SetupFailed, Fault):
        # A translation that fails looks like a fault here. The gates tell the two apart.
        return False
