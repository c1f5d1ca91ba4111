"""Account for every API that may have changed: it has tasks, or one reason why not."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from pydantic import BaseModel, Field

from apigym.tasks import Task

FORMAT = 1


class Reason(StrEnum):
    """In the order of the stages. An API without tasks is counted at the furthest stage that a call reached."""

    OVER_THE_CAP = "over the cap on APIs"
    NO_CALL = "no call of it was found"
    NOT_RUNNABLE = "no call runs on the old release"
    UNBROKEN = "no call breaks on the new release"
    NOTHING_TO_COMPARE = "no call gives a value to compare"
    NO_UPDATE = "no update gives the old value"
    REJECTED = "no task passes the gates"


class Dropped(Exception):
    """One call came to nothing. The message has the particulars."""

    def __init__(self, reason: Reason, message: str = "") -> None:
        super().__init__(message or reason.value)
        self.reason = reason


class ProvenPair(BaseModel):
    """Where a pair came from, and what proves it."""

    api: str = Field(description="What the legacy call calls.")
    change: str | None
    legacy: str
    updated: str
    objection: str = Field(description="The legacy call's error or warning on the new release.")
    only_warns: bool
    source: str
    place: str
    derivation: str = Field(description="How the legacy call differs from the one at `place`.")
    made_by: str = Field(description="`rule` or `writer`.")
    tasks: list[str]


class Harvest(BaseModel):
    """What one API gave."""

    api: str
    places: list[str] = Field([], description="Where its calls were found.")
    pairs: list[ProvenPair] = []
    tasks: list[Task] = []
    dropped: list[tuple[Reason, str]] = []

    def drop(self, dropped: Dropped) -> None:
        self.dropped.append((dropped.reason, str(dropped)))


class Loss(BaseModel):
    """An API without tasks."""

    api: str
    reason: Reason
    detail: str


class ChangeFunnel(BaseModel):
    """How one library's build went. `found` is `kept` plus the sum of `dropped`."""

    format: int = FORMAT
    environment: str
    old: str
    new: str
    seed: int
    found: int = Field(description="Public APIs of the old release that may have changed.")
    dropped: dict[Reason, int] = Field(description="APIs without tasks, by reason.")
    kept: int = Field(description="APIs with tasks.")
    tasks: int
    by_kind: dict[str, int]
    by_change: dict[str, int] = Field(description="Pairs, by how the release broke them.")
    pairs: list[ProvenPair]
    losses: list[Loss]
    calls: dict[str, list[str]] = Field(description="By API, where the calls that were looked at are.")


def loss_of(harvest: Harvest) -> Loss:
    dropped = harvest.dropped or [(Reason.NO_CALL, "")]
    reason, detail = max(dropped, key=lambda each: list(Reason).index(each[0]))
    return Loss(api=harvest.api, reason=reason, detail=detail)


def by_stage(losses: Iterable[Loss]) -> dict[Reason, int]:
    counts = Counter(each.reason for each in losses)
    return {reason: counts[reason] for reason in Reason if counts[reason]}
