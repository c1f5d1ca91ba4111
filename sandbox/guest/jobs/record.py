"""The job that runs some of a library's tests, and reports each that reaches an API with all that it was given."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import inspect
import os
import signal
import sys
from collections import Counter
from types import ModuleType
from typing import Any, Callable

from ..recording import django_project
from ..recording.marks import Marks
from ..recording.spelling import spell
from .pytest_file import save

_MOST_CASES_TRIED = 8
_MOST_CASES_KEPT = 3
_SECONDS_A_TEST = 10
_OPTIONS = ["--assert=plain", "--tb=line", "-q", "--continue-on-collection-errors", "-p", "no:cacheprovider"]
_OVERRIDES = ["addopts=", "filterwarnings=", "required_plugins=", "minversion=0", "strict=false", "strict_config=false"]


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    """`files` are written out, `installed` ones are the library's own, and `tests` has the lines to run in each."""
    places = _lay_out(job)
    marked = {places[name]: (name, job["tests"].get(name, [])) for name in job["marked"]}
    marks = Marks(job["paths"], job["is_member"], marked)
    marks.install()
    for module in _stand_in_for_missing(job["imports"], list(places)):
        emit({"event": "problem", "text": f"ModuleNotFoundError: No module named {module!r}"})
    if "django" in job:
        folders = [os.path.dirname(places[name]) for name in job["tests"]]
        with contextlib.suppress(Exception):
            emit({"event": "django", "settings": django_project.set_up(job["django"], folders)})
    options = [*_OPTIONS, "-c", job["config"], "--rootdir=.", *(f"--override-ini={each}" for each in _OVERRIDES)]
    recorder = _Recorder(marks, {path: name for name, path in places.items()}, emit)
    importlib.import_module("pytest").main([*options, *(places[name] for name in job["tests"])], plugins=[recorder])


def _lay_out(job: dict[str, Any]) -> dict[str, str]:
    """Make the project's folder the current one. Returns the real path of each file."""
    top = job["library"].partition(".")[0]
    spec = importlib.util.find_spec(top)
    homes = list(spec.submodule_search_locations or ()) if spec else []
    os.makedirs("project")
    os.chdir("project")
    sys.path.append(os.getcwd())
    for name, text in job["files"].items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        save(name, text)
    # Some projects load their plug-ins from the source tree.
    for folder in ("lib", "src") if homes else ():
        with contextlib.suppress(OSError):
            os.makedirs(folder, exist_ok=True)
            os.symlink(homes[0], os.path.join(folder, top))
    places = {name: os.path.realpath(name) for name in job["files"]}
    for name in job["installed"] if homes else ():
        places[name] = os.path.realpath(os.path.join(os.path.dirname(homes[0]), name))
    return places


def _stand_in_for_missing(modules: list[str], files: list[str]) -> list[str]:
    """A package that only some fixtures use mustn't keep a whole file from being imported. Returns those packages."""
    own = {part for name in files for part in os.path.splitext(name)[0].split("/")}
    tops = {each.partition(".")[0] for each in modules} - own - set(sys.modules)
    missing = {each for each in tops if importlib.util.find_spec(each) is None}
    for parts in (each.split(".") for each in modules if each.partition(".")[0] in missing):
        for depth in range(len(parts)):
            name = ".".join(parts[: depth + 1])
            vars(sys.modules.setdefault(name, ModuleType(name))).update(__getattr__=_absent, __path__=[])
    return sorted(missing)


def _absent(name: str) -> type:
    """A class that does nothing. It serves as a base, as an annotation and in a constant."""
    if name.startswith("_"):
        raise AttributeError(name)
    return type(name, (), {"__init__": lambda *_, **__: None, "__call__": lambda _, given=None: given})


class _Recorder:
    """A pytest plug-in."""

    def __init__(self, marks: Marks, names: dict[str, str], emit: Callable[[dict[str, Any]], None]) -> None:
        self._marks, self._names, self._emit = marks, names, emit
        self._on_import: set[tuple[str, int, int]] = set()
        self._has_passed = False

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self._emit({"event": "problem", "text": str(report.longrepr).strip().rpartition("\n")[2]})

    def pytest_runtestloop(self, session: Any) -> bool:
        """A few cases of each test are enough."""
        self._on_import = set(self._marks.hits)
        tried: Counter[str] = Counter()
        kept: Counter[str] = Counter()
        for item in session.items:
            test = item.nodeid.partition("[")[0]
            if tried[test] < _MOST_CASES_TRIED and kept[test] < _MOST_CASES_KEPT and hasattr(item, "function"):
                tried[test] += 1
                kept[test] += self._run(item)
        return True

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call":
            self._has_passed = report.passed

    def _run(self, item: Any) -> bool:
        self._marks.hits.clear()
        self._has_passed = False
        given = {}
        with contextlib.suppress(Exception):
            # Before the test can change its values.
            given = self._given(item)
        signal.signal(signal.SIGALRM, _give_up)
        signal.alarm(_SECONDS_A_TEST)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        signal.alarm(0)
        hits = self._marks.hits | self._on_import
        if not (self._has_passed and hits and given and given["function"]):
            return False
        self._emit({"event": "test", **given, "hits": sorted(hits)})
        return True

    def _given(self, item: Any) -> dict[str, Any]:
        values = getattr(getattr(item, "callspec", None), "params", {})
        namespace = vars(item.module)
        parameters = {
            name: {**(spell(value, namespace) or {}), "row": _row(item, name, value)} for name, value in values.items()
        }
        fixtures: dict[str, Any] = {}
        definitions = item._fixtureinfo.name2fixturedefs

        def visit(name: str) -> None:
            if name not in seen and definitions.get(name):
                seen.add(name)
                for needed in definitions[name][-1].argnames:
                    visit(needed)
                fixtures[name] = self._place(definitions[name][-1].func)

        seen: set[str] = set()
        asked = [name for mark in item.iter_markers("usefixtures") for name in mark.args]
        function = self._place(item.function)
        for name in item.fixturenames:
            home = definitions.get(name) and self._place(definitions[name][-1].func)
            # What a conftest.py does unasked to every test is about the test run.
            if name in asked or name in item._fixtureinfo.argnames or (home and function and home[0] == function[0]):
                visit(name)
        bases = reversed(item.cls.__mro__) if item.cls else ()
        classes = [(self._file(sys.modules.get(each.__module__)), each.__name__) for each in bases]
        return {
            "function": function,
            "parameters": parameters,
            "fixtures": fixtures,
            "classes": [each for each in classes if each[0]],
            "uses_database": "django_db" in item.keywords
            or "db" in item.fixturenames
            or bool(getattr(item.cls, "databases", None)),
        }

    def _place(self, function: Any) -> tuple[str, int] | None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        name = code and self._names.get(os.path.realpath(code.co_filename))
        return (name, code.co_firstlineno) if code and name else None

    def _file(self, module: Any) -> str | None:
        return self._names.get(os.path.realpath(getattr(module, "__file__", None) or ""))


def _row(item: Any, name: str, value: Any) -> int | None:
    """Which row of its `parametrize` a value came from."""
    for mark in item.iter_markers("parametrize"):
        with contextlib.suppress(Exception):
            names = mark.args[0].replace(",", " ").split() if isinstance(mark.args[0], str) else list(mark.args[0])
            for number, row in enumerate(mark.args[1]):
                cells = row.values if type(row).__name__ == "ParameterSet" else [row] if len(names) == 1 else row
                if cells[names.index(name)] is value:
                    return number
    return None


def _give_up(*_: object) -> None:
    raise TimeoutError("The test took too long.")
