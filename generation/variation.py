"""Vary a task's inputs into hidden scenarios. Variations are guesses: running the reference shows which are valid."""

import ast
import json
import random
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from apigym.generation.reasons import Dropped, Reason, TooCostly
from apigym.generation.sites import reads, statements_of
from apigym.grading import Grader
from apigym.grading.execution.compare import run_difference
from apigym.grading.execution.reference import task_modules
from apigym.grading.execution.trials import Execution, Harness, SetupFailed
from apigym.tasks import Scenario, Task
from apigym.tasks.bundles.programs import names_in
from apigym.tasks.task import parse

SCENARIOS = 3

_MOST_GUESSES = 14
_MOST_STATEMENTS = 4
_MOST_SINGLES = 4
_SECONDS = 4.0
# A whole number this large is a seed, a sample size or data, and seldom a dimension that must fit another.
_LARGE = 1000
_YEARS = range(1900, 2100)
_LARGEST_VALUE = 400_000
_RESCALINGS = ("{0} = {0} * 2", "{0} = {0}[::-1]", "{0} = {0} * 0.5 + 0.25")
_GAP = "{0} = {0} * 1.0\n{0}.flat[1] = float('nan')"

Edit = Callable[[ast.stmt, random.Random], None]


@dataclass(frozen=True)
class Varied:
    """`shown` is the text of the visible run's value. `idle` are the shortcuts that pass on every input."""

    scenarios: tuple[Scenario, ...]
    shown: str
    idle: tuple[str, ...]


def vary(
    grader: Grader,
    task: Task,
    seed: int,
    plain: str | None = None,
    shortcuts: Sequence[str] = (),
    offered: Sequence[Scenario] = (),
) -> Varied:
    """Scenarios under which the reference gives other values. Raises Dropped if there are none.

    Args:
        plain: The reference without the task's new parameters, which must then give another value in some run.
        shortcuts: The reference with a step or an option left out. Scenarios are chosen so that each of them fails.
        offered: Scenarios to try before any guess.
    """
    statements = list(statements_of(task.context))
    inputs = reads(task.reference) | reads(task.observe or "")
    chance = random.Random(f"{seed} {task.context}")
    guesses = list(dict.fromkeys(filter(None, _guesses(statements, inputs, chance))))[:_MOST_GUESSES]
    gaps = list(dict.fromkeys(filter(None, _gaps(statements, inputs, chance)))) if plain else []
    if not (offered or guesses or gaps):
        raise Dropped(Reason.CONSTANT, "Its example has no data to vary.")
    scenarios = [*offered, *(Scenario(given=f"{given}\n") for given in guesses + gaps)]
    shown, visible, *hidden = _runs(grader, task, task.reference, scenarios, describe=True)
    if not visible.gave_value:
        raise Dropped(Reason.REFERENCE, f"The reference {visible.ended or f'raised {visible.error}'}.")
    if len(json.dumps(visible.value)) > _LARGEST_VALUE:
        raise TooCostly("Its value is too large to compare quickly.")
    valid = [index for index, run in enumerate(hidden) if run.gave_value]
    has_gaps = not is_finite(visible)
    usable = [index for index in valid if index < len(scenarios) - len(gaps) and (has_gaps or is_finite(hidden[index]))]
    needed: list[int] = []
    if plain:
        first, *others = _runs(grader, task, plain, [scenarios[index] for index in valid])
        telling = [index for index, run in zip(valid, others, strict=True) if _differ(hidden[index], run)]
        if not telling and not _differ(visible, first):
            raise Dropped(Reason.NO_EFFECT)
        best = [index for index in telling if index in usable]
        needed = [] if _differ(visible, first) else (best or telling)[:1]
        usable = list(dict.fromkeys(needed + best + usable))
    if not any(_differ(hidden[index], visible) for index in usable):
        raise Dropped(Reason.CONSTANT)
    idle, doubtful = [], [code for code in shortcuts if code != plain]
    for code in _agreeing_at_sight(grader, task, doubtful) if doubtful else ():
        first, *others = _runs(grader, task, code, [scenarios[index] for index in usable])
        pairs = zip(usable, others, strict=True)
        telling = [index for index, run in pairs if run_difference(hidden[index], run, task.tolerance)]
        if not run_difference(visible, first, task.tolerance) and not set(telling) & set(needed):
            needed += telling[:1]
            idle += [] if telling else [code]
    chosen = _distinct(visible, hidden, needed, usable)
    return Varied(tuple(scenarios[index] for index in chosen), str(shown.value or ""), tuple(idle))


def _distinct(visible: Execution, hidden: list[Execution], needed: list[int], usable: list[int]) -> list[int]:
    """The needed runs, and others that each give a value of their own."""
    chosen = list(needed)
    for index in usable:
        earlier = [hidden[each] for each in chosen]
        has_room = len(chosen) < SCENARIOS or not any(_differ(each, visible) for each in earlier)
        if has_room and all(_differ(hidden[index], other) for other in [visible, *earlier]):
            chosen.append(index)
    return chosen


