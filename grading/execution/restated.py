"""Ask the visible run whether an answer gives the context's inputs the values that they have."""

from collections.abc import Sequence
from functools import partial

from apigym.grading.execution.compare import difference
from apigym.grading.execution.trials import Harness
from apigym.grading.replies.answer import Answer
from apigym.grading.replies.restatements import Step
from apigym.sandbox.runner import SandboxDied


def settled(answer: Answer, harness: Harness) -> Answer:
    """The answer without the restatements that only their values show. Most answers have none, and cost no run."""
    return answer.settle(partial(_same_inputs, harness)) if answer.settle else answer


def _same_inputs(harness: Harness, steps: Sequence[Step]) -> set[tuple[int, str]]:
    job = {"job": "inputs", "context": harness.task.context, "steps": steps}
    try:
        outcome = harness.sandbox.run(harness.spec, job, harness.preload, harness.limits)
    except SandboxDied:
        # The runs that follow find out whose fault that is.
        return set()
    given, same = {}, set()
    for event in outcome.events:
        match event:
            case {"event": "input", "step": None, "name": str(name), "value": value}:
                given[name] = value
            case {"event": "input", "step": int(step), "name": str(name), "value": value}:
                if name in given and not difference(given[name], value):
                    same.add((step, name))
    return same
