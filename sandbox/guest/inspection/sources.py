"""Read a library's files for the host, which may have no access to the environment."""

from __future__ import annotations

import contextlib
import csv
import dis
import glob
import importlib.util
import inspect
import os
import re
import sys
import types
from typing import Any, Iterator

from ..monitoring.targets import resolve
from .facts import attribute, is_class, module_of, underlying

_LARGEST_FILE = 2 << 20
_USAGE = re.compile(r"(^|/)(tests?|examples?|docs?)/.*\.py$|(^|/)(test_|UnitTest)[^/]*\.py$|\.(md|rst)$")


def implementation(path: str) -> dict[str, Any]:
    """An API's source, empty if it is compiled, and the library's functions that it names, as it spells them."""
    owner, value = resolve(path)
    core = underlying(owner, path.rpartition(".")[2], value)
    if not is_class(core) and not inspect.isroutine(core):
        core = type(core)
    root = path.partition(".")[0]
    # An instance of another package's type, such as a ufunc, has no source here.
    own = _source(core) if core is value or inspect.isroutine(core) or module_of(core).startswith(root) else ""
    functions = [underlying(core, name, each) for name, each in vars(core).items()] if is_class(core) else [core]
    callees = {}
    for function in functions if own else ():
        for spelling, callee in _callees(function, owner if is_class(owner) else None):
            if callee is not core and module_of(callee).partition(".")[0] == root and spelling not in callees:
                origin = f"{module_of(callee)}.{attribute(callee, '__qualname__') or attribute(callee, '__name__')}"
                callees[spelling] = {"origin": origin, "source": "" if is_class(callee) else _source(callee)}
    return {"source": own, "callees": callees}


def definitions(paths: list[str]) -> dict[str, str]:
    """The source of each of these functions that can be read."""
    found = {}
    for path in paths:
        with contextlib.suppress(Exception):
            owner, value = resolve(path)
            found[path] = _source(underlying(owner, path.rpartition(".")[2], value))
    return found


def declarations(library: str) -> dict[str, str]:
    """The stubs, and the modules that load names lazily, by their paths below the library."""
    return {
        name: text
        for name, text in _files(library, re.compile(r"^(?!(.*/)?tests?/).*\.pyi?$"))
        if name.endswith(".pyi") or re.search(r"(?m)^\s{0,4}(def __getattr__\(\w+(: \w+)?\)|__getattr__\b.*=)", text)
    }


def texts(library: str, usage: bool, pattern: str) -> dict[str, str]:
    """All files that match `pattern`: the shipped tests, examples and pages if `usage`, or else the other modules."""
    search = re.compile(pattern)
    files = _files(library, _USAGE if usage else re.compile(r"\.py$"))
    return {name: text for name, text in files if usage == bool(_USAGE.search(name)) and search.search(text)}


def installed_files(distribution: str) -> list[str]:
    """The files that a distribution installed."""
    wanted = re.sub(r"[-_.]+", "_", distribution).lower()
    for record in (file for folder in sys.path for file in glob.glob(f"{glob.escape(folder)}/*.dist-info/RECORD")):
        name = os.path.basename(os.path.dirname(record))[: -len(".dist-info")].rpartition("-")[0]
        if re.sub(r"[-_.]+", "_", name).lower() == wanted:
            with open(record, encoding="utf-8", newline="") as file:
                return [row[0] for row in csv.reader(file) if row]
    return []


def _source(value: Any) -> str:
    with contextlib.suppress(OSError, TypeError, SyntaxError):
        return inspect.getsource(value)
    # A class that gives its public module as its own is not in that module's file. Its methods know where it is.
    for member in vars(value).values() if is_class(value) else ():
        if type(member) is types.FunctionType and member.__qualname__.startswith(f"{value.__name__}."):
            with contextlib.suppress(OSError):
                lines, start = inspect.findsource(member.__code__)
                heads = [row for row in range(start) if re.match(rf"\s*class {value.__name__}\b", lines[row])]
                if heads:
                    return "".join(inspect.getblock(lines[heads[-1] :]))
    return ""


def _callees(function: Any, owner: type | None) -> Iterator[tuple[str, Any]]:
    """The callables that a function names: globals, attributes of global modules, and its class's private methods."""
    if type(function) is not types.FunctionType:
        return
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, types.CodeType)]
        spelling, value = "", None
        for step in dis.get_instructions(code):
            is_attribute = step.opname in ("LOAD_ATTR", "LOAD_METHOD")
            if step.opname == "LOAD_GLOBAL":
                spelling, value = step.argval, function.__globals__.get(step.argval)
            elif is_attribute and issubclass(type(value), types.ModuleType):
                spelling, value = f"{spelling}.{step.argval}", attribute(value, step.argval)
            elif is_attribute and owner and re.fullmatch(r"_\w*[^_]", step.argval):
                spelling, value = f".{step.argval}", attribute(owner, step.argval)
            elif step.opname != "EXTENDED_ARG":
                value = None
            if callable(value):
                yield spelling, underlying(None, spelling, value)


def _files(library: str, wanted: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Nothing of the library is imported, so this works even where an import would crash."""
    root, *below = library.split(".")
    spec = importlib.util.find_spec(root)
    for top in (spec.submodule_search_locations or ()) if spec else ():
        top = os.path.join(top, *below)
        for folder, _, files in sorted(os.walk(top)):
            for path in (os.path.join(folder, file) for file in sorted(files)):
                name = path[len(top) + 1 :]
                if wanted.search(name) and os.path.isfile(path) and os.path.getsize(path) < _LARGEST_FILE:
                    with open(path, encoding="utf-8", errors="replace") as file:
                        yield name, file.read()
