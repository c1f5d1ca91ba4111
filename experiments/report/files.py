"""Write a report's files."""

import os
from pathlib import Path

from apigym.experiments.report.exports import as_json, as_markdown, csv_files
from apigym.experiments.report.page import as_html
from apigym.experiments.report.report import Report, Source, build_report
from apigym.folders import set_aside, write_own

PAGE = "report.html"


def write_report(report: Report, folder: str | os.PathLike[str] | None = None) -> Path:
    """Write the page, Markdown, JSON and CSV files, and return the page's path.

    By default they go in the run's `report` folder or, for several runs, in the first one's `comparison` folder.
    """
    folder = _default_folder(report) if folder is None else Path(folder).expanduser()
    texts = {"report.json": as_json(report), "report.md": as_markdown(report), **dict(csv_files(report))}
    return _write(folder, PAGE, {**texts, PAGE: as_html(report)})


def write_page(run: Source, path: str | os.PathLike[str] | None = None) -> Path:
    """Write only a run's HTML page, by default to `report/report.html` in its folder, and return its path."""
    report = build_report(run)
    path = _default_folder(report) / PAGE if path is None else Path(path).expanduser()
    return _write(path.parent, path.name, {path.name: as_html(report)})


def _default_folder(report: Report) -> Path:
    return next(iter(report.runs.values())).folder / ("report" if len(report.runs) == 1 else "comparison")


def _write(folder: Path, page: str, texts: dict[str, str]) -> Path:
    set_aside(folder, texts, page, b"<footer>Written by apigym ")
    write_own(folder, {name: text.encode(errors="backslashreplace") for name, text in texts.items()})
    return folder / page
