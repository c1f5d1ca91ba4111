"""The task record."""

import ast
import datetime
import hashlib
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    SerializerFunctionWrapHandler,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)
from pydantic_core import InitErrorDetails

from apigym.tasks.guessing import can_be_put_together
from apigym.tasks.kinds import StoredKind, find_kind

Difficulty = Literal["easy", "medium", "hard"]
ChangeKind = Literal["rename", "parameters", "behaviour"]
Breakage = Literal[
    "renamed parameter",
    "removed parameter",
    "required parameter",
    "keyword-only parameter",
    "positional-only parameter",
    "reordered parameters",
    "changed value",
    "moved",
    "removed",
]

LETTERS = "ABCDEFGH"

_OF_SOME_KINDS = frozenset(
    {
        "test",
        "test_setup",
        "test_module",
        "spare_reference",
        "pair",
        "options",
        "details",
        "variant",
        "generator",
        "equivalent_mutants",
        "invented_from",
        "real_api",
        "change",
        "hops",
        "lookups",
    }
)

_PARSING = threading.Lock()


@contextmanager
def parsing() -> Iterator[None]:
    """Held around all that builds a syntax tree. In CPython 3.11, two threads at that can make each other fail."""
    with _PARSING, warnings.catch_warnings(action="ignore"):
        yield


def parse(source: str) -> ast.Module:
    """Parse Python without running it. Raises SyntaxError for anything that isn't Python."""
    try:
        with parsing():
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


def _items(value: object) -> object:
    return tuple(value.items()) if isinstance(value, dict) else value


# Written as a mapping, and held as its items, since tasks are hashed.
Details = Annotated[
    tuple[tuple[str, str], ...],
    BeforeValidator(_items, json_schema_input_type=dict[str, str]),
    PlainSerializer(lambda items: dict(items)),
]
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


class EquivalentMutant(Record):
    """A mutant of the reference that no input within the description can tell from it."""

    mutant: str = Field(min_length=1, description="Its name, as `apigym verify` gives it.")
    reason: str = Field(min_length=1)


class Pair(Record):
    """How a release broke a call. The task's `reference` is the updated code."""

    legacy: Code = Field(min_length=1, description="The reference as it was written for the baseline.")
    legacy_api: ApiPath | None = Field(None, description="What it calls, if that isn't the task's `api`.")
    change: Breakage | None = None


