"""General text for the second moments: the user's, or what comes with the installed Python."""

import random
import sysconfig
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from apigym.errors import InputError
from apigym.records import read_records, read_text
from apigym.training.editing.questions import as_prompt, encode

_PASSAGE_CHARACTERS = 800
_QUESTION_CHARACTERS = 200
_PASSAGE_TOKENS = 192
_SUFFIXES = (".txt", ".md", ".rst", ".py", ".jsonl")


class _Document(BaseModel):
    text: str


def read_corpus(path: Path | None, seed: int = 0) -> list[str]:
    """Passages of the text at `path`, or of Python's own, in the order that `seed` gives."""
    if path is None:
        return _python_passages(seed)
    path = path.expanduser()
    files = [path]
    if path.is_dir():
        files = sorted(file for file in path.rglob("[!.]*") if file.suffix.lower() in _SUFFIXES and file.is_file())
    if not (passages := _passages([text for file in files for text in _documents(file)], seed)):
        raise InputError(f"The corpus {path} holds no text. Give a text file, or a folder of {', '.join(_SUFFIXES)}.")
    return passages


def tokenise(tokenizer: Any, passages: list[str], tokens: int) -> list[list[int]]:
    """About so many tokens of the passages. Some are set as a chat, so that the tokens which frame one are covered."""
    rows: list[list[int]] = []
    for passage in passages:
        if tokens <= 0:
            break
        if len(rows) % 4 == 0:
            passage = as_prompt(tokenizer, passage[:_QUESTION_CHARACTERS]) + passage[_QUESTION_CHARACTERS:]
        rows.append(encode(tokenizer, passage)[:_PASSAGE_TOKENS])
        tokens -= len(rows[-1])
    return sorted(filter(None, rows), key=len)


def _documents(file: Path) -> list[str]:
    if file.suffix.lower() == ".jsonl":
        return [document.text for _, document in read_records(file, _Document)]
    return [read_text(file)]


def _python_passages(seed: int) -> list[str]:
    """The language reference that `help()` shows, in turn with the standard library's source."""
    prose: list[str] = []
    with suppress(ImportError):
        from pydoc_data.topics import topics

        prose = _passages([*topics.values()], seed)
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("[!_]*.py"))
    code = _passages([file.read_text("utf-8", errors="replace") for file in files], seed)
    if not (passages := [passage for pair in zip_longest(prose, code) for passage in pair if passage]):
        raise InputError("This Python has no source or help text to take second moments from. Name a --corpus.")
    return passages


def _passages(texts: list[str], seed: int) -> list[str]:
    pieces = (
        text[first : first + _PASSAGE_CHARACTERS].strip()
        for text in texts
        for first in range(0, len(text), _PASSAGE_CHARACTERS)
    )
    passages = [*dict.fromkeys(filter(None, pieces))]
    random.Random(seed).shuffle(passages)
    return passages
