"""Turn a test into plain statements, by writing out what its runner would have supplied."""

import ast
import copy
import re
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef

_MOST_CASES = 2
_DEEPEST_FIXTURE = 3
SET_UP = ("setUpClass", "setup_class", "setUpTestData", "setUp", "asyncSetUp", "setup_method", "setup")
# Blocks that change how a test reports, and not what its calls give.
_ONLY_REPORTS = re.compile(r"(warns|deprecated_call|catch_warnings|assertWarns\w*|subTest|errstate|no_grad)\(")


def plain_bodies(function: Function, owner: ast.ClassDef | None, module: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
    """A function's body after its class's set-up, its fixtures and its parameters: once for each of its first cases.

    An argument that nothing in the file supplies stays unbound, so the statements that read it give no example.
    """
    members = [each for holder in _lineage(owner, module) for each in holder.body]
    functions = [each for each in (*module, *members) if isinstance(each, Function)]
    fixtures = {each.name: each for each in functions if decorators(each, "fixture")}
    setting: list[ast.stmt] = [each for each in members if isinstance(each, ast.Assign)]
    for name in SET_UP:
        setting += [step for each in members if isinstance(each, Function) and each.name == name for step in each.body]
    tables = [rows_of(each) for holder in (function, owner) if holder for each in decorators(holder, "parametrize")]
    tables = [each for each in tables if each]
    for number in range(min(_MOST_CASES, max(map(len, tables), default=1))):
        values = {name: value for table in tables for name, value in table[number % len(table)].items()}
        given = _arguments(function, values, fixtures, set(), _DEEPEST_FIXTURE)
        yield _without_self(list(_flattened([*setting, *given, *function.body])))


def _lineage(owner: ast.ClassDef | None, module: list[ast.stmt]) -> list[ast.ClassDef]:
    """The class, after those of its bases that the file defines above it."""
    if owner is None:
        return []
    names = {each.id for each in owner.bases if isinstance(each, ast.Name)}
    above = [each for each in module if isinstance(each, ast.ClassDef) and each.lineno < owner.lineno]
    return [*(base for each in above if each.name in names for base in _lineage(each, module)), owner]


def decorators(holder: Function | ast.ClassDef, name: str) -> list[ast.expr]:
    callees = ((each, each.func if isinstance(each, ast.Call) else each) for each in holder.decorator_list)
    return [each for each, callee in callees if getattr(callee, "attr", getattr(callee, "id", "")) == name]


def rows_of(decorator: ast.expr) -> list[dict[str, ast.expr]]:
    """The rows of a `parametrize` that lists them in place."""
    match decorator:
        case ast.Call(args=[ast.Constant(str(text)), ast.List(rows) | ast.Tuple(rows), *_]):
            names = text.replace(",", " ").split()
        case ast.Call(args=[ast.List(parts) | ast.Tuple(parts), ast.List(rows) | ast.Tuple(rows), *_]):
            names = [str(getattr(each, "value", "")) for each in parts]
        case _:
            return []
    table = []
    for row in rows:
        if isinstance(row, ast.Call) and getattr(row.func, "attr", "") == "param":
            cells = row.args
        else:
            cells = [row] if len(names) == 1 else getattr(row, "elts", [])
        if len(cells) == len(names) and not any(isinstance(each, ast.Starred) for each in cells):
            table.append(dict(zip(names, cells, strict=True)))
    return table


def _arguments(
    function: Function, values: dict[str, ast.expr], fixtures: dict[str, Function], done: set[str], depth: int
) -> list[ast.stmt]:
    statements: list[ast.stmt] = []
    for name in (each.arg for each in function.args.args if each.arg not in done):
        done.add(name)
        if name in values:
            statements.append(assignment(name, values[name]))
        elif depth and name in fixtures:
            statements += _arguments(fixtures[name], values, fixtures, done, depth - 1)
            statements += _inlined(fixtures[name])
    return statements


def _inlined(fixture: Function) -> Iterator[ast.stmt]:
    """A fixture's statements, up to the one that gives its value. One with `params` gives the first of them."""
    options = [each for call in decorators(fixture, "fixture") for each in getattr(call, "keywords", [])]
    choices = [choice for each in options if each.arg == "params" for choice in getattr(each.value, "elts", [])]
    for statement in fixture.body:
        match statement:
            case ast.Return(ast.expr() as value) | ast.Expr(ast.Yield(ast.expr() as value)):
                is_choice = choices and ast.unparse(value) == "request.param"
                yield assignment(fixture.name, choices[0] if is_choice else value)
                return
        yield statement


def assignment(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=0)


def _flattened(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    for each in statements:
        if isinstance(each, ast.With) and all(_ONLY_REPORTS.search(ast.unparse(item)) for item in each.items):
            yield from _flattened(each.body)
        else:
            yield each


def _without_self(statements: list[ast.stmt]) -> list[ast.stmt]:
    """What the test keeps on `self` becomes variables. The rest of `self`, such as its assertions, stays."""
    simple = [each for each in statements if isinstance(each, ast.Assign)]
    targets = [node for each in simple for target in each.targets for node in getattr(target, "elts", [target])]
    kept = {getattr(each, "attr", getattr(each, "id", "")) for each in targets}

    def is_kept(node: ast.AST) -> bool:
        return (
            isinstance(node, ast.Attribute) and node.attr in kept and getattr(node.value, "id", "") in ("self", "cls")
        )

    class Unbinder(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            return ast.Name(node.attr, node.ctx) if is_kept(node) else self.generic_visit(node)

    plain = (
        Unbinder().visit(copy.deepcopy(each))
        if not isinstance(each, Function | ast.ClassDef) and any(map(is_kept, ast.walk(each)))
        else each
        for each in statements
    )
    return [each for each in plain if not _is_idle(each)]


def _is_idle(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(target)], ast.Name(source)):
            return target == source
    return False
