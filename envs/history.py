"""What happened in an episode. It is the experimenter's: the agent sees only the observations."""

import sysconfig
import traceback
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import BaseModel, Field

from apigym.envs.actions import ToolError
from apigym.errors import ApigymError
from apigym.grading import Label, Verdict
from apigym.grading.verdict import Status
from apigym.redaction import redact

TOOL_ERRORS: tuple[ToolError, ...] = get_args(ToolError)


@dataclass(frozen=True)
class Reply:
    """What a model wrote, whether its token limit cut it off, and how many turns came before it."""

    text: str
    cut_off: bool
    turns: int


class Turn(BaseModel):
    """One action and the reply to it."""

    action: str
    tool: str | None = None
    arguments: dict[str, Any] | None = None
    observation: str = ""
    error: ToolError | None = Field(None, description="The first of ToolScan's errors that the action shows.")
    hits: list[str] | None = None
    verdict: Verdict | None = None


class Exposure(BaseModel):
    """The knowledge that the agent really had."""

    parts: dict[str, int] = Field({}, description="The tokens of each part of the target's bundle that was shown.")
    available: list[str] = Field([], description="The parts that the target's bundle has, where it was looked up.")
    tokens: int = Field(0, description="All the knowledge shown, of any API.")
    cut: bool = Field(False, description="Whether the token budget shortened any of it.")
    named_target: bool = False
    hits: list[str] = Field([], description="The APIs shown, in order of first appearance.")
    hit: bool | None = Field(None, description="Whether searches found all that is needed. None if there was none.")
    ranks: list[list[int | None]] = Field([], description="In each search, of the target and of each further hop.")
    searches_to_hit: int | None = None
    tokens_to_hit: int | None = Field(None, description="The knowledge shown until then, that search's included.")
    read: bool = Field(False, description="Whether the whole text of all that is needed was shown.")
    model_use: list[tuple[int, int, int]] = Field([], description="A retriever's own model: calls, tokens in and out.")
    introspected: bool = Field(False, description="Whether code in `run` read a library's help, source or names.")


class History(BaseModel):
    """An episode so far. `status` is None until it ends."""

    prompt: str = ""
    draw_seed: int | None = Field(None, description="The seed of the drawn inputs that answers were also tried on.")
    turns: list[Turn] = []
    exposure: Exposure = Field(default_factory=Exposure)
    status: Status | None = None
    label: Label | None = None
    evidence: str = ""
    values_correct: bool = False
    target_called: bool = False
    stale: bool = Field(False, description="The failure would have passed on the baseline.")
    weaker: bool = Field(False, description="The verdict rests on a `test` script.")
    reward: float = 0.0
    stop_reason: str | None = Field(None, description="Why it ended, if not by a verdict.")
    tool_errors: dict[ToolError, int] = Field({}, description="How many calls showed each error. IAC is 0 or 1.")

    def take(self, verdict: Verdict) -> None:
        """Adopt a verdict's findings."""
        self.label, self.evidence = verdict.label, verdict.evidence
        self.values_correct, self.target_called = verdict.values_correct, verdict.target_called
        self.stale, self.weaker = verdict.stale, verdict.weaker

    @property
    def submissions(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.verdict]


def describe_fault(fault: BaseException) -> str:
    """As evidence of an `error`: our own message, or where a user's tool, retriever or reward went wrong."""
    return str(fault) if isinstance(fault, ApigymError) else f"The environment raised {describe_exception(fault)}"


def describe_exception(error: BaseException) -> str:
    """As evidence: its type, its message, and the last line that it passed in the user's own code."""
    installed = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [
        (frame, line)
        for frame, line in frames
        if not frame.f_code.co_filename.startswith((*installed, "<frozen"))
        and not str(frame.f_globals.get("__name__")).startswith("apigym.")
    ]
    frame, line = (own or frames)[-1]
    return f"{type(error).__name__}: {redact(str(error))[:500]} ({frame.f_code.co_filename}, line {line})"
