"""Account for every API that a build found: it has tasks, or one reason why not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from apigym.tasks import Discovery, Task
from apigym.tasks.suite import Knowledge

FORMAT = 1


class Reason(StrEnum):
    """In the order of the stages. An API without tasks is counted at the furthest stage that an attempt reached."""

    PRIVATE = "private"
    DEPRECATED = "deprecated"
    UNCONFIRMED = "unconfirmed by import"
    UNDOCUMENTED = "undocumented"
    NO_NEW_PARAMETER = "changed, but with no new parameter"
    OVER_THE_CAP = "over the cap on APIs"
    EXCEPTION = "an exception or warning"
    NO_EXAMPLE = "no example runs and calls it"
    NO_CALL = "no call that can be masked"
    PARAMETER_UNUSED = "no call with a new parameter"
    NO_GOAL = "its docstring doesn't single it out"
    UNREADABLE = "the writer's reply is no task"
    REFERENCE = "the reference fails, or isn't repeatable"
    NO_EFFECT = "the new parameter changes no value"
    LEAK = "the prompt gives away the name"
    EMPTY = "an empty answer passes"
    CONSTANT = "no other input gives another value"
    ECHO = "it only gives back its input"
    DECOY = "a decoy passes"
    BASELINE = "the reference passes on the old release"
    # The stages for changed APIs.
    NO_CALL_FOUND = "no call of it was found"
    NOT_RUNNABLE = "no call runs on the old release"
    UNBROKEN = "no call breaks on the new release"
    NOTHING_TO_COMPARE = "no call gives a value to compare"
    NO_UPDATE = "no update gives the old value"
    REJECTED = "no task passes the gates"

    @property
    def stage(self) -> int:
        return list(Reason).index(self)


class Dropped(Exception):
    """One attempt at a task came to nothing. The message has the particulars."""

    def __init__(self, reason: Reason, message: str = "") -> None:
        super().__init__(message or reason.value)
        self.reason = reason


class TooCostly(Dropped):
    """The reference ran out of time or gave a vast value. Its API's other examples are likely to do the same."""

    def __init__(self, message: str) -> None:
        super().__init__(Reason.REFERENCE, message)


class Harvest(BaseModel):
    """What one source of tasks got out of one API."""

    api: str
    tasks: list[Task] = []
    dropped: list[tuple[Reason, str]] = Field([], description="Why each failed attempt failed.")
    knowledge: Knowledge | None = None

    def drop(self, dropped: Dropped) -> None:
        self.dropped.append((dropped.reason, str(dropped)))

    def __add__(self, other: "Harvest") -> "Harvest":
        return Harvest(
            api=self.api,
            tasks=self.tasks + other.tasks,
            dropped=self.dropped + other.dropped,
            knowledge=self.knowledge or other.knowledge,
        )


class Loss(BaseModel):
    """An API without tasks."""

    api: str
    reason: Reason
    detail: str = ""


class BaseFunnel(BaseModel):
    """How one library's build went. `found` is `kept` plus the sum of `dropped`."""

    format: int = FORMAT
    environment: str
    old: str | None
    new: str
    seed: int
    found: int = Field(description="The APIs that the build started from.")
    dropped: dict[Reason, int] = Field(description="APIs without tasks, by reason.")
    kept: int = Field(description="APIs with tasks.")
    tasks: int
    losses: list[Loss]


class Funnel(BaseFunnel):
    """The funnel of the APIs that were added or modified."""

    by_difficulty: dict[str, int]
    by_origin: dict[str, int]
    rejected: dict[Reason, int] = Field(description="Attempts at a task that failed, by reason.")


def account(found: Discovery, untried: list[Loss], harvests: Sequence[Harvest]) -> dict[str, Any]:
    """The fields of a funnel that tell of the releases and the APIs."""
    losses = list(untried)
    for barren in (each for each in harvests if not each.tasks):
        reason, detail = max(barren.dropped, key=lambda drop: drop[0].stage)
        losses.append(Loss(api=barren.api, reason=reason, detail=detail))
    return {
        "old": found.old_pin and str(found.old_pin.version),
        "new": str(found.new_pin.version),
        "found": len(untried) + len(harvests),
        "dropped": by_stage(each.reason for each in losses),
        "kept": sum(bool(each.tasks) for each in harvests),
        "losses": losses,
    }


def by_stage(reasons: Iterable[Reason]) -> dict[Reason, int]:
    counts = Counter(reasons)
    return {reason: counts[reason] for reason in Reason if counts[reason]}
