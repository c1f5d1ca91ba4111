"""Mark each mention of an API's name in test files, to see which of them reach the API when they run."""

from __future__ import annotations

import ast
import builtins
import contextlib
import os
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

from ..monitoring.targets import resolve

_NOTE = "__reached__"


class Marks:
    """`hits` has the file, the line and the column of each mention that has been the API.

    Args:
        files: By their real paths, the name of each file to mark, and the lines of those of its tests that stay.
    """

    def __init__(self, paths: list[str], is_member: bool, files: dict[str, tuple[str, list[int]]]) -> None:
        self.hits: set[tuple[str, int, int]] = set()
        self._paths, self._is_member, self._files = paths, is_member, files
        self._found: list[Any] = []

    def install(self) -> None:
        loader: Any = SourceFileLoader
        usual = loader.get_code

        def get_code(source: Any, name: str) -> Any:
            path = os.path.realpath(source.path)
            return self._compiled(source.path, *self._files[path]) if path in self._files else usual(source, name)

        loader.get_code = get_code
        setattr(builtins, _NOTE, self._note)

    def _compiled(self, path: str, name: str, tests: list[int]) -> CodeType:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        _keep_tests(tree, tests)
        names = {each.rpartition(".")[2] for each in self._paths}
        names |= {
            each.asname for each in ast.walk(tree) if isinstance(each, ast.alias) and each.name in names and each.asname
        }
        _Marker(name, names, self._is_member).visit(tree)
        return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)

    def _note(self, place: tuple[str, int, int], value: Any) -> Any:
        """`value` is the function or class itself, or the object that a member is taken from."""
        # Only now is the library sure to be configured, as some of its modules need.
        for path in () if self._found else self._paths:
            with contextlib.suppress(Exception):
                self._found.append(resolve(path)[0 if self._is_member else 1])
        with contextlib.suppress(Exception):
            if self._is_member:
                owners = tuple(self._found)
                is_hit = isinstance(value, owners) or (isinstance(value, type) and issubclass(value, owners))
            else:
                is_hit = any(value is each for each in self._found)
            if is_hit:
                self.hits.add(place)
        return value


def _keep_tests(holder: Any, lines: list[int]) -> None:
    """Collecting a large file's other tests would take longer than running these."""
    for index, node in enumerate(holder.body):
        if isinstance(node, ast.ClassDef):
            _keep_tests(node, lines)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name.startswith("test"):
            is_fixture = any("fixture" in ast.dump(each) for each in node.decorator_list)
            if node.lineno not in lines and not is_fixture:
                holder.body[index] = ast.copy_location(ast.Pass(), node)


class _Marker(ast.NodeTransformer):
    def __init__(self, file: str, names: set[str], is_member: bool) -> None:
        self._file, self._names, self._is_member = file, names, is_member

    def visit_match_case(self, node: Any) -> Any:
        """A pattern can hold no call."""
        node.body = [self.visit(each) for each in node.body]
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_mention = node.id in self._names and isinstance(node.ctx, ast.Load) and not self._is_member
        return self._noted(node, node) if is_mention else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr not in self._names or not isinstance(node.ctx, ast.Load):
            return node
        if not self._is_member:
            return self._noted(node, node)
        node.value = self._noted(node, node.value)
        return node

    def _noted(self, mention: ast.expr, value: ast.expr) -> ast.expr:
        place = ast.Constant((self._file, mention.lineno, mention.col_offset))  # type: ignore[arg-type]
        return ast.copy_location(ast.Call(ast.Name(_NOTE, ast.Load()), [place, value], []), mention)
