"""A report as one HTML page, which holds all that it needs and may fetch nothing."""

import base64
import hashlib
from pathlib import Path

from apigym import __version__
from apigym.experiments.report.charts import COLOURS, draw
from apigym.experiments.report.rates import PASS_RATE
from apigym.experiments.report.report import Report
from apigym.experiments.report.results import ERROR, PASS
from apigym.experiments.report.setups import setup_tables
from apigym.experiments.report.statistics import ALPHA
from apigym.experiments.report.tables import ARM, TASKS, Column, Row, Table
from apigym.experiments.report.transcripts import pack_episodes
from apigym.templates import renderer

_render = renderer(__file__)

_ASSETS = Path(__file__).with_name("templates")
_SECTIONS = {
    "Results": ("pass_rates", "comparisons", "text_metrics", "choices", "invented_by_change", "invented_by_hops"),
    "Failures": ("outcomes", "unlabelled", "stale"),
    "Splits": ("by_difficulty", "by_change", "by_domain", "by_library"),
    "Knowledge": ("parts", "part_labels", "knowledge"),
    "Retrieval": ("retrieval", "search_stages", "search_effort", "by_search", "by_budget", "name_similarity"),
    "Tools": ("by_turn", "by_submission", "tool_scores"),
    "Cost": ("cost",),
}
# These add only detail to the chart or the table before them.
_FOLDED, _FOLDED_IF_LONG = ("part_labels", "by_turn"), ("comparisons", "unlabelled")
_ROWS_BEFORE_FOLDING = 12
_BLUE, _RED = "36 87 197", "213 94 0"


def as_html(report: Report) -> str:
    script = (_ASSETS / "browser.js").read_text(encoding="utf-8")
    shown = {group: _sections(tables) for group, tables in report.tables.items()}
    return _render(
        "page",
        report=report,
        version=__version__,
        totals=_totals(report),
        groups=shown,
        overview=_overview(report) if len(shown) > 1 else None,
        sections=[title for title in _SECTIONS if any(title in each for each in shown.values())],
        settings=setup_tables(report),
        colours={**COLOURS, ERROR: "#1c2430"},
        packed=pack_episodes(report),
        style=(_ASSETS / "page.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        draw=draw,
        shade=_shade,
        is_folded=_is_folded,
        alpha=ALPHA,
    )


def _overview(report: Report) -> Table:
    """Every group's pass rates side by side, since the rest of the page shows one group at a time."""
    rows = [{**row, "group": group} for group, tables in report.tables.items() for row in tables["pass_rates"].rows]
    note = "pass@1 in each group of tasks. The buttons above choose the group that the other tables show."
    return Table("overview", "All groups", note, [ARM, TASKS, PASS_RATE], rows, "group", PASS_RATE.key)


def _sections(tables: dict[str, Table]) -> dict[str, list[Table]]:
    found = {
        title: [tables[name] for name in names if tables[name].says_something] for title, names in _SECTIONS.items()
    }
    return {title: each for title, each in found.items() if each}


def _is_folded(table: Table) -> bool:
    return table.name in _FOLDED or (table.name in _FOLDED_IF_LONG and len(table.rows) > _ROWS_BEFORE_FOLDING)


def _shade(table: Table, column: Column, row: Row) -> str | None:
    """A cell's background: deeper for a higher rate in a grid of rates, or for a greater change, and red if harmful."""
    value = row.get(column.key)
    if value is not None and table.across and column.kind == "rate":
        return f"rgb({_BLUE} / {0.35 * value.value:.2f})"
    if value and column.kind == "points":
        return f"rgb({_BLUE if (value > 0) == (column.key == PASS) else _RED} / {min(0.45, abs(value)):.2f})"
    return None


def _totals(report: Report) -> dict[str, int]:
    episodes = [episode for each in report.arms for episode in each.episodes]
    tasks = {task.id: task.subject for run in report.runs.values() for task in run.tasks.values()}
    return {
        "arms": len(report.arms),
        "tasks": len(tasks),
        **({"APIs": len(apis)} if (apis := set(tasks.values()) - {None}) else {}),
        "episodes": len(episodes),
        "errors": sum(episode.status == "error" for episode in episodes),
        "tokens": sum(episode.usage.input_tokens + episode.usage.output_tokens for episode in episodes),
    }
