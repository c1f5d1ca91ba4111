"""How often each arm passes, and whether arms differ."""

import math
from collections.abc import Callable, Sequence
from typing import get_args

from apigym.experiments.report import statistics
from apigym.experiments.report.pairs import ArmPair, common_tasks
from apigym.experiments.report.results import Results
from apigym.experiments.report.tables import ARM, TASKS, Column, Row, Table
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Task
from apigym.tasks.suite import Environment
from apigym.tasks.task import Difficulty

PASS_RATE = Column("pass_at_1", "pass@1", "rate")

SPLITS: dict[str, tuple[str, Callable[[Task, Environment], str | None]]] = {
    "difficulty": ("By difficulty", lambda task, _: task.difficulty),
    "change": ("By change", lambda task, _: kind_of(task).change(task)),
    "domain": ("By domain", lambda _, environment: environment.domain),
    "library": ("By library", lambda _, environment: environment.library),
}

_USUAL_KS = (5, 10, 100)
_ORDER = {name: place for place, name in enumerate((*get_args(Difficulty), "new", "modified"))}


def pass_rates(everyone: Sequence[Results]) -> Table:
    samples = {each.samples for each in everyone}
    ks = sorted({1, *samples, *(k for k in _USUAL_KS if k < max(samples))})
    common = common_tasks(everyone, everyone).ids
    uneven = any(len(each.by_task) != len(common) for each in everyone) and bool(common)
    rows = [
        {
            "arm": each.name,
            "tasks": len(each.by_task),
            "apis": len({each.tasks[task_id].subject for task_id in each.by_task} - {None}) or None,
            "scored": len(each.scored),
            "errors": len(each.episodes) - len(each.scored),
            **{f"pass_at_{k}": each.rate(k=k) for k in ks},
            "like_for_like": each.on(common).rate() if uneven else None,
            "values_correct": each.share(lambda episode: episode.values_correct),
            "target_called": each.targeted.share(lambda episode: episode.target_called),
            "stale": each.share(lambda episode: episode.stale)
            if any(kind_of(task).can_be_stale(task) for task in each.tasks.values())
            else None,
        }
        for each in everyone
    ]
    columns = [
        ARM,
        *(Column(f"pass_at_{k}", f"pass@{k}", "rate") for k in ks),
        Column("like_for_like", "like for like", "rate"),
        Column("values_correct", "right values", "share"),
        Column("target_called", "target called", "share"),
        Column("stale", "stale", "share"),
        TASKS,
        Column("apis", "APIs", "count"),
        Column("scored", "scored", "count"),
        Column("errors", "errors", "count"),
    ]
    note = "Brackets hold 95% intervals, clustered by API. Right values counts answers that reach them by any means."
    if any(not task.subject for each in everyone for task in each.tasks.values()):
        note += " A task with no API is a cluster of its own."
    if uneven:
        note += f" Like for like is pass@1 on the {len(common):,} tasks that every arm scored and that have every part."
    return Table("pass_rates", "Pass rates", note, columns, rows)


def comparisons(pairs: Sequence[ArmPair]) -> Table:
    rows = [compare(pair) for pair in pairs if pair.tasks.ids or pair.tasks.left_out]
    tested = [row for row in rows if "p" in row]
    for row, adjusted in zip(tested, statistics.holm([row["p"] for row in tested]), strict=True):
        row["p_holm"] = adjusted
    columns = [
        Column("from", "from"),
        Column("to", "to"),
        Column("from_rate", "before", "share"),
        Column("to_rate", "after", "share"),
        Column("change", "change", "change"),
        Column("p", "p", "p"),
        Column("p_holm", "Holm p", "p"),
        Column("gained", "gained", "count"),
        Column("lost", "lost", "count"),
        TASKS,
        Column("left_out", "lack a part", "count"),
    ]
    note = (
        "The change in pass@1, in points, on the tasks that both arms scored and that have all the compared parts. "
        f"The test swaps the arms for whole APIs. Holm p corrects for the number of tests, which is {len(tested)}; "
        "the intervals are not corrected."
    )
    return Table("comparisons", "Paired comparisons", note, columns, rows)


def split(everyone: Sequence[Results], by: str) -> Table:
    title, group_of = SPLITS[by]
    rows = []
    for each in everyone:
        groups: dict[str, list[str]] = {}
        for task in map(each.tasks.__getitem__, each.by_task):
            if group := group_of(task, each.run.manifest.environments[task.environment]):
                groups.setdefault(group, []).append(task.id)
        rows += [
            {"arm": each.name, by: group, "tasks": len(ids), "pass_at_1": each.on(ids).rate()}
            for group, ids in groups.items()
        ]
    rows.sort(key=lambda row: (_ORDER.get(str(row[by]), len(_ORDER)), row[by]))
    is_modified = by == "change" and any(row[by] == "modified" for row in rows)
    note = "A modified API is an old one, whose new parameters the task needs." if is_modified else ""
    return Table(f"by_{by}", title, note, [ARM, Column(by, by), TASKS, PASS_RATE], rows, by, PASS_RATE.key)


def compare(pair: ArmPair) -> Row:
    row: Row = {"from": pair.before.name, "to": pair.after.name, "tasks": len(pair.apis)}
    row["left_out"] = pair.tasks.left_out
    if not pair.apis:
        return row
    before, after = (shares[:, 0] for shares in pair.shares)
    return row | {
        "from_rate": float(before.mean()),
        "to_rate": float(after.mean()),
        "change": statistics.difference(after - before, pair.apis),
        "p": statistics.paired_p(after - before, pair.apis, math.lcm(pair.before.samples, pair.after.samples)),
        "gained": int((after > before).sum()),
        "lost": int((after < before).sum()),
    }
