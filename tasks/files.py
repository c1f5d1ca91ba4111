"""Which of the files in a suite's folder are read. One that seems meant to be is read, or named."""

import logging
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from apigym.errors import InputError
from apigym.records import Model, read_records, read_text

Value = TypeVar("Value")

RECORD_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl", ".ndjson")

# Notes, and what editors and file managers leave behind.
_BESIDE = re.compile(r"(\.|~\$).*|.*[~#]|(readme|license)(\.txt)?|.*\.(md|rst|bak|orig)|__\w+|thumbs\.db|desktop\.ini")
_WITH_A_MEANING = ("train", "memory", "test", "held-out-library")
_log = logging.getLogger(__name__)


def yaml_in(folder: Path, stem: str = "suite") -> Path | None:
    """The folder's `suite.yaml`, by any spelling."""
    return next(filter(os.path.isfile, (folder / name for name in yaml_names(stem))), None)


def yaml_names(stem: str = "suite") -> list[str]:
    return [f"{stem}.{suffix}" for suffix in ("yaml", "yml", "YAML", "YML")]


def paths_under(part: Path) -> list[str]:
    """The files at any depth of a part of a suite, such as its `tasks`, whose name may be in any case."""
    try:
        folders = [each for each in _entries(str(part.parent)) if each.name.lower() == part.name]
        return [path for folder in folders if os.path.isdir(folder) for path in _walk(folder.path)]
    except OSError as error:
        raise InputError(f"Can't read {error.filename}: {error.strerror}.") from None


def with_records(files: Mapping[str, Value]) -> dict[str, Value]:
    """Those of the files, by path, that can hold records."""
    kept = {path: value for path, value in files.items() if path.lower().endswith(RECORD_SUFFIXES)}
    for path in (path for path in files if path not in kept):
        _log.warning("%s is not read, as its name doesn't end in one of %s.", path, ", ".join(RECORD_SUFFIXES))
    return kept


def records_in(part: Path, model: type[Model]) -> Iterator[tuple[str, Model]]:
    """The records in the YAML and JSON files under a folder, each with its file and line."""
    for path in with_records(dict.fromkeys(paths_under(part))):
        for line, record in read_records(Path(path), model):
            yield f"{path}, line {line}", record


def lists_in(part: Path) -> dict[str, Path]:
    """The text files of `splits` or `locks`, by name. A split that went unread would be trained on, so none does."""
    lists: dict[str, Path] = {}
    for file in map(Path, paths_under(part)):
        name = re.sub(r"(?i)(\.txt)+$", "", file.name)
        if name == file.name and file.suffix:
            if part.name == "splits":
                raise InputError(f"{file} can't be read as a split. Save it as {file.stem}.txt, with an id a line.")
            _log.warning("%s is not read, as its name doesn't end in .txt.", file)
            continue
        for key in {name, name.lower() if name.lower() in _WITH_A_MEANING else name}:
            if lists.setdefault(key, file) != file:
                raise InputError(f"{file} and {lists[key]} are both the list {key!r}. Keep one.")
    return lists


def listed(file: Path) -> Iterator[tuple[int, str]]:
    """The lines of a list, with their numbers, less blanks and comments."""
    lines = enumerate(map(str.strip, read_text(file).split("\n")), 1)
    return ((number, line) for number, line in lines if line and not line.startswith("#"))


def _walk(folder: str) -> Iterator[str]:
    """Paths are text here, since a suite may have so many that making a Path of each would take most of a load."""
    for each in _entries(folder):
        if not _BESIDE.fullmatch(each.name.lower()):
            is_folder = os.path.isdir(each) if each.is_symlink() else each.is_dir()
            yield from _walk(each.path) if is_folder else [each.path]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda each: each.name)
    except (FileNotFoundError, NotADirectoryError):
        return []