def other_inputs(task: Task, edits: Sequence[Edit], chance: random.Random) -> list[str]:
    """For each edit that changes the task's inputs, the code that gives them so changed."""
    statements = list(statements_of(task.context))
    sources = _sources(statements, reads(task.reference) | reads(task.observe or ""))
    return list(dict.fromkeys(filter(None, (_edited(statements, sources, [edit], chance) for edit in edits))))


def agreeing(grader: Grader, task: Task, codes: Collection[str]) -> list[str]:
    """Those of `codes` that give what the task's reference does, in every run."""

    def agrees(code: str) -> bool:
        try:
            runs = _runs(grader, task, code, task.scenarios)
        except Dropped:
            return False
        return not any(run_difference(*both, task.tolerance) for both in zip(expected, runs, strict=True))

    codes = _agreeing_at_sight(grader, task, list(codes)) if codes else []
    expected = _runs(grader, task, task.reference, task.scenarios) if codes else []
    # A reference that only fails is for the gates to report.
    return list(filter(agrees, codes)) if any(run.gave_value for run in expected) else []


def _agreeing_at_sight(grader: Grader, task: Task, codes: list[str]) -> list[str]:
    """Rule most codes out in one process, by the visible run. If they disturb one another there, none is ruled out."""
    programs = [Scenario(observe=f"{code}\n{task.observe}") for code in (task.reference, *codes, task.reference)]
    try:
        _, expected, *runs, control = _runs(grader, task, "", programs)
    except Dropped:
        return codes
    if not expected.gave_value or run_difference(expected, control, task.tolerance):
        return codes
    return [code for code, run in zip(codes, runs, strict=True) if not run_difference(expected, run, task.tolerance)]


def _runs(
    grader: Grader, task: Task, code: str, scenarios: Sequence[Scenario], describe: bool = False
) -> list[Execution]:
    """The visible run and the scenarios, in one process. `describe` puts a run first that gives the value's text."""
    *steps, last = parse(task.observe or "").body
    text = Scenario(observe="\n".join([*map(ast.unparse, steps), f"repr(({ast.unparse(last)}))"]))
    trying = task.model_copy(update={"scenarios": (text, *scenarios)})
    limits = replace(grader.sandbox.limits, cpu=_SECONDS)
    harness = Harness(grader.sandbox, grader.suite.spec(task.environment), trying, task_modules(task), limits)
    indexes = [1, 0, *harness.indexes[2:]] if describe else [0, *harness.indexes[2:]]
    try:
        runs = harness.run(code, indexes).runs
    except SetupFailed as failure:
        raise Dropped(Reason.REFERENCE, str(failure)) from None
    # How far a process got before its time ran out depends on the machine, so none of its runs is used.
    if ended := next((run.ended for run in runs.values() if run.ended), None):
        raise TooCostly(f"Trying {len(scenarios)} other inputs, the reference {ended}.")
    return [runs[index] for index in indexes]


def _differ(first: Execution, second: Execution) -> bool:
    """By a wide margin, since a change in the sixth digit tests nothing."""
    return run_difference(first, second, 1e-3) is not None


def is_finite(run: Execution) -> bool:
    return not re.search(r"\b(NaN|Infinity)\b", json.dumps(run.value))


def _guesses(statements: list[ast.stmt], inputs: set[str], chance: random.Random) -> Iterator[str]:
    """Those that change all the data at once come first."""
    sources = _sources(statements, inputs)
    for edits in ((_shuffle, _nudge), (_nudge, _reword), (_shuffle,), (_count,), (_reword,)):
        yield _edited(statements, sources, edits, chance)
    for rescaling in _RESCALINGS:
        for index in sources[-_MOST_STATEMENTS:]:
            yield _followed(statements, index, rescaling)
            yield _edited(statements, [index], chance.choice([(_nudge,), (_count,)]), chance)
    # Where data stands beside names that must not change, only an edit of one constant is valid.
    for place in range(_MOST_SINGLES):
        for index in reversed(sources[-_MOST_STATEMENTS:]):
            yield _edited(statements, [index], (partial(_single, place),), chance)


def _gaps(statements: list[ast.stmt], inputs: set[str], chance: random.Random) -> Iterator[str]:
    """Data with a missing value, which is all that some options act on."""
    for index in _sources(statements, inputs)[-2:]:
        yield _edited(statements, [index], (_lose,), chance) or _followed(statements, index, _GAP)


def _sources(statements: list[ast.stmt], inputs: set[str]) -> list[int]:
    """The assignments that the inputs come from."""
    needed, found = set(inputs), list[int]()
    for index, statement in reversed(list(enumerate(statements))):
        if (uses := names_in(statement)).binds & needed:
            needed |= uses.reads
            found += [index] if isinstance(statement, ast.Assign) else []
    return found[::-1]


