"""Write a report's files."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import get_args

from apigym.errors import unknown
from apigym.experiments.report.charts import ChartFormat, chart
from apigym.experiments.report.exports import as_json, as_markdown, csv_files
from apigym.experiments.report.page import as_html
from apigym.experiments.report.report import Report, Source, build_report
from apigym.folders import set_aside, write_own
from apigym.records import one_or_many

PAGE = "report.html"


def write_report(
    report: Report, folder: str | os.PathLike[str] | None = None, charts: Iterable[ChartFormat] = ()
) -> Path:
    """Write the page, Markdown, JSON and CSV files, and return the page's path.

    By default they go in the run's `report` folder or, for several runs, in the first one's `comparison` folder.
    With `charts`, each chart is also a file of its own in each of those formats, in `charts/`.
    """
    folder = _default_folder(report) if folder is None else Path(folder).expanduser()
    texts = {"report.json": as_json(report), "report.md": as_markdown(report), **dict(csv_files(report))}
    drawn = {
        f"charts/{group.replace(' ', '-')}-{name}.{form}": file
        for form in _checked(charts)
        for group, tables in report.tables.items()
        for name, table in tables.items()
        if (file := chart(table, form))
    }
    return _write(folder, PAGE, {**texts, **drawn, PAGE: as_html(report)})


def write_page(run: Source, path: str | os.PathLike[str] | None = None) -> Path:
    """Write only a run's HTML page, by default to `report/report.html` in its folder, and return its path."""
    report = build_report(run)
    path = _default_folder(report) / PAGE if path is None else Path(path).expanduser()
    return _write(path.parent, path.name, {path.name: as_html(report)})


def _checked(charts: Iterable[ChartFormat]) -> list[ChartFormat]:
    forms = list(one_or_many(charts))
    if wrong := [form for form in forms if form not in get_args(ChartFormat)]:
        raise unknown("chart format", wrong[0], get_args(ChartFormat))
    return forms


def _default_folder(report: Report) -> Path:
    return next(iter(report.runs.values())).folder / ("report" if len(report.runs) == 1 else "comparison")


def _write(folder: Path, page: str, texts: Mapping[str, str | bytes]) -> Path:
    set_aside(folder, texts, page, b"<footer>Written by apigym ")
    write_own(
        folder,
        {
            name: text.encode(errors="backslashreplace") if isinstance(text, str) else text
            for name, text in texts.items()
        },
    )
    return folder / page
