"""Run a program against a task's scenarios in the sandbox, and read back what happened."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ValidationError

from apigym.errors import Fault
from apigym.sandbox import EnvironmentSpec, Limits, Sandbox
from apigym.sandbox.installer import HOST_PYTHON
from apigym.sandbox.server import Outcome
from apigym.tasks.task import Task, parse

SANDBOX_DIED = "brought down its sandbox, twice"

_PAST_A_LIMIT = "went past the limit of"
_SIGNALLED = "was ended by signal"
_BEFORE_THE_ANSWER = ("context", "watch")

Repeat = tuple[int, dict[str, Any] | None]
"""A run's index, and how the target's output is altered in it."""


class Plan(BaseModel):
    """Where a target lives, as the guest found it. `wrappers` are the library's functions built around it."""

    api: str
    kind: str
    names: list[str]
    paths: list[str]
    sites: list[tuple[str, str]]
    wrappers: list[tuple[str, str]] = []
    signature: dict[str, Any]

    @property
    def is_member(self) -> bool:
        return self.kind in ("method", "property")


class Argument(BaseModel):
    """A summary of one argument or output.

    `digest` covers its content and `layout` its nested types and shapes. If it is small enough to write down,
    `trivial` lists its distinct items.
    """

    data: bool
    type: str
    shape: list[int]
    digest: str | None
    layout: str | None = None
    text: str
    trivial: list[str] | None = None


class Call(BaseModel):
    """One call of a target. Arguments at their defaults are left out. `returned` names one that is the output."""

    api: str
    arguments: dict[str, Argument]
    output: Argument | None
    returned: str | None = None


class Raised(BaseModel):
    """The exception that ended a run."""

    step: str
    type: str
    message: str
    line: int | None
    in_answer: bool
    missing: str | None
    owner: str | None
    call: Call | None

    @property
    def name(self) -> str:
        return self.type.rpartition(".")[2]

    def __str__(self) -> str:
        first = self.message.strip().partition("\n")[0][:200]
        return self.name + (f": {first}" if first else "") + (f" (line {self.line})" if self.line else "")


class Warned(BaseModel):
    """The first deprecation warning of a run, and whether it came from within a call of the target."""

    message: str
    in_target: bool


class Execution(BaseModel):
    """One run: a value, an error, or in `ended` how its process ended without either."""

    run: int
    value: Any = None
    error: Raised | None = None
    ended: str | None = None
    calls: list[Call] = []
    warned: Warned | None = None

    @property
    def gave_value(self) -> bool:
        return self.error is None and self.ended is None

    @property
    def signalled(self) -> bool:
        return (self.ended or "").startswith(_SIGNALLED)

    @property
    def needs_control(self) -> bool:
        """Whether the sandbox or a tight limit may be to blame. The answer is, if the reference still passes."""
        return (self.ended or "").startswith((SANDBOX_DIED, _PAST_A_LIMIT))


@dataclass
class Trial:
    """What one process reported. After a run that ended it, `runs` and `probes` have no more.

    `called` lists which of the target and its twins were called.
    """

    runs: dict[int, Execution] = field(default_factory=dict)
    probes: list[Execution] = field(default_factory=list)
    called: list[str] = field(default_factory=list)
    parameters: set[str] = field(default_factory=set)
    tampered: str | None = None
    plans: list[dict[str, Any]] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    cpu: float = 0.0


class SetupFailed(Fault):
    """A fresh process failed before it reached the answer."""