class Task(Record):
    """One problem that calls for a new or a changed API."""

    id: TaskId = Field(description="Unique in the suite. It must not name the target.")
    kind: str = Field("use", description="Selects the prompt, the reader, the grading and the gates.")
    environment: str = Field(description="A key of the suite's `environments`.")
    api: ApiPath | None = Field(None, description="The target: a function, class, method or property, by its path.")
    parameters: tuple[str, ...] = Field((), description="New parameters that the answer must use.")
    also: tuple[ApiPath, ...] = Field((), description="Equally new APIs that count as the target.")
    difficulty: Difficulty | None = Field(None, description="Only a task with a `test` may leave it out.")
    description: str = Field(min_length=1, description="What is asked. It fixes the result's name, type and order.")
    test: str | None = Field(None, min_length=1, description="A script that replaces `observe` and `scenarios`.")
    test_setup: str = Field("", description="Runs before the context, where there is a `test`.")
    test_module: str | None = Field(
        None, pattern=r"^[^\W\d]\w*$", description="The `test` is a pytest file that imports the answer by this name."
    )
    context: str = Field("", description="The code that the answer continues. With a `test` it may be unfinished.")
    reference: str = Field(min_length=1, description="A right answer. Expected values come from running it.")
    spare_reference: str = Field("", description="With a `test`: takes the place of a reference that fails it.")
    observe: Observation | None = Field(None, description="Runs after the answer. Its last expression is compared.")
    scenarios: tuple[Scenario, ...] = Field((), description="Hidden runs, on other inputs.")
    generator: Code | None = Field(None, description="Like a scenario's `given`, but draws its inputs from `rng`.")
    equivalent_mutants: tuple[EquivalentMutant, ...] = ()
    pair: Pair | None = Field(None, description="For the kinds about a changed API.")
    options: tuple[Code, ...] = Field((), description="For `choice`: the reference, the legacy code and others.")
    details: Details = Field((), description="A kind's own fields, as texts by name.")
    tolerance: float | None = Field(None, gt=0, lt=1, description="Replaces the relative tolerance for floats.")
    origin: Literal["written", "mined", "imported", "invented"] = "written"
    variant: Literal["paraphrase", "constraint"] | None = Field(None, description="How `apigym vary` reworded it.")
    release: str | None = Field(None, description="The library's release that brought the API or the parameters.")
    release_date: datetime.date | None = None
    mined_from: tuple[str, ...] = Field((), description="Ids of examples, and of calls, to leave out of its knowledge.")
    invented_from: str | None = Field(None, description="The id of the task that `apigym invent` translated.")
    real_api: ApiPath | None = Field(None, description="An invented task's target, by its path in the real release.")
    change: ChangeKind | None = Field(None, description="What an invented release did to the target.")
    hops: int | None = Field(None, ge=1, description="How many changed APIs an invented task needs, with its target.")
    lookups: tuple[ApiPath, ...] = Field((), description="Those of them that aren't the target.")

    @property
    def stored_kind(self) -> StoredKind:
        return find_kind("script" if self.kind == "use" and self.test else self.kind)

    @property
    def query(self) -> str:
        """What an agent can see of the task, as a thing to search for."""
        return self.stored_kind.query(self)

    @property
    def targets(self) -> tuple[str, ...]:
        """The target and its twins. Empty if the task has none."""
        return (self.api, *self.also) if self.api else ()

    @property
    def guessable(self) -> bool:
        """Whether the prompt's words make up the name that is new: the target's, a twin's, or else each parameter's.

        It is worked out and not stored, so it holds for any suite, and follows a rewording or an invented name.
        """
        if self.pair or self.change in ("parameters", "behaviour"):
            return False
        prompt = f"{self.description}\n{self.context}"
        if self.parameters and not self.change:
            return all(can_be_put_together(name, prompt) for name in self.parameters)
        return any(can_be_put_together(api.rpartition(".")[2], prompt) for api in self.targets)

    @property
    def legacy_api(self) -> str | None:
        """The old path of a target that moved."""
        return self.pair.legacy_api if self.pair else None

    @property
    def subject(self) -> str | None:
        """The API that the task is about, by its old path if it moved. Statistics and splits group by it."""
        return self.real_api or self.legacy_api or self.api

    @field_validator("kind")
    @classmethod
    def _known(cls, kind: str) -> str:
        if kind == "script":
            raise ValueError("a script task has `kind: use` and a `test`")
        return find_kind(kind).name

    @field_validator("context", "reference")
    @classmethod
    def _python_unless_scripted(cls, source: str, info: ValidationInfo) -> str:
        return source if info.data.get("test") else _python(source)

    @field_validator("options")
    @classmethod
    def _shuffled(cls, options: tuple[str, ...]) -> tuple[str, ...]:
        """The order depends only on the options' text, so it is the same on every load and says nothing."""
        texts = sorted(option.strip() for option in options)
        if len(set(texts)) < len(texts):
            raise ValueError("an option is given twice")
        return tuple(sorted(texts, key=lambda text: hashlib.sha256(repr([text, texts]).encode()).digest()))

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> "Task":
        kind = self.stored_kind
        refused = dict.fromkeys(sorted({"test", "pair", "options"} - {*kind.needs}), f"of the kind {self.kind}")
        if not self.test:
            refused |= dict.fromkeys(("test_setup", "test_module", "spare_reference"), "with no `test`")
        if not self.api:
            refused |= dict.fromkeys(("parameters", "also"), "with no `api`")
        problems = {name: f"not for a task {what}" for name, what in refused.items() if getattr(self, name)}
        if set(dict(self.details)) != set(kind.details):
            problems["details"] = f"expected the keys {list(kind.details)}, found {list(dict(self.details))}"
        if problems := problems or kind.problems(self):
            # Raised in this form, each problem keeps the name of its field.
            errors = [
                InitErrorDetails(type="value_error", loc=(name,), input=None, ctx={"error": ValueError(problem)})
                for name, problem in problems.items()
            ]
            raise ValidationError.from_exception_data("Task", errors)
        return self

    @model_serializer(mode="wrap")
    def _without_unused_parts(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A task is written with the fields of its own kind alone, so other kinds don't change a suite's digest."""
        return {name: value for name, value in write(self).items() if value or name not in _OF_SOME_KINDS}
