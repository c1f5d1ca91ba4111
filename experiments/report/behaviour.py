"""What agents did on the way to an answer: what they found, read, called and spent."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from apigym.agents.models.backend import Usage
from apigym.envs.history import TOOL_ERRORS
from apigym.envs.toolbox import USUAL_HITS
from apigym.experiments.report import statistics
from apigym.experiments.report.rates import PASS_RATE
from apigym.experiments.report.results import Results, passed
from apigym.experiments.report.tables import ARM, TASKS, Column, Row, Table, share
from apigym.experiments.store import EpisodeRecord

_MEANINGS = {
    "IFE": "bad format",
    "IFN": "unknown tool",
    "IAN": "unknown argument",
    "IAT": "wrong type",
    "IAV": "wrong value",
    "RAC": "repeated call",
    "IAC": "missing call",
}
_LENGTHS: dict[str, Callable[[EpisodeRecord], int]] = {
    "turn": lambda episode: len(episode.turns),
    "submission": lambda episode: len(episode.submissions),
}


def progress(everyone: Sequence[Results], unit: str) -> Table:
    """The pass rate within each number of turns or of submissions."""
    length = _LENGTHS[unit]

    def within(limit: int) -> Callable[[EpisodeRecord], bool]:
        return lambda episode: passed(episode) and length(episode) <= limit

    longest = {each: max(map(length, each.scored), default=0) for each in everyone}
    rows = [
        {"arm": each.name, unit: limit, "pass_at_1": each.rate(within(limit))}
        for each in everyone
        if longest[each] > 1
        for limit in range(1, longest[each] + 1)
    ]
    note = f"The share of episodes that had passed by each {unit}, for the arms that took more than one."
    columns = [ARM, Column(unit, unit, "count"), PASS_RATE]
    return Table(f"by_{unit}", f"Pass rate by {unit}", note, columns, rows, unit, PASS_RATE.key)


def name_tool_error(code: str) -> str:
    return f"{_MEANINGS[code]} ({code})"


def tool_scores(everyone: Sequence[Results]) -> Table:
    rows: list[Row] = []
    for each in everyone:
        calls = sum(len(episode.turns) for episode in each.scored)
        errors = {str(code): sum(episode.tool_errors.get(code, 0) for episode in each.scored) for code in TOOL_ERRORS}
        if each.scored and (len(each.arm.offered) > 1 or any(errors.values())):
            chances = dict.fromkeys(errors, calls) | {"IAC": len(each.scored)}
            scores = {code: share(count - errors[code], count) for code, count in chances.items()}
            rows.append({"arm": each.name, "calls": calls, **scores})
    free = (Column(code, f"no {name_tool_error(code)}", "share") for code in TOOL_ERRORS)
    columns = [ARM, *free, Column("calls", "calls", "count")]
    note = (
        "The share of calls free of each error, so higher is better. IAC's is a share of episodes: one has that error "
        "if it failed with no submission, or without the search that it was offered."
    )
    return Table("tool_scores", "ToolScan's seven scores", note, columns, rows)


def tool_use(everyone: Sequence[Results]) -> Table:
    rows: list[Row] = []
    for each in (each for each in everyone if len(each.arm.offered) > 1):
        calls = [Counter(turn.tool for turn in one.turns if turn.arguments is not None) for one in each.scored]
        for tool in [name for name in dict.fromkeys(chain(each.arm.offered, *calls)) if calls and name != "submit"]:
            users = [episode for episode, made in zip(each.scored, calls, strict=True) if made[tool]]
            figures = {
                "calls": sum(made[tool] for made in calls) / len(calls),
                "used": len(users) / len(calls),
                "passed": share(sum(map(passed, users)), len(users)),
            }
            rows.append({"arm": each.name, "tool": tool, **figures})
    columns = [
        ARM,
        Column("tool", "tool"),
        Column("calls", "calls an episode", "number"),
        Column("used", "episodes that called it", "share"),
        Column("passed", "of those, passed", "share"),
    ]
    note = "What a tool of your own returns isn't counted as knowledge shown, or as a retrieval hit."
    return Table("tool_use", "Use of each tool", note, columns, rows)


def first_results_similarity(episode: EpisodeRecord, results: Results) -> float | None:
    """Only the first list counts: an agent that is failing searches more, and so sees other names."""
    if results.arm.delivery == "retrieved":
        return statistics.name_similarity(episode.exposure.hits[: results.arm.top_k or USUAL_HITS])
    return statistics.name_similarity(next((turn.hits for turn in episode.turns if turn.hits), []))


def similarity(everyone: Sequence[Results]) -> Table:
    rows = [row for each in everyone if each.retrieves for row in _similarity_rows(each)]
    columns = [
        ARM,
        Column("third", "names alike"),
        Column("similarity", "mean similarity", "number"),
        PASS_RATE,
        Column("wrong_api", "WrongAPISelection", "share"),
        TASKS,
        Column("correlation", "rank correlation", "number"),
    ]
    note = (
        "Tasks in thirds, by how alike the names in the first search results are: the mean Jaccard similarity of "
        "their words, less those that all share. A negative correlation means fewer passes among similar names."
    )
    return Table("name_similarity", "Pass rate against similar names", note, columns, rows)


def knowledge(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in (each for each in everyone if each.scored):
        seen = [episode.exposure for episode in each.scored]
        shares = {
            name: sum(getattr(exposure, name) for exposure in seen) / len(seen)
            for name in ("tokens", "cut", "named_target", "introspected")
        }
        parts = {
            f"had_{part}": sum(part in exposure.parts for exposure in seen) / len(seen)
            for part in each.arm.condition.parts
        }
        rows.append({"arm": each.name, **shares, **(parts if each.targeted.tasks else {"named_target": None})})
    columns = [
        ARM,
        Column("tokens", "mean tokens", "count"),
        *(Column(f"had_{part}", f"had {part}", "share") for part in ("S_name", "S", "E", "M", "C")),
        Column("cut", "cut short", "share"),
        Column("named_target", "named the target", "share"),
        Column("introspected", "read help or source", "share"),
    ]
    note = "The share of episodes that were shown each part of the target's own bundle."
    return Table("knowledge", "The knowledge that agents had", note, columns, rows)


def cost(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in (each for each in everyone if each.episodes):
        usage = sum((episode.usage for episode in each.episodes), Usage())
        tokens, passes = usage.input_tokens + usage.output_tokens, sum(map(passed, each.episodes))
        rows.append(
            {
                "arm": each.name,
                **usage.model_dump(),
                "tokens_per_episode": tokens / len(each.episodes),
                "tokens_per_pass": share(tokens, passes),
                "cost_per_pass": None if usage.cost is None else share(usage.cost, passes),
                "turns": sum(len(episode.turns) for episode in each.episodes) / len(each.episodes),
            }
        )
    counts = ("input_tokens", "output_tokens", "tokens_per_episode", "tokens_per_pass")
    columns = [
        ARM,
        Column("calls", "model calls", "count"),
        *(Column(name, name.replace("_", " "), "count") for name in counts),
        Column("cost", "cost", "dollars"),
        Column("cost_per_pass", "cost per pass", "dollars"),
        Column("turns", "mean turns", "number"),
    ]
    note = "Episodes that ended in an error are included. A model with no known price has no cost shown."
    return Table("cost", "Cost and tokens", note, columns, rows)


def _similarity_rows(results: Results) -> list[Row]:
    alike = {}
    for task_id, episodes in results.by_task.items():
        if values := [value for each in episodes if (value := first_results_similarity(each, results)) is not None]:
            alike[task_id] = sum(values) / len(values)
    if not alike:
        return []
    edges = np.quantile(list(alike.values()), [1 / 3, 2 / 3])
    groups: dict[str, list[str]] = {"all": list(alike), "least": [], "middle": [], "most": []}
    for task_id, value in alike.items():
        groups[("least", "middle", "most")[np.searchsorted(edges, value)]].append(task_id)
    rows: list[Row] = [
        {
            "arm": results.name,
            "third": name,
            "pooled": name == "all",
            "similarity": sum(alike[task_id] for task_id in ids) / len(ids),
            "pass_at_1": results.on(ids).rate(),
            "wrong_api": results.on(ids).share(lambda episode: episode.label == "WrongAPISelection"),
            "tasks": len(ids),
        }
        for name, ids in groups.items()
        if name == "all" or 0 < len(ids) < len(alike)
    ]
    scores = [sum(map(passed, results.by_task[task_id])) / len(results.by_task[task_id]) for task_id in alike]
    rows[0]["correlation"] = statistics.rank_correlation(list(alike.values()), scores)
    return rows
