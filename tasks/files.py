"""Which of the files in a suite's folder are read. One that seems meant to be is read, or named."""

import logging
import os
import re
from pathlib import Path

from apigym.errors import InputError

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


def files_under(part: Path) -> list[Path]:
    """The files at any depth of a part of a suite, such as its `tasks`, whose name may be in any case."""
    try:
        folders = [each for each in part.parent.glob("*/") if each.name.lower() == part.name]
        return [file for folder in sorted(folders) for file in _walk(folder)]
    except OSError as error:
        raise InputError(f"Can't read {error.filename}: {error.strerror}.") from None


def record_files(part: Path) -> list[Path]:
    files = files_under(part)
    for file in (file for file in files if file.suffix.lower() not in RECORD_SUFFIXES):
        _log.warning("%s is not read, as its name doesn't end in one of %s.", file, ", ".join(RECORD_SUFFIXES))
    return [file for file in files if file.suffix.lower() in RECORD_SUFFIXES]


def lists_in(part: Path) -> dict[str, Path]:
    """The text files of `splits` or `locks`, by name. A split that went unread would be trained on, so none does."""
    lists: dict[str, Path] = {}
    for file in files_under(part):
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


def _walk(folder: Path) -> list[Path]:
    entries = sorted(each for each in folder.iterdir() if not _BESIDE.fullmatch(each.name.lower()))
    return [file for each in entries for file in (_walk(each) if each.is_dir() else [each])]
