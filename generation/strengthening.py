"""Add scenarios to a task that kill the mutants which its own let through."""

import ast
import copy
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from apigym.generation.reasons import Dropped
from apigym.generation.source import Build
from apigym.generation.variation import Edit, flat_lists, is_finite, other_inputs
from apigym.grading.execution.draws import run_draws
from apigym.grading.gates.mutants import Mutant, mutants_of
from apigym.grading.gates.mutation import killed_by_run, living_mutants
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Scenario, Task
from apigym.tasks.task import parse

_MOST_TRIED = 16
_MOST_ADDED = 3
_MOST_BOUNDS = 4


def strengthened(task: Task, build: Build) -> Task:
    """An admitted task, with up to three more scenarios. It costs one pass over the mutants if none survives."""
    if not kind_of(task).may_vary:
        return task
    listed = {each.mutant for each in task.equivalent_mutants}
    mutants = mutants_of(task.reference, task.context)
    living = [each for each in living_mutants(build.grader, task, mutants) if each.name not in listed]
    guesses = _guesses(task, random.Random(f"{build.seed} {task.context}")) if living else []
    if not guesses or not (added := _killers(task, build, guesses, living)):
        return task
    try:
        return build.admit(task.model_copy(update={"scenarios": (*task.scenarios, *added)}))
    except Dropped:
        return task


def _guesses(task: Task, chance: random.Random) -> list[Scenario]:
    """Inputs with other orders, ties and boundary values.

    They keep their size and gain no sign that the task lacks, since a description may rule that out.
    """
    bounds = list(dict.fromkeys([*_numbers(parse(task.reference)), *_settings(task.context)]))[:_MOST_BOUNDS]
    near = [bound + step for step in (0, 1, -1) for bound in bounds if bound + step >= 0]
    edits: list[Edit] = [_reverse, _tie, *(partial(_put, number) for number in dict.fromkeys([0, *near])), _tie]
    givens = [
        given for given in other_inputs(task, edits, chance) if given not in {each.given for each in task.scenarios}
    ]
    return [Scenario(given=given) for given in givens[:_MOST_TRIED]]


def _killers(task: Task, build: Build, guesses: Sequence[Scenario], living: list[Mutant]) -> list[Scenario]:
    """The guesses that are valid inputs, and that kill a mutant which no earlier one has."""
    harness, reference = build.grader.harness(task), build.grader.reference(task)
    runs = run_draws(harness, task.reference, guesses, reference.shareable)
    harness = replace(harness, task=task.model_copy(update={"scenarios": tuple(guesses)}))
    reference = reference.model_copy(update={"runs": [reference.runs[0], *runs]})
    killers: list[Scenario] = []
    for guess, run in zip(guesses, runs, strict=True):
        is_valid = run.gave_value and (is_finite(run) or not is_finite(reference.runs[0]))
        if is_valid and (killed := killed_by_run(harness, reference, run.run, living).names):
            killers.append(guess)
            living = [mutant for mutant in living if mutant.name not in killed]
        if not living or len(killers) == _MOST_ADDED:
            break
    return killers


def _numbers(tree: ast.AST) -> list[float]:
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, int | float) and not isinstance(value, bool)]


def _settings(context: str) -> list[float]:
    """The numbers that have a name of their own, as a threshold does."""
    values = [node.value for node in parse(context).body if isinstance(node, ast.Assign)]
    return [number for value in values if isinstance(value, ast.Constant) for number in _numbers(value)]


def _reverse(statement: ast.stmt, chance: random.Random) -> None:
    for node in flat_lists(statement):
        node.elts.reverse()


def _tie(statement: ast.stmt, chance: random.Random) -> None:
    """One item becomes the same as another. Of two records, only the last field does."""
    for node in flat_lists(statement):
        source, target = chance.sample(range(len(node.elts)), 2)
        match node.elts[source], node.elts[target]:
            case ast.Tuple([*_, last]), ast.Tuple([_, *_] as fields):
                fields[-1] = copy.deepcopy(last)
            case item, _:
                node.elts[target] = copy.deepcopy(item)


def _put(number: float, statement: ast.stmt, chance: random.Random) -> None:
    """One number of each list becomes `number`, in its own type."""
    for node in flat_lists(statement):
        if places := [each for each in ast.walk(node) if isinstance(each, ast.Constant) and _numbers(each)]:
            place = chance.choice(places)
            place.value = float(number) if isinstance(place.value, float) else int(number)
