"""Tell an option that a program chooses from one that it works out.

A wrong choice shows a misunderstood parameter. A wrong value that was worked out shows a slip in the logic before it.
"""

import ast
from functools import cached_property

from apigym.grading.labels.mentions import Names

_WRITTEN_OUT = (ast.Constant, ast.Attribute, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.List)


class Options:
    """What one program's source passes to the target."""

    def __init__(self, names: Names) -> None:
        self._names = names

    def passes(self, name: str) -> bool:
        return bool(self._sources(name))

    def works_out(self, name: str) -> bool:
        """Whether the argument takes more than literals, the task's inputs and arithmetic on them."""
        return not all(map(self._is_written_out, self._sources(name)))

    def _sources(self, name: str) -> list[ast.expr]:
        mentions = {id(chain.node) for chain in self._names.mentions}
        calls = [node for node in self._names.nodes if isinstance(node, ast.Call) and id(node.func) in mentions]
        found = [keyword.value for call in calls for keyword in call.keywords if keyword.arg == name]
        for plan in self._names.plans:
            positional = [each for each in plan.signature["positional"] if each not in ("self", "cls")]
            if name in positional:
                found += [each for call in calls for each in call.args[positional.index(name) :][:1]]
        if found or (calls and all(keyword.arg for call in calls for keyword in call.keywords)):
            return found
        # The target is called under another name, or with a dict of options.
        for node in self._names.nodes:
            match node:
                case ast.keyword(key, value) | ast.Assign([ast.Subscript(slice=ast.Constant(key))], value):
                    found += [value] if key == name else []
                case ast.Dict(keys, values):
                    pairs = zip(keys, values, strict=True)
                    found += [value for key, value in pairs if isinstance(key, ast.Constant) and key.value == name]
        return found

    def _is_written_out(self, source: ast.expr, seen: frozenset[str] = frozenset()) -> bool:
        for node in ast.walk(source):
            if isinstance(node, ast.Name) and node.id in self._bindings:
                value = self._bindings[node.id]
                if value is None or node.id in seen or not self._is_written_out(value, seen | {node.id}):
                    return False
            elif isinstance(node, ast.expr) and not isinstance(node, (ast.Name, *_WRITTEN_OUT)):
                return False
        return True

    @cached_property
    def _bindings(self) -> dict[str, ast.expr | None]:
        """The program's own variables and functions, each with its value if one plain assignment gives it that."""
        values = {
            id(target): node.value
            for node in self._names.nodes
            if isinstance(node, (ast.Assign, ast.AnnAssign))
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        }
        found: dict[str, ast.expr | None] = {}
        for node in self._names.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                found[node.id] = None if node.id in found else values.get(id(node))
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                found[node.name] = None
        return found
