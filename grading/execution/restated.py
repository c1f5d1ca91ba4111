"""Ask the visible run whether an answer gives the context's inputs the values that they have."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from apigym.grading.execution.compare import difference
from apigym.grading.execution.trials import Harness
from apigym.grading.replies.answer import Answer
from apigym.grading.replies.restatements import Step
from apigym.sandbox.runner import SandboxDied


def settled(answer: Answer, harness: Harness) -> Answer:
    """The answer without the restatements that only their values show. Most answers have none, and cost no run."""
    return answer.settle(partial(_same_inputs, harness)) if answer.settle else answer


def _same_inputs(harness: Harness, steps: Sequence[Step]) -> set[tuple[int, str]]:
    given, made = _inputs(harness, steps)
    same = {(step, name) for (step, name), value in made.items() if not difference(given[name], value)}
    if unmatched := {name for _, name in made} - {name for _, name in same}:
        # The context may itself give other values each time, as when its objects get fresh ids.
        again = _inputs(harness, [Step("", sorted(unmatched))])[0]
        for (step, name), value in made.items():
            if name in again and not difference(given[name], _steadied(value, given[name], again[name])):
                same.add((step, name))
    return same


def _inputs(harness: Harness, steps: Sequence[Step]) -> tuple[dict[str, Any], dict[tuple[int, str], Any]]:
    """The context's inputs, and the values that each step leaves them with."""
    job = {"job": "inputs", "context": harness.task.context, "steps": steps}
    try:
        outcome = harness.sandbox.run(harness.spec, job, harness.preload, harness.limits)
    except SandboxDied:
        # The runs that follow find out whose fault that is.
        return {}, {}
    given, made = {}, {}
    for event in outcome.events:
        match event:
            case {"event": "input", "step": None, "name": str(name), "value": value}:
                given[name] = value
            case {"event": "input", "step": int(step), "name": str(name), "value": value} if name in given:
                made[step, name] = value
    return given, made


def _steadied(value: Any, given: Any, again: Any) -> Any:
    """`value` with the context's own in each place where two runs of the context differ."""
    parts = (value, given, again)
    if all(isinstance(part, list) and len(part) == len(value) for part in parts):
        return list(map(_steadied, *parts))
    return value if given == again or any(isinstance(part, list) for part in parts) else given
