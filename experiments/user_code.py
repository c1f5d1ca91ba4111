"""Digest the code of a user's agent, tool, retriever or embedder, so that a run isn't resumed with another."""

import ast
import inspect
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from apigym.cache import digest
from apigym.envs.tools import Tool
from apigym.plugins import source_file, source_module

_INSTALLED = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


def tool_digest(tool: Tool) -> str | None:
    """Of a function that was given as an object, its own source alone: its module may be the script that runs it."""
    if tool.spec:
        return plugin_digest(tool.spec, "tool")
    with suppress(OSError, TypeError):
        return digest(inspect.getsource(tool.function))
    return None


def plugin_digest(spec: str, what: str) -> str | None:
    """Its file or loaded module, with all that it imports from its own package or folder. None if it has neither."""
    module = source_module(spec, what)
    if file := source_file(spec):
        first = file.resolve()
        root = first.parent
    elif (origin := getattr(sys.modules.get(module), "__file__", None) or "").endswith(".py"):
        first = Path(origin)
        root = first.parents[module.count(".") + (first.name == "__init__.py")]
    else:
        return None
    # Beside an installed package lie all the others.
    home = root / first.relative_to(root).parts[0] if root in _INSTALLED else root
    files = [first]
    for file in files:
        files += sorted({each for each in _imported_by(file, root) if each.is_relative_to(home)} - set(files))
    return digest([file.read_bytes().hex() for file in files])


def _imported_by(file: Path, root: Path) -> Iterator[Path]:
    try:
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
    except (SyntaxError, ValueError):
        return
    for node in (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)):
        level, module = getattr(node, "level", 0), getattr(node, "module", None)
        for parts in (f"{module}.{each.name}".split(".") if module else each.name.split(".") for each in node.names):
            place = file.parents[level - 1] if level else root
            for part in parts if parts[0] != "apigym" else ():
                place /= part
                yield from filter(Path.is_file, (place / "__init__.py", place.with_suffix(".py")))