@dataclass(frozen=True)
class Harness:
    """A task, set up to run programs. `watch` holds the settings of the guest's monitor. `strict` reports warnings."""

    sandbox: Sandbox
    spec: EnvironmentSpec
    task: Task
    preload: Sequence[str]
    limits: Limits
    watch: dict[str, Any] = field(default_factory=dict)
    strict: bool = False

    @property
    def indexes(self) -> range:
        return range(1 + len(self.task.scenarios))

    @property
    def has_newer_syntax(self) -> bool:
        """Whether code that doesn't parse here may yet compile in the task's environment."""
        return int(self.sandbox.lock(self.spec).python.split(".")[1]) > int(HOST_PYTHON.split(".")[1])

    def watching(self, **settings: Any) -> "Harness":
        return replace(self, watch={**self.watch, **settings})

    def run(
        self, code: str, indexes: Sequence[int], cold: bool = False, probes: Sequence[Repeat] = (), **options: Any
    ) -> Trial:
        """Do the runs of `indexes` in one process. Index 0 is the visible run.

        The runs of `probes` follow there, if the first run called the target and gave a value.
        """
        steps = run_steps(self.task)
        job = {"job": "trial", "context": self.task.context, "answer": code, "watch": self.watch, **options}
        job["strict"] = self.strict
        job["runs"] = [steps[index] for index in indexes]
        job["probes"] = [{**steps[index], "alter": alteration} for index, alteration in probes]
        for _ in range(2):
            outcome = self.sandbox.run(self.spec, job, self.preload, self.limits, cold)
            trial = read_trial(outcome, indexes, self.limits)
            error = trial.runs[indexes[0]].error
            if error is None or error.step not in _BEFORE_THE_ANSWER:
                return trial
            part = "The task's context" if error.step == "context" else "Looking up the target"
        raise SetupFailed(f"{part} failed in {run_name(indexes[0])}: {error}")

    def alone(self, code: str, index: int) -> Execution:
        """One run in a process of its own."""
        return self.run(code, [index]).runs[index]


def control_failed(answer: Execution, reason: str) -> Fault:
    """The fault for a reference that did no better than the answer. `reason` ends a sentence about the reference."""
    if answer.ended == SANDBOX_DIED:
        return Fault(f"The sandbox failed under the answer, and then the reference {reason}.")
    return Fault(f"The reference itself {reason}. Raise the limit: `--timeout` sets the time.")


def run_name(index: int) -> str:
    return f"hidden scenario {index}" if index else "the visible run"


def run_steps(task: Task) -> list[dict[str, str]]:
    """What the guest needs to know of each run, starting with the visible one."""
    assert task.observe is not None
    visible = {"given": "", **_split(task.observe)}
    return [visible, *({"given": each.given, **_split(each.observe or task.observe)} for each in task.scenarios)]


@lru_cache(maxsize=16384)
def _split(observe: str) -> dict[str, str]:
    """The statements of `observe`, and its last expression."""
    *steps, last = parse(observe).body
    return {"steps": "\n".join(map(ast.unparse, steps)), "value": ast.unparse(last)}


def read_trial(outcome: Outcome, indexes: Sequence[int], limits: Limits) -> Trial:
    """What a process that was to do the runs of `indexes` reported."""
    trial = Trial(cpu=outcome.cpu)
    pending = list(indexes)
    for event in outcome.events:
        match event:
            case {"event": "run"}:
                try:
                    run = Execution.model_validate({**event, "run": pending[0] if pending else -1, "ended": None})
                except ValidationError:
                    break
                if pending:
                    trial.runs[pending.pop(0)] = run
                else:
                    trial.probes.append(run)
            case {"event": "called", "api": str(api), "parameters": list(parameters)}:
                trial.called.append(api)
                trial.parameters.update(map(str, parameters))
            case {"event": "tampered", "by": str(by)}:
                trial.tampered = by[:60]
            case {"event": "plans", "plans": list(plans)}:
                trial.plans = plans
            case {"event": "modules", "names": list(names)}:
                trial.modules = names
    if pending:
        trial.runs[pending[0]] = Execution(run=pending[0], ended=_ending(outcome, limits))
    return trial


def _ending(outcome: Outcome, limits: Limits) -> str:
    if outcome.limit:
        return f"{_PAST_A_LIMIT} {limits.describe(outcome.limit)}"
    if outcome.code < 0:
        return f"{_SIGNALLED} {-outcome.code}"
    return f"exited with code {outcome.code} before giving a value"
