"""Start a suite of one's own, from a small one that passes every gate."""

import json
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from apigym.errors import InputError
from apigym.experiments.schemas import SCHEMAS, schema_text
from apigym.tasks.files import paths_under, yaml_names
from apigym.tasks.suite import FORMAT
from apigym.templates import renderer
from apigym.text import printable

_TEMPLATES = {
    "suite.yaml": "new_suite",
    "tasks/tasks.yaml": "new_tasks",
    "knowledge/knowledge.yaml": "new_knowledge",
}
# Whatever is in these would be read as a part of the suite.
_PARTS = ("tasks", "knowledge", "locks", "splits")

render = renderer(__file__)


def start_suite(folder: Path) -> list[Path]:
    """Write all of the suite's files or none, and return them. Raises InputError if any file is in their way."""
    # JSON's quotes are YAML's too.
    name = json.dumps(printable(Path(os.path.abspath(folder)).name or "my-suite"), ensure_ascii=False)
    texts = {folder / path: render(each, name=name, format=FORMAT) + "\n" for path, each in _TEMPLATES.items()}
    texts |= {folder / "schemas" / f"{each}.json": schema_text(each) for each in SCHEMAS}
    rivals = [folder / each for each in (*yaml_names(), *yaml_names("recipe"))]
    rivals += [*texts, *(Path(file) for part in _PARTS for file in paths_under(folder / part))]
    if taken := next(filter(os.path.lexists, rivals), None):
        raise InputError(f"{taken} is already there, so nothing was written. Give a new folder: apigym init my-suite")
    try:
        with ExitStack() as undo:
            for path, text in texts.items():
                _create(path, text, undo)
            undo.pop_all()
    except OSError as error:
        raise InputError(f"Can't write {error.filename or folder}: {error.strerror}. Give another folder.") from None
    return list(texts)


def _create(path: Path, text: str, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(_remove_if_empty, parent)
    with path.open("x", encoding="utf-8") as file:
        undo.callback(path.unlink)
        file.write(text)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
