"""Find the uses of a name in a file or page, each with the statements that lead up to it, as one flat run."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from apigym.generation.changed.modules import read_module
from apigym.generation.cutting import OWN_SCOPE, name_of
from apigym.tasks.bundles.snippets import from_file
from apigym.tasks.bundles.testcases import Function, assignment

_SET_UP = re.compile(r"(?i)__init__|set_?up(_?method|_?class)?")
_LONGEST_STATEMENT = 40


@dataclass(frozen=True)
class Passage:
    """One use of a name.

    Attributes:
        node: The call, or the attribute if a property is sought.
        before: An annotation with no value stands for a parameter that nothing in the file gives one.
        statement: The statement that holds the use, and `after` the rest of its block.
    """

    node: ast.expr
    before: tuple[ast.stmt, ...]
    statement: ast.stmt
    after: tuple[ast.stmt, ...]


def passages(name: str, text: str, names: set[str], called: bool = True, first: str = "") -> Iterator[Passage]:
    """The calls of anything that has one of `names`, or that was imported or assigned from such a thing.

    Tests whose text matches the pattern `first` come before the others.
    """
    names = names | {alias for alias, meaning in _aliases(text) if meaning in names}
    mention = re.compile(f"(?:{'|'.join(map(re.escape, names))})" + (r"\(" if called else r"\b"))
    if not name.endswith(".py"):
        for run in from_file(name, text, mention):
            body = [each.node for each in run]
            yield from _Reader(body, names, called).block(body, ())
        return
    module = read_module(text)
    reader = _Reader(module.body, names, called)
    yield from reader.block(module.body, (), module.lines_with(mention))
    tests = [each for each in module.tests if mention.search(each.text)]
    for test in sorted(tests, key=lambda each: not re.search(first, each.text)):
        if function := test.parsed():
            yield from reader.function(function, module.holder(test), reader.top)


@lru_cache(maxsize=512)
def _aliases(text: str) -> list[tuple[str, str]]:
    imported = re.findall(r"(\w+) as (\w+)", "\n".join(line for line in text.split("\n") if " as " in line))
    return [(alias, meaning) for meaning, alias in imported] + re.findall(r"\n *(\w+) = (?:\w+\.)*(\w+) *(?=\n)", text)


class _Reader:
    def __init__(self, module: list[ast.stmt], names: set[str], called: bool) -> None:
        self._module, self._names, self._called = module, names, called
        self.top = tuple(inner for each in module for inner in self._flat(each))

    def block(
        self, body: Sequence[ast.stmt], before: tuple[ast.stmt, ...], lines: Sequence[int] | None = None
    ) -> Iterator[Passage]:
        """With `lines`, only the statements that cover one of them are searched."""

        def is_searched(node: ast.stmt) -> bool:
            return lines is None or any(node.lineno <= line <= (node.end_lineno or 0) for line in lines)

        for index, statement in enumerate(body):
            # A function may use what its module defines further down.
            outer = self.top if body is self._module else before
            if not is_searched(statement):
                pass
            elif isinstance(statement, ast.ClassDef):
                for method in filter(is_searched, statement.body):
                    yield from self.function(method, statement, outer) if isinstance(method, Function) else ()
            elif isinstance(statement, Function):
                yield from self.function(statement, None, outer)
            else:
                for node in self._uses(statement):
                    yield Passage(node, before, statement, tuple(body[index + 1 :]))
                for inner in _blocks(statement):
                    yield from self.block(inner, before + _entry(statement))
            before += self._flat(statement)

    def function(self, node: Function, holder: ast.ClassDef | None, before: tuple[ast.stmt, ...]) -> Iterator[Passage]:
        """What a class keeps on `self` becomes plain variables, set by its body and its set-up methods."""
        for member in holder.body if holder else ():
            if isinstance(member, ast.Assign | ast.AnnAssign):
                before += self._flat(member)
            elif isinstance(member, Function) and member is not node and _SET_UP.fullmatch(member.name):
                before += self._opening(member, holder)
                before += tuple(inner for each in _without_self(member) for inner in self._flat(each))
        yield from self.block(_without_self(node) if holder else node.body, before + self._opening(node, holder))

    def _uses(self, node: ast.AST) -> Iterator[ast.expr]:
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, (ast.stmt, *OWN_SCOPE)):
                yield from self._uses(child)
        match node:
            case ast.Call(callee) if self._called and name_of(callee) in self._names:
                yield node
            case ast.Attribute(ctx=ast.Load()) if not self._called and node.attr in self._names:
                yield node

    def _flat(self, statement: ast.stmt) -> tuple[ast.stmt, ...]:
        """What a statement leaves behind for those after it."""
        match statement:
            case ast.With(body=body) | ast.Try(body=body) | ast.If(ast.Name("TYPE_CHECKING"), body):
                return (*_entry(statement), *(inner for each in body for inner in self._flat(each)))
            case ast.ImportFrom(level=level) if level:
                return ()
            case ast.Return() | ast.Assert() | ast.Raise() | ast.Expr(ast.Constant()):
                return ()
            case ast.Expr() if any(self._uses(statement)):
                return ()
            case ast.AnnAssign(ast.Name(name) as target, annotation, ast.expr() as value):
                return assignment(name, value), ast.AnnAssign(target, annotation, None, 1)
        lines = (statement.end_lineno or 0) - statement.lineno
        is_test = re.match("[Tt]est", getattr(statement, "name", ""))
        return () if lines > _LONGEST_STATEMENT or is_test else (statement,)

    def _opening(self, function: Function, holder: ast.ClassDef | None) -> tuple[ast.stmt, ...]:
        """A value for each parameter: from its test cases, a call in the file, a fixture or its default."""
        signature = function.args
        leading = [each for each in (*signature.posonlyargs, *signature.args) if each.arg not in ("self", "cls")]
        defaults = dict(zip([each.arg for each in reversed(leading)], reversed(signature.defaults), strict=False))
        named = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
        defaults |= {each.arg: value for each, value in named if value}
        called_as = holder.name if holder and function.name == "__init__" else function.name
        passed = self._passed(called_as, [each.arg for each in leading]) if not called_as.startswith("test") else {}
        values = defaults | passed | _first_case(function)
        statements: list[ast.stmt] = []
        for each in (*leading, *signature.kwonlyargs):
            name = ast.Name(each.arg, ast.Store())
            given = [assignment(each.arg, values[each.arg])] if each.arg in values else self._fixture(each.arg)
            statements += given
            if each.annotation or not given:
                statements.append(ast.AnnAssign(name, each.annotation or ast.Constant(None), None, 1))
        return tuple(statements)

    def _passed(self, name: str, parameters: list[str]) -> dict[str, ast.expr]:
        """The arguments of the file's first call of a function from its top level."""
        outside = (each for each in self._module if not isinstance(each, Function | ast.ClassDef))
        for node in (node for each in outside for node in ast.walk(each)):
            if isinstance(node, ast.Call) and name in (getattr(node.func, "id", ""), getattr(node.func, "attr", "")):
                passed = dict(zip(parameters, node.args, strict=False))
                passed |= {each.arg: each.value for each in node.keywords if each.arg}
                return {key: value for key, value in passed.items() if not isinstance(value, ast.Starred)}
        return {}

    def _fixture(self, name: str) -> list[ast.stmt]:
        members = (inner for each in self._module if isinstance(each, ast.ClassDef) for inner in each.body)
        for each in (*self._module, *members):
            if isinstance(each, ast.FunctionDef) and each.name == name and each.decorator_list:
                match each.body:
                    case [*steps, ast.Return(ast.expr() as value) | ast.Expr(ast.Yield(ast.expr() as value))]:
                        return [*(inner for step in steps for inner in self._flat(step)), assignment(name, value)]
        return []


