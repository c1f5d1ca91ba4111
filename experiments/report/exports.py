"""A report as CSV, JSON and Markdown."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence

from apigym.envs.history import TOOL_ERRORS
from apigym.experiments.names import in_force
from apigym.experiments.report.behaviour import first_results_similarity
from apigym.experiments.report.report import Report
from apigym.experiments.report.results import Group, final_reply
from apigym.experiments.report.setups import setup_tables
from apigym.experiments.report.tables import Row, Table
from apigym.experiments.store import EpisodeRecord
from apigym.grading.kinds.registry import code_of
from apigym.grading.kinds.text_metrics import Likeness, likeness
from apigym.tasks import Task
from apigym.text import printable

FORMAT = 1

# Spreadsheets hold 32,767 characters in a cell, and a browser is slow to lay out many more.
_LONGEST_TEXT = 30_000
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_OF_TASK = ("api", "origin", "kind", "difficulty")
_OF_EPISODE = (
    "task_id",
    "sample",
    "status",
    "label",
    "stop_reason",
    "values_correct",
    "target_called",
    "stale",
    "weaker",
    "reward",
)
_OF_EXPOSURE = ("hit", "cut", "named_target", "introspected")
_OF_USAGE = ("input_tokens", "output_tokens", "reasoning_tokens", "cost")
_EPISODE_FIELDS = (
    *("run", "arm", *_OF_EPISODE, *_OF_TASK, "library", "domain", "turns", "parts", "knowledge_tokens"),
    *(*_OF_EXPOSURE, "name_similarity", *TOOL_ERRORS, *_OF_USAGE, *Likeness._fields, "seconds", "evidence", "answer"),
)


def clipped(text: str) -> str:
    """The start and the end of a very long text, since a traceback comes last."""
    if (extra := len(text) - _LONGEST_TEXT) <= 0:
        return text
    half = _LONGEST_TEXT // 2
    return f"{text[:half]}\n[{extra:,} characters are left out here. episodes.jsonl has them.]\n{text[-half:]}"


def final_answer(episode: EpisodeRecord, task: Task) -> str | None:
    """The code of the submission that decided the episode."""
    reply = final_reply(episode)
    return None if reply is None else code_of(task, reply)


def csv_files(report: Report) -> Iterator[tuple[str, str]]:
    """The name and text of each file. An empty table gets one too, so that an earlier report's file can't linger."""
    for name in report.table_names:
        fields = dict.fromkeys(field for tables in report.tables.values() for field in tables[name].fields)
        yield f"{name}.csv", _csv([*Group._fields, *fields], report.records(name))
    yield "episodes.csv", _csv(_EPISODE_FIELDS, _episode_records(report))


def as_json(report: Report) -> str:
    runs = {
        name: {"episodes": len(run.episodes), "planned": run.planned, **run.manifest.model_dump(mode="json")}
        for name, run in report.runs.items()
    }
    content = {
        "format": FORMAT,
        "title": report.title,
        "findings": report.findings,
        "warnings": report.warnings,
        "runs": runs,
        "arms": {each.name: {"run": each.run_name, **in_force(each.arm)} for each in report.arms},
        "tables": {name: report.records(name) for name in report.table_names},
    }
    return json.dumps(content, indent=1) + "\n"


def as_markdown(report: Report) -> str:
    blocks = [f"# {_literal(report.title)}", *map(_literal, report.findings)]
    blocks += [f"> **Warning.** {_literal(text)}" for text in report.warnings]
    for group, tables in report.tables.items():
        blocks.append(f"## {group.capitalize()} tasks")
        for table in (table.for_reading() for table in tables.values() if table.says_something):
            blocks += [f"### {table.title}", table.note, _markdown_table(table)]
    blocks += ["## Arms", _markdown_table(setup_tables(report)[0].for_reading())]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _episode_records(report: Report) -> Iterator[Row]:
    for each in report.arms:
        for episode in each.episodes:
            task = each.tasks[episode.task_id]
            environment = each.run.manifest.environments[task.environment]
            sources = (
                (task, _OF_TASK),
                (episode, _OF_EPISODE),
                (episode.exposure, _OF_EXPOSURE),
                (episode.usage, _OF_USAGE),
            )
            scores = None if episode.status == "error" else likeness(task, final_reply(episode) or "")
            yield {
                **(scores._asdict() if scores else {}),
                **{name: getattr(source, name) for source, names in sources for name in names},
                **{str(code): count for code, count in episode.tool_errors.items()},
                "run": each.run_name,
                "arm": each.name,
                "library": environment.library,
                "domain": environment.domain,
                "turns": len(episode.turns),
                "parts": "+".join(episode.exposure.parts),
                "knowledge_tokens": episode.exposure.tokens,
                "name_similarity": first_results_similarity(episode, each),
                "seconds": episode.seconds,
                "evidence": episode.evidence,
                "answer": final_answer(episode, task),
            }


def _csv(fields: Sequence[str], rows: Iterable[Row]) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(fields)
    writer.writerows([_cell(row.get(field)) for field in fields] for row in rows)
    return file.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = clipped(printable(value))
    return f"'{text}" if _FORMULA.match(text) else text


def _markdown_table(table: Table) -> str:
    texts = [
        [
            _literal(text) if column.kind == "text" else text.replace("$", r"\$")
            for column, text in zip(table.columns, row, strict=True)
        ]
        for row in table.texts()
    ]
    rule = ["---" if column.kind == "text" else "--:" for column in table.columns]
    rows = [[_literal(column.title) for column in table.columns], rule, *texts]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
