"""Find out whether a program's values depend on the target, by running it with the target's output altered."""

import ast
import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.effects import Effect, Reaction, altered, reaction, returned_argument, run_each
from apigym.grading.execution.findings import Values
from apigym.grading.execution.reach import changed_items
from apigym.grading.execution.trials import Argument, Call, Execution, Harness
from apigym.grading.replies.answer import Answer

# An answer that could draw random numbers must repeat a change this often, or it could fake one by chance.
_REPEATS = 3


@dataclass
class Probe:
    """An answer under test. `values` is what it did with nothing altered, and holds any runs of `plan_probes`."""

    harness: Harness
    answer: Answer
    values: Values
    plain: bool
    _changed: list[Execution] = field(default_factory=list)

    def depends(self, effects: list[Effect], parameter: str = "", constants: Sequence[str] = ()) -> bool:
        """Whether a value depends on the target's calls, or on those that use `parameter`.

        Idle calls don't count where `effects` spare them, nor do outputs whose digests are in `constants`.
        """
        if not constants and self._changed_in_the_probes(effects[0].changed):
            return True
        attempts = [(effect, self._indexes) for effect in effects]
        if (changed := effects[0].changed) is not None and changed in self._indexes:
            # Nearly every honest answer shows its dependence in the run where the reference does. In a shared process
            # that run keeps its place, so that state left by earlier runs can't pass for a change.
            attempts.insert(0, (effects[0], [changed, *range(changed)] if self.values.shared else [changed]))
        for effect, chosen in attempts:
            harness = self._altered(effect, parameter, constants)
            for run in run_each(harness, self.answer.code, chosen, self.values.shared):
                if self._counts(harness, effect, run):
                    self._changed.append(run)
                    return self.plain or self._repeats(harness, effect, run.run)
        return False

    def reaches_few_items(self, effects: list[Effect]) -> bool:
        """Whether the target decides some, but under half, of the items that it decides for the reference."""
        expected = {
            (index, path): count
            for index, reach in effects[0].reach.items()
            if index in self._indexes and self.values.runs[index].gave_value
            for path, count in reach.items()
        }
        found: dict[tuple[int, str], set[int]] = {place: set() for place in expected}
        for run in chain(self._changed, self._all_changes(effects)) if expected else ():
            for index, path in (place for place in expected if place[0] == run.run):
                found[index, path] |= changed_items(self.values.runs[index].value, run.value, path)
                if len(found[index, path]) > expected[index, path] / 2:
                    return False
        return 0 < sum(map(len, found.values())) < sum(expected.values()) / 2

    def ignores_inputs(self, expected: list[Execution]) -> bool:
        """Whether the answer makes the same calls in a run where the reference, given other inputs, makes others."""
        first, *others = self.values.runs.values()
        constant = bool(others) and not any(run_difference(first, run, None) for run in others)
        given = {digest for call in expected[0].calls for digest in _digests(call)}
        if not any(call.output for call in first.calls):
            return False
        if not constant and any(given.intersection(_digests(call)) for call in first.calls):
            return False
        # An option that the answer leaves out is no input that it ignores.
        passed = {name for call in first.calls for name in call.arguments}
        theirs = [[{name: call.arguments.get(name) for name in passed} for call in run.calls] for run in expected]
        varied = next((index for index, calls in enumerate(theirs) if calls != theirs[0]), None)
        if varied is None or varied not in self._indexes:
            # With no other calls to compare, a value that is right only by being constant shows it.
            return constant and self.values.passed > 0
        # Only a process's first run describes its calls.
        later = self.values.runs[varied]
        return _arguments(later if later.calls else self.harness.alone(self.answer.code, varied)) == _arguments(first)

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
        if [reaction(self.harness, self.values.runs[index], run) for run in probes] != ["changed", "same"]:
            return False
        self._changed.append(probes[0].model_copy(update={"run": index}))
        return True

    @property
    def _indexes(self) -> list[int]:
        return [index for index, run in self.values.runs.items() if not run.ended]

    def _altered(self, effect: Effect, parameter: str = "", constants: Sequence[str] = ()) -> Harness:
        alteration = effect.alteration(parameter, constants)
        if returned_argument(list(self.values.runs.values())) == "self":
            # The answer may go on with the receiver that a call gives back, though the reference's calls give none.
            alteration["returned"] = "self"
        return altered(self.harness, alteration, max(trial.cpu for trial in self.values.trials))

    def _all_changes(self, effects: list[Effect]) -> Iterator[Execution]:
        """The runs that react when every call is altered. One that crashes has lost all of its items."""
        for effect in with_idle_calls(effects):
            harness = self._altered(effect)
            runs = run_each(harness, self.answer.code, self._indexes, self.values.shared)
            yield from (run for run in runs if run.gave_value or self._reaction(harness, run) != "same")

    def _counts(self, harness: Harness, effect: Effect, run: Execution) -> bool:
        found = self._reaction(harness, run)
        return found == "changed" or (found == "crashed" and effect.crashes)

    def _reaction(self, harness: Harness, run: Execution) -> Reaction:
        found = reaction(harness, self.values.runs[run.run], run)
        if found == "crashed" and run.error and self._lenient:
            # A check that an honest answer makes on the output, and a decoy inside one, both crash. Look past it.
            return reaction(harness, self.harness.alone(self._lenient, run.run), harness.alone(self._lenient, run.run))
        return found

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


def with_idle_calls(effects: list[Effect]) -> list[Effect]:
    """The same alterations, with no call spared."""
    return [effect.model_copy(update={"spare": []}) for effect in effects]


def _arguments(run: Execution) -> list[dict[str, Argument]]:
    return [call.arguments for call in run.calls]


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
