"""Import a library's public modules, so that one that fails, hangs or crashes costs only itself."""

from __future__ import annotations

import contextlib
import faulthandler
import importlib
import inspect
import os
import re
import signal
import sys
import time
import warnings
from types import ModuleType
from typing import Any, Callable, Iterator

from ..isolation.processes import time_queued
from ..wire import PATIENCE
from .modules import folders_of, is_compiled, namespace

# Importing these runs test suites or build scripts, or lists another project's APIs.
_NOT_API = re.compile(
    r"_.*|tests|test_.*|.*_tests?|conftest|setup|setup_package|vendor|vendored|externals?|extern|third_party"
    r"|benchmarks?|examples?|locale|\W.*"
)
# A first import may load gigabytes of compiled code.
_ROOT_PATIENCE = 10


class _TimedOut(BaseException):
    """Not an Exception, so that a retry loop in the library doesn't swallow it."""


class Importer:
    """Runs risky steps. Each is announced first, so the host knows which one killed the process and can skip it."""

    def __init__(self, job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
        self.failures: dict[str, str] = dict(job["skip"])
        self.deprecated: set[str] = set()
        self._skip, self._seconds, self._emit = set(job["skip"]), job["seconds"], emit

    @contextlib.contextmanager
    def attempt(self, name: str) -> Iterator[bool]:
        """Guard a step, which must do nothing if this yields False. What it raises goes into `failures`."""
        root = name.partition(".")[0]
        # Listing a package's own names may load all that it offers lazily.
        seconds = self._seconds * (1 if root in sys.modules and name != f"{root}.*" else _ROOT_PATIENCE)
        deadline = _own_time() + seconds

        def set_alarm(left: float) -> None:
            signal.setitimer(signal.ITIMER_REAL, max(left, 0.05))
            # This ends a hang that no signal handler can interrupt.
            faulthandler.dump_traceback_later(PATIENCE * self._seconds + left, exit=True, file=2)

        def check(*_: object) -> None:
            left = deadline - _own_time()
            if left <= 0:
                raise _TimedOut
            set_alarm(left)

        self._emit({"event": "attempt", "name": name})
        signal.signal(signal.SIGALRM, check)
        set_alarm(seconds)
        try:
            yield name not in self._skip
        except _TimedOut:
            self.failures[name] = f"took more than {seconds:g} s"
        except BaseException as error:
            self.failures[name] = failure(error)
        finally:
            signal.signal(signal.SIGALRM, signal.SIG_IGN)
            signal.setitimer(signal.ITIMER_REAL, 0)
            faulthandler.cancel_dump_traceback_later()
            self._emit({"event": "attempt", "name": None})

    def note_failure(self, module: str, key: str) -> None:
        """Record why a module doesn't give a name that it lists."""
        try:
            getattr(sys.modules[module], key)
        except (Exception, SystemExit) as error:
            if not _NOT_API.fullmatch(key):
                self.failures.setdefault(f"{module}.{key}", failure(error))

    def import_all(self, library: str) -> dict[str, ModuleType]:
        """The library's modules by name, parents first. Private modules load only as others import them."""
        modules: dict[str, ModuleType] = {}
        folders: set[str] = set()
        pending = [library]
        attached: dict[str, ModuleType] = {}
        for name in pending:
            with self.attempt(name) as allowed:
                if not allowed:
                    continue
                with warnings.catch_warnings(record=True) as caught:
                    warnings.simplefilter("always")
                    if name in attached:
                        sys.modules.setdefault(name, attached[name])
                    modules[name] = importlib.import_module(name)
                if name != library and (name.rpartition(".")[0] in self.deprecated or warns_about(name, caught)):
                    self.deprecated.add(name)
                # A package can share its folder with another, or link back to its parent's.
                fresh = {os.path.realpath(folder) for folder in folders_of(modules[name])} - folders
                folders |= fresh
                children = _children(fresh)
                for key, module in _module_attributes(library, name, modules[name]):
                    if key not in children and not _NOT_API.fullmatch(key) and module not in attached.values():
                        attached[f"{name}.{key}"] = module
                        children.add(key)
                pending += [f"{name}.{child}" for child in sorted(children) if not _NOT_API.fullmatch(child)]
        return modules


def warns_about(name: str, caught: list[warnings.WarningMessage]) -> bool:
    """Whether one of the warnings says that `name` is on its way out."""
    mention = re.compile(rf"(?<!\w){re.escape(name)}(?!\w|\.\w)")
    return any(
        re.search("(?i)deprecat|removed", f"{each.category.__name__} {each.message}")
        and mention.search(str(each.message))
        for each in caught
    )


def failure(error: BaseException) -> str:
    try:
        message = " ".join(str(error).split())
    except Exception:
        message = ""
    return re.sub(r" \(/[^()]*\)", "", f"{type(error).__name__}: {message}")[:200].rstrip(": ")


def _own_time() -> float:
    """Elapsed time, less the time spent waiting for a core, so that a busy machine loses no APIs."""
    return time.monotonic() - time_queued("self")


def _children(folders: set[str]) -> set[str]:
    """Unlike pkgutil, this finds namespace packages, which have no `__init__.py`."""
    names = set()
    for folder in filter(os.path.isdir, folders):
        for entry in os.scandir(folder):
            if not entry.is_dir():
                names.add(inspect.getmodulename(entry.name) or "")
            elif _holds_api(entry.path):
                names.add(entry.name)
    return set(filter(str.isidentifier, names))


def _holds_api(folder: str) -> bool:
    """Whether a folder has modules and isn't a test suite. `django.test` shows that its name can't tell."""
    modules = [file for file in os.listdir(folder) if inspect.getmodulename(file) not in (None, "__init__")]
    if modules:
        return 2 * sum(file.startswith("test_") for file in modules) <= len(modules)
    return any(inspect.getmodulename(file) for _, _, files in os.walk(folder) for file in files)


def _module_attributes(library: str, name: str, holder: Any) -> Iterator[tuple[str, ModuleType]]:
    """Submodules with no file of their name: those that an extension makes, and those offered under a new name."""
    held = namespace(holder)
    listed = held.get("__all__") if isinstance(held.get("__all__"), (list, tuple)) else None
    for key, value in held.items():
        if not issubclass(type(value), ModuleType) or "__path__" in namespace(value) or value is holder:
            continue
        own = str(namespace(value).get("__name__"))
        is_loaded = sys.modules.get(own) is value
        is_hidden = not is_loaded or ("._" in f".{own}" and f"{own}.".lstrip("_").startswith(f"{library}."))
        # A plain module that imports one is only using it.
        may_offer = is_compiled(value) and (is_compiled(holder) or folders_of(holder))
        if sys.modules.get(f"{name}.{key}") is value or (is_hidden and (key in (listed or ()) or may_offer)):
            yield key, value
