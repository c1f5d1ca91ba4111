"""Run pieces of source as the steps of one fresh `__main__` program."""

from __future__ import annotations

import linecache
import sys
from types import CodeType, ModuleType
from typing import Any

from .seeding import seed_all

CONTEXT, GIVEN, ANSWER, OBSERVE = "<context>", "<given>", "<answer>", "<observe>"


def fresh_namespace() -> dict[str, Any]:
    """A new `__main__` module, with the global random generators seeded."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    seed_all()
    vars(module)["__builtins__"] = sys.modules["builtins"]
    return vars(module)


def show_as(source: str, name: str) -> None:
    """Make `source` the text of the file `name`, for tracebacks and `inspect.getsource`."""
    linecache.cache[name] = (len(source), None, [line + "\n" for line in source.split("\n")], name)


def compile_step(source: str, name: str, mode: str = "exec") -> CodeType:
    """Compile source so that tracebacks and `inspect.getsource` can show it."""
    show_as(source, name)
    code: CodeType = compile(source, name, mode, dont_inherit=True)
    return code
