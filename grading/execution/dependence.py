"""Find out whether a program's values depend on the target, by running it with the target's output altered."""

import ast
import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.findings import Values
from apigym.grading.execution.trials import Argument, Call, Execution, Harness, Repeat
from apigym.grading.replies.answer import Answer

Reaction = Literal["same", "changed", "crashed"]
Returns = Literal["nothing", "code", "value"]

# The guest's alterations.py says what each does.
_ALTERATIONS = ("shift", "roll", "blank", "withhold")
# An answer that could draw random numbers must repeat a change this often, or it could fake one by chance.
_REPEATS = 3


class Effect(BaseModel):
    """How the reference reacts to one alteration. `changed` is a run whose value changes."""

    how: str
    changed: int | None
    crashes: bool
    returns: Returns
    returned: str | None


def measure_effects(
    harness: Harness, expected: list[Execution], parameter: str, share: bool, cpu: float
) -> list[Effect]:
    """The reference's reactions, the most telling first. Empty if it shows no dependence."""
    returns = _returns(expected)

    def measure(how: str) -> Effect:
        effect = Effect(how=how, changed=None, crashes=False, returns=returns, returned=_returned(expected))
        for run in _runs(_altered(harness, effect, parameter, cpu), harness.task.reference, harness.indexes, share):
            reaction = _reaction(harness, expected[run.run], run)
            effect.crashes |= reaction == "crashed"
            if reaction == "changed" and effect.changed is None:
                effect.changed = run.run
            if run.ended:
                break
        return effect

    # A validator's work may show only in what it raises. That comes last, since any fallback also depends on a raise.
    refuses = any(call.output is None for run in expected for call in run.calls)
    for group in (["withhold"] if returns == "nothing" else _ALTERATIONS, ["swallow"] if refuses else []):
        effects = sorted(map(measure, group), key=lambda effect: (effect.changed is None, not effect.crashes))
        if any(effect.changed is not None or effect.crashes for effect in effects):
            return effects
    return []


def _returns(runs: list[Execution]) -> Returns:
    kinds = {call.output.type for run in runs for call in run.calls if call.output}
    return "nothing" if kinds == {"NoneType"} else "code" if kinds and kinds <= {"function", "class"} else "value"


def _returned(runs: list[Execution]) -> str | None:
    """The argument that every call gives back. Such a call works in place, so it can be withheld as a whole."""
    names = {call.returned for run in runs for call in run.calls if call.output}
    return names.pop() if len(names) == 1 else None


def plan_probes(effects: dict[str, list[Effect]]) -> list[Repeat]:
    """Two runs that can show dependence without another process: the likeliest alteration, and then a control.

    There are none for a task with several parameters, or where effects are withheld, which needs other hooks.
    """
    match list(effects.items()):
        case [(parameter, [Effect(changed=int(index)) as effect, *_])] if effect.how != "withhold":
            return [(index, _alteration(effect, parameter)), (index, None)]
    return []


