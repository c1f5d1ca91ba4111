"""What an agent sees of its own code: a run's output, and the feedback on a failed submission."""

import re
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from apigym.envs.history import Exposure
from apigym.envs.library import Library
from apigym.envs.prompts import render
from apigym.envs.rules import Rules
from apigym.grading import Grader, Verdict
from apigym.grading.kinds.registry import kind_of, read_reply
from apigym.retrieval.corpus import LIBRARY
from apigym.retrieval.knowledge import InventedKnowledgeBase, knowledge_base
from apigym.sandbox.runner import SandboxDied
from apigym.tasks import Task

_KEPT = 2000
_ASKS_FOR_HELP = re.compile(r"doc|help|info")
# Where a deprecation fails the answer, the agent must be able to see it.
_SHOW_WARNINGS = "\n__import__('warnings').simplefilter('default')"


@dataclass
class Console:
    """An episode's runs of code. `exposure` is told if one reads a library's help, source or names."""

    grader: Grader
    task: Task
    rules: Rules
    exposure: Exposure
    library: Library
    _earlier: list[str] = field(default_factory=list)

    def run(self, code: str, alone: bool = False) -> str:
        """Run `code` after the context, unwatched, and return the head and the tail of its output.

        With `keep_state` the earlier runs are repeated first, unless `alone`. So no process need be held.
        """
        keeps = self.rules.keep_state and not alone
        rules = {
            "withheld": _withheld(self.rules),
            "hidden": sorted(api.rpartition(".")[2] for api in self.library.hidden),
        }
        output, ending = _run(self.grader, self.task, code, self._earlier if keeps else [], rules)
        self.exposure.introspected |= bool(ending and ending["introspected"])
        if keeps and ending:
            self._earlier.append(code)
        return output


def _withheld(rules: Rules) -> list[str]:
    """A docstring holds S, E and M, and a source file holds everything. Another corpus stands in for both."""
    parts = {"names": ["S_name"], "signatures": "S", "docs": "SEM", "source": "SEMC"}
    lacking = [sort for sort, needed in parts.items() if not all(part in rules.condition for part in needed)]
    return lacking if LIBRARY in rules.corpus else sorted({*lacking, "docs", "source"})


def _run(
    grader: Grader, task: Task, code: str, earlier: list[str], rules: dict[str, list[str]]
) -> tuple[str, dict[str, Any] | None]:
    """The output, and the last event if the code ran to its end or raised."""
    harness = grader.harness(task)
    context = harness.task.context + _SHOW_WARNINGS if harness.strict else harness.task.context
    job: dict[str, object] = {"job": "console", "context": context, "code": code, "earlier": earlier, "rules": rules}
    if harness.spec.invented and "docs" not in rules["withheld"] and _ASKS_FOR_HELP.search("\n".join([*earlier, code])):
        base = knowledge_base(grader.suite, task.environment, grader.sandbox, retriever="bm25")
        assert isinstance(base, InventedKnowledgeBase)
        job["documents"] = base.documentation.docstrings()
    try:
        run = partial(harness.sandbox.run, harness.spec, job, harness.preload)
        outcome = harness.sandbox.reliably(harness.spec, run, lambda found: "Traceback" in found.output)
    except SandboxDied:
        # If harmless code runs, the fault is the agent's, and mustn't earn it an `error`.
        harness.sandbox.run(harness.spec, {**job, "code": "", "earlier": []}, harness.preload)
        return "The code brought down its sandbox.", None
    output = outcome.output.rstrip()
    if len(output) > 2 * _KEPT:
        output = f"{output[:_KEPT]}\n[output cut]\n{output[-_KEPT:]}"
    if outcome.limit:
        return (
            f"{output}\nStopped: the code went past the limit of {harness.limits.describe(outcome.limit)}.".lstrip(),
            None,
        )
    if not (ending := next((event for event in outcome.events if event.get("event") == "finished"), None)):
        return f"{output}\nStopped: the process ended with code {outcome.code}.".lstrip(), None
    return output or "The code ran and printed nothing.", ending


def submission_feedback(console: Console, reply: str, verdict: Verdict, left: int) -> str:
    """The verdict's evidence is never shown: it may hold hidden values and the target's name."""
    task, rules, output = console.task, console.rules, ""
    if rules.feedback == "output":
        answer = read_reply(task, reply)
        output = answer.problem or console.run(f"{answer.code}\n{task.observe or ''}", alone=True)
        # Python's suggestions and a library's own messages can give the name away, where the prompt hides it.
        output = re.sub(r"\. Did you mean.*", "", output)
        for name in {api.rpartition(".")[2] for api in task.targets if kind_of(task).hides_target}:
            if not re.search(rf"\b{name}\b", answer.code):
                output = re.sub(rf"(?<![^\W_]){name}(?![^\W_])", "[hidden]", output)
    label = verdict.label if rules.feedback == "label" else None
    return render("feedback", left=left, output=output, label=label, task=task, kind=kind_of(task))
