"""What a task's reference does: its values, its calls, and how it reacts when the target's output is altered."""

import ast
from dataclasses import replace
from functools import lru_cache

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.errors import Fault
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.effects import Effect, measure_effects
from apigym.grading.execution.screening import introspective_names
from apigym.grading.execution.trials import Execution, Harness, Plan, run_name
from apigym.grading.labels.mentions import Names, modules_in
from apigym.sandbox import EnvironmentSpec, Limits, Sandbox
from apigym.tasks.task import Task, parse

# A task may expect an exception, but these mean that the task itself is broken.
_MISTAKES = {
    "NameError",
    "UnboundLocalError",
    "ImportError",
    "ModuleNotFoundError",
    "SyntaxError",
    "MemoryError",
    "TooLarge",
}


class BrokenTask(Fault):
    """The reference doesn't solve its own task."""


class Reference(BaseModel):
    """All that grading needs to know of a task's reference."""

    runs: list[Execution]
    plans: list[Plan]
    preload: list[str]
    packages: list[str]
    introspective: list[str]
    guarded: bool
    shareable: bool
    cpu: float
    effects: dict[str, list[Effect]]


@lru_cache(maxsize=4096)
def reference_for(sandbox: Sandbox, spec: EnvironmentSpec, task: Task) -> Reference:
    """Run the reference, or recall what it did. Raises Fault if it fails."""
    program = task.model_dump(
        include={"api", "also", "parameters", "context", "reference", "observe", "scenarios", "tolerance"}
    )
    key = digest(sandbox.identity(spec), code_digest(__name__), program, sandbox.limits.sizes)
    return cached("references", key, Reference, lambda: record_reference(sandbox, spec, task))


def task_modules(task: Task) -> list[str]:
    """The modules that a task names, to be imported before it runs."""
    sources = [task.context, task.reference, task.observe or ""]
    sources += [source for scenario in task.scenarios for source in (scenario.given, scenario.observe or "")]
    homes = [api.rsplit(".", depth)[0] for api in task.targets for depth in range(api.count("."), 0, -1)]
    return list(dict.fromkeys(homes + modules_in(node for source in sources for node in ast.walk(parse(source)))))


def record_reference(sandbox: Sandbox, spec: EnvironmentSpec, task: Task) -> Reference:
    """Run the reference, and store nothing."""
    # A short time limit meant for answers must not decide what is cached for everyone.
    limits = replace(
        sandbox.limits, cpu=max(sandbox.limits.cpu, Limits.cpu), wall=max(sandbox.limits.wall, Limits.wall)
    )
    harness = Harness(sandbox, spec, task, task_modules(task), limits)
    first = harness.run(task.reference, harness.indexes, list_modules=True)
    if spec.forkable:
        # What the reference imports only as it runs would otherwise be imported again for every answer.
        harness = replace(harness, preload=list(dict.fromkeys([*harness.preload, *first.modules])))
    # A value from the shared process stands until the watched run, which has a process of its own, disagrees.
    shared = {index: run for index, run in first.runs.items() if run.gave_value or not index}
    unwatched = [shared.get(index) or harness.alone(task.reference, index) for index in harness.indexes]
    _require_values(unwatched)

    harness = harness.watching(apis=task.targets)
    found = harness.run("", [0]).plans
    plans = [Plan.model_validate(plan) for plan in found]
    names = Names(parse(task.reference), task.context, plans)
    harness = harness.watching(plans=found, **names.watch_settings(task.parameters))
    trials = [harness.run(task.reference, [index]) for index in harness.indexes]
    runs = [trial.runs[index] for index, trial in enumerate(trials)]
    for before, run in zip(unwatched, runs, strict=True):
        if run.run and run_difference(before, run, task.tolerance):
            before = replace(harness, watch={}).alone(task.reference, run.run)
        if reason := run_difference(before, run, task.tolerance):
            again = run_difference(before, replace(harness, watch={}).alone(task.reference, run.run), task.tolerance)
            cause = "isn't repeatable" if again else "acts differently when the target is watched"
            raise BrokenTask(f"The reference {cause}: the second time, {run_name(run.run)} {reason}.")
    _require_values(runs)
    if task.api and not any(trial.called for trial in trials):
        raise BrokenTask(f"The reference never calls {task.api}.")
    if unused := set(task.parameters).difference(*(trial.parameters for trial in trials)):
        raise BrokenTask(f"The reference leaves {', '.join(sorted(unused))} at the default.")

    shareable = all(
        run.run in first.runs and not run_difference(run, first.runs[run.run], task.tolerance) for run in runs
    )
    cpu = max(trial.cpu for trial in trials)
    altered = (task.parameters or [""]) if task.api else []
    return Reference(
        runs=runs,
        plans=plans,
        preload=list(harness.preload),
        packages=sorted({module.partition(".")[0] for module in task_modules(task)}),
        introspective=sorted(introspective_names(names)),
        guarded=_works_behind_the_tripwire(harness, runs if shareable else runs[:1]),
        shareable=shareable,
        cpu=cpu,
        effects={name: measure_effects(harness, runs, name, shareable, cpu) for name in altered},
    )


def _works_behind_the_tripwire(harness: Harness, runs: list[Execution]) -> bool:
    """A library may itself search the heap. Its answers mustn't be blamed for that."""
    trial = harness.watching(tripwire=True).run(harness.task.reference, [run.run for run in runs])
    changed = (run_difference(runs[index], run, harness.task.tolerance) for index, run in trial.runs.items())
    return not trial.tampered and not any(changed)


def _require_values(runs: list[Execution]) -> None:
    hopeless = not any(run.gave_value for run in runs)
    for run in runs:
        if run.ended or (run.error and (hopeless or run.error.name in _MISTAKES or run.error.step == "compile")):
            raise BrokenTask(f"The reference fails: {run_name(run.run)} {run.ended or f'raised {run.error}'}.")