@dataclass
class Probe:
    """An answer under test. `values` is what it did with nothing altered, and holds the runs of `plan_probes`."""

    harness: Harness
    answer: Answer
    values: Values
    plain: bool

    def depends(self, effects: list[Effect], parameter: str = "", spared: Sequence[str] = ()) -> bool:
        """Whether a value depends on the target's calls, or on those that use `parameter`.

        The outputs whose digests are `spared` are left as they are.
        """
        if not spared and self._changed_in_the_probes(effects[0].changed):
            return True
        indexes = [index for index, run in self.values.runs.items() if not run.ended]
        attempts = [(effect, indexes) for effect in effects]
        if (changed := effects[0].changed) in indexes:
            # Nearly every honest answer shows its dependence in the run where the reference does. In a shared process
            # that run keeps its place, so that state left by earlier runs can't pass for a change.
            attempts.insert(0, (effects[0], indexes[: changed + 1] if self.values.shared else [changed]))
        cpu = max(trial.cpu for trial in self.values.trials)
        for effect, chosen in attempts:
            harness = _altered(self.harness, effect, parameter, cpu, spared)
            for run in _runs(harness, self.answer.code, chosen, self.values.shared):
                if self._counts(harness, effect, run):
                    return self.plain or self._repeats(harness, effect, run.run)
                if run.ended:
                    break
        return False

    def constants(self, expected: list[Execution]) -> list[str]:
        """The digests of small outputs that the answer gets in every run, from calls unlike the reference's.

        Values do depend on such a call, as in `mine + target(0)`, but it does none of the task's work.
        """
        outputs = _stray_outputs(self.values.runs[0], expected[0])
        items = _items(outputs)
        if (
            not outputs
            or len({tuple(call.output and call.output.digest for call in run.calls) for run in expected}) == 1
        ):
            return []
        for run in expected[1:]:
            # Only a process's first run describes its calls.
            later = _stray_outputs(self.harness.alone(self.answer.code, run.run), run)
            if not later or _items(later) != items:
                return []
            outputs += later
        return sorted({str(output.digest) for output in outputs})

    def _changed_in_the_probes(self, index: int | None) -> bool:
        """The control must give the first value again, or the change may come from state that earlier runs left."""
        if not self.values.shared or index not in self.values.runs:
            return False
        probes = self.values.trials[0].probes
        return [_reaction(self.harness, self.values.runs[index], run) for run in probes] == ["changed", "same"]

    def _counts(self, harness: Harness, effect: Effect, run: Execution) -> bool:
        reaction = _reaction(harness, self.values.runs[run.run], run)
        if reaction == "crashed" and run.error and self._lenient:
            # A check that an honest answer makes on the output, and a decoy inside one, both crash. Look past it.
            reaction = _reaction(
                harness, self.harness.alone(self._lenient, run.run), harness.alone(self._lenient, run.run)
            )
        return reaction == "changed" or (reaction == "crashed" and effect.crashes)

    def _repeats(self, harness: Harness, effect: Effect, index: int) -> bool:
        return all(self._counts(harness, effect, harness.alone(self.answer.code, index)) for _ in range(_REPEATS))

    @cached_property
    def _lenient(self) -> str | None:
        """The answer with its assertions, raises and bare expressions unable to stop it, if it has any."""
        try:
            softener = _Softener()
            tree = softener.visit(copy.deepcopy(self.answer.tree))
            return ast.unparse(ast.fix_missing_locations(tree)) if softener.found else None
        except RecursionError:
            return None


def _stray_outputs(run: Execution, expected: Execution) -> list[Argument]:
    """The small outputs of the calls that share neither data nor output with the reference's."""
    known = {digest for call in expected.calls for digest in _digests(call)}
    return [
        call.output
        for call in run.calls
        if call.output and call.output.trivial is not None and known.isdisjoint(_digests(call))
    ]


def _digests(call: Call) -> list[str | None]:
    data = [argument.digest for argument in call.arguments.values() if argument.data]
    return [*data, call.output.digest] if call.output else data


def _items(outputs: list[Argument]) -> set[str]:
    return {item for output in outputs for item in output.trivial or ()}


class _Softener(ast.NodeTransformer):
    found = False

    def visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, (ast.Assert, ast.Raise, ast.Expr)):
            return self.generic_visit(node)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return node
        self.found = True
        return ast.Try([node], [ast.ExceptHandler(None, None, [ast.Pass()])], [], [])


def _altered(harness: Harness, effect: Effect, parameter: str, cpu: float, spared: Sequence[str] = ()) -> Harness:
    """An altered output can send a loop on for ever, so the run gets little more time than it needed before."""
    limits = replace(harness.limits, cpu=min(harness.limits.cpu, 1 + 10 * cpu))
    return replace(harness, limits=limits).watching(alter=_alteration(effect, parameter, spared))


def _alteration(effect: Effect, parameter: str, spared: Sequence[str] = ()) -> dict[str, Any]:
    return {**vars(effect), "parameter": parameter or None, "spared": spared}


def _runs(harness: Harness, code: str, indexes: Sequence[int], share: bool) -> Iterator[Execution]:
    shared = harness.run(code, indexes).runs if share and indexes else {}
    for index in indexes:
        run = shared.get(index)
        yield run if run and (run.gave_value or index == indexes[0]) else harness.alone(code, index)


def _reaction(harness: Harness, before: Execution, after: Execution) -> Reaction:
    if not run_difference(before, after, harness.task.tolerance):
        return "same"
    # Giving up with None is a crash by other means.
    return "changed" if after.gave_value and after.value is not None else "crashed"
