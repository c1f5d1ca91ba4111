"""Find the uses of a name in a file or page, each with the statements that lead up to it, as one flat run."""

import ast
import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from apigym.tasks.snippets import from_file
from apigym.tasks.task import parse

Function = ast.FunctionDef | ast.AsyncFunctionDef

_TEST = re.compile(r"^( *)def test.*\n(?:(?:\1[ )].*| *)\n)*", re.MULTILINE)
_SET_UP = re.compile(r"(?i)__init__|set_?up(_?method|_?class)?")
_OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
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


def passages(name: str, text: str, names: set[str], called: bool = True) -> Iterator[Passage]:
    """The calls of anything that has one of `names`, or that was imported or assigned from such a thing."""
    either = "|".join(map(re.escape, names))
    aliases = re.findall(rf"\b(?:{either}) as (\w+)|^ *(\w+) = (?:\w+\.)*(?:{either}) *$", text, re.MULTILINE)
    names = names | {alias for pair in aliases for alias in pair if alias}
    mention = re.compile(f"(?:{'|'.join(map(re.escape, names))})" + (r"\(" if called else r"\b"))
    if name.endswith(".py"):
        bodies = [_source(text, mention)]
    else:
        bodies = [[each.node for each in run] for run in from_file(name, text, mention)]
    for body in bodies:
        yield from _Reader(body, names, called).block(body, ())


def _source(text: str, mention: re.Pattern[str]) -> list[ast.stmt]:
    """Parsing is most of the work, so the tests that can't hold a call are emptied first. Lines keep their numbers."""
    lean = _TEST.sub(lambda test: test[0] if mention.search(test[0]) else _emptied(test[1], test[0]), text)
    for source in (lean, text):
        try:
            return parse(source).body
        except SyntaxError:
            continue
    return []


def _emptied(indent: str, test: str) -> str:
    return f"{indent}def test(): ..." + "\n" * test.count("\n")


class _Reader:
    def __init__(self, module: list[ast.stmt], names: set[str], called: bool) -> None:
        self._module, self._names, self._called = module, names, called
        self._top = tuple(inner for each in module for inner in self._flat(each))

    def block(self, body: Sequence[ast.stmt], before: tuple[ast.stmt, ...]) -> Iterator[Passage]:
        for index, statement in enumerate(body):
            if isinstance(statement, ast.ClassDef):
                yield from self._methods(statement, self._top if body is self._module else before)
            elif isinstance(statement, Function):
                if self._mentions(statement):
                    outer = self._top if body is self._module else before
                    yield from self.block(statement.body, outer + self._opening(statement))
            else:
                for node in self._uses(statement):
                    yield Passage(node, before, statement, tuple(body[index + 1 :]))
                for inner in _blocks(statement):
                    yield from self.block(inner, before + _entry(statement))
            before += self._flat(statement)

    def _methods(self, holder: ast.ClassDef, before: tuple[ast.stmt, ...]) -> Iterator[Passage]:
        """What a class keeps on `self` becomes plain variables, set by its body and its set-up methods."""
        methods = [each for each in holder.body if isinstance(each, Function)]
        for method in filter(self._mentions, methods):
            setting = tuple(each for each in holder.body if isinstance(each, ast.Assign | ast.AnnAssign))
            for other in methods:
                if other is not method and _SET_UP.fullmatch(other.name):
                    setting += self._opening(other, holder.name)
                    setting += tuple(inner for each in _without_self(other) for inner in self._flat(each))
            yield from self.block(_without_self(method), before + setting + self._opening(method, holder.name))

    def _uses(self, node: ast.AST) -> Iterator[ast.expr]:
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, (ast.stmt, *_OWN_SCOPE)):
                yield from self._uses(child)
        match node:
            case ast.Call(callee) if self._called and self._is_sought(callee):
                yield node
            case ast.Attribute(ctx=ast.Load()) if not self._called and self._is_sought(node):
                yield node

    def _is_sought(self, node: ast.AST) -> bool:
        return (getattr(node, "attr", None) or getattr(node, "id", None)) in self._names

    def _mentions(self, function: Function) -> bool:
        return any(map(self._is_sought, ast.walk(function)))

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
                return _assign(name, value), ast.AnnAssign(target, annotation, None, 1)
        lines = (statement.end_lineno or 0) - statement.lineno
        is_test = re.match("[Tt]est", getattr(statement, "name", ""))
        return () if lines > _LONGEST_STATEMENT or is_test else (statement,)

    def _opening(self, function: Function, holder: str = "") -> tuple[ast.stmt, ...]:
        """A value for each parameter: from its test cases, a call in the file, a fixture or its default."""
        signature = function.args
        leading = [each for each in (*signature.posonlyargs, *signature.args) if each.arg not in ("self", "cls")]
        defaults = dict(zip([each.arg for each in reversed(leading)], reversed(signature.defaults), strict=False))
        named = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
        defaults |= {each.arg: value for each, value in named if value}
        called_as = holder if function.name == "__init__" else function.name
        values = defaults | self._passed(called_as, [each.arg for each in leading]) | _first_case(function)
        statements: list[ast.stmt] = []
        for each in (*leading, *signature.kwonlyargs):
            name = ast.Name(each.arg, ast.Store())
            given = [_assign(each.arg, values[each.arg])] if each.arg in values else self._fixture(each.arg)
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
                        return [*(inner for step in steps for inner in self._flat(step)), _assign(name, value)]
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


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=0)


def _without_self(method: Function) -> list[ast.stmt]:
    class Freer(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> Any:
            if getattr(node.value, "id", None) in ("self", "cls"):
                return ast.copy_location(ast.Name(node.attr.lstrip("_") or node.attr, node.ctx), node)
            return self.generic_visit(node)

    return [Freer().visit(each) for each in copy.deepcopy(method.body)]
