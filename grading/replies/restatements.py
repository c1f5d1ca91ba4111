"""Find where a reply says again what the context has said, which would undo a scenario's inputs."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from apigym.grading.replies.request import Request
from apigym.grading.replies.statements import DEFINITIONS, IMPORTS, Statement, bodies, describe, dotted, is_main


class Step(NamedTuple):
    """Code to run after the context, and the inputs to compare with the context's afterwards."""

    code: str
    inputs: list[str]


Compare = Callable[[Sequence[Step]], set[tuple[int, str]]]
"""Runs steps in the visible run. Gives each step's index with each of its inputs that has the context's value."""


@dataclass
class Restated:
    """Whole statements, and single targets of assignments that also bind something new.

    It is `in_doubt` if there may be more, which only their values can show.
    """

    statements: set[ast.stmt] = field(default_factory=set)
    targets: list[ast.Name] = field(default_factory=list)
    in_doubt: bool = False


def restatements(body: list[ast.stmt], request: Request, compare: Compare | None) -> Restated:
    """Those that read like the context, and with `compare` those that give an input the value that it has."""
    if not request.context or not any(_may_restate(node, request) for node in body):
        return Restated()
    statements = [describe(node) for node in _in_order(body)]
    repeats = repeats_in(statements, request)
    found = Restated({each.node for each in repeats})
    rebuilt = _rebuilt(statements, repeats, request)
    found.in_doubt = bool(rebuilt) and not compare
    if rebuilt and compare:
        _confirm(rebuilt, statements, repeats, compare, found)
    return found


def _may_restate(node: ast.stmt, request: Request) -> bool:
    """A quick test, which spares most answers the rest."""
    match node:
        case ast.Assign([ast.Name(name)]) | ast.FunctionDef(name) | ast.ClassDef(name):
            return name in request.given or name == "main"
    return not isinstance(node, (*IMPORTS, ast.Pass))


