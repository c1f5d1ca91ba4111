"""Run a program with the target's output altered, and measure how a task's reference reacts to that."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import BaseModel

from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reach import Reach, reach_of
from apigym.grading.execution.trials import Execution, Harness, Repeat
from apigym.tasks.task import Task, parse

Reaction = Literal["same", "changed", "crashed"]
Returns = Literal["nothing", "code", "value"]

# The guest's alterations.py and altered_calls.py say what each does.
_ALTERATIONS = ("shift", "roll", "blank", "withhold")


class Effect(BaseModel):
    """How the reference reacts to one alteration.

    Attributes:
        changed: A run whose value changes.
        returned: The argument that every call gives back. Such a call works in place, so it can be withheld whole.
        spare: The kinds of idle call that the reference doesn't rely on, and that are therefore left unaltered. An
            `echo` gives what the program already had, and an `option` call gives the same without the task's parameter.
        reach: For each run, how many of its items change.
    """

    how: str
    changed: int | None = None
    crashes: bool = False
    returns: Returns
    returned: str | None
    spare: list[str] = []
    reach: dict[int, Reach] = {}

    def alteration(self, parameter: str, constants: Sequence[str] = ()) -> dict[str, Any]:
        """What the guest is told. Outputs whose digests are in `constants` are left as they are."""
        settings = {"how": self.how, "returns": self.returns, "returned": self.returned, "spare": self.spare}
        return {**settings, "parameter": parameter or None, "constants": constants}


def measure_effects(
    harness: Harness, expected: list[Execution], parameter: str, share: bool, cpu: float
) -> list[Effect]:
    """The reference's reactions, the most telling first. Empty if it shows no dependence."""
    meter = _Meter(harness, expected, parameter, share, cpu)
    # A validator's work may show only in what it raises. That comes later, since any fallback also depends on a raise.
    refuses = any(call.output is None for run in expected for call in run.calls)
    usual = ["withhold"] if _returns(expected) == "nothing" else _ALTERATIONS
    for group in (usual, ["swallow"] if refuses else [], ["replace"] if _returns(expected) == "value" else []):
        effects = sorted(map(meter.measure, group), key=lambda effect: (effect.changed is None, not effect.crashes))
        if any(effect.changed is not None or effect.crashes for effect in effects):
            best = meter.sparing_idle_calls(effects[0])
            return [best, *(each.model_copy(update={"spare": best.spare, "reach": {}}) for each in effects[1:])]
    return []


def plan_probes(effects: dict[str, list[Effect]]) -> list[Repeat]:
    """Two runs that can show dependence without another process: the likeliest alteration, and then a control.

    There are none for a task with several parameters, or where effects are withheld, which needs other hooks.
    """
    match list(effects.items()):
        case [(parameter, [Effect(changed=int(index)) as effect, *_])] if effect.how != "withhold":
            return [(index, effect.alteration(parameter)), (index, None)]
    return []


def altered(harness: Harness, alteration: dict[str, Any], cpu: float) -> Harness:
    """An altered output can send a loop on for ever, so the run gets little more time than it needed before."""
    limits = replace(harness.limits, cpu=min(harness.limits.cpu, 1 + 10 * cpu))
    return replace(harness, limits=limits).watching(alter=alteration)


def run_each(harness: Harness, code: str, indexes: Sequence[int], share: bool) -> Iterator[Execution]:
    """The runs of `indexes`, up to one that ends its process. In a shared process they keep their usual order."""
    shared = harness.run(code, sorted(indexes)).runs if share and indexes else {}
    for index in indexes:
        run = shared.get(index)
        if not run or not (run.gave_value or index == min(indexes)):
            run = harness.alone(code, index)
        yield run
        if run.ended:
            break


def reaction(harness: Harness, before: Execution, after: Execution) -> Reaction:
    if not run_difference(before, after, harness.task.tolerance):
        return "same"
    # Giving up with None is a crash by other means.
    return "changed" if after.gave_value and after.value is not None else "crashed"


def returned_argument(runs: Sequence[Execution]) -> str | None:
    """The argument that every call gives back, if there is one."""
    names = {call.returned for run in runs for call in run.calls if call.output}
    return names.pop() if len(names) == 1 else None


@dataclass(frozen=True)
class _Meter:
    harness: Harness
    expected: list[Execution]
    parameter: str
    share: bool
    cpu: float

    def measure(self, how: str, spare: Sequence[str] = ()) -> Effect:
        effect = Effect(
            how=how, returns=_returns(self.expected), returned=returned_argument(self.expected), spare=list(spare)
        )
        harness = altered(self.harness, effect.alteration(self.parameter), self.cpu)
        changed = []
        for run in run_each(harness, harness.task.reference, harness.indexes, self.share):
            found = reaction(harness, self.expected[run.run], run)
            # A signal may come from altering a compiled object, and would then end a decoy's run just the same.
            effect.crashes |= found == "crashed" and not run.signalled
            if found == "changed":
                changed.append(run.run)
                if reach := reach_of(self.expected[run.run].value, run.value, _numbers_given(harness.task, run.run)):
                    effect.reach[run.run] = reach
        effect.changed = min(effect.reach or changed, default=None)
        # Any use of a bare object may crash, where the reference only passes it on.
        effect.crashes |= how == "replace" and bool(changed)
        return effect

    def sparing_idle_calls(self, effect: Effect) -> Effect:
        """`effect` with as many kinds of idle call spared as leave the reference still reacting."""
        if effect.how in ("withhold", "swallow", "replace"):
            return effect
        choices = [["echo"]]
        if self.parameter:
            # To judge an option, the target is called twice, which must not itself change the values.
            control = self.measure("keep", ["option"])
            if control.changed is None and not control.crashes:
                choices = [["echo", "option"], ["echo"], ["option"]]
        for spare in choices:
            found = self.measure(effect.how, spare)
            if found.changed is not None or (effect.changed is None and found.crashes):
                return found.model_copy(update={"crashes": effect.crashes})
        return effect


def _numbers_given(task: Task, run: int) -> set[float]:
    """The float literals of a run's inputs. Integers would too often equal a result by chance."""
    inputs = [task.context, *(scenario.given for scenario in task.scenarios[run - 1 : run] if run)]
    nodes = (node for source in inputs for node in ast.walk(parse(source)))
    return {node.value for node in nodes if isinstance(node, ast.Constant) and type(node.value) is float}


def _returns(runs: list[Execution]) -> Returns:
    kinds = {call.output.type for run in runs for call in run.calls if call.output}
    return "nothing" if kinds == {"NoneType"} else "code" if kinds and kinds <= {"function", "class"} else "value"
