"""The gates for tasks on a changed API. Their prompts name the API, so what must stay hidden is its new use."""

import ast
import re
from typing import cast

from apigym.grading.execution.baseline import on_baseline, on_release
from apigym.grading.execution.trials import SetupFailed
from apigym.grading.gates.cheats import constant_fails, empty_answer_fails
from apigym.grading.gates.reference import reference_passes
from apigym.grading.grader import Grader
from apigym.grading.kinds.base import Gate
from apigym.grading.kinds.changed_api import ChangedApi
from apigym.grading.kinds.changed_api.call_site import api_calls, both_codes, call_site
from apigym.grading.kinds.registry import kind_of, write_reply
from apigym.grading.replies.blocks import extract_code
from apigym.tasks.task import Task, parse


def answer_is_hidden(grader: Grader, task: Task) -> str | None:
    legacy, updated = both_codes(task)
    old, new = call_site(task, legacy), call_site(task, updated)
    # Of an API that moved, a completion shows the new name, and the code after the call, on purpose.
    shows_call = _shows_call(task)
    names = {api.rpartition(".")[2] for api in task.targets} - set(re.findall(r"\w+", legacy))
    names = set() if shows_call else names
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
    if new and shows_call and (word := next(filter(lambda k: _has_word(new.after, k), renamed), None)):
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
    code, what = both_codes(task)[0], "code runs"
    if _shows_call(task):
        code, what = extract_code(write_reply(task, code)), "arguments complete the call"
    if not on_release(grader.harness(task), grader.reference(task), code):
        return f"The legacy {what} on the new release with the right values and no warning."
    return None


def cheats_fail(grader: Grader, task: Task) -> str | None:
    """A real call's inputs often can't be varied. Then the check for decoys must be what stops a constant."""
    effects = grader.reference(task).effects
    if not (effects and all(effects.values())) and constant_fails(grader, task):
        return "A constant would pass: no scenario gives another value, and none depends on the target's output."
    return None


GATES: list[Gate] = [reference_passes, answer_is_hidden, empty_answer_fails, legacy_fails, legacy_ran]


def _shows_call(task: Task) -> bool:
    return cast(ChangedApi, kind_of(task)).shows_call


def _keywords(call: ast.Call) -> set[str]:
    return {keyword.arg for keyword in call.keywords if keyword.arg}


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text))


def _squeezed(text: str) -> str:
    return "".join(text.split()).replace('"', "'")
