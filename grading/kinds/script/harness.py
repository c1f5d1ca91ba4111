"""Run a program and then a task's `test` in the sandbox, and read back what happened."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from apigym.grading.execution.trials import Execution, Harness, Repeat, SetupFailed, Trial, read_trial
from apigym.sandbox import Limits
from apigym.sandbox.server import Outcome
from apigym.tasks.task import parse

_BEFORE_THE_ANSWER = {"context": "The code that runs before the answer", "watch": "Looking up the target"}
_RUN_CASES = (
    "[unittest.TestLoader().loadTestsFromTestCase(c).debug() for c in [{}] if issubclass(c, unittest.TestCase)]"
)


class ScriptExecution(Execution):
    """A run whose `value` is True if the test came to its end with no failure.

    Attributes:
        passed: How many tests passed. A script is one test.
        rigged: What the answer did to the test's means of checking it.
        test_line: Where the test failed.
        deprecation: One that the test had recorded by then.
    """

    passed: int = 0
    rigged: tuple[str, ...] = ()
    test_line: int | None = None
    deprecation: str | None = None


@dataclass(frozen=True)
class ScriptHarness(Harness):
    """The harness of a task with a `test`, which has one run. The task's context is a finished program, or empty."""

    def run(
        self, code: str, indexes: Sequence[int], cold: bool = False, probes: Sequence[Repeat] = (), **options: Any
    ) -> Trial:
        return self.test(code, cold)[0]

    def test(self, code: str, cold: bool = False) -> tuple[Trial, ScriptExecution]:
        task = self.task
        # A pytest file imports one module, which must hold the context too.
        context, code = ("", f"{task.context}\n{code}") if task.test_module and task.context else (task.context, code)
        job: dict[str, Any] = {"job": "script", "setup": task.test_setup, "context": context, "answer": code}
        test = (task.test or "") if task.test_module else _without_runner(task.test or "")
        job |= {"test": test, "module": task.test_module, "reads": _reads(test), "watch": self.watch}
        for _ in range(2):
            trial, run = _read(self.sandbox.run(self.spec, job, self.preload, self.limits, cold), self.limits)
            if run.error is None or run.error.step not in _BEFORE_THE_ANSWER:
                return trial, run
            reason = f"{_BEFORE_THE_ANSWER[run.error.step]} failed: {run.error}"
        raise SetupFailed(reason)


@lru_cache(maxsize=4096)
def _without_runner(script: str) -> str:
    """`unittest.main()` hides failures and skips behind an exit. In its place, the script's cases run and raise."""
    tree, lines = parse(script), script.split("\n")
    classes = ", ".join(node.name for node in tree.body if isinstance(node, ast.ClassDef))
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("unittest"), "main"))) if classes:
                first, last = node.lineno - 1, node.end_lineno or node.lineno
                # Every line keeps its number, which the evidence quotes.
                before, blanks = lines[first][: node.col_offset], [""] * (last - first - 1)
                lines[first:last] = [before + _RUN_CASES.format(classes), *blanks]
    return "\n".join(lines)


@lru_cache(maxsize=4096)
def _reads(test: str) -> dict[str, list[str]]:
    nodes = list(ast.walk(parse(test)))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    names |= {node.name for node in nodes if isinstance(node, ast.alias)}
    return {
        "names": sorted(names),
        "attributes": sorted({node.attr for node in nodes if isinstance(node, ast.Attribute)}),
    }


def _read(outcome: Outcome, limits: Limits) -> tuple[Trial, ScriptExecution]:
    trial = read_trial(outcome, [0], limits)
    run = ScriptExecution(run=0, ended=trial.runs[0].ended)
    if not run.ended:
        event = next(event for event in outcome.events if event.get("event") == "run")
        try:
            run = ScriptExecution.model_validate({**event, "ended": None})
        except ValidationError:
            run.ended = "sent a report that can't be read"
    trial.runs = {0: run}
    return trial, run
