"""Cut short, self-contained programs that use an API out of a longer run of statements."""

import ast
import builtins
import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from apigym.tasks.bundles.snippets import Statement, body_of

_MOST_FOLLOWING = 4
_LONGEST = 2500
# Statements that draw or check make a program longer and change nothing that it computes.
_SHOWS_OR_CHECKS = re.compile(r"(plt|ax\w*|fig\w*|pytest|warnings)\b|(\w+\.)*(\w*assert|print|pprint|display|check_)")
_CHECK = re.compile(r"assert\b|(\w+\.)*\w*assert\w*\(")
_TEST_MACHINERY = re.compile(
    r"\b(pytest|unittest|hypothesis|conftest|assert_\w+)\b|^from \.|^(from|import) .*(\b_\w|\.tests?\b)", re.MULTILINE
)
_OPENING = re.compile(r"import django\.conf\nif not django\.conf\.settings\.configured:\n(    .*\n)+")

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Names(NamedTuple):
    reads: set[str]
    binds: set[str]
    changes: set[str]


def programs(
    run: list[Statement], names: set[str], import_for: Callable[[str], str | None], only: Collection[int] | None = None
) -> Iterator[list[str]]:
    """For each statement that uses one of `names`, the programs to try, best first.

    `import_for` gives the import statement for a name that the text takes for granted. `only` has the places of the
    statements that count, where a run has shown which those are.
    """
    names = names | {
        alias.asname
        for each in run
        if isinstance(each.node, ast.ImportFrom)
        for alias in each.node.names
        if alias.name in names and alias.asname
    }
    mention = re.compile("|".join(map(re.escape, names)))
    for index, statement in enumerate(run):
        if (only is None or index in only) and mention.search(statement.code) and (use := _use_in(statement, names)):
            steps = [*run[:index], use, *run[index + 1 :]]
            choices = [_with_needs(steps, wanted) for wanted in ({index, *_following(steps, index)}, {index})]
            # The last resort keeps set-up whose effect no name reveals, such as configuring the library.
            choices.append([each for each in steps[: index + 1] if each is use or not _only_shows(each)])
            written = (_write(choice, import_for) for choice in choices)
            if found := list(dict.fromkeys(filter(None, written))):
                yield found


def split_opening(code: str) -> tuple[str, str]:
    """The statements that must configure a library before most of it can be imported, and the rest of the program."""
    end = match.end() if (match := _OPENING.match(code)) else 0
    return code[:end], code[end:]


def ending_in(run: list[Statement], import_for: Callable[[str], str | None]) -> str | None:
    """The shortest program that ends in the run's last statement, if there is one to show."""
    return _write(_with_needs(run, {len(run) - 1}), import_for)


def _use_in(statement: Statement, names: set[str]) -> Statement | None:
    """The statement, if it uses the API. Of a test's assertion, only the call is kept."""
    nodes = [node for node in ast.walk(statement.node) if isinstance(node, ast.expr) and _name_of(node) in names]
    if not nodes:
        return None
    if not _CHECK.match(statement.code):
        return statement
    calls = [node for node in ast.walk(statement.node) if isinstance(node, ast.Call) and node.func in nodes]
    shown = ast.Expr(calls[0] if calls else nodes[0])
    return Statement(shown, ast.unparse(shown))


def _name_of(node: ast.AST) -> str | None:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) else None


def _following(run: list[Statement], index: int) -> list[int]:
    """The next statements that build on a statement's result, up to the first that shows something."""
    if run[index].output:
        return []
    names = names_in(run[index].node)
    results, chosen = (names.binds | names.changes) - _imported(run), []
    for later in range(index + 1, min(len(run), index + 1 + _MOST_FOLLOWING)):
        statement, names = run[later], names_in(run[later].node)
        if names.reads & results and (statement.code.startswith("print") or not _only_shows(statement)):
            chosen.append(later)
            if statement.output or not isinstance(statement.node, ast.Assign | Definition):
                break
            results |= names.binds
        else:
            results -= names.binds
    return chosen


