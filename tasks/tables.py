"""Many records, checked once and then held compressed, each to be unpacked when it is asked for."""

import pickle
import sys
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, overload

import pydantic

from apigym.cache import code_digest, digest
from apigym.records import Model, read_records
from apigym.tasks.contents import Digests, file_digest
from apigym.tasks.kept import unpickled, up_to_date

Fact = TypeVar("Fact")

# Neighbours are alike, so they compress well together. But one record is unpacked with all of its block.
_IN_A_BLOCK = 32


class Table(NamedTuple, Generic[Fact]):
    """The records of some `files`, a row each. `starts` has each file's first row, and `facts` a little of each row."""

    files: Digests
    starts: list[int]
    lines: list[int]
    facts: list[Fact]
    blocks: list[bytes]

    def pickled(self, row: int) -> bytes:
        return _unpacked(self.blocks[row // _IN_A_BLOCK])[row % _IN_A_BLOCK]

    def place(self, row: int) -> str:
        return f"{list(self.files)[bisect_right(self.starts, row) - 1]}, line {self.lines[row]}"

    def __deepcopy__(self, memo: object) -> "Table[Fact]":
        """It never changes, and Gymnasium copies an environment's arguments."""
        return self


class Rows(Sequence[Model]):
    """Some of a table's records, or all."""

    def __init__(self, table: Table[Any], rows: Sequence[int] | None = None) -> None:
        self.table, self.rows = table, range(len(table.facts)) if rows is None else rows

    def __len__(self) -> int:
        return len(self.rows)

    @overload
    def __getitem__(self, index: int) -> Model: ...
    @overload
    def __getitem__(self, index: slice) -> list[Model]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(Rows(self.table, self.rows[index]))
        return unpickled(self.table.pickled(self.rows[index]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


def version() -> str:
    """Of all that decides how a suite's files are read."""
    return digest(code_digest("apigym.tasks.suite"), sys.version, pydantic.VERSION)


def table_of(
    part: Path,
    files: Digests,
    model: type[Model],
    fact_of: Callable[[Model], Fact],
    are_current: Callable[[list[Fact]], bool] = lambda facts: True,
) -> Table[Fact]:
    """The records in a part of a suite. Only the files that have changed since the last load are parsed."""

    def holds(table: Table[Fact]) -> bool:
        return table.files == files and all(files.values()) and are_current(table.facts)

    def renew(old: Table[Fact] | None) -> Table[Fact]:
        new = Table[Fact]({}, [], [], [], [])
        records = _fill(new, files, old if old and are_current(old.facts) else None, model, fact_of)
        while block := list(islice(records, _IN_A_BLOCK)):
            new.blocks.append(zlib.compress(pickle.dumps(block), 3))
        return new

    return up_to_date(part, version(), holds, renew)


def _fill(
    new: Table[Fact], files: Digests, old: Table[Fact] | None, model: type[Model], fact_of: Callable[[Model], Fact]
) -> Iterator[bytes]:
    """Yield each record's pickle, and add all else about it to the `new` table."""
    spans = dict(zip(old.files, map(range, old.starts, [*old.starts[1:], len(old.facts)]), strict=True)) if old else {}
    for path, content in files.items():
        new.starts.append(len(new.facts))
        new.files[path] = content
        if old and content and old.files.get(path) == content:
            new.lines.extend(old.lines[row] for row in spans[path])
            new.facts.extend(old.facts[row] for row in spans[path])
            yield from map(old.pickled, spans[path])
            continue
        for line, record in read_records(Path(path), model):
            new.lines.append(line)
            new.facts.append(fact_of(record))
            yield pickle.dumps(record)
        if file_digest(path) != content:
            # It was edited meanwhile, so these rows may be of either version.
            new.files[path] = b""


@lru_cache(maxsize=8)
def _unpacked(block: bytes) -> list[bytes]:
    records: list[bytes] = unpickled(zlib.decompress(block))
    return records
