"""An episode's access to knowledge: what the rules let through, within the budgets."""

import random
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from apigym.envs.exposure import CHARACTERS_PER_TOKEN, Recorder, remembered_render
from apigym.envs.history import Exposure
from apigym.envs.rules import Rules
from apigym.envs.toolbox import USUAL_HITS
from apigym.errors import InputError
from apigym.grading.labels.mentions import context_imports
from apigym.retrieval.choices import INDEXES
from apigym.retrieval.entries import STALE, Entry, Hit, Passage
from apigym.retrieval.knowledge import KnowledgeBase, knowledge_base
from apigym.retrieval.lookup import ending_in, nearest_paths
from apigym.retrieval.needs import Needs, is_about
from apigym.retrieval.wrappers import Account, charging
from apigym.sandbox import Sandbox
from apigym.tasks import Bundle, Suite, Task
from apigym.tasks.index import summaries

_SCALES = (1.0, 0.7, 0.5, 0.35, 0.25, 0.15, 0.1, 0.05)
_OF_THE_PROCESS = ("base", "_needs")


def base_for(rules: Rules, suite: Suite, environment: str, sandbox: Sandbox) -> KnowledgeBase:
    """The knowledge base that episodes under `rules` use."""
    written = rules.delivery == "oracle" if rules.written_knowledge is None else rules.written_knowledge
    settings = rules.scope, rules.retriever, rules.embedder, rules.corpus
    return knowledge_base(suite, environment, sandbox, *settings, written)


