"""Rewrite a test's assertions as `print` of what they look at, and drop what serves only its runner."""

import ast
import re
from collections.abc import Collection
from typing import TypeVar

from apigym.tasks.bundles.testcases import Function

Node = TypeVar("Node", bound=ast.AST)

_CHECK = re.compile(r"_?assert|(eq|ne|is|in|is_not|is_true|is_false)_$|is_(true|false|not)$")
_RAISES = re.compile(r"(?i)raises")
_EXPECTED = re.compile(r"(?i)expect|^want|^(pytest\.)?approx\(")
# Blocks that change how a test reports, and not what its calls give.
_ONLY_REPORTS = re.compile(r"(?i)warn|deprecated|subtest|assertNumQueries|assertLogs|nullcontext")


def has_hit(node: ast.AST) -> bool:
    return any(hasattr(each, "hit") for each in ast.walk(node))


class Plain(ast.NodeTransformer):
    """With `is_lazy`, the module never evaluated its annotations, so they may name what doesn't exist."""

    def __init__(self, is_lazy: bool) -> None:
        self._is_lazy = is_lazy

    def visit_Assert(self, node: ast.Assert) -> ast.AST | None:
        match node.test:
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
                return _shown([left, right])
            case ast.Compare(ast.Constant(), [ast.In() | ast.NotIn()], [right]):
                return _shown([right])
            case ast.UnaryOp(ast.Not(), operand):
                return _shown([operand])
        return _shown([node.test])

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        match node.value:
            case ast.Constant():
                return None
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments) if _CHECK.match(name):
                return None if _RAISES.search(name) or "called" in name else _shown(arguments[:2])
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.Call(ast.Attribute(attr="importorskip"), [ast.Constant(str(module))])
            ):
                return ast.Import([ast.alias(module, None if name == module else name)])
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant("./program.py") if node.id == "__file__" else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return ast.Assign([node.target], self.visit(node.value), lineno=0) if node.value else None

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """A field's annotation is part of what it means."""
        body = (each if isinstance(each, ast.AnnAssign) else self.visit(each) for each in node.body)
        node.body = [part for each in body if each for part in (each if isinstance(each, list) else [each])]
        return _filled(node)

    def visit_FunctionDef(self, node: Function) -> ast.AST:
        if self._is_lazy and not node.decorator_list:
            node.returns = None
            for each in ast.walk(node.args):
                if isinstance(each, ast.arg) and each.annotation and "Annotated" not in ast.unparse(each.annotation):
                    each.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_With(self, node: ast.With) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        heads = [ast.unparse(getattr(each.context_expr, "func", each.context_expr)) for each in node.items]
        kept = [each for each, head in zip(node.items, heads, strict=True) if not _is_runner_s(head)]
        body: list[ast.stmt] = [ast.With(kept, node.body, lineno=0)] if kept else node.body
        if not any(map(_RAISES.search, heads)):
            return body
        handler = ast.parse("print(type(error).__name__, str(error))").body
        return ast.Try(body, [ast.ExceptHandler(ast.Name("Exception", ast.Load()), "error", handler)], [], [])

    def generic_visit(self, node: ast.AST) -> ast.AST:
        return _filled(super().generic_visit(node))


def without_names(statements: list[ast.stmt], missing: Collection[str]) -> list[ast.stmt]:
    """The statements that can do without the `missing` names. A `with` block that can't is left as its body."""

    def needs(*nodes: object) -> bool:
        parts = (part for node in nodes for part in (node if isinstance(node, list) else [node]))
        names = (each for part in parts if isinstance(part, ast.AST) for each in ast.walk(part))
        return any(
            isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load) and each.id in missing for each in names
        )

    kept: list[ast.stmt] = []
    for node in statements:
        if not needs(node):
            kept.append(node)
            continue
        blocks = [name for name in ("body", "orelse", "finalbody") if hasattr(node, name)]
        # A new node, since what is known of a statement's names is remembered by its node.
        node = type(node)(**vars(node))
        for name in blocks:
            setattr(node, name, without_names(getattr(node, name), missing))
        if isinstance(node, Function | ast.ClassDef):
            node.decorator_list = [each for each in node.decorator_list if not needs(each)]
        if not needs(*(value for name, value in ast.iter_fields(node) if name not in blocks)):
            if isinstance(node, Function | ast.ClassDef) or any(getattr(node, name) for name in blocks):
                kept.append(_filled(node))
        elif isinstance(node, ast.With | ast.AsyncWith):
            kept += node.body
    return kept


def _is_runner_s(head: str) -> bool:
    return bool(_RAISES.search(head) or _ONLY_REPORTS.search(head))


def _shown(sides: list[ast.expr]) -> ast.stmt | None:
    """Of what an assertion compares, the side that the test worked out."""

    def doubt(side: ast.expr) -> tuple[bool, bool]:
        return bool(_EXPECTED.search(ast.unparse(side))), not has_hit(side)

    worked_out = [side for side in sides if any(isinstance(each, ast.Name) for each in ast.walk(side))]
    if not worked_out:
        return None
    return ast.Expr(ast.Call(ast.Name("print", ast.Load()), [min(worked_out, key=doubt)], []))


def _filled(node: Node) -> Node:
    if getattr(node, "body", None) == []:
        node.body = [ast.Pass()]  # type: ignore[attr-defined]
    if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
        node.finalbody = [ast.Pass()]
    return node
