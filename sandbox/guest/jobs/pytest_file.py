"""Run a pytest file in this process, and count its passes from pytest's own reports instead of its exit code."""

from __future__ import annotations

import importlib
import os
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

TEST_FILE = "test_hidden.py"

_OPTIONS = ["--exitfirst", "--capture=no", "--tb=no", "--noconftest", "-p", "no:cacheprovider", "-p", "no:faulthandler"]


class _Tally:
    """A pytest plug-in."""

    def __init__(self) -> None:
        self.passed = 0
        self.failed = False
        self.failure: BaseException | None = None

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.passed += report.when == "call" and report.passed
        self.failed |= report.failed

    def pytest_exception_interact(self, call: Any) -> None:
        error = call.excinfo.value
        # An error in importing the answer comes wrapped.
        if type(error).__name__ == "CollectError":
            error = error.__cause__ or error.__context__ or error
        if self.failure is None:
            self.failure = error


def save(path: str, text: str) -> None:
    with open(path, "w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(text)


def run_pytest(test_file: str, source: str, answer_file: str, answer: CodeType) -> tuple[int, BaseException | None]:
    """How many of the tests in `source` passed, and the first failure."""
    save(test_file, source)
    # With settings of its own, pytest doesn't search the folders above.
    save(os.path.join(os.path.dirname(test_file), "pytest.ini"), "[pytest]\n")
    _import_as(answer_file, answer)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    tally = _Tally()
    importlib.import_module("pytest").main([*_OPTIONS, test_file], plugins=[tally])
    if tally.failed and tally.failure is None:
        return tally.passed, AssertionError("pytest reported a failure")
    return tally.passed, tally.failure


def _import_as(file: str, code: CodeType) -> None:
    """Loading `file` runs `code`, whose frames and functions are known as the answer's."""
    loader: Any = SourceFileLoader
    usual = loader.get_code
    loader.get_code = lambda self, name: code if os.path.abspath(self.path) == file else usual(self, name)