def _edited(statements: list[ast.stmt], indexes: list[int], edits: Sequence[Edit], chance: random.Random) -> str:
    changes = {}
    for index in indexes:
        statement = parse(original := _text(statements[index])).body[0]
        for edit in edits:
            edit(statement, chance)
        if (code := ast.unparse(statement)) != original:
            changes[index] = code
    return _with_dependents(statements, changes)


def _followed(statements: list[ast.stmt], index: int, template: str) -> str:
    match statements[index]:
        case ast.Assign([ast.Name(name)], value) if not isinstance(value, ast.Constant | ast.Lambda):
            return _with_dependents(statements, {index: f"{_text(statements[index])}\n{template.format(name)}"})
    return ""


def _with_dependents(statements: list[ast.stmt], changes: dict[int, str]) -> str:
    """The changed statements, and the later ones that must then run again."""
    lines, stale = [], set[str]()
    for index, statement in enumerate(statements):
        uses = names_in(statement)
        if index in changes or (uses.reads | uses.binds) & stale:
            lines.append(changes.get(index) or _text(statement))
            stale |= uses.binds
    return "\n".join(lines)


@lru_cache(maxsize=1024)
def _text(statement: ast.stmt) -> str:
    """Of a statement that is never edited."""
    return ast.unparse(statement)


def _lists(statement: ast.stmt) -> list[ast.List]:
    return [node for node in ast.walk(statement) if isinstance(node, ast.List) and len(node.elts) > 1]


def flat_lists(statement: ast.stmt) -> list[ast.List]:
    return [node for node in _lists(statement) if not any(isinstance(item, ast.List) for item in node.elts)]


def _listed(statement: ast.stmt) -> list[ast.Constant]:
    """The constants in lists and in dicts' values. A tuple is more often a shape than data."""
    items = [item for node in _lists(statement) for item in node.elts]
    items += [item for node in ast.walk(statement) if isinstance(node, ast.Dict) for item in node.values]
    bare = [item.operand if isinstance(item, ast.UnaryOp) else item for item in items]
    return [item for item in bare if isinstance(item, ast.Constant)]


def _constants(statement: ast.stmt) -> list[ast.Constant]:
    return [node for node in ast.walk(statement) if isinstance(node, ast.Constant)]


def _shuffle(statement: ast.stmt, chance: random.Random) -> None:
    for node in flat_lists(statement):
        chance.shuffle(node.elts)


def _nudge(statement: ast.stmt, chance: random.Random) -> None:
    """Floats shrink, so that a probability stays one."""
    listed = _listed(statement)
    for node in _constants(statement):
        if type(node.value) is float:
            node.value = float(f"{node.value * chance.uniform(0.6, 0.95):.3g}")
        elif type(node.value) is int and (node in listed or node.value >= _LARGE):
            node.value += chance.randint(0, 3)


def _count(statement: ast.stmt, chance: random.Random) -> None:
    step = chance.randint(1, 2)
    for node in _constants(statement):
        if type(node.value) is int:
            node.value += step if node.value < _LARGE or node.value in _YEARS else -step * (node.value // 7)


def _reword(statement: ast.stmt, chance: random.Random) -> None:
    """Text keeps its form: a date or a version gets another digit, and prose loses a letter."""
    options = [node.value for node in ast.walk(statement) if isinstance(node, ast.keyword)]
    options += [key for node in ast.walk(statement) if isinstance(node, ast.Dict) for key in node.keys if key]
    for node in _constants(statement):
        if isinstance(text := node.value, str) and node not in options:
            if places := [match.start() for match in re.finditer(r"[1-7](?!\d)", text)]:
                place = chance.choice(places)
                node.value = f"{text[:place]}{int(text[place]) + 1}{text[place + 1 :]}"
            elif places := [match.start() for match in re.finditer(r"(?<=\w)[a-z]", text)]:
                place = chance.choice(places)
                node.value = text[:place] + text[place + 1 :]


def _single(place: int, statement: ast.stmt, chance: random.Random) -> None:
    keys = [key for node in ast.walk(statement) if isinstance(node, ast.Dict) for key in node.keys]
    for node in [each for each in _constants(statement) if each not in keys and each.value is not None][place:][:1]:
        if isinstance(node.value, bool):
            node.value = not node.value
        elif isinstance(node.value, bytes):
            _reword(ast.Expr(text := ast.Constant(node.value.decode("latin-1"))), chance)
            node.value = str(text.value).encode("latin-1")
        else:
            for edit in (_count, _nudge, _reword):
                edit(ast.Expr(node), chance)


def _lose(statement: ast.stmt, chance: random.Random) -> None:
    numbers = _listed(statement)
    for node in _lists(statement):
        if places := [index for index, item in enumerate(node.elts) if item in numbers and _is_number(item)]:
            node.elts[chance.choice(places)] = ast.Call(ast.Name("float", ast.Load()), [ast.Constant("nan")], [])


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)