def _blocks(statement: ast.stmt) -> Iterator[list[ast.stmt]]:
    for holder in (statement, *getattr(statement, "handlers", ()), *getattr(statement, "cases", ())):
        yield from (block for part in ("body", "orelse", "finalbody") if (block := getattr(holder, part, None)))


def _entry(statement: ast.stmt) -> tuple[ast.stmt, ...]:
    """What a loop's first turn, or a `with`, binds."""
    bound: list[tuple[ast.expr, ast.expr]] = []
    match statement:
        case ast.For(target, ast.List([first, *_]) | ast.Tuple([first, *_])):
            bound = [(target, first)]
        case ast.For(target, source):
            listed = ast.Call(ast.Name("list", ast.Load()), [source], [])
            bound = [(target, ast.Subscript(listed, ast.Constant(0), ast.Load()))]
        case ast.With(items):
            bound = [(each.optional_vars, each.context_expr) for each in items if each.optional_vars]
    return tuple(ast.Assign([target], value, lineno=0) for target, value in bound)


def _first_case(function: Function) -> dict[str, ast.expr]:
    values: dict[str, ast.expr] = {}
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(ast.Attribute(attr="parametrize"), [names, ast.List([case, *_]) | ast.Tuple([case, *_]), *_]):
                listed = re.findall(r"\w+", ast.unparse(names))
                values.update(zip(listed, getattr(case, "elts", ()) if len(listed) > 1 else [case], strict=False))
    return values


@lru_cache(maxsize=256)
def _without_self(method: Function) -> list[ast.stmt]:
    class Freer(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> Any:
            if getattr(node.value, "id", None) in ("self", "cls"):
                return ast.copy_location(ast.Name(node.attr.lstrip("_") or node.attr, node.ctx), node)
            return self.generic_visit(node)

    # Copying is slow, and no other code needs a test as it was.
    return [Freer().visit(each) for each in (method.body if method.name.startswith("test") else deepcopy(method.body))]
