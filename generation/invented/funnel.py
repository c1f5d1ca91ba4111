"""Account for every task that was selected for an invented release."""

from enum import StrEnum

from pydantic import BaseModel

from apigym.tasks.task import ChangeKind


class Loss(StrEnum):
    """Why a task has no place in a release, in the order of the stages."""

    KIND = "not a task on using an API"
    BROKEN = "the real task is broken"
    UNTRACED = "the reference doesn't name its target"
    NO_CHANGE = "no change of that kind matters to it"
    TOO_FEW_HOPS = "too few other APIs can change"
    UNTRANSLATABLE = "its code can't be translated"
    OTHER_VALUES = "the translated reference gives other values"
    STILL_PASSES = "the real reference still passes"
    GATE = "a gate rejects it"


class Lost(BaseModel):
    task_id: str
    reason: Loss
    detail: str = ""


class InventionFunnel(BaseModel):
    """What became of the selected tasks of one environment in one release."""

    environment: str
    invented_from: str
    seed: int
    selected: int
    kept: dict[ChangeKind, int]
    changed_apis: int
    dropped: list[Lost]
