"""Why an API, or one attempt at a task, comes to nothing."""

from enum import StrEnum


class Reason(StrEnum):
    """In the order of the stages. An API without tasks is counted at the furthest stage that an attempt reached."""

    PRIVATE = "private"
    DEPRECATED = "deprecated"
    UNCONFIRMED = "unconfirmed by import"
    UNDOCUMENTED = "undocumented"
    NO_NEW_PARAMETER = "changed, but with no new parameter"
    OVER_THE_CAP = "over the cap on APIs"
    NO_CANDIDATE = "no source offers a task"
    EXCEPTION = "an exception or warning"
    NO_EXAMPLE = "no example runs and calls it"
    NO_CALL = "no call that can be masked"
    PARAMETER_UNUSED = "no call with a new parameter"
    NO_GOAL = "its docstring doesn't single it out"
    UNREADABLE = "the writer's reply is no task"
    CUT_OFF = "a token limit cut off the writer's reply"
    REFERENCE = "the reference fails, or isn't repeatable"
    NO_EFFECT = "the new parameter changes no value"
    LEAK = "the prompt gives away the name"
    EMPTY = "an empty answer passes"
    CONSTANT = "no other input gives another value"
    ECHO = "it only gives back its input"
    IDLE = "a step or option changes no value"
    DECOY = "a decoy passes"
    BASELINE = "the reference passes on the old release"
    SURVIVOR = "a mutant survives"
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