class Library:
    """The knowledge for one episode of `task`.

    Attributes:
        model: The chat model that a retriever may ask.
    """

    def __init__(
        self, suite: Suite, task: Task, rules: Rules, sandbox: Sandbox, exposure: Exposure, model: Any = None
    ) -> None:
        self._suite, self._task, self._rules, self._sandbox, self.model = suite, task, rules, sandbox, model
        self.name, self.condition = suite.environments[task.environment].library.partition(".")[0], rules.condition
        self._recorder = Recorder(exposure, task, self.condition)
        self._last_hits: list[str] = []
        self._room = rules.knowledge_tokens * CHARACTERS_PER_TOKEN

    def __getstate__(self) -> dict[str, object]:
        """The knowledge base belongs to its process, and a copy finds its own."""
        return {name: value for name, value in vars(self).items() if name not in _OF_THE_PROCESS}

    @cached_property
    def base(self) -> KnowledgeBase:
        return base_for(self._rules, self._suite, self._task.environment, self._sandbox)

    @cached_property
    def hidden(self) -> frozenset[str]:
        return _among(self.base, self._rules.hidden_apis) if self._rules.hidden_apis else frozenset()

    def opening(self) -> str:
        """The knowledge that goes in the prompt."""
        if not self.condition:
            return ""
        if self._rules.delivery == "agentic":
            # An unknown retriever or corpus is refused now, and not at the agent's first search.
            _ = self.base
            return ""
        if self._rules.delivery == "retrieved":
            hits = self._find(self._task.query, self._rules.top_k or USUAL_HITS)
            texts = self._show(hits)
            self._recorder.searched(hits, self._needs)
            return "\n\n".join(filter(None, texts))
        if not self._task.api:
            return ""
        apis = [self._another_target()] if self._rules.shuffled else sorted([self._task.api, *self._task.lookups])
        return "\n\n".join(filter(None, self._show([Hit(api, 0) for api in apis])))

    def search(self, query: str, k: int) -> tuple[str, list[str]]:
        """The reply to a search, and the APIs in it."""
        if not self.condition:
            return "No results.", []
        hits = self._find(query, k)
        texts = self._show(hits, brief=True)
        self._found(hits)
        entries = [f"[{number}] {text or '(no text)'}" for number, text in enumerate(texts, 1)]
        return "\n\n".join(entries) or "No results.", self._last_hits

    def listing(self, lines: Sequence[tuple[str, str]], advice: str) -> tuple[str, list[str]]:
        """Ids with a line each, as numbered results: as many as fit the budget, and `advice` if that isn't all."""
        texts, room = list[str](), self._room - len(advice) - 30
        # The baseline repeats what hasn't changed.
        seen: dict[tuple[str, str], tuple[str, str]] = {}
        for name, line in lines:
            seen.setdefault((name.removeprefix(STALE), line), (name, line))
        lines = list(seen.values())
        for number, (_, line) in enumerate(lines, 1):
            if (room := room - len(text := f"[{number}] {line}") - 1) < 0:
                break
            texts.append(text)
        hits = [Hit(name, 0) for name, _ in lines[: len(texts)]]
        if left := len(lines) - len(texts):
            texts.append(f"{left} more. {advice}")
        self._recorder.shown(reply := "\n".join(texts), left > 0)
        if self.condition:
            self._found(hits)
        return reply or "No results.", self._last_hits

    def entries(self) -> Iterable[Entry]:
        """All that may be shown."""
        return (each for each in (self.base.entries if self.condition else ()) if not self._is_hidden(each.api))

    def read(self, api: str) -> str | None:
        """The documentation of an API, a page or a numbered result, or None if there is no such thing."""
        if not self.condition:
            return None
        name = api.strip().strip("`[]")
        if name.isdecimal():
            name = {str(number): each for number, each in enumerate(self._last_hits, 1)}.get(name, "")
        if passages := self.base.extras.onwards(name):
            return self._read_on([each for each in passages if not self._is_hidden(each.api)])
        path = self._locate(name if name.startswith(STALE) else self.spelt_out(name))
        return path and (self._show([Hit(path, 0)])[0] or "Nothing is written about it.")

    def suggestions(self, api: str) -> list[str]:
        """Paths that may have been meant, where the condition states paths."""
        return nearest_paths(self.spelt_out(api), self.entries()) if "S_name" in self.condition else []

    def spelt_out(self, name: str) -> str:
        """A name as the task's code would write it, such as `np.linalg.norm(x)`, with its first part in full."""
        first, dot, rest = re.sub(r"\(.*", "", name.strip().strip("`"), flags=re.DOTALL).lstrip(".").partition(".")
        # With a test, the context may be unfinished.
        with suppress(SyntaxError):
            first = context_imports(self._task.context).get(first, first)
        return first + dot + rest

    @cached_property
    def _needs(self) -> Needs:
        return Needs(self.base, self._task)

    def _locate(self, name: str) -> str | None:
        """The id of the API at a path, or of the one that a shorter name can only mean."""
        if not re.fullmatch(r"\w+(\.\w+)*", name.removeprefix(STALE)):
            return None
        corpus = self.base.settings.corpus
        for path in [name] * corpus.library + [STALE + name.removeprefix(STALE)] * corpus.baseline:
            if "." in path and (bundle := self.base.bundle(path, self._task)):
                return None if self._is_hidden(bundle.api) else path
        return None if name.startswith(f"{self.name}.") else ending_in(name, self.entries())

    def _read_on(self, passages: Sequence[Passage]) -> str | None:
        room, fitting = self._room, list[Hit]()
        for each in passages:
            if (room := room - len(each.api) - len(each.doc) - 1) < 0 and fitting:
                break
            fitting.append(Hit(each.api, 0))
        rest = [f"The page goes on at {each.api}." for each in passages[len(fitting) :][:1]]
        return "\n\n".join([*self._show(fitting), *rest]) or None

    def _is_hidden(self, name: str) -> bool:
        if self.hidden and isinstance(passage := self.base.extras.entries.get(name), Passage):
            return any(is_about(passage, api) for api in self.hidden)
        path = name.removeprefix(STALE)
        return path in self.hidden or path.rpartition(".")[0] in self.hidden

    def _find(self, query: str, asked: int) -> list[Hit]:
        k = min(asked, self._rules.top_k or asked)
        wanted = k + min(len(self.hidden), 4 * k)
        while True:
            found = self._search(query, wanted)
            hits = [each for hit in found if (each := self._unhidden(hit))]
            if len(hits) >= k or len(found) < wanted:
                return hits[:k]
            wanted *= 4

    def _search(self, query: str, k: int) -> Sequence[Hit]:
        if self.base.settings.retriever in list(INDEXES):
            return _remembered_search(self.base, query, k)
        account, seen = Account(self.model), self._recorder.exposure
        with charging(account):
            hits = self.base.search(query, k)
        if account.calls:
            seen.model_use = [*seen.model_use, (account.calls, account.input_tokens, account.output_tokens)]
        return hits

    def _unhidden(self, hit: Hit) -> Hit | None:
        if not self.hidden:
            return hit
        names = [name for name in (hit.api, *hit.twins) if not self._is_hidden(name)]
        return Hit(names[0], hit.score, twins=tuple(names[1:])) if names else None

    def _found(self, hits: Sequence[Hit]) -> None:
        self._last_hits = [hit.api for hit in hits]
        self._recorder.searched(hits, self._needs)

    def _another_target(self) -> str:
        """The same for a task in every run, so that the control is repeatable."""
        task = self._task
        alike = (each for each in summaries(self._suite.tasks) if each.environment == task.environment)
        others = {each.api for each in alike if each.api} - {*task.targets, *self._rules.hidden_apis, *self.hidden}
        if not others:
            raise InputError(f"`shuffled` needs a second API in the environment {task.environment!r}.")
        return random.Random(task.id).choice(sorted(others))

    def _show(self, hits: Sequence[Hit], brief: bool = False) -> list[str]:
        """Each hit's text. Together they fit the budget, by all being shortened alike."""
        bundles = [self._bundle(hit.api, brief) or Bundle(api=hit.api) for hit in hits]
        # The oracle needs no baseline, which may take long to install.
        changes = self.base.changes if self._rules.delivery != "oracle" else {}
        place = self._suite.environments[self._task.environment]
        since = (place.release(baseline=not place.invented_from) or "the baseline") if brief else None
        for scale in _SCALES:
            texts = [
                remembered_render(bundle, self.condition, brief, scale, changes.get(bundle.api), since, hit.twins)
                for bundle, hit in zip(bundles, hits, strict=True)
            ]
            if sum(map(len, texts)) <= self._room:
                break
        else:
            texts = [text[: self._room // len(texts)] for text in texts]
        for bundle, text in zip(bundles, texts, strict=True):
            self._recorder.shown_bundle(bundle, text, self._needs, brief, scale)
        return texts

    def _bundle(self, api: str, brief: bool) -> Bundle | None:
        """A result with a path shows no example or source, but the parts that the target has are recorded."""
        if brief and "S_name" in self.condition and 0 not in self._needs.met_by(api):
            return self.base.described(api)
        return self.base.bundle(api, self._task)


@lru_cache(maxsize=4096)
def _remembered_search(base: KnowledgeBase, query: str, k: int) -> tuple[Hit, ...]:
    return tuple(base.search(query, k))


@lru_cache(maxsize=256)
def _among(base: KnowledgeBase, apis: tuple[str, ...]) -> frozenset[str]:
    return base.among(apis)