def _in_order(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements that run once. In a loop or a function the same statement has another meaning."""
    for node in body:
        if is_main(node):
            # A name that `main` binds twice would stay local without the first binding.
            binds = Counter(name for inner in bodies(node)[0] for name in describe(inner).binds)
            once = [each for each in bodies(node)[0] if all(binds[name] == 1 for name in describe(each).binds)]
            yield from _in_order(once)
            continue
        yield node
        if isinstance(node, ast.If | ast.With | ast.Try):
            for inner in bodies(node):
                yield from _in_order(inner)


def repeats_in(statements: list[Statement], request: Request) -> set[Statement]:
    """The statements that read like the context's.

    A call such as `commit()` is new work once the answer has used its object, and so is a value derived anew.
    """
    spellings, aliases = _context_spellings(request), _aliases([*request.context, *statements])
    kinds = {spelling[0] for spelling in spellings}
    repeats, inside = set(), set[ast.AST]()
    used, transformed = set[str](), set[str]()
    for each in statements:
        if each.is_import or each.node in inside:
            continue
        is_new = each.reads & (transformed if each.replaces else used)
        could_be = _kind(each.node) in kinds and each.binds <= request.given | request.imported
        if _is_elided_input(each, request) or (
            could_be and not is_new and _spelling(each, aliases, request) in spellings
        ):
            repeats.add(each)
            inside.update(ast.walk(each.node) if bodies(each.node) else ())
            used -= each.binds
        elif each.binds & request.given:
            transformed |= each.binds & each.reads
        elif not isinstance(each.node, ast.If | ast.With | ast.Try):
            used |= (each.changes if isinstance(each.node, ast.FunctionDef) else each.reads) & request.given
    return repeats


def _is_elided_input(statement: Statement, request: Request) -> bool:
    """Whether it names an input and leaves its value out, as `x = ...` and `x = np.array([...])` do."""
    if not isinstance(statement.node, ast.Assign | ast.AnnAssign) or statement.reads & request.given:
        return False
    parts = list(ast.walk(statement.node.value or ast.Pass())) if statement.binds & request.inputs else []
    has_dots = any(isinstance(part, ast.Constant) and part.value is ... for part in parts)
    return has_dots and statement.binds <= request.inputs and not any(isinstance(part, ast.Subscript) for part in parts)


def _rebuilt(statements: list[Statement], repeats: set[Statement], request: Request) -> dict[str, list[Statement]]:
    """For each input that is assigned in other words: that assignment, and the changes in place that follow it."""
    built_up = {name for each in request.context for name in each.changes}
    steps: dict[str, list[Statement]] = {}
    closed: set[str] = set()
    sources: dict[str, set[str]] = {}
    for each in statements:
        if isinstance(each.node, ast.If | ast.With | ast.Try):
            continue
        origins = each.reads.union(*(sources.get(name, ()) for name in each.reads)) & request.inputs
        for name in steps.keys() & (each.reads | each.binds) - closed:
            if name in each.changes:
                steps[name].append(each)
            else:
                closed.add(name)
        if isinstance(each.node, ast.Assign | ast.AnnAssign):
            # `x = sorted(x)` may leave the visible value as it is, and still be work.
            steps |= {name: [each] for name in each.binds & request.inputs - origins - steps.keys()}
        if each not in repeats:
            sources |= {name: origins | sources.get(name, set()) for name in each.binds | each.changes}
    return {
        name: some
        for name, some in steps.items()
        if some[0] not in repeats or (name in built_up and not repeats.issuperset(some))
    }


def _confirm(
    rebuilt: dict[str, list[Statement]],
    statements: list[Statement],
    repeats: set[Statement],
    compare: Compare,
    found: Restated,
) -> None:
    involved = {each for some in rebuilt.values() for each in some}
    last = max(position for position, each in enumerate(statements) if each in involved)
    run = [
        each
        for each in statements[: last + 1]
        if each in involved or not (each in repeats or isinstance(each.node, ast.If | ast.With | ast.Try))
    ]
    members = {name: set(some) for name, some in rebuilt.items()}
    steps = [Step(ast.unparse(each.node), [name for name in members if each in members[name]]) for each in run]
    same = {(run[index], name) for index, name in compare(steps) if index in range(len(run))}
    confirmed: dict[Statement, set[str]] = {}
    for name, some in rebuilt.items():
        count = next((count for count, each in enumerate(some, 1) if (each, name) in same), 0)
        if count:
            confirmed.setdefault(some[0], set()).add(name)
            found.statements.update(each.node for each in some[1:count])
    for assignment, names in confirmed.items():
        if names == assignment.binds:
            found.statements.add(assignment.node)
        elif assignment not in repeats:
            stored = (node for node in ast.walk(assignment.node) if isinstance(node, ast.Name))
            found.targets += [node for node in stored if isinstance(node.ctx, ast.Store) and node.id in names]


@lru_cache(maxsize=4096)
def _context_spellings(request: Request) -> set[tuple[object, ...]]:
    aliases = _aliases(request.context)
    return {_spelling(each, aliases, request) for each in request.context if not each.is_import}


def _aliases(statements: Sequence[Statement]) -> dict[str, str]:
    """The full path of each imported name."""
    paths: dict[str, str] = {}
    for each in statements:
        match each.node:
            case ast.Import(names):
                paths |= {alias.asname: alias.name for alias in names if alias.asname}
            case ast.ImportFrom(module, names):
                paths |= {alias.asname or alias.name: f"{module}.{alias.name}" for alias in names}
    return paths


def _kind(node: ast.stmt) -> type:
    return ast.Assign if isinstance(node, ast.AnnAssign) else type(node)


def _spelling(statement: Statement, aliases: dict[str, str], request: Request) -> tuple[object, ...]:
    """Equal for statements that differ in layout, docstrings, type hints, imports or the order of keywords."""
    # Where a function is to be written anew, its hints may be the very point.
    ignored = () if statement.binds & request.redefined else ("annotation", "returns")

    def spell(node: object) -> object:
        if isinstance(node, list):
            return tuple(map(spell, node))
        if not isinstance(node, ast.AST):
            return repr(node)
        if isinstance(node, ast.Name | ast.Attribute) and (path := dotted(node)):
            first, dot, rest = path.partition(".")
            return aliases.get(first, first) + dot + rest
        fields = dict(ast.iter_fields(node))
        if isinstance(node, DEFINITIONS) and ast.get_docstring(node) is not None:
            fields["body"] = node.body[1:]
        if isinstance(node, ast.Call):
            fields["keywords"] = sorted(node.keywords, key=lambda keyword: keyword.arg or "")
        skipped = () if isinstance(node, ast.AnnAssign) else ignored
        return type(node), *(spell(value) for name, value in fields.items() if name not in skipped)

    match statement.node:
        case ast.AnnAssign(target, value=value):
            return ast.Assign, spell([target]), spell(value)
        case ast.Assign(targets, value):
            return ast.Assign, spell(targets), spell(value)
    return type(statement.node), spell(statement.node)
