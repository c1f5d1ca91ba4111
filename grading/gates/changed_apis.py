"""The gates for tasks on a changed API. Their prompts name the API, so what must stay hidden is its new use."""

from __future__ import annotations

import ast
import re
from typing import TYPE_CHECKING

from apigym.grading.execution.baseline import on_baseline, on_release
from apigym.grading.execution.trials import SetupFailed
from apigym.grading.gates.common import constant_fails
from apigym.grading.kinds.call_replies import write_completion
from apigym.grading.kinds.call_site import api_calls, both_codes, call_site
from apigym.grading.replies.blocks import extract_code
from apigym.tasks.task import LETTERS, Task, parse

if TYPE_CHECKING:
    from apigym.grading.grader import Grader


def call_is_found(grader: Grader, task: Task) -> str | None:
    if not all(call_site(task, code) for code in both_codes(task)):
        return f"A completion needs a call of {task.api} by name, in the reference and in the legacy code."
    return None


def answer_is_hidden(grader: Grader, task: Task) -> str | None:
    legacy, updated = both_codes(task)
    old, new = call_site(task, legacy), call_site(task, updated)
    # Of an API that moved, a completion shows the new name, and the options show it among others.
    names = {api.rpartition(".")[2] for api in task.targets} - set(re.findall(r"\w+", legacy))
    names = names if task.kind != "completion" else set()
    keywords = _keywords(new.node) - (_keywords(old.node) if old else set()) if new else set()
    renamed = keywords if task.pair and task.pair.change == "renamed parameter" else set()
    parts = {"description": task.description, "context": task.context, "id": task.id}
    for part, text in parts.items():
        if _squeezed(ast.unparse(new.node) if new else updated) in _squeezed(text):
            return f"The {part} gives away the updated call."
        if word := next((word for word in sorted(names | renamed) if _has_word(text, word)), None):
            return f"The {part} gives away the new name, {word}."
    passed = {name for call in api_calls(task, parse(task.context)) for name in _keywords(call)}
    if word := min(keywords & {*passed, *re.findall(r"(\w+)=(?!=)", task.description)}, default=None):
        return f"The task gives away the new keyword, {word}."
    if new and task.kind == "completion" and (word := next(filter(lambda k: _has_word(new.after, k), renamed), None)):
        return f"The code after the call gives away the new name, {word}."
    return None


def legacy_ran(grader: Grader, task: Task) -> str | None:
    """It must also give the reference's values, or the reference would be another program and not its update."""
    baseline = grader.suite.spec(task.environment, baseline=True)
    try:
        reason = on_baseline(grader.harness(task), baseline, grader.reference(task), both_codes(task)[0])
    except SetupFailed as error:
        return f"On the baseline, {baseline}: {error}"
    return reason and f"On the baseline, {baseline}, the legacy code doesn't give the reference's values: {reason}."


def legacy_fails(grader: Grader, task: Task) -> str | None:
    code = both_codes(task)[0]
    if task.kind == "completion":
        code = extract_code(write_completion(task, code))
    if not on_release(grader.harness(task), grader.reference(task), code):
        what = "arguments complete the call" if task.kind == "completion" else "code runs"
        return f"The legacy {what} on the new release with the right values and no warning."
    return None


def wrong_options_fail(grader: Grader, task: Task) -> str | None:
    for letter, option in zip(LETTERS, task.options, strict=False):
        if option != task.reference.strip() and not on_release(grader.harness(task), grader.reference(task), option):
            return f"Option {letter} is right too: it gives the reference's values with no warning."
    return None


def cheats_fail(grader: Grader, task: Task) -> str | None:
    """A real call's inputs often can't be varied. Then the check for decoys must be what stops a constant."""
    effects = grader.reference(task).effects
    if not (effects and all(effects.values())) and constant_fails(grader, task):
        return "A constant would pass: no scenario gives another value, and none depends on the target's output."
    return None


def _keywords(call: ast.Call) -> set[str]:
    return {keyword.arg for keyword in call.keywords if keyword.arg}


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace('"', "'")
