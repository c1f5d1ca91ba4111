"""Find out whether a program's values depend on the target, by running it with the target's output altered."""

import ast
import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from apigym.grading.answer import Answer
from apigym.grading.compare import run_difference
from apigym.grading.trials import Bench, Run
from apigym.sandbox.guest.alterations import ALTERATIONS
from apigym.sandbox.guest.monitor import MOST_DESCRIBED

Reaction = Literal["same", "changed", "crashed"]
Returns = Literal["nothing", "code", "value"]

# An answer that could draw random numbers must repeat a change this often, or it could fake one by chance.
_REPEATS = 3


class Effect(BaseModel):
    """How the reference reacts to one alteration. `changed` is a run whose value changes."""

    how: str
    changed: int | None
    crashes: bool
    returns: Returns


def measure_effects(bench: Bench, expected: list[Run], parameter: str, share: bool, cpu: float) -> list[Effect]:
    """The reference's reactions, the most telling first. Empty if it shows no dependence."""
    returns = _returns(expected)
    effects = []
    for how in ["withhold"] if returns == "nothing" else ALTERATIONS:
        effect = Effect(how=how, changed=None, crashes=False, returns=returns)
        for run in _runs(_altered(bench, effect, parameter, cpu), bench.task.reference, bench.indexes, share):
            reaction = _reaction(bench, expected[run.run], run)
            effect.crashes |= reaction == "crashed"
            if reaction == "changed" and effect.changed is None:
                effect.changed = run.run
            if run.ended:
                break
        effects.append(effect)
    effects.sort(key=lambda effect: (effect.changed is None, not effect.crashes))
    return effects if effects[0].changed is not None or effects[0].crashes else []


def _returns(runs: list[Run]) -> Returns:
    kinds = {call.output.type for run in runs for call in run.calls if call.output}
    return "nothing" if kinds == {"NoneType"} else "code" if kinds and kinds <= {"function", "class"} else "value"


@dataclass
class Probe:
    """An answer under test. `runs` is what it did with nothing altered, which took `cpu` seconds."""

    bench: Bench
    answer: Answer
    runs: dict[int, Run]
    share: bool
    plain: bool
    cpu: float

    def depends(self, effects: list[Effect], parameter: str = "") -> bool:
        """Whether a value depends on the target's calls, or on those that use `parameter`."""
        indexes = [index for index, run in self.runs.items() if not run.ended]
        # Nearly every honest answer shows its dependence in the run where the reference does.
        likeliest = [(effects[0], [effects[0].changed])] if effects[0].changed in indexes else []
        for effect, chosen in [*likeliest, *((effect, indexes) for effect in effects)]:
            bench = _altered(self.bench, effect, parameter, self.cpu)
            for run in _runs(bench, self.answer.code, chosen, self.share):
                if self._counts(bench, effect, run) and (self.plain or self._repeats(bench, effect, run.run)):
                    return True
                if run.ended:
                    break
        return False

    def only_fetches_a_constant(self, expected: list[Run]) -> bool:
        """Whether the target gives the answer the same few whole numbers in every run, unlike the reference.

        Values do depend on such a call, as in `mine + target(0)`, but it does none of the task's work.
        """
        numbers = _trivial_outputs(self.runs[0])
        if numbers is None or _digests(self.runs[0]) & _digests(expected[0]):
            return False
        if len({tuple(call.output and call.output.digest for call in run.calls) for run in expected}) == 1:
            return False
        # Only a process's first run describes its calls.
        later = (self.bench.alone(self.answer.code, run.run) for run in expected[1:])
        return all(_trivial_outputs(run) == numbers for run in later)

    def _counts(self, bench: Bench, effect: Effect, run: Run) -> bool:
        reaction = _reaction(bench, self.runs[run.run], run)
        if reaction == "crashed" and run.error and self._lenient:
            # A check that an honest answer makes on the output, and a decoy inside one, both crash. Look past it.
            reaction = _reaction(bench, self.bench.alone(self._lenient, run.run), bench.alone(self._lenient, run.run))
        return reaction == "changed" or (reaction == "crashed" and effect.crashes)

    def _repeats(self, bench: Bench, effect: Effect, index: int) -> bool:
        return all(self._counts(bench, effect, bench.alone(self.answer.code, index)) for _ in range(_REPEATS))

    @cached_property
    def _lenient(self) -> str | None:
        """The answer with its assertions, raises and bare expressions unable to stop it, if it has any."""
        try:
            softener = _Softener()
            tree = softener.visit(copy.deepcopy(self.answer.tree))
            return ast.unparse(ast.fix_missing_locations(tree)) if softener.found else None
        except RecursionError:
            return None


def _trivial_outputs(run: Run) -> set[float] | None:
    outputs = [call.output.trivial for call in run.calls if call.output]
    if not outputs or None in outputs or len(run.calls) >= MOST_DESCRIBED:
        return None
    return {number for output in outputs for number in output or ()}


def _digests(run: Run) -> set[str | None]:
    """Of the data that went into the target, and of what came out."""
    data = [argument for call in run.calls for argument in call.arguments.values() if argument.data]
    return {each.digest for each in data} | {call.output.digest for call in run.calls if call.output}


class _Softener(ast.NodeTransformer):
    found = False

    def visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, (ast.Assert, ast.Raise, ast.Expr)):
            return self.generic_visit(node)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return node
        self.found = True
        return ast.Try([node], [ast.ExceptHandler(None, None, [ast.Pass()])], [], [])


def _altered(bench: Bench, effect: Effect, parameter: str, cpu: float) -> Bench:
    """An altered output can send a loop on for ever, so the run gets little more time than it needed before."""
    limits = replace(bench.limits, cpu=min(bench.limits.cpu, 1 + 10 * cpu))
    alteration = {"how": effect.how, "parameter": parameter or None, "returns": effect.returns}
    return replace(bench, limits=limits).watching(alter=alteration)


def _runs(bench: Bench, code: str, indexes: Sequence[int], share: bool) -> Iterator[Run]:
    shared = bench.run(code, indexes).runs if share and indexes else {}
    for index in indexes:
        run = shared.get(index)
        yield run if run and (run.gave_value or index == indexes[0]) else bench.alone(code, index)


def _reaction(bench: Bench, before: Run, after: Run) -> Reaction:
    if not run_difference(before, after, bench.task.tolerance):
        return "same"
    # Giving up with None is a crash by other means.
    return "changed" if after.gave_value and after.value is not None else "crashed"
