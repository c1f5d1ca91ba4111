"""Choose some of a suite's tasks."""

import datetime
from collections.abc import Collection
from typing import Annotated, get_args

from packaging.utils import canonicalize_name
from pydantic import BeforeValidator, Field

from apigym.errors import InputError, unknown
from apigym.records import one_or_many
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
        places = suite.environments
        require_known("task", self.task, suite.tasks)
        known = {name for key, each in places.items() for name in _library_names(key, each)}
        misspelt = tuple(name for name in self.library if canonicalize_name(name) not in known)
        require_known("library", misspelt, sorted({each.library for each in places.values()}))
        require_known("domain", self.domain, sorted({each.domain for each in places.values()}))
        require_known("difficulty", self.difficulty, get_args(Difficulty))
        require_known("kind", self.kind, kind_names())
        require_known("split", self.split, suite.splits)
        chosen = [task for task in suite.tasks.values() if self._matches(suite, task)][: self.limit]
        if not chosen:
            asked = ", ".join(
                f"{key}={value}" for key, value in self.model_dump(mode="json", exclude_defaults=True).items()
            )
            undated = self.after and not any(task.release_date for task in suite.tasks.values())
            hints = " Its tasks have no dates." if undated else ""
            hints += " A task must be in every split that is named." if len(self.split) > 1 else ""
            raise InputError(f"No task of {suite.name} matches {asked}.{hints}")
        return chosen

    def _matches(self, suite: Suite, task: Task) -> bool:
        place = suite.environments[task.environment]
        libraries = set(map(canonicalize_name, self.library))
        facts = [
            (self.task, task.id),
            (self.domain, place.domain),
            (self.difficulty, task.difficulty),
            (self.kind, task.kind),
        ]
        return (
            all(not wanted or value in wanted for wanted, value in facts)
            and (not libraries or not libraries.isdisjoint(_library_names(task.environment, place)))
            and all(task.id in suite.splits[name] for name in self.split)
            and (self.after is None or (task.release_date or datetime.date.min) > self.after)
            and (self.guessable is None or task.guessable == self.guessable)
        )


def _library_names(key: str, environment: Environment) -> frozenset[str]:
    """A library goes by its import name and by its environment's key, which is usually the package's name."""
    return frozenset(map(canonicalize_name, [key, environment.invented_from or key, environment.library]))


def require_known(what: str, names: tuple[str, ...], choices: Collection[str]) -> None:
    for name in names:
        if name not in choices:
            raise unknown(what, name, choices)
