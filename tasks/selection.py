"""Choose some of a suite's tasks."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Annotated, get_args

from packaging.utils import canonicalize_name
from pydantic import BeforeValidator, Field

from apigym.errors import InputError, unknown
from apigym.records import one_or_many
from apigym.tasks.index import Summary, summaries, tasks_at, unknown_task
from apigym.tasks.kinds import kind_names
from apigym.tasks.suite import Environment, Suite
from apigym.tasks.task import Difficulty, Record, Task, TaskId

Names = Annotated[tuple[str, ...], BeforeValidator(one_or_many)]


class Selection(Record):
    """A task must meet every field that is set, by matching any one of its values."""

    task: Annotated[tuple[TaskId, ...], BeforeValidator(one_or_many)] = Field((), description="Only this task.")
    library: Names = Field((), description="Only tasks of this library.")
    domain: Names = Field((), description="Only tasks of this domain.")
    difficulty: Names = Field((), description="Only easy, medium or hard tasks.")
    kind: Names = Field((), description="Only tasks of this kind, such as use, completion, correction or choice.")
    split: Names = Field((), description="Only tasks in this split, and in any others given.")
    after: datetime.date | None = Field(None, description="Only APIs released after this date.")
    guessable: bool | None = Field(
        None, description="Only tasks whose target's name can be put together from the prompt, or only the rest."
    )
    limit: int | None = Field(None, ge=1, description="Only the first so many tasks, in the suite's order.")

    def apply(self, suite: Suite) -> list[Task]:
        """The chosen tasks. Raises InputError for an unknown name, or if nothing is left."""
        return list(selected(suite, self))


def selected(suite: Suite, selection: Selection) -> Sequence[Task]:
    """As `Selection.apply`, but the tasks of a large suite are unpacked only as they are used."""
    return tasks_at(suite.tasks, (each.id for each in selected_summaries(suite, selection)))


def selected_summaries(suite: Suite, selection: Selection) -> list[Summary | Task]:
    """Raises InputError for an unknown name, or if nothing is left."""
    for task_id in (each for each in selection.task if each not in suite.tasks):
        raise unknown_task(task_id, suite.tasks)
    environments = _environments(suite, selection)
    require_known("difficulty", selection.difficulty, get_args(Difficulty))
    require_known("kind", selection.kind, kind_names())
    require_known("split", selection.split, suite.splits)
    if chosen := list(islice(_matching(suite, selection, environments), selection.limit)):
        return chosen
    given = selection.model_dump(mode="json", exclude_defaults=True)
    asked = ", ".join(f"{key}={value}" for key, value in given.items())
    undated = selection.after and not any(task.release_date for task in summaries(suite.tasks))
    hints = " Its tasks have no dates." if undated else ""
    hints += " A task must be in every split that is named." if len(selection.split) > 1 else ""
    raise InputError(f"No task of {suite.name} matches {asked}.{hints}")


def _environments(suite: Suite, selection: Selection) -> set[str]:
    """Those of the selected libraries and domains."""
    places = suite.environments
    found = {key for key, each in places.items() if not selection.domain or each.domain in selection.domain}
    if libraries := set(map(canonicalize_name, selection.library)):
        names = {key: _library_names(key, each) for key, each in places.items()}
        known = {name for each in names.values() for name in each}
        misspelt = tuple(name for name in selection.library if canonicalize_name(name) not in known)
        require_known("library", misspelt, sorted({each.library for each in places.values()}))
        found = {key for key in found if names[key] & libraries}
    require_known("domain", selection.domain, sorted({each.domain for each in places.values()}))
    return found


def _matching(suite: Suite, selection: Selection, environments: set[str]) -> Iterator[Summary | Task]:
    ids, splits = set(selection.task), [suite.splits[name] for name in selection.split]
    for summary in summaries(suite.tasks):
        if (
            (not ids or summary.id in ids)
            and summary.environment in environments
            and (not selection.difficulty or summary.difficulty in selection.difficulty)
            and (not selection.kind or summary.kind in selection.kind)
            and (not splits or all(summary.id in members for members in splits))
            and (selection.after is None or (summary.release_date or datetime.date.min) > selection.after)
            # Last, since it needs the whole task.
            and (selection.guessable is None or suite.tasks[summary.id].guessable == selection.guessable)
        ):
            yield summary


def _library_names(key: str, environment: Environment) -> frozenset[str]:
    """A library goes by its import name and by its environment's key, which is usually the package's name."""
    return frozenset(map(canonicalize_name, [key, environment.invented_from or key, environment.library]))


def require_known(what: str, names: tuple[str, ...], choices: Collection[str]) -> None:
    for name in names:
        if name not in choices:
            raise unknown(what, name, choices)
