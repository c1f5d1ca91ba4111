"""Digest the code of a user's agent or tool, so that a run isn't resumed with another."""

import ast
import inspect
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import entry_points
from pathlib import Path

from apigym.cache import digest
from apigym.envs.tools import Tool

_INSTALLED = [Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")]


def agent_digest(name: str) -> str | None:
    """None for a built-in or an outside agent."""
    plug_ins = entry_points(group="apigym.agents", name=name) if ":" not in name else ()
    place = next((each.module for each in plug_ins), name.rpartition(":")[0])
    return _digest_of(place) if place else None


def tool_digest(tool: Tool) -> str | None:
    """Of a function that was given as an object, its own source alone: its module may be the script that runs it."""
    if tool.spec:
        return _digest_of(tool.spec.rpartition(":")[0])
    with suppress(OSError, TypeError):
        return digest(inspect.getsource(tool.function))
    return None


def _digest_of(place: str) -> str | None:
    """A file or a loaded module, with all that it imports from its own package or folder, however indirectly."""
    if place.endswith(".py"):
        first = Path(place).resolve()
        root = first.parent
    elif (origin := getattr(sys.modules.get(place), "__file__", None) or "").endswith(".py"):
        first = Path(origin)
        root = first.parents[place.count(".") + (first.name == "__init__.py")]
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
