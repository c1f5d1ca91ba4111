"""The verdict record."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

Status = Literal["pass", "fail", "error"]
Label = Literal[
    "Pass", "WrongSyntax", "WrongImport", "WrongAPISelection", "WrongParam", "WrongShapeDtype", "WrongLogic"
]

FAILURE_LABELS: tuple[Label, ...] = get_args(Label)[1:]

_MOST_SET_ASIDE = 20


def _printable(text: object) -> object:
    """An exception's message may hold lone surrogates, which can't be written as UTF-8."""
    return text.encode(errors="backslashreplace").decode() if isinstance(text, str) else text


Printable = Annotated[str, BeforeValidator(_printable)]


class Verdict(BaseModel):
    """What grading one answer found."""

    model_config = ConfigDict(frozen=True)

    task_id: str
    status: Status = Field(description="`error` is a fault of ours, and is never counted as a failure.")
    label: Label | None = Field(description="None for an error.")
    evidence: Printable = Field(description="A short reason that a person can check. It may reveal hidden values.")
    values_correct: bool = Field(False, description="Whether every run gave the right value, by whatever means.")
    target_called: bool = False
    output_unused: bool = Field(False, description="A failure in which nothing is made of the target's output.")
    inputs_ignored: bool = Field(False, description="A failure whose calls of the target are the same for any input.")
    parameter_unused: bool = Field(False, description="A failure that does without one of the task's parameters.")
    runs_passed: int = Field(0, description="How many of the runs gave the right value.")
    runs: int = Field(0, description="The visible run and the hidden scenarios.")
    stale: bool = Field(False, description="A failure that would have passed on the baseline: stale knowledge.")
    weaker: bool = Field(False, description="It rests on a `test` script, which shares the answer's process.")
    set_aside: tuple[Printable, ...] = Field(
        (), description="What the reply held besides its solution, each as its kind and its first line."
    )

    def having_set_aside(self, parts: tuple[str, ...]) -> "Verdict":
        """A failure's evidence names them too, since a misread reply looks like a wrong one."""
        if not parts:
            return self
        kinds = "; ".join(dict.fromkeys(part.partition(": ")[0] for part in parts))
        evidence = f"{self.evidence} Set aside: {kinds}." if self.status == "fail" else self.evidence
        return Verdict.model_validate({**vars(self), "evidence": evidence, "set_aside": parts[:_MOST_SET_ASIDE]})
