"""Read a suite's tasks, and tell a little about all of them without unpacking those of a large suite."""

import datetime
import inspect
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from apigym.cache import digest
from apigym.errors import InputError, unknown
from apigym.records import read_records
from apigym.tasks.contents import Contents, file_digest
from apigym.tasks.files import listed, with_records
from apigym.tasks.kinds import StoredKind, find_kind
from apigym.tasks.tables import Rows, Table, table_of
from apigym.tasks.task import Difficulty, Task

_MOST_COMPARED = 1000


class Summary(NamedTuple):
    """What is at hand about every task of a large suite. `checked_as` names its stored kind and that one's checks."""

    id: str
    kind: str
    environment: str
    api: str | None
    also: tuple[str, ...]
    real_api: str | None
    difficulty: Difficulty | None
    release_date: datetime.date | None
    checked_as: tuple[str, str]
    digest: int

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.api, *self.also) if self.api else ()

    @property
    def stored_kind(self) -> StoredKind:
        return find_kind(self.checked_as[0])


class IndexedTasks(Mapping[str, Task]):
    """The tasks of a large suite, by id and in the suite's order."""

    def __init__(self, table: Table[Summary]) -> None:
        self.table = table
        self._records: Rows[Task] = Rows(table)
        self.rows = {each.id: row for row, each in enumerate(table.facts)}

    def __getitem__(self, task_id: str) -> Task:
        return self._records[self.rows[task_id]]

    def __contains__(self, task_id: object) -> bool:
        return task_id in self.rows

    def __iter__(self) -> Iterator[str]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return IndexedTasks, (self.table,)


def summaries(tasks: Mapping[str, Task]) -> Collection[Summary | Task]:
    """`tasks.values()`, for a caller that needs no more of each than a Summary has."""
    return tasks.table.facts if isinstance(tasks, IndexedTasks) else tasks.values()


def tasks_at(tasks: Mapping[str, Task], ids: Iterable[str]) -> Sequence[Task]:
    """The tasks with these ids. Those of a large suite are unpacked only as they are used."""
    if isinstance(tasks, IndexedTasks):
        return Rows(tasks.table, [tasks.rows[each] for each in ids])
    return [tasks[each] for each in ids]


def tasks_digest(tasks: Mapping[str, Task], environments: Iterable[str]) -> str:
    """Changes with any task of these environments, and not with the size of their suite."""
    wanted = set(environments)
    own = (each for each in summaries(tasks) if each.environment in wanted)
    return digest([each.digest if isinstance(each, Summary) else _digest(each) for each in own])


def unknown_task(task_id: str, tasks: Collection[str]) -> InputError:
    if len(tasks) <= _MOST_COMPARED:
        return unknown("task", task_id, tasks)
    # `unknown` would take seconds to compare the name with so many.
    from rapidfuzz import fuzz, process

    nearest = [name for name, _, _ in process.extract(task_id, list(tasks), scorer=fuzz.ratio, limit=10)]
    return unknown("task", task_id, nearest, f"The suite has {len(tasks) - len(nearest):,} more.")


def read_tasks(folder: Path, contents: Contents, has_baseline: Mapping[str, bool]) -> Mapping[str, Task]:
    """A suite's tasks, checked against each other and against its environments, which are `has_baseline`'s keys."""
    files = with_records(contents.parts["tasks"])
    if contents.is_large:
        table = table_of(folder / "tasks", files, Task, _summary, _have_the_same_checks)
        _check(table.facts, table.place, has_baseline)
        return IndexedTasks(table)
    found = [(f"{file}, line {line}", task) for file in files for line, task in read_records(Path(file), Task)]
    _check([task for _, task in found], lambda row: found[row][0], has_baseline)
    return {task.id: task for _, task in found}


def read_split(file: Path, tasks: Collection[str]) -> frozenset[str]:
    members = frozenset(task_id for _, task_id in listed(file))
    if strays := members.difference(tasks):
        number, task_id = next(line for line in listed(file) if line[1] in strays)
        raise InputError(f"{file}, line {number}: {unknown_task(task_id, tasks)}")
    return members


def _check(tasks: Sequence[Summary | Task], place: Callable[[int], str], has_baseline: Mapping[str, bool]) -> None:
    rows: dict[str, int] = {}
    for row, task in enumerate(tasks):
        if (first := rows.setdefault(task.id, row)) != row:
            raise InputError(f"{place(row)}, field 'id': {task.id!r} is already the id of the task at {place(first)}.")
        if task.environment not in has_baseline:
            error = unknown("environment", task.environment, has_baseline)
            raise InputError(f"{place(row)}, field 'environment': {error}")
        if not has_baseline[task.environment] and task.stored_kind.uses_baseline:
            raise InputError(f"{place(row)}, field 'kind': the environment {task.environment!r} needs a `baseline`.")


def _summary(task: Task) -> Summary:
    """Equal texts are made one object, which a pickle keeps as one."""
    return Summary(
        id=task.id,
        kind=sys.intern(task.kind),
        environment=sys.intern(task.environment),
        api=task.api and sys.intern(task.api),
        also=task.also,
        real_api=task.real_api and sys.intern(task.real_api),
        difficulty=task.difficulty,
        release_date=task.release_date,
        checked_as=_checks_of(task.stored_kind),
        digest=_digest(task),
    )


def _digest(task: Task) -> int:
    return int(digest(task.model_dump(mode="json")), 16)


@cache
def _checks_of(kind: StoredKind) -> tuple[str, str]:
    """A kind may be another package's, which can change or go while the suite stays as it is."""
    source = file_digest(inspect.getfile(kind.problems)).hex()
    return kind.name, digest(kind.needs, kind.details, source)


def _have_the_same_checks(tasks: list[Summary]) -> bool:
    try:
        return all(_checks_of(find_kind(each[0])) == each for each in {task.checked_as for task in tasks})
    except InputError:
        return False
