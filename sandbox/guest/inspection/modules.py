"""Look into a module, which may be compiled, or an object that has taken a module's place in `sys.modules`."""

from __future__ import annotations

import contextlib
import re
import sys
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder
from types import ModuleType
from typing import Any


def namespace(module: Any) -> dict[str, Any]:
    """What a module holds already. Nothing lazy is loaded."""
    try:
        return dict(object.__getattribute__(module, "__dict__"))
    except (AttributeError, TypeError):
        return {}


def is_stand_in(module: Any) -> bool:
    """Whether a module has replaced itself, or its class."""
    return type(module) is not ModuleType


def folders_of(module: Any) -> list[str]:
    """Where a package's submodules are. Empty for any other module."""
    with contextlib.suppress(Exception):
        path = module.__path__ if is_stand_in(module) else vars(module)["__path__"]
        return [folder for folder in path if isinstance(folder, str)] if hasattr(path, "__len__") else []
    return []


def is_compiled(module: Any) -> bool:
    """Whether it is an extension, or a submodule that one has made, which has no file."""
    if is_stand_in(module) or "__path__" in vars(module):
        return False
    file = vars(module).get("__file__")
    return file.endswith(tuple(EXTENSION_SUFFIXES)) if isinstance(file, str) else vars(module).get("__spec__") is None


def unlisted_names(name: str, module: Any) -> set[str]:
    """What a stand-in may serve that `dir` doesn't show: its class's attributes, and any word of the replaced file."""
    if not is_stand_in(module):
        return set()
    names = set(dir(type(module))) - set(dir(ModuleType))
    if hasattr(type(module), "__getattr__"):
        parent = name.rpartition(".")[0]
        with contextlib.suppress(Exception):
            spec: Any = PathFinder.find_spec(name, folders_of(sys.modules[parent]) if parent else None)
            names.update(re.findall(r"\b[A-Za-z]\w*", spec.loader.get_source(name)))
    return {each for each in names if not each.startswith("_")}
