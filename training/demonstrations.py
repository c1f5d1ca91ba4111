"""Episodes to imitate, with no teacher: a script that knows a task's reference plays it in the real environment.

Every query is made of the task's own words, so it never holds a name that the agent hasn't seen. What the script knows
decides only which of the task's sentences to search for, and which result to read.
"""

import logging
import math
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from apigym.envs import NovelAPIEnv
from apigym.envs.history import Exposure
from apigym.envs.library import Library
from apigym.envs.lifecycle import begin, call, finish
from apigym.envs.toolbox import USUAL_HITS
from apigym.errors import Fault
from apigym.experiments.held_out import guarded
from apigym.experiments.progress import Progress
from apigym.grading import Grader
from apigym.grading.kinds.registry import code_of, write_reply
from apigym.retrieval.entries import Hit
from apigym.retrieval.needs import Needs
from apigym.tasks import Task
from apigym.training.episodes import Played
from apigym.training.settings import Settings

# How often an episode takes each detour.
_DETOURS = {"vague query": 0.15, "wrong page": 0.1, "crashing draft": 0.15, "check": 0.2}
_QUERY_WORDS, _VAGUE_WORDS, _MOST_QUERIES = 16, 2, 3
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n")
_IMPORT = re.compile(r"^(import \w|from [\w.]+ import \w).*\n", re.MULTILINE)

_log = logging.getLogger(__name__)


def demonstrate(settings: Settings, grader: Grader, tasks: Sequence[Task], progress: Progress) -> list[Played]:
    """An episode that passed for each task, unless no search for its words finds what it needs."""
    env = NovelAPIEnv(
        grader.suite, task_id=tasks[0].id, sandbox=grader.sandbox, **guarded(grader.suite, settings.rules)
    )
    played, faults = [], []
    with progress("Playing demonstrations", len(tasks)) as advance:
        for task in tasks:
            draw = random.Random(f"{settings.seed} {task.id}")
            drawn = frozenset(name for name, chance in _DETOURS.items() if draw.random() < chance)
            # Detours may use up the steps.
            for detours in dict.fromkeys([drawn, frozenset[str]()]):
                if (episode := _Script(env, task, detours).play()).episode.status == "pass":
                    played.append(episode)
                    break
            faults += [episode.episode.evidence] if episode.episode.status == "error" else []
            advance("")
    if faults and not played:
        raise Fault(f"No task could be demonstrated. The last reason: {faults[-1]}")
    if lost := len(tasks) - len(played):
        _log.info("Leaving out %d tasks: %d met an error, and search can't find what the rest need.", lost, len(faults))
    return played


@dataclass
class _Script:
    env: NovelAPIEnv
    task: Task
    detours: frozenset[str]
    mistakes: set[int] = field(default_factory=set)

    def play(self) -> Played:
        env, task = self.env, self.task
        begin(env, task.id)
        apis = [task.api, *task.lookups] if task.api and "search" in env.tools else []
        if not env.done and all(self._look_up(need, api) for need, api in enumerate(apis)):
            reply = write_reply(task, task.reference)
            if "run" in env.tools:
                self._try_out(code_of(task, reply))
            call(env, "submit", {"code": reply})
        return Played(task, finish(env), [tool.schema for tool in env.tools.values()], frozenset(self.mistakes))

    def _look_up(self, need: int, api: str) -> bool:
        """Search until a result documents `api`, and read that. False if none does."""
        needs, queries = Needs(self.env.library.base, self.task), self._queries(api)
        vague = " ".join(queries[0].split()[:_VAGUE_WORDS])
        is_vague = need == 0 and "vague query" in self.detours and not self._finds(vague, needs)
        for query in [vague] * is_vague + queries:
            results = self._step("search", query=query, is_mistake=is_vague)
            is_vague, hits = False, self.env.history.turns[-1].hits or []
            # A twin shares its place with the hit that stands for it.
            found = [name for name in hits if needs.ranks([Hit(name, 0)])[need]] or re.findall(
                rf"^Likewise: .*\b({re.escape(api)})\b", results, re.MULTILINE
            )
            if found:
                self._read(found[0], hits, results, need == 0 and "wrong page" in self.detours)
                return True
        return False

    def _finds(self, query: str, needs: Needs) -> bool:
        """Whether a search would find the target. It takes no step."""
        env = self.env
        hits = Library(env.suite, self.task, env.rules, env.grader.sandbox, Exposure()).search(query, USUAL_HITS)[1]
        return bool(needs.ranks([Hit(name, 0) for name in hits])[0])

    def _queries(self, api: str) -> list[str]:
        """The description's sentences, those most like the API's documentation first, and then its opening."""
        page = self.env.library.base.outline(api)
        documented = _words(f"{api} {page.summary}" if page else api)
        parts = (re.sub(r"^[\W\d]+|`", "", part).strip(" .:") for part in _SENTENCE_END.split(self.task.description))
        sentences = sorted(filter(None, parts), key=lambda each: -_likeness(_words(each), documented))
        queries = [" ".join(each.split()[:_QUERY_WORDS]) for each in sentences[: _MOST_QUERIES - 1]]
        return list(dict.fromkeys([*queries, " ".join(self.task.description.split()[: 3 * _QUERY_WORDS])]))

    def _read(self, name: str, hits: list[str], results: str, wrong_first: bool) -> None:
        if "read" not in self.env.tools:
            return
        for each in [*[other for other in hits if other != name][: int(wrong_first)], name]:
            # A condition may hide the paths.
            self._step("read", api=each if each in results else str(hits.index(each) + 1), is_mistake=each != name)

    def _try_out(self, code: str) -> None:
        """A draft with the name that a model would remember, or without its imports, crashes."""
        task, shown = self.task, "\nprint(result)" if "`result`" in self.task.description else ""
        new, old = ((path or "").rpartition(".")[2] for path in (task.api, task.real_api or task.api))
        draft = re.sub(rf"\b{new}\b", old, code) if new != old else _IMPORT.sub("", code)
        if "crashing draft" in self.detours and draft != code:
            self._step("run", code=draft.rstrip() + shown, is_mistake=True)
        if "check" in self.detours:
            self._step("run", code=code.rstrip() + shown)

    def _step(self, tool: str, is_mistake: bool = False, **arguments: str) -> str:
        if is_mistake:
            self.mistakes.add(len(self.env.history.turns))
        return call(self.env, tool, arguments)


def _words(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{3,}", text.lower())}


def _likeness(words: set[str], documented: set[str]) -> float:
    return len(words & documented) / math.sqrt(len(words) or 1)
