"""An episode's access to knowledge: what the rules let through, within the budget, and a record of it."""

import random
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from apigym.envs.history import Exposure
from apigym.envs.rules import Rules
from apigym.envs.toolbox import USUAL_HITS
from apigym.errors import InputError
from apigym.retrieval.conditions import Condition
from apigym.retrieval.knowledge import KnowledgeBase, knowledge_base
from apigym.retrieval.rendering import render
from apigym.sandbox import Sandbox
from apigym.tasks import Bundle, Suite, Task

# Budgets must mean the same for every model, so no model's tokenizer is used.
CHARACTERS_PER_TOKEN = 4

_SCALES = (1.0, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05)
_render = lru_cache(maxsize=4096)(render)


class Library:
    """The knowledge for one episode of `task`."""

    def __init__(self, suite: Suite, task: Task, rules: Rules, sandbox: Sandbox, exposure: Exposure) -> None:
        self._suite, self._task, self._rules, self._sandbox, self._exposure = suite, task, rules, sandbox, exposure
        self._condition = rules.condition
        self._last_hits: list[str] = []
        self._found: set[str] = set()

    def __getstate__(self) -> dict[str, object]:
        """The knowledge base belongs to its process, and a copy finds its own."""
        return {name: value for name, value in vars(self).items() if name != "_base"}

    def opening(self) -> str:
        """The knowledge that goes in the prompt."""
        if not self._condition:
            return ""
        if self._rules.delivery == "agentic":
            # An unknown retriever is refused now, and not at the agent's first search.
            _ = self._base
            return ""
        if self._rules.delivery == "retrieved":
            hits = self._find(self._task.query, self._rules.top_k or USUAL_HITS)
            return "\n\n".join(filter(None, self._show(hits)))
        if not self._task.api:
            return ""
        apis = [self._another_target()] if self._rules.shuffled else sorted([self._task.api, *self._task.lookups])
        return "\n\n".join(filter(None, self._show(apis)))

    def search(self, query: str, k: int) -> tuple[str, list[str]]:
        """The reply to a search, and the APIs in it."""
        self._last_hits = self._find(query, k) if self._condition else []
        entries = [
            f"[{number}] {text or '(no text)'}"
            for number, text in enumerate(self._show(self._last_hits, brief=True), 1)
        ]
        return "\n\n".join(entries) or "No results.", self._last_hits

    def read(self, api: str) -> str | None:
        """The documentation of an API or of a numbered hit, or None if there is no such thing."""
        name = api.strip().strip("`[]").removesuffix("()")
        if name.isdecimal():
            name = dict(zip(map(str, range(1, 99)), self._last_hits, strict=False)).get(name, "")
        is_path = bool(self._condition) and re.fullmatch(r"\w+(\.\w+)+", name)
        if not is_path or not (bundle := self._base.bundle(name, self._task)) or bundle.api in self._hidden:
            return None
        if self._rules.delivery == "agentic":
            self._note_hit([bundle.api])
        return self._show([name])[0] or "Nothing is written about it."

    @cached_property
    def _base(self) -> KnowledgeBase:
        rules = self._rules
        return knowledge_base(
            self._suite, self._task.environment, self._sandbox, rules.scope, rules.retriever, rules.embedder
        )

    @cached_property
    def _targets(self) -> set[str]:
        return {self._base.canonical(api) for api in self._task.targets}

    @cached_property
    def _hidden(self) -> frozenset[str]:
        return _among(self._base, self._rules.hidden_apis)

    def _find(self, query: str, asked: int) -> list[str]:
        k = min(asked, self._rules.top_k or asked)
        hits = [api for api in _search(self._base, query, k + len(self._hidden)) if api not in self._hidden][:k]
        self._note_hit(hits)
        return hits

    def _note_hit(self, apis: list[str]) -> None:
        """A hit is the target, and every other API that the task needs. With no target, there is no hit or miss."""
        self._found.update(map(self._base.canonical, apis))
        if self._targets:
            has_others = self._found.issuperset(map(self._base.canonical, self._task.lookups))
            self._exposure.hit = has_others and not self._targets.isdisjoint(self._found)

    def _another_target(self) -> str:
        """The same for a task in every run, so that the control is repeatable."""
        task = self._task
        alike = (each for each in self._suite.tasks.values() if each.environment == task.environment)
        others = {each.api for each in alike if each.api} - {*task.targets, *self._rules.hidden_apis, *self._hidden}
        if not others:
            raise InputError(f"`shuffled` needs a second API in the environment {task.environment!r}.")
        return random.Random(task.id).choice(sorted(others))

    def _show(self, apis: Sequence[str], brief: bool = False) -> list[str]:
        """Each API's text. Together they fit the budget, by all being shortened alike."""
        bundles = [self._base.bundle(api, self._task) or Bundle(api=api) for api in apis]
        room = self._rules.knowledge_tokens * CHARACTERS_PER_TOKEN
        for scale in _SCALES:
            texts = [_render(bundle, self._condition, brief, scale) for bundle in bundles]
            if sum(map(len, texts)) <= room:
                break
        else:
            texts = [text[: room // len(texts)] for text in texts]
        self._record(bundles, texts, brief, scale)
        return texts

    def _record(self, bundles: list[Bundle], texts: list[str], brief: bool, scale: float) -> None:
        seen = self._exposure
        seen.tokens += sum(map(count_tokens, texts))
        seen.cut |= scale < 1
        seen.hits += [bundle.api for bundle in bundles if bundle.api not in seen.hits]
        for bundle, text in zip(bundles, texts, strict=True):
            seen.named_target |= any(_names(text, api, bundle.api in self._targets) for api in self._task.targets)
            if bundle.api not in self._targets:
                continue
            has = {"S": True, "E": bundle.examples, "M": bundle.mechanism, "C": bundle.source}
            seen.available = [part for part in has if has[part]]
            for part in sorted(self._condition.parts):
                alone = _render(bundle, Condition(frozenset([part])), brief, scale)
                shown = "\n".join(line for line in alone.split("\n") if line in text)
                if shown.strip():
                    seen.parts[part] = max(seen.parts.get(part, 0), count_tokens(shown))


def _names(text: str, api: str, is_its_own: bool) -> bool:
    """In the text of another API, a name that is a plain word counts only as code, and `str.lstrip` doesn't."""
    owner, name = map(re.escape, ["", *api.split(".")][-2:])
    is_word = name.isalpha() and name[1:].islower()
    as_code = rf"\b{name}\(|`{name}`|\b{owner}\.{name}\b"
    return bool(re.search(as_code if is_word and not is_its_own else rf"\b{name}\b", text))


def count_tokens(text: str) -> int:
    return -(-len(text) // CHARACTERS_PER_TOKEN)


@lru_cache(maxsize=4096)
def _search(base: KnowledgeBase, query: str, k: int) -> tuple[str, ...]:
    return tuple(hit.api for hit in base.search(query, k))


@lru_cache(maxsize=256)
def _among(base: KnowledgeBase, apis: tuple[str, ...]) -> frozenset[str]:
    return base.among(apis)
