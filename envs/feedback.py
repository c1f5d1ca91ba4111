"""What an agent sees of its own code: a run's output, and the feedback on a failed submission."""

import re
from functools import partial

from apigym.envs.prompts import render
from apigym.envs.rules import Rules
from apigym.grading import Grader, Verdict
from apigym.grading.kinds.registry import kind_of, read_reply
from apigym.retrieval.knowledge import InventedKnowledgeBase, knowledge_base
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Task

_KEPT = 2000
_ASKS_FOR_HELP = re.compile(r"doc|help|info")
# Where a deprecation fails the answer, the agent must be able to see it.
_SHOW_WARNINGS = "\n__import__('warnings').simplefilter('default')"


def run_code(grader: Grader, task: Task, code: str) -> str:
    """Run `code` after the context, unwatched, and return the head and the tail of its output."""
    harness = grader.harness(task)
    context = harness.task.context + _SHOW_WARNINGS if harness.strict else harness.task.context
    job: dict[str, object] = {"job": "console", "context": context, "code": code}
    if harness.spec.invented and _ASKS_FOR_HELP.search(code):
        base = knowledge_base(grader.suite, task.environment, grader.sandbox, retriever="bm25")
        assert isinstance(base, InventedKnowledgeBase)
        job["documents"] = base.documentation.docstrings()
    try:
        run = partial(harness.sandbox.run, harness.spec, job, harness.preload)
        outcome = harness.sandbox.reliably(harness.spec, run, lambda found: "Traceback" in found.output)
    except SandboxDied:
        # If harmless code runs, the fault is the agent's, and mustn't earn it an `error`.
        harness.sandbox.run(harness.spec, {**job, "code": ""}, harness.preload)
        return "The code brought down its sandbox."
    output = outcome.output.rstrip()
    if len(output) > 2 * _KEPT:
        output = f"{output[:_KEPT]}\n[output cut]\n{output[-_KEPT:]}"
    if outcome.limit:
        return f"{output}\nStopped: the code went past the limit of {harness.limits.describe(outcome.limit)}.".lstrip()
    if not any(event.get("event") == "finished" for event in outcome.events):
        return f"{output}\nStopped: the process ended with code {outcome.code}.".lstrip()
    return output or "The code ran and printed nothing."


def submission_feedback(grader: Grader, task: Task, rules: Rules, reply: str, verdict: Verdict, left: int) -> str:
    """The verdict's evidence is never shown: it may hold hidden values and the target's name."""
    output = ""
    if rules.feedback == "output":
        answer = read_reply(task, reply)
        output = answer.problem or run_code(grader, task, f"{answer.code}\n{task.observe or ''}")
        # Python's suggestions and a library's own messages can give the name away, where the prompt hides it.
        output = re.sub(r"\. Did you mean.*", "", output)
        for name in {api.rpartition(".")[2] for api in task.targets if kind_of(task).hides_target}:
            if not re.search(rf"\b{name}\b", answer.code):
                output = re.sub(rf"(?<![^\W_]){name}(?![^\W_])", "[hidden]", output)
    label = verdict.label if rules.feedback == "label" else None
    return render("feedback", left=left, output=output, label=label, task=task, kind=kind_of(task))
