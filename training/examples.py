"""Training rows made of tasks, in TRL's conversational formats."""

import random
from collections.abc import Sequence
from typing import Any

from apigym.envs import Rules
from apigym.envs.chat import assistant, user
from apigym.envs.history import Exposure
from apigym.envs.library import Library
from apigym.envs.prompts import write_prompt
from apigym.experiments.held_out import held_out
from apigym.grading.kinds.registry import kind_of, write_reply
from apigym.records import from_settings
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task
from apigym.tasks.index import summaries

Row = dict[str, Any]

# How often RAFT leaves out the target's bundle, so that the model doesn't count on it.
_WITHOUT_TARGET = 0.2


class Examples:
    """Writes the prompts that the environment would show under `rules`, for one reply and with no tools."""

    def __init__(self, suite: Suite, rules: dict[str, Any], sandbox: Sandbox) -> None:
        self._suite, self._sandbox = suite, sandbox
        self._rules = from_settings(Rules, **{"delivery": "oracle", **rules, "tools": ("submit",)})

    def prompt(self, task: Task) -> Row:
        """The task alone, for a trainer that draws replies."""
        text = write_prompt(self._suite, task, self._rules, self._library(task).opening())
        return {"task_id": task.id, "prompt": [user(text)]}

    def chat(self, task: Task) -> Row:
        """The task and its reference."""
        return _answered(task, self.prompt(task)["prompt"])

    def raft(self, task: Task, distractors: int, seed: int) -> Row:
        """The same, with the target's bundle shuffled among those of other APIs, and sometimes left out."""
        draw, library = random.Random(f"{seed} {task.id}"), self._library(task)
        pages = self._distractors(task, library, distractors, draw)
        if task.api and draw.random() >= _WITHOUT_TARGET:
            pages += [library.read(api) or "" for api in (task.api, *task.lookups)]
        draw.shuffle(pages)
        return _answered(task, [user(write_prompt(self._suite, task, self._rules, "\n\n".join(filter(None, pages))))])

    def update(self, task: Task) -> Row:
        """The updated call of a changed API, preferred to its legacy call."""
        legacy = kind_of(task).legacy_code(task)
        assert legacy is not None
        chosen, rejected = (write_reply(task, code) for code in (task.reference, legacy))
        return {**self.prompt(task), "chosen": [assistant(chosen)], "rejected": [assistant(rejected)]}

    def _distractors(self, task: Task, library: Library, count: int, draw: random.Random) -> list[str]:
        """The bundles of other training targets. Where those are too few, a search finds more."""
        kept = held_out(self._suite)
        neighbours = (each for each in summaries(self._suite.tasks) if each.environment == task.environment)
        apis = sorted({each.api for each in neighbours if each.api and each.id not in kept} - set(task.targets))
        draw.shuffle(apis)
        own = [library.read(api) for api in (*task.targets, *task.lookups)]
        pages = _read(library, apis, count, own)
        if len(pages) < count:
            pages += _read(library, library.search(task.query, count + len(own))[1], count - len(pages), own + pages)
        return pages

    def _library(self, task: Task) -> Library:
        return Library(self._suite, task, self._rules, self._sandbox, Exposure())


def _read(library: Library, apis: Sequence[str], count: int, taken: Sequence[str | None]) -> list[str]:
    """Pages are compared, not paths, since an API may have several."""
    pages: list[str] = []
    for api in apis:
        if len(pages) < count and (page := library.read(api)) and page not in (*taken, *pages):
            pages.append(page)
    return pages


def _answered(task: Task, prompt: list[Row]) -> Row:
    return {"task_id": task.id, "messages": [*prompt, assistant(write_reply(task, task.reference))]}
