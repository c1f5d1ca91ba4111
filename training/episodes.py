"""Training rows made of graded episodes: passing conversations, and pairs of a pass and a failure."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from apigym.envs.chat import as_native_call, assistant, user
from apigym.envs.history import History, Turn
from apigym.envs.toolbox import load_tools
from apigym.errors import Fault, InputError
from apigym.experiments import EpisodeRecord, load_run
from apigym.experiments.held_out import held_out, hidden_apis
from apigym.grading import Grader
from apigym.grading.kinds.registry import kind_of, write_reply
from apigym.grading.replies.blocks import has_code_block
from apigym.grading.replies.tool_calls import submitted_text
from apigym.retrieval.knowledge import knowledge_base
from apigym.tasks import Task
from apigym.training.examples import Row

_FAULTY = "ended in an error"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Played:
    """An episode, with its task and the schemas of the tools that it had. `mistakes` are turns not to imitate."""

    task: Task
    episode: History
    tools: list[Row]
    mistakes: frozenset[int] = frozenset()

    def before(self, index: int, tool_calls: bool = False) -> list[Row]:
        """The conversation up to a turn. Actions are text, as the prompt asks for, or else native `tool_calls`."""
        messages = [user(self.episode.prompt)]
        for number, turn in enumerate(self.episode.turns[:index]):
            is_native = tool_calls and turn.arguments is not None and len(self.tools) > 1
            said, seen = as_native_call(turn) if is_native else (assistant(self.said(turn)), user(turn.observation))
            messages += [{**said, "weight": 0} if number in self.mistakes else said, seen]
        return messages

    def said(self, turn: Turn) -> str:
        """A submission is written as a reply, however the agent sent it."""
        if turn.verdict is None or turn.arguments is None:
            return turn.action
        reply = submitted_text(str(turn.arguments["code"]))
        is_bare_code = len(self.tools) > 1 and not kind_of(self.task).bare and not has_code_block(reply)
        return write_reply(self.task, reply) if is_bare_code else reply


def read_episodes(runs: Iterable[Path], grader: Grader, tasks: Sequence[Task]) -> list[Played]:
    """The runs' episodes of `tasks`, less those that met a fault of ours or were shown a test API."""
    suite, wanted = grader.suite, {task.id: task for task in tasks}
    kept, hidden = held_out(suite), hidden_apis(suite)
    played: list[Played] = []
    left_out: Counter[str] = Counter()
    for run in map(load_run, runs):
        if other := next((task for task in run.tasks.values() if suite.tasks.get(task.id) != task), None):
            raise InputError(
                f"The run {run.folder} is of another suite: {suite.name} has no such task as its {other.id}."
            )
        tools = {
            arm.name: run.manifest.tools.get(arm.name) or [tool.schema for tool in load_tools(arm).values()]
            for arm in run.manifest.arms
        }
        for episode in sorted(run.episodes, key=lambda episode: episode.key):
            if episode.task_id not in wanted:
                left_out["are of held-out tasks" if episode.task_id in kept else "are of tasks not selected"] += 1
            elif episode.status == "error":
                left_out[_FAULTY] += 1
            elif _saw(hidden, episode, wanted[episode.task_id], grader):
                left_out["were shown a test API"] += 1
            else:
                played.append(Played(wanted[episode.task_id], episode, tools[episode.arm]))
    reasons = ", ".join(f"{count} {reason}" for reason, count in left_out.items())
    if not played:
        raise (Fault if left_out[_FAULTY] else InputError)(
            f"No episode can be trained on: {reasons or 'the runs have none'}."
        )
    if reasons:
        _log.info("Leaving out some episodes: %s.", reasons)
    return played


def conversations(played: Sequence[Played], tool_calls: bool = False) -> list[Row]:
    """Each passing episode, up to the answer that passed."""
    rows = []
    for each in (each for each in played if each.episode.status == "pass"):
        # In a regraded run, more turns may follow it.
        turns = enumerate(each.episode.turns, 1)
        length = next(count for count, turn in turns if turn.verdict and turn.verdict.status == "pass")
        row = {"task_id": each.task.id, "messages": each.before(length, tool_calls)[:-1]}
        offered = [{"type": "function", "function": schema} for schema in each.tools if len(each.tools) > 1]
        rows.append({**row, "tools": json.dumps(offered)} if tool_calls else row)
    return _distinct(rows)


def preferences(played: Sequence[Played], grader: Grader) -> list[Row]:
    """Each failed answer, against an answer to the same task that passed: an episode's, or else the reference."""
    passes: dict[str, list[str]] = defaultdict(list)
    failures = []
    for each in played:
        for index, turn in enumerate(each.episode.turns):
            if turn.verdict and turn.verdict.status == "pass":
                passes[each.task.id].append(each.said(turn))
            elif turn.verdict and turn.verdict.status == "fail":
                failures.append((each.task, each.before(index), each.said(turn)))
    unsolved = {task: write_reply(task, task.reference) for task, _, _ in failures if task.id not in passes}
    for (task, reference), verdict in zip(unsolved.items(), grader.grade_many(unsolved.items()), strict=True):
        if verdict.status == "pass":
            passes[task.id].append(reference)
        else:
            _log.warning("Leaving out %s, as its reference doesn't pass: %s", task.id, verdict.evidence)
    pairs = _distinct(
        {"task_id": task.id, "prompt": prompt, "rejected": [assistant(reply)]}
        for task, prompt, reply in failures
        if task.id in passes
    )
    for number, pair in enumerate(pairs):
        options = passes[pair["task_id"]]
        pair["chosen"] = [assistant(options[number % len(options)])]
    return pairs


def _saw(hidden: Sequence[str], episode: EpisodeRecord, task: Task, grader: Grader) -> bool:
    if not hidden or not (shown := set(episode.exposure.hits) - set(task.targets)):
        return False
    base = knowledge_base(grader.suite, task.environment, grader.sandbox)
    library = grader.suite.environments[task.environment].library.partition(".")[0]
    return any({api, base.canonical(api)} & shown for api in hidden if api.partition(".")[0] == library)


def _distinct(rows: Iterable[Row]) -> list[Row]:
    return list({json.dumps(row): row for row in rows}.values())
