"""Pack a report's episodes for the page's browser: a small index, and transcripts that are unpacked on demand."""

import base64
import gzip
import json
from dataclasses import dataclass
from typing import Any

from apigym.envs.history import Turn
from apigym.experiments.report.behaviour import name_tool_error
from apigym.experiments.report.exports import clipped, final_answer
from apigym.experiments.report.report import Report
from apigym.experiments.report.results import group_name, outcome
from apigym.experiments.store import EpisodeRecord
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Task

_PER_PACK = 200
_SEARCHED_CHARACTERS = 2000


@dataclass(frozen=True)
class Packed:
    """Gzipped JSON in base 64, an alphabet in which nothing that a model wrote can close a tag."""

    index: str
    packs: list[str]


def pack_episodes(report: Report) -> Packed:
    """Episodes go task by task, which puts like texts side by side for the reader and for gzip."""
    tasks: dict[str, int] = {}
    places = {
        (name, task.id): tasks.setdefault(task.model_dump_json(), len(tasks))
        for name, run in report.runs.items()
        for task in run.tasks.values()
    }
    facts = {place: _facts(report.runs[name].tasks[task_id]) for (name, task_id), place in places.items()}
    listed = sorted(
        (
            (places[each.run_name, episode.task_id], arm, episode)
            for arm, each in enumerate(report.arms)
            for episode in each.episodes
        ),
        key=lambda item: item[:2],
    )
    rows, transcripts = [], []
    for task, arm, episode in listed:
        answer = final_answer(episode, report.arms[arm].tasks[episode.task_id])
        rows.append(
            {
                "task": task,
                "arm": arm,
                "sample": episode.sample,
                "outcome": outcome(episode),
                "flags": _flags(episode),
                "text": f"{episode.evidence[:_SEARCHED_CHARACTERS]}\n{(answer or '')[:_SEARCHED_CHARACTERS]}".lower(),
            }
        )
        transcripts.append(_transcript(episode, answer))
    index = {
        "arms": [{"name": each.name, "samples": each.samples} for each in report.arms],
        "tasks": [{**json.loads(text), **facts[place]} for text, place in tasks.items()],
        "episodes": rows,
        "perPack": _PER_PACK,
    }
    packs = [_pack(transcripts[start : start + _PER_PACK]) for start in range(0, len(transcripts), _PER_PACK)]
    return Packed(_pack(index), packs)


def _facts(task: Task) -> dict[str, object]:
    kind = kind_of(task)
    change, (shown, hidden) = kind.change(task) if kind.uses_baseline else None, kind.exhibits(task)
    return {"group": group_name(task), "old": task.legacy_api, "change": change, "shown": shown, "hidden": hidden}


def _flags(episode: EpisodeRecord) -> list[str]:
    seen = episode.exposure
    flags = {
        "target found": seen.hit,
        "target missed": seen.hit is False,
        "right values, yet failed": episode.values_correct and episode.status == "fail",
        "stale knowledge": episode.stale,
        "weaker verdict": episode.weaker,
        "knowledge cut short": seen.cut,
        "read help or source": seen.introspected,
        f"stopped: {episode.stop_reason}": episode.stop_reason and episode.status != "error",
        **{f"tool error: {name_tool_error(code)}": count for code, count in episode.tool_errors.items()},
    }
    return [name for name, holds in flags.items() if holds]


def _transcript(episode: EpisodeRecord, answer: str | None) -> dict[str, Any]:
    actions = {turn.action for turn in episode.turns}
    return {
        "prompt": clipped(episode.prompt),
        "evidence": clipped(episode.evidence),
        "answer": answer and clipped(answer),
        "turns": [_turn(turn) for turn in episode.turns],
        "replies": [clipped(reply) for reply in episode.replies if reply and reply not in actions],
        "parts": episode.exposure.parts,
        "hits": episode.exposure.hits,
        "tokens": episode.usage.input_tokens + episode.usage.output_tokens,
    }


def _turn(turn: Turn) -> dict[str, Any]:
    arguments = turn.arguments and {name: clipped(str(value)) for name, value in turn.arguments.items()}
    return {
        "tool": turn.tool,
        "arguments": arguments or {"action": clipped(turn.action)},
        "observation": clipped(turn.observation),
        "error": turn.error and name_tool_error(turn.error),
        "label": turn.verdict and turn.verdict.label,
        "evidence": turn.verdict and clipped(turn.verdict.evidence),
    }


def _pack(value: object) -> str:
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), compresslevel=6, mtime=0)).decode()
