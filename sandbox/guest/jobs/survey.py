"""The job that reads a library: which APIs it has, what they look like, and the source behind them."""

from __future__ import annotations

import warnings
from typing import Any, Callable

from ..inspection import sources
from ..inspection.exports import find_exports, hidden_paths
from ..inspection.facts import describe
from ..inspection.imports import Importer, failure
from ..inspection.manual import Manual
from ..monitoring.targets import resolve

Emit = Callable[["dict[str, Any]"], None]

_MOST_HIDDEN = 6


def perform(job: dict[str, Any], emit: Emit) -> None:
    # A filter that turns warnings into errors would make a deprecated name look missing.
    warnings.simplefilter("ignore")
    emit({"event": "answer", "value": _QUESTIONS[job["question"]](job, Importer(job, emit))})


def _walk(job: dict[str, Any], importer: Importer) -> dict[str, Any]:
    modules = importer.import_all(job["library"])
    exports = find_exports(job["library"], modules, importer, job["hints"], Manual(job["manual"]))
    apis, hidden = [], hidden_paths(job["library"])
    for export in exports:
        try:
            facts = describe(export.owner, export.name, export.value)
        except Exception as error:
            if not export.private:
                importer.failures[export.paths[0]] = failure(error)
            continue
        if facts:
            facts["deprecated"] = facts["deprecated"] or export.deprecated
            others = [path for path in hidden.get((id(export.value), export.name), []) if path not in export.paths]
            facts["hidden"] = [] if export.private else others[:_MOST_HIDDEN]
            apis.append({**facts, "path": export.paths[0], "aliases": export.paths[1:], "private": export.private})
    return {"apis": apis, "failures": importer.failures}


def _probe(job: dict[str, Any], importer: Importer) -> dict[str, Any]:
    """Look paths up one by one. A path is in `failures` if an error hides whether it exists."""
    apis, others = [], []
    for path in job["paths"]:
        with importer.attempt(path) as allowed:
            try:
                found = resolve(path) if allowed else None
            except (AttributeError, ImportError, KeyError) as error:
                if not _is_absence(path, error):
                    importer.failures[path] = failure(error)
                continue
            if found:
                facts = describe(found[0], path.rpartition(".")[2], found[1])
                if facts:
                    apis.append({**facts, "path": path})
                elif not issubclass(type(found[1]), type(sources)):
                    others.append(path)
    return {"apis": apis, "others": others, "failures": importer.failures}


def _is_absence(path: str, error: Exception) -> bool:
    """Whether the path itself is missing, rather than something that one of its modules needs."""
    if isinstance(error, ModuleNotFoundError):
        return f"{path}.".startswith(f"{error.name}.")
    if isinstance(error, KeyError) and not set(map(str, error.args)) & set(path.split(".")):
        return False
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_name != "<module>":
        trace = trace.tb_next
    return trace is None


_QUESTIONS: dict[str, Callable[[dict[str, Any], Importer], Any]] = {
    "walk": _walk,
    "probe": _probe,
    "source": lambda job, _: sources.implementation(job["path"]),
    "definitions": lambda job, _: sources.definitions(job["paths"]),
    "declarations": lambda job, _: sources.declarations(job["library"]),
    "texts": lambda job, _: sources.texts(job["library"], job["usage"], job["pattern"]),
    "files": lambda job, _: sources.installed_files(job["distribution"]),
}
