"""Load a user's own code, named as `file.py:name` or `module:name`."""

import importlib
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from apigym.errors import InputError, unknown


def load_callable(spec: str, what: str) -> Any:
    """Return the callable that `spec` names. `what` says what it is for, in error messages."""
    source, _, name = spec.rpartition(":")
    try:
        module = _load_file(Path(source)) if source.endswith(".py") else _load_module(source)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"Can't load the {what} {spec!r}: {type(error).__name__}: {error}") from error
    found = getattr(module, name, None)
    if not callable(found):
        own = [key for key, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
        raise unknown(f"{what} in {source}:", name, own)
    return found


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
