"""Write a report's files."""

import os
from pathlib import Path

from apigym.errors import InputError
from apigym.experiments.report.exports import as_json, as_markdown, csv_files
from apigym.experiments.report.page import as_html
from apigym.experiments.report.report import Report, Source, build_report
from apigym.records import write_atomically

PAGE = "report.html"


def write_report(report: Report, folder: str | os.PathLike[str] | None = None) -> Path:
    """Write the page, Markdown, JSON and CSV files, and return the page's path.

    By default they go in the run's `report` folder or, for several runs, in the first one's `comparison` folder.
    """
    folder = _default_folder(report) if folder is None else Path(folder)
    _write(folder / "report.json", as_json(report))
    _write(folder / "report.md", as_markdown(report))
    for name, text in csv_files(report):
        _write(folder / name, text)
    return _write(folder / PAGE, as_html(report))


def write_page(run: Source, path: str | os.PathLike[str] | None = None) -> Path:
    """Write only a run's HTML page, by default to `report/report.html` in its folder, and return its path."""
    report = build_report(run)
    return _write(_default_folder(report) / PAGE if path is None else Path(path), as_html(report))


def _default_folder(report: Report) -> Path:
    return next(iter(report.runs.values())).folder / ("report" if len(report.runs) == 1 else "comparison")


def _write(path: Path, text: str) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path.parent}: {error.strerror}. Give --out another.") from None
    write_atomically(path, text.encode(errors="backslashreplace"))
    return path
