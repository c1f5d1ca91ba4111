"""Account for every API that a build found: it has tasks, or one reason why not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

from pydantic import BaseModel, Field

from apigym.generation import Reason
from apigym.generation.changed.source import Provenance
from apigym.tasks import Task
from apigym.tasks.suite import Knowledge

FORMAT = 1

_MOST_FAULTS = 8


class ApiResult(BaseModel):
    """What the sources got out of one API."""

    api: str
    tasks: list[Task] = []
    dropped: list[tuple[Reason, str]] = Field([], description="Why each failed attempt failed.")
    knowledge: list[Knowledge] = []
    notes: list[dict[str, Any]] = []
    faults: list[str] = []

    def loss(self) -> "Loss":
        reason, detail = max(self.dropped, key=lambda drop: drop[0].stage, default=(Reason.NO_CANDIDATE, ""))
        return Loss(api=self.api, reason=reason, detail=detail, faults=list(dict.fromkeys(self.faults))[:_MOST_FAULTS])


class Loss(BaseModel):
    """An API without tasks."""

    api: str
    reason: Reason
    detail: str = ""
    faults: list[str] = Field([], description="What its examples did, if none of them worked.")


class BaseFunnel(BaseModel):
    """How one library's build went. `found` is `kept` plus the sum of `dropped`."""

    format: int = FORMAT
    environment: str
    old: str | None
    new: str
    seed: int
    held_out: bool = Field(False, description="Its tasks are in the split held-out-library, and not train or test.")
    found: int = Field(description="The APIs that the build started from.")
    dropped: dict[Reason, int] = Field(description="APIs without tasks, by reason.")
    kept: int = Field(description="APIs with tasks.")
    tasks: int
    losses: list[Loss]

    @classmethod
    def of(cls, tasks: Sequence[Task], results: Sequence[ApiResult], /, **counts: Any) -> Self:
        """A subclass adds its own tallies to `counts`."""
        return cls(**counts)


class Funnel(BaseFunnel):
    """The funnel of the APIs that were added or modified."""

    by_difficulty: dict[str, int]
    by_origin: dict[str, int]
    rejected: dict[Reason, int] = Field(description="Attempts at a task that failed, by reason.")

    @classmethod
    def of(cls, tasks: Sequence[Task], results: Sequence[ApiResult], /, **counts: Any) -> Self:
        return cls(
            by_difficulty=Counter(task.difficulty for task in tasks),
            by_origin=Counter(task.origin for task in tasks),
            rejected=by_stage(reason for each in results for reason, _ in each.dropped),
            **counts,
        )


class ChangeFunnel(BaseFunnel):
    """The funnel of the old release's public APIs that may have changed."""

    by_kind: dict[str, int]
    by_change: dict[str, int] = Field(description="Pairs, by how the release broke them.")
    pairs: list[Provenance]
    calls: dict[str, list[str]] = Field(description="By API, where the calls that were looked at are.")

    @classmethod
    def of(cls, tasks: Sequence[Task], results: Sequence[ApiResult], /, **counts: Any) -> Self:
        notes = {each.api: note for each in results for note in each.notes}
        pairs = list({pair["tasks"][0]: pair for note in notes.values() for pair in note["pairs"]}.values())
        return cls(
            by_kind=Counter(task.kind for task in tasks),
            by_change=Counter(pair["change"] or "other" for pair in pairs),
            pairs=pairs,
            calls={api: note["places"] for api, note in notes.items() if note["places"]},
            **counts,
        )


def by_stage(reasons: Iterable[Reason]) -> dict[Reason, int]:
    counts = Counter(reasons)
    return {reason: counts[reason] for reason in Reason if counts[reason]}
