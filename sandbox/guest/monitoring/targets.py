"""Find a target from its public path: every place that holds it, and its signature."""

from __future__ import annotations

import importlib
import inspect
import sys
import types
from typing import Any

from .arguments import read_signature
from .wrappers import holders

_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_CLASS_LEVEL = (classmethod, types.ClassMethodDescriptorType)


def resolve(path: str, is_member: bool = False) -> tuple[Any, Any]:
    """The module or class that holds `path`, and the object itself. Raises ImportError or AttributeError.

    `is_member` says that a class holds it, which spares the search for a module of that class's name.
    """
    names = path.split(".")
    owner, found = None, importlib.import_module(names[0])
    for count, name in enumerate(names[1:], 2):
        owner = found
        # A package can hide a submodule behind a function of the same name.
        if isinstance(owner, types.ModuleType) and (count < len(names) - is_member or not hasattr(owner, name)):
            try:
                found = importlib.import_module(".".join(names[:count]))
                continue
            except ModuleNotFoundError as error:
                if not path.startswith(error.name or ""):
                    raise
        found = getattr(owner, name) if hasattr(owner, name) else inspect.getattr_static(owner, name)
    return owner, found


def is_immutable(kind: type) -> bool:
    return not kind.__flags__ & _HEAP_TYPE or bool(kind.__flags__ & _IMMUTABLE_TYPE)


def locate(path: str) -> dict[str, Any]:
    """A plan for watching `path`. It is plain data, so the host keeps it and later runs skip the search."""
    owner, target = resolve(path)
    name = path.rpartition(".")[2]
    if isinstance(owner, type) and not isinstance(target, type):
        stored = inspect.getattr_static(owner, name)
        kind = "method" if callable(target) and not inspect.isdatadescriptor(stored) else "property"
        signature = read_signature(stored.__func__ if isinstance(stored, classmethod) else target)
        if isinstance(stored, types.ClassMethodDescriptorType):
            signature["positional"].insert(0, "cls")
        elif isinstance(stored, types.MethodDescriptorType) and not signature["positional"]:
            signature["positional"].append("self")
        home = next(base for base in [*owner.__mro__, type(owner)] if name in vars(base) or base is type(owner))
        names = [key for key, value in vars(home).items() if value is stored] or [name]
        places = _places(owner) + _places(home)
        paths = [f"{module}.{holder}.{key}" for module, holder in places for key in names]
        sites = _places(stored.__func__ if isinstance(stored, staticmethod) else stored)
    elif callable(target):
        kind = "class" if isinstance(target, type) else "function"
        signature, sites = read_signature(target), _places(target)
        names, paths = [key for _, key in sites], []
    else:
        raise TypeError(f"{path} is a {type(target).__name__}, not a function, class, method or property")
    paths += [path] + [f"{module}.{key}" for module, key in sites]
    return {
        "api": path,
        "kind": kind,
        "names": sorted({name, *names}),
        "paths": sorted(set(paths)),
        "sites": sites,
        "wrappers": holders(target, path.partition(".")[0]) if kind == "function" else [],
        "signature": signature,
    }


def constructors(kind: type) -> list[str]:
    """The public class and static methods of a class, which are its other ways of being built."""
    bases = [base for base in kind.__mro__ if base.__module__ != "builtins"]
    names = {name for base in bases for name in vars(base) if not name.startswith("_")}
    return sorted(
        name for name in names if isinstance(inspect.getattr_static(kind, name), (*_CLASS_LEVEL, staticmethod))
    )


def _places(target: Any) -> list[tuple[str, str]]:
    return [
        (module_name, key)
        for module_name, module in list(sys.modules.items())
        # cffi lists objects that only claim to be modules.
        if issubclass(type(module), types.ModuleType) and module_name != "__main__"
        for key, value in list(object.__getattribute__(module, "__dict__").items())
        if value is target
    ]
