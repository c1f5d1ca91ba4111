"""`apigym report`."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from apigym.cli.display import console, notice, plain, show_json, show_table
from apigym.cli.options import JsonFlag

# The columns that fit a terminal. The files have the rest.
_PRINTED: dict[str, tuple[str, ...] | None] = {
    "pass_rates": ("arm", "pass_at_", "like_for_like", "values_correct", "stale", "tasks", "errors"),
    "comparisons": ("from", "to", "change", "p_holm", "tasks"),
    "invented_by_change": ("arm", "change", "pass_at_", "stale", "tasks"),
    "invented_by_hops": ("arm", "hops", "pass_at_", "stale", "tasks"),
    "search_effort": ("arm", "rank", "mrr", "searches", "searches_to_hit", "tokens_to_hit"),
    "by_budget": None,
    "text_metrics": ("arm", "bleu", "rouge_l", "edit_distance", "codebleu"),
    "choices": ("arm", "p_at_", "chance", "no_choice"),
}


def report(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="The folders of runs, finished or not.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Default: RUN/report, or for several runs the first one's RUN/comparison."),
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="ARM", help="Compare every arm with this one, and make no other comparison.")
    ] = None,
    charts: Annotated[
        list[str] | None, typer.Option(metavar="FORMAT", help="Also write each chart as svg or pdf. Repeatable.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Print findings, pass rates, comparisons and failures, and write an HTML page, Markdown, JSON and CSV."""
    from apigym.experiments.report import build_report, write_report
    from apigym.experiments.report.failures import in_brief

    result = build_report(runs, baseline)
    # Printing may end early, as in a pipe to `head`.
    page = write_report(result, out, cast(Any, charts or ()))
    if json:
        for record in result.records("pass_rates"):
            show_json(record)
    else:
        for paragraph in result.findings:
            console().print(plain(f"{paragraph}\n"), soft_wrap=not console().is_terminal)
        for group, tables in result.tables.items():
            printed = [tables[name].for_reading(keys) for name, keys in _PRINTED.items()]
            for table in [*printed, in_brief(tables["outcomes"], tables["unlabelled"])]:
                if table.rows:
                    titles = [column.title for column in table.columns]
                    show_table(titles, table.texts(), f"{table.title}, {group} tasks")
        console().print("Brackets hold 95% intervals, clustered by API. A change is in points of pass@1.")
    for warning in result.warnings:
        notice(f"Warning: {warning}")
    notice(f"Wrote {page}, with Markdown, JSON and CSV beside it.")
