"""Load a user's own code: `file.py:name`, `module:name`, or a name that an installed package gives as an entry point.

The entry points of an agent, a retriever, a suite and a kind of task are in the groups `apigym.agents`,
`apigym.retrievers`, `apigym.suites` and `apigym.kinds`.
"""

import importlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from apigym.errors import InputError, unknown


def installed(what: str) -> list[str]:
    """The names that installed packages give to their plug-ins of one sort, such as `agent`. None is imported."""
    return sorted(_entry_points(what).names)


def load_callable(spec: str, what: str, built_in: Iterable[str] = ()) -> Any:
    """Return the callable that `spec` names. `what` is its sort, and `built_in` the caller's own names for errors."""
    if ":" not in spec:
        if spec not in installed(what):
            hint = "Or name your own, as file.py:name or module:name."
            raise unknown(what, spec, dict.fromkeys([*built_in, *installed(what)]), hint)
        entry = _entry_point(spec, what)
        with _loading(f"{what} {_describe(entry)}"):
            if not callable(found := entry.load()):
                raise TypeError("it isn't a function or a class")
        return found
    if not callable(found := load_object(spec, what)):
        hint = "Wrap a graph in `def agent(episode)`, built on episode.model and episode.tools."
        problem = f"The {what} {spec} is a {type(found).__name__}, not a function."
        raise InputError(f"{problem} {hint}" if what == "agent" else problem)
    return found


def load_object(spec: str, what: str) -> Any:
    """Return whatever `file.py:name` or `module:name` names."""
    source, _, name = spec.rpartition(":")
    with _loading(f"{what} {spec!r}"):
        module = _load_file(file) if (file := source_file(spec)) else _load_module(source)
    if (found := getattr(module, name, None)) is None:
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
        raise unknown(f"{what} in {source}:", name, own)
    return found


def name_of(plugin: object) -> str:
    """How a record names a user's code, which may have been given as an object."""
    if isinstance(plugin, str):
        return plugin
    return f"{plugin.__module__}:{getattr(plugin, '__qualname__', type(plugin).__qualname__)}"


def source_file(spec: str) -> Path | None:
    """The file that `file.py:name` names. None for any other way to name code."""
    source = spec.rpartition(":")[0]
    return Path(os.path.expanduser(source)) if source.endswith(".py") else None


def source_module(spec: str, what: str) -> str:
    """The module that `module:name` or an installed plug-in's name stands for. Empty for any other name."""
    return _entry_point(spec, what).module if spec in installed(what) else spec.rpartition(":")[0]


def suite_folder(name: str) -> Path | None:
    """The folder of an installed suite, or None. Its entry point names a package, a path, or a function giving one."""
    if name not in installed("suite"):
        return None
    entry = _entry_point(name, "suite")
    with _loading(f"suite {_describe(entry)}"):
        found = entry.load()
        found = found() if callable(found) else found
        folder = Path(next(iter(found.__path__)) if isinstance(found, ModuleType) else found)
        if not any((folder / name).is_file() for name in ("suite.yaml", "suite.yml")):
            raise FileNotFoundError(f"{folder} has no suite.yaml")
    return folder.resolve()


@cache
def _entry_points(what: str) -> EntryPoints:
    return entry_points(group=f"apigym.{what}s")


def _entry_point(name: str, what: str) -> EntryPoint:
    first, *others = _entry_points(what).select(name=name)
    if rivals := [each for each in others if each.value != first.value]:
        raise InputError(f"Two packages offer the {what}: {_describe(first)} and {_describe(rivals[0])}. Remove one.")
    return first


def _describe(entry: EntryPoint) -> str:
    return f"{entry.name!r} ({entry.value}, from {entry.dist.name if entry.dist else 'an unknown package'})"


@contextmanager
def _loading(description: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"Can't load the {description}: {type(error).__name__}: {error}") from error


def _load_module(name: str) -> ModuleType:
    # A console script, unlike `python -m`, doesn't look in the working directory.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    return importlib.import_module(name)


def _load_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"apigym_plugin_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise InputError(f"There is no file {path}.")
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
