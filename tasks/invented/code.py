"""Translate code from a real release to an invented one, so that it does the same. Comments and layout are kept."""

import ast
from collections.abc import Iterator, Sequence
from itertools import accumulate

from apigym.tasks.api import Parameter
from apigym.tasks.invented.changes import ApiChange, Changes, InventedParameter, RealParameter
from apigym.tasks.invented.uses import Uses
from apigym.tasks.task import parse

_POSITIONAL = ("positional-only", "positional or keyword")


class Untranslatable(Exception):
    """The code uses a changed API in a way that can't be rewritten. The message completes "The code ..."."""


def translate(source: str, uses: Uses, changes: Changes) -> str:
    """Raises Untranslatable."""
    if not any(map(changes.at, uses.apis.values())):
        return source
    tree = parse(source)
    translator = _Translator(tree, uses, changes)
    data = source.encode()
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    for node, text in sorted(translator.edits(tree), key=lambda edit: (-edit[0].lineno, -edit[0].col_offset)):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        data = data[:start] + text.encode() + data[end:]
    return "".join(f"{line}\n" for line in sorted(translator.imports)) + data.decode()


def bind(
    call: ast.Call, parameters: Sequence[Parameter | RealParameter]
) -> tuple[dict[str, ast.expr], list[ast.expr], list[ast.keyword]]:
    """A real call's arguments by their parameters, those for `*args`, and those for `**kwargs`."""
    names = [each.name for each in parameters if each.kind in _POSITIONAL]
    if any(isinstance(each, ast.Starred) for each in call.args[: len(names)]):
        raise Untranslatable(f"unpacks arguments into `{ast.unparse(call.func)}`")
    by_keyword = {each.name for each in parameters if each.kind in ("keyword-only", _POSITIONAL[1])}
    bound = dict(zip(names, call.args, strict=False))
    bound |= {str(each.arg): each.value for each in call.keywords if each.arg in by_keyword}
    return bound, call.args[len(names) :], [each for each in call.keywords if each.arg not in by_keyword]


class _Translator(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, uses: Uses, changes: Changes) -> None:
        nodes = list(ast.walk(tree))
        self._changes = {id(nodes[at]): change for at, path in uses.apis.items() if (change := changes.at(path))}
        self._outputs = {id(nodes[at]): output for at, output in uses.outputs.items()}
        self.imports: set[str] = set()

    def edits(self, node: ast.AST) -> Iterator[tuple[ast.expr | ast.stmt, str]]:
        """The outermost nodes that change, each with its new text."""
        if isinstance(node, ast.ImportFrom) and any(self._renamed(alias) for alias in node.names):
            yield node, self._import(node)
        elif isinstance(node, ast.expr) and self._is_edited(node):
            yield node, ast.unparse(self.visit(node))
        else:
            for child in ast.iter_child_nodes(node):
                yield from self.edits(child)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        change = self._renamed(node)
        is_alias = change and all(not path.endswith(f".{node.id}") for path in (*change.paths, *change.hidden))
        return ast.Name(str(change.name)) if change and not is_alias else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        change = self._renamed(node)
        if change and change.module:
            self.imports.add(f"from {change.module} import {change.name}")
            return ast.Name(str(change.name))
        return ast.Attribute(self.visit(node.value), change.name if change and change.name else node.attr, node.ctx)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        change, output = self._changes.get(id(node.func)), self._outputs.get(id(node))
        self.generic_visit(node)
        if change and change.parameters:
            node.args, node.keywords = _invented_arguments(node, change)
        if not change or not change.reverses or output != change.reverses:
            return node
        if output == "iterator":
            return ast.Call(ast.Name("reversed"), [ast.Call(ast.Name("list"), [node], [])], [])
        return ast.Subscript(node, ast.Slice(step=ast.Constant(-1)))

    def _renamed(self, node: ast.AST) -> ApiChange | None:
        change = self._changes.get(id(node))
        return change if change and change.name else None

    def _is_edited(self, node: ast.expr) -> bool:
        if isinstance(node, ast.JoinedStr):
            # Before Python 3.12, the places of what is inside an f-string can be wrong.
            return any(id(each) in self._changes for each in ast.walk(node))
        called = self._changes.get(id(node.func)) if isinstance(node, ast.Call) else None
        return bool(self._renamed(node) or (called and not called.name))

    def _import(self, node: ast.ImportFrom) -> str:
        by_module: dict[str, list[ast.alias]] = {}
        for alias in node.names:
            change = self._renamed(alias)
            module = (change and change.module) or str(node.module)
            by_module.setdefault(module, []).append(ast.alias(str(change.name), alias.asname) if change else alias)
        return "; ".join(ast.unparse(ast.ImportFrom(module, names, 0)) for module, names in by_module.items())


def _invented_arguments(call: ast.Call, change: ApiChange) -> tuple[list[ast.expr], list[ast.keyword]]:
    bound, spare, others = bind(call, change.real_parameters)
    by_position = [each.name for each in change.real_parameters[: len(call.args)]]
    args: list[ast.expr] = []
    keywords = []
    for place, parameter in enumerate(change.parameters):
        value = bound.get(parameter.real_name)
        if value is None and parameter.real_default is not None:
            value = parse(parameter.real_default).body[0].value  # type: ignore[attr-defined]
        if value is None:
            continue
        value = _invented_value(value, parameter, change)
        if parameter.kind in _POSITIONAL and parameter.real_name in by_position and place == len(args):
            args.append(value)
        else:
            keywords.append(ast.keyword(parameter.name, value))
    return args + spare, keywords + others


def _invented_value(value: ast.expr, parameter: InventedParameter, change: ApiChange) -> ast.expr:
    if parameter.inverted and isinstance(value, ast.Constant):
        return value if value.value is None else ast.Constant(not value.value)
    if parameter.inverted:
        return ast.UnaryOp(ast.Not(), value)
    if parameter.options and not isinstance(value, ast.Constant):
        raise Untranslatable(f"computes the option `{parameter.real_name}` of {change.api}")
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        return ast.Constant(parameter.options.get(value.value, value.value))
    return value
