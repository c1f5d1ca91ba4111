"""Why episodes fail, and what each part of a bundle does about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from apigym.experiments.report import statistics
from apigym.experiments.report.pairs import ArmPair, adds_least, differences
from apigym.experiments.report.results import ERROR, NO_ANSWER, OUTCOMES, PASS, Results, outcome
from apigym.experiments.report.statistics import Floats
from apigym.experiments.report.tables import ARM, TASKS, Column, Row, Table
from apigym.retrieval.conditions import Condition

_ADDED = [Column("added", "added"), Column("base", "to")]


@dataclass
class Addition:
    """Some knowledge, and the pairs of arms that differ by it."""

    added: str
    base: str
    pairs: list[ArmPair]

    def shares(self) -> tuple[Floats, Floats]:
        before, after = zip(*(pair.shares for pair in self.pairs), strict=True)
        return np.concatenate(before), np.concatenate(after)

    def heading(self) -> Row:
        tasks = {task_id for pair in self.pairs for task_id in pair.tasks.ids}
        return {"added": self.added, "base": self.base, "tasks": len(tasks), "pooled": len(self.pairs) > 1}


def composition(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in (each for each in everyone if each.scored):
        counts = Counter(map(outcome, each.scored))
        rows.append({"arm": each.name, **{name: counts[name] for name in OUTCOMES}})
    note = "Scored episodes by label. NoAnswer stopped with nothing to grade: the next table gives its stop reasons."
    return Table("outcomes", "Outcomes", note, [ARM, *(Column(name, name, "count") for name in OUTCOMES)], rows)


def unlabelled(everyone: Sequence[Results]) -> Table:
    rows = []
    for each in everyone:
        stopped = [episode for episode in each.episodes if outcome(episode) in (NO_ANSWER, ERROR)]
        firsts = {episode.stop_reason: episode for episode in reversed(stopped)}
        rows += [
            {
                "arm": each.name,
                "outcome": outcome(firsts[reason]),
                "stop_reason": reason,
                "episodes": count,
                "example": firsts[reason].evidence[:300],
            }
            for reason, count in Counter(episode.stop_reason for episode in stopped).most_common()
        ]
    columns = [
        ARM,
        Column("outcome", "outcome"),
        Column("stop_reason", "stop reason"),
        Column("episodes", "episodes", "count"),
        Column("example", "example"),
    ]
    note = "NoAnswer counts as a failure. An error is a fault of apigym or of the provider, and is in no rate."
    return Table("unlabelled", "Episodes without a label", note, columns, rows)


def in_brief(outcomes: Table, stops: Table) -> Table:
    """The tables of `composition` and `unlabelled` as one that fits a terminal."""
    rows = []
    for row in outcomes.rows:
        own = [stop for stop in stops.rows if (stop["arm"], stop["outcome"]) == (row["arm"], NO_ANSWER)]
        reasons = {NO_ANSWER: f" ({', '.join('{stop_reason} {episodes}'.format(**stop) for stop in own)})"}
        counts = Counter({name: row[name] for name in OUTCOMES if name != PASS and row[name]})
        if listed := [f"{name} {count}{reasons.get(name, '')}" for name, count in counts.most_common()]:
            rows.append({"arm": row["arm"], "failures": ", ".join(listed)})
    return Table("failures", "Failures", "", [ARM, Column("failures", "episodes by label")], rows)


def additions(pairs: Sequence[ArmPair], everyone: Sequence[Results]) -> list[Addition]:
    """Each step up in knowledge, after the pool of all the steps that add the same, and then the shuffled controls."""
    steps: list[list[ArmPair]] = []
    controls = []
    for pair in (pair for pair in pairs if pair.apis):
        before, after = pair.before, pair.after
        if differences(before, after) == {"shuffled"} and before.arm.shuffled:
            controls.append(Addition("the right bundle", before.name, [pair]))
        elif after.arm.shuffled and differences(before, after) <= {"knowledge", "shuffled"}:
            controls.append(Addition(f"another API's {_added(pair)}", before.name, [pair]))
        elif adds_least(before, after, everyone):
            if alike := next((group for group in steps if _same_step(group[0], pair)), None):
                alike.append(pair)
            else:
                steps.append([pair])
    found = []
    for group in steps:
        if len(group) > 1:
            found.append(Addition(_added(group[0]), f"{len(group)} arms, pooled", group))
        found += [Addition(_added(pair), pair.before.name, [pair]) for pair in group]
    return found + controls


def part_effects(found: Sequence[Addition]) -> Table:
    rows = []
    for addition in found:
        before, after = addition.shares()
        told = statistics.information(before, after, [api for pair in addition.pairs for api in pair.apis])
        changes = dict(zip(OUTCOMES, (after - before).mean(axis=0).tolist(), strict=True))
        rows.append({**addition.heading(), **changes, "bits": told.bits, "chance_bits": told.chance, "p": told.p})
    for row, adjusted in zip(rows, statistics.holm([row["p"] for row in rows]), strict=True):
        row["p_holm"] = adjusted
    columns = [
        *_ADDED,
        *(Column(name, name, "points") for name in OUTCOMES),
        Column("bits", "bits", "number"),
        Column("chance_bits", "by chance", "number"),
        Column("p_holm", "Holm p", "p"),
        TASKS,
    ]
    note = (
        "The change in each label's share of episodes, in points. S is the API's surface, E examples, M prose on its "
        "mechanism and C its source. Bits is the mutual information between having the part and the label: 0 if the "
        "part changes nothing, 1 if it decides the label."
    )
    return Table("parts", "What each part changes", note, columns, rows)


def labels_by_part(found: Sequence[Addition]) -> Table:
    rows = []
    for addition in found:
        before, after = addition.shares()
        figures = {
            "without": before.mean(axis=0),
            "with": after.mean(axis=0),
            "removed": np.clip(before - after, 0, None).mean(axis=0),
            "brought": np.clip(after - before, 0, None).mean(axis=0),
        }
        rows += [
            {**addition.heading(), "label": label, **{name: float(values[index]) for name, values in figures.items()}}
            for index, label in enumerate(OUTCOMES)
            if before[:, index].any() or after[:, index].any()
        ]
    shares = [Column(name, name, "share") for name in ("without", "with", "removed", "brought")]
    note = "Each label's share without the part and with it, and the share of tasks that lost the label or gained it."
    return Table("part_labels", "Labels removed and brought", note, [*_ADDED, Column("label", "label"), *shares], rows)


def _added(pair: ArmPair) -> str:
    return str(Condition(pair.after.arm.condition.parts - pair.before.arm.condition.parts))


def _same_step(one: ArmPair, other: ArmPair) -> bool:
    return _added(one) == _added(other) and differences(one.after, other.after) <= {"knowledge"}