def _with_needs(run: list[Statement], wanted: set[int]) -> list[Statement]:
    """The wanted statements, and the earlier ones that make or change what they read."""
    needed: set[str] = set()
    imported, chosen = _imported(run), []
    for index in reversed(range(max(wanted) + 1)):
        statement = run[index]
        if index not in wanted and not _may_give(statement, needed):
            continue
        names = names_in(statement.node)
        changes = set() if statement.output or _only_shows(statement) else names.changes
        if ".seed(" not in statement.code and not isinstance(statement.node, ast.Assign):
            changes = changes - imported
        if index in wanted or (names.binds | changes) & needed:
            if isinstance(statement.node, ast.ImportFrom) and len(statement.node.names) > 1:
                kept = [each for each in statement.node.names if (each.asname or each.name) in needed]
                node = ast.ImportFrom(statement.node.module, kept, statement.node.level)
                statement = Statement(node, ast.unparse(node))
            chosen.append(statement)
            # `import a.b` and `import a.c` both bind `a`, and both may be needed.
            is_partial = isinstance(statement.node, ast.Import) and not statement.node.names[0].asname
            needed = (needed if is_partial else needed - names.binds) | names.reads
    return chosen[::-1]


def _may_give(statement: Statement, needed: set[str]) -> bool:
    """A quick test that spares walking the long definitions and tables of a file of tests."""
    match statement.node:
        case ast.FunctionDef(name=name, decorator_list=[]) | ast.ClassDef(name=name, decorator_list=[]):
            return name in needed
        case ast.Assign([ast.Name(name)]) if len(statement.code) > _LONGEST:
            return name in needed
    return any(name in statement.code for name in needed)


def _write(statements: list[Statement], import_for: Callable[[str], str | None]) -> str | None:
    """The program, or None if it needs a name that nothing provides or isn't something to show a user."""
    if sum(len(each.code) for each in statements) > _LONGEST:
        return None
    bound = {name for each in statements for name in names_in(each.node).binds}
    free = {name for each in statements for name in names_in(each.node).reads} - bound - set(vars(builtins))
    imports = [import_for(name) for name in sorted(free)]
    if None in imports:
        return None
    imports += ["import asyncio"] if any(awaits(each.node) for each in statements) else []
    lines = [*sorted(filter(None, imports), key=lambda line: line.startswith("from")), *map(_runnable, statements)]
    repeated = {line for line in lines if line.startswith("import ")}
    code = "\n".join(line for index, line in enumerate(lines) if line not in repeated or line not in lines[:index])
    return None if len(code) > _LONGEST or _TEST_MACHINERY.search(code) else code + "\n"


def _runnable(statement: Statement) -> str:
    """Documentation has blocks such as `async with` at its top level, which only a coroutine may hold."""
    return "\n".join(map(ast.unparse, in_a_coroutine([statement.node]))) if awaits(statement.node) else str(statement)


def awaits(node: ast.AST) -> bool:
    """Whether only a coroutine may hold it."""
    if isinstance(node, Definition | ast.Lambda):
        return False
    is_async = isinstance(node, ast.Await | ast.AsyncWith | ast.AsyncFor) or getattr(node, "is_async", False)
    return bool(is_async) or any(map(awaits, ast.iter_child_nodes(node)))


def in_a_coroutine(body: list[ast.stmt]) -> list[ast.stmt]:
    """The definition of a coroutine with this body, and the statement that runs it."""
    main, run = body_of("async def main(): ...\nasyncio.run(main())")
    assert isinstance(main, ast.AsyncFunctionDef)
    main.body = body
    return [main, run]


def _only_shows(statement: Statement) -> bool:
    return not isinstance(statement.node, ast.Assign) and bool(_SHOWS_OR_CHECKS.match(statement.code))


def _imported(run: list[Statement]) -> set[str]:
    imports = (each.node for each in run if isinstance(each.node, ast.Import | ast.ImportFrom))
    return {"np", "pd"}.union(*(names_in(node).binds for node in imports))


@lru_cache(maxsize=4096)
def names_in(statement: ast.stmt) -> Names:
    """The names that a statement reads from before it, binds, and may change in place."""
    loads, stores, local, changes = (set[str]() for _ in range(4))
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            (loads if isinstance(node.ctx, ast.Load) else stores).add(node.id)
        elif isinstance(node, ast.alias):
            stores.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, Definition | ast.ExceptHandler) and node.name:
            stores.add(node.name)
        elif isinstance(node, ast.arg):
            local.add(node.arg)
        elif isinstance(node, ast.comprehension):
            local |= _variables(node.target)
        elif isinstance(node, ast.AugAssign):
            loads |= _variables(node.target)
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            changes |= _variables(node.value)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            changes |= _variables(node) - set(vars(builtins))
    if isinstance(statement, Definition):
        registers = {name for each in statement.decorator_list for name in _variables(each)}
        return Names(loads - stores - local, {statement.name}, registers)
    return Names(loads - local, stores - local, changes)


def _variables(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
