"""Work out every table of a report."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from apigym.errors import InputError, unknown
from apigym.experiments.names import DEFAULT
from apigym.experiments.report import behaviour, changed, failures, rates, searching
from apigym.experiments.report.cautions import cautions, few_apis
from apigym.experiments.report.findings import findings
from apigym.experiments.report.pairs import choose_pairs, pair
from apigym.experiments.report.results import Group, Results, gather, group_name, name_runs
from apigym.experiments.report.tables import Row, Table
from apigym.experiments.store import Run, load_run
from apigym.tasks import Task
from apigym.tasks.kinds import kind_names

Source = Run | str | os.PathLike[str]


@dataclass(frozen=True)
class Report:
    """`tables[group][name]` is a table for one of `groups`, such as `written` or `mined choice`. They aren't pooled.

    `findings` says in a few paragraphs what the tables show.
    """

    runs: dict[str, Run]
    arms: list[Results]
    tables: dict[str, dict[str, Table]]
    warnings: list[str]
    groups: dict[str, Group]
    findings: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        suites = dict.fromkeys(run.manifest.suite for run in self.runs.values())
        models = dict.fromkeys(each.arm.model for each in self.arms if each.arm.model)
        who = f"{len(models)} models" if len(models) > 2 else " and ".join(models) or "Agents"
        return f"{who} on {', '.join(suites)}"

    @property
    def table_names(self) -> list[str]:
        return list(next(iter(self.tables.values()), {}))

    def records(self, name: str) -> list[Row]:
        """The rows of the table `name` for every group, as plain values. They are those of its CSV file."""
        if name not in self.table_names:
            raise unknown("table", name, self.table_names)
        return [
            {**self.groups[group]._asdict(), **row}
            for group, tables in self.tables.items()
            for row in tables[name].records()
        ]


def build_report(runs: Source | Iterable[Source], baseline: str | None = None) -> Report:
    """Report on runs, finished or not, or on their folders.

    Args:
        baseline: An arm to compare every other arm with, instead of the pairs that their settings suggest.
    """
    sources = [runs] if isinstance(runs, (Run, str, os.PathLike)) else list(runs)
    if not sources:
        raise InputError("Name at least one run.")
    once = {(each.folder if isinstance(each, Run) else Path(each)).expanduser().resolve(): each for each in sources}
    loaded = [each if isinstance(each, Run) else load_run(each) for each in once.values()]
    named, everyone = dict(zip(name_runs(loaded), loaded, strict=True)), gather(loaded)
    baseline = None if baseline is None else _find(baseline, everyone).name

    present = {Group.of(task): group_name(task) for run in loaded for task in run.tasks.values()}
    groups = {present[group]: group for group in sorted(present, key=_place)}
    arms = {name: _within(group, everyone) for name, group in groups.items()}
    tables = {name: {table.name: table for table in _tables(each, baseline)} for name, each in arms.items()}
    warnings = [*cautions(named, everyone), *few_apis(arms)]
    if any(row["left_out"] is None for each in tables.values() for row in each["comparisons"].rows):
        warnings.append(
            "Some comparisons may include tasks that lack a compared part: only an arm with oracle delivery records "
            "which parts every task has."
        )
    return Report(named, everyone, tables, warnings, groups, findings(named, arms, tables))


def _place(group: Group) -> tuple[bool, int, int]:
    origins = get_args(Task.model_fields["origin"].annotation)
    return group.weaker, kind_names().index(group.kind), origins.index(group.origin)


def _within(group: Group, everyone: Sequence[Results]) -> list[Results]:
    arms = [each.on([task.id for task in each.tasks.values() if Group.of(task) == group]) for each in everyone]
    return [each for each in arms if each.tasks]


def _tables(everyone: Sequence[Results], baseline: str | None) -> list[Table]:
    compared = pairs = choose_pairs(everyone)
    if baseline is not None:
        base = [each for each in everyone if each.name == baseline]
        compared = [pair(one, other, everyone) for one in base for other in everyone if other is not one]
    additions = failures.additions(pairs, everyone)
    return [
        rates.pass_rates(everyone),
        rates.comparisons(compared),
        changed.text_metrics(everyone),
        changed.choices(everyone),
        failures.composition(everyone),
        failures.unlabelled(everyone),
        changed.staleness(everyone),
        changed.inventions(everyone, "change"),
        changed.inventions(everyone, "hops"),
        *(rates.split(everyone, by) for by in rates.SPLITS),
        failures.part_effects(additions),
        failures.labels_by_part(additions),
        behaviour.knowledge(everyone),
        searching.retrieval(everyone),
        searching.stages(everyone),
        searching.effort(everyone),
        searching.by_search(everyone),
        searching.by_budget(everyone),
        behaviour.similarity(everyone),
        behaviour.progress(everyone, "turn"),
        behaviour.progress(everyone, "submission"),
        behaviour.tool_use(everyone),
        behaviour.tool_scores(everyone),
        behaviour.cost(everyone),
    ]


def _find(name: str, everyone: Sequence[Results]) -> Results:
    """By the name that the report shows, or by the full one. `default` is the arm with no word of its own."""
    found = [each for each in everyone if each.name == name] or [each for each in everyone if each.arm.name == name]
    if not found and name == DEFAULT:
        shared = set.intersection(*(set(each.arm.name.split()) for each in everyone))
        found = [each for each in everyone if set(each.arm.name.split()) == shared]
    if len(found) != 1:
        raise unknown("baseline", name, [repr(each.name) for each in everyone])
    return found[0]
