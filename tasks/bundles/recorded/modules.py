"""A project's test files as Python modules: which tests they hold, and what their top-level names stand for."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from apigym.tasks.bundles.snippets import body_of
from apigym.tasks.bundles.testcases import Function

TEST_FILE = re.compile(r"(?i)(^|/)(test[^/]*|[^/]*_tests?|unittest[^/]*)\.py$")

_IMPORT = re.compile(r"(?m)^[ \t]*(?:from (\.*)([\w.]*) import \(?([\w, ]*)|import ([\w.]+))")


@lru_cache(maxsize=64)
def tree_of(text: str) -> list[ast.stmt]:
    """Shared between threads, so it must be copied before any edit."""
    return body_of(text)


def functions_in(body: Iterable[ast.stmt]) -> Iterator[Function]:
    """Those of a module and of its classes."""
    for node in body:
        if isinstance(node, Function):
            yield node
        elif isinstance(node, ast.ClassDef):
            yield from functions_in(node.body)


def first_line(node: Function) -> int:
    return min(each.lineno for each in (node, *node.decorator_list))


def top_level(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """A module's statements, with its guarded imports and definitions taken as if the guard held."""
    for node in body:
        if isinstance(node, ast.Try):
            yield from top_level(node.body)
        elif isinstance(node, ast.If):
            yield from (each for each in top_level(node.body) if isinstance(each, ast.Import | ast.ImportFrom))
        else:
            yield node


def module_file(files: dict[str, str], importer: str, module: str, level: int = 0) -> str | None:
    """The file that an import in the file `importer` reads, if it is one of `files`."""
    parts = importer.split("/")[:-1]
    depths = [len(parts) - level + 1] if level else range(len(parts) + 1)
    stems = (posixpath.join("", *parts[:depth], *filter(None, module.split("."))) for depth in depths)
    names = (name for stem in stems for name in (f"{stem}.py", posixpath.join(stem, "__init__.py")))
    # A test named after the module that it tests doesn't import itself.
    return next((name for name in names if name in files and name != importer), None)


def with_support(files: dict[str, str], tests: Iterable[str]) -> list[str]:
    """The test files, the helpers and `conftest.py` files beside and above them, and what those import."""
    found = list(tests)
    folders = {"/".join(name.split("/")[:depth]) for name in found for depth in range(name.count("/") + 1)}
    helpers = (name for name in files if name.endswith(".py") and not TEST_FILE.search(name))
    found += [name for name in helpers if posixpath.dirname(name) in folders]
    for name in found:
        for dots, module, members, plain in imports_in(files[name]):
            parts = (module or plain).split(".")
            wanted = [".".join(parts[: depth + 1]) for depth in range(len(parts))]
            wanted += [f"{module}.{each}" for each in re.findall(r"\w+", members)]
            others = (module_file(files, name, each, len(dots)) for each in wanted)
            found += [other for other in dict.fromkeys(others) if other and other not in found]
    return found


@lru_cache(maxsize=4096)
def imports_in(text: str) -> list[tuple[str, str, str, str]]:
    """Of each `from`, its dots, its module and its first line's names, and of each `import`, its module."""
    return _IMPORT.findall(text)
