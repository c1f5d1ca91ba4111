"""The task record."""

import ast
import datetime
import re
import threading
import warnings
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

Difficulty = Literal["easy", "medium", "hard"]

# In CPython 3.11, two threads that build syntax trees at once can corrupt each other's depth count.
_PARSING = threading.Lock()


def parse(source: str) -> ast.Module:
    """Parse Python without running it. Raises SyntaxError for anything that isn't Python."""
    try:
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "too deeply nested") from None


def _python(source: str) -> str:
    try:
        parse(source)
    except SyntaxError as error:
        raise ValueError(f"not valid Python ({error.msg}, in its line {error.lineno})") from None
    return source


def _ends_in_expression(source: str) -> str:
    if not (body := parse(_python(source)).body) or not isinstance(body[-1], ast.Expr):
        raise ValueError("must end with an expression, whose value is compared")
    return source


def _api_path(path: str) -> str:
    if not re.fullmatch(r"\w+(\.\w+)+", path):
        raise ValueError(f"expected a dotted path such as numpy.unstack, found {path!r}")
    return path


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Code = Annotated[str, AfterValidator(_python)]
Observation = Annotated[str, AfterValidator(_ends_in_expression)]
ApiPath = Annotated[str, AfterValidator(_api_path)]
TaskId = Annotated[str, Field(min_length=1), BeforeValidator(_number_as_text)]


class Record(BaseModel):
    """A record that people write: a misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Scenario(Record):
    """One hidden run of a task."""

    given: Code = Field("", description="Runs after the context, to replace its inputs.")
    observe: Observation | None = Field(None, description="Replaces the task's `observe`.")


class Task(Record):
    """One problem that calls for a new API."""

    id: TaskId
    kind: Literal["use"] = Field("use", description="Selects the prompt, the reply parser and the gates.")
    environment: str = Field(description="A key of the suite's `environments`.")
    api: ApiPath = Field(description="The target: a function, class, method or property, by its public path.")
    parameters: tuple[str, ...] = Field((), description="New parameters that the answer must use.")
    also: tuple[ApiPath, ...] = Field((), description="Equally new APIs that count as the target.")
    difficulty: Difficulty
    description: str = Field(min_length=1)
    context: Code = Field("", description="The code that the answer continues.")
    reference: Code = Field(min_length=1, description="A right answer. Expected values come from running it.")
    observe: Observation = Field(description="Runs after the answer. Its last expression is the value compared.")
    scenarios: tuple[Scenario, ...] = ()
    tolerance: float | None = Field(None, gt=0, lt=1, description="Replaces the relative tolerance for floats.")
    origin: Literal["written", "mined", "imported"] = "written"
    release: str | None = Field(None, description="The library's release that brought the API or the parameters.")
    release_date: datetime.date | None = None
    mined_from: tuple[str, ...] = Field((), description="Ids of examples, and of calls, to leave out of its knowledge.")

    @property
    def query(self) -> str:
        """What an agent can see of the task, as a thing to search for."""
        return f"{self.description.strip()}\n{self.context}"

    @property
    def targets(self) -> tuple[str, ...]:
        """The target and its twins."""
        return (self.api, *self.also)
