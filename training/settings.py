"""The training methods, and the settings that each takes."""

import random
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from apigym.envs import Rules
from apigym.errors import InputError, unknown
from apigym.records import from_settings, one_or_many
from apigym.settings import Only, Trait, having
from apigym.tasks.task import Record
from apigym.training.editing.settings import EditSettings
from apigym.training.splits import refuse_loose_selection

Item = TypeVar("Item")

PREFERENCE_METHODS = ("dpo", "orpo", "simpo")
EDITING_METHODS = ("grace", "memit", "alphaedit")

# Where a method's defaults differ from those of `Settings`.
METHODS: dict[str, dict[str, Any]] = {
    "sft": {"learning_rate": 2e-5, "knowledge": "none"},
    "raft": {"learning_rate": 2e-5},
    "grpo": {"learning_rate": 1e-5, "batch_size": 2, "beta": 0.0},
    "dpo": {"learning_rate": 5e-6, "samples": 2},
    "orpo": {"learning_rate": 5e-6, "samples": 2},
    "simpo": {"learning_rate": 5e-6, "samples": 2, "beta": 2.0},
    **{method: {} for method in EDITING_METHODS},
}

_GRPO = Only({"grpo"})
_PLAYING = Only({*_GRPO, "sft"})
_SAMPLING = Only({*_GRPO, *PREFERENCE_METHODS})
_PROMPTED = Only({*_SAMPLING, "sft"})
_LORA = Only({*_PROMPTED, "raft"})
_AGENTIC_REPLY_TOKENS, _OTHER_TURNS_TOKENS = 512, 2048


class Settings(Record):
    """How to train. Get one from `settings_for`, which knows each method's defaults."""

    method: str
    passed_on: dict[str, Any] = Field({}, description="What was given of the other fields of Rules or EditSettings.")
    steps: int | None = Field(None, ge=1, description="Optimiser steps, in place of epochs.")
    epochs: Annotated[float, _LORA] = Field(3, gt=0, allow_inf_nan=False, description="Passes over the data.")
    learning_rate: float | None = Field(None, gt=0, allow_inf_nan=False, description="By default, the method's.")
    rank: Annotated[int, _LORA] = Field(64, ge=1, description="Of the LoRA on all projections. Alpha is twice this.")
    batch_size: Annotated[int, _LORA] = Field(4, ge=1, description="Rows in a step. By default 4, or 2 tasks for grpo.")
    seed: int = Field(0, ge=0, lt=2**32, description="By default 0.")
    allow_weaker: Annotated[bool, _LORA] = Field(False, description="Also train on tasks that a test script grades.")
    knowledge: Annotated[str, _LORA] = Field("Full", description="By default Full, or none for sft with no tools.")
    delivery: Annotated[str, _PROMPTED] = Field(
        "oracle",
        description="oracle, retrieved or agentic, with which grpo plays and sft imitates episodes with tools.",
    )
    tool_calls: Annotated[bool, _PLAYING] = Field(
        False, description="Make an episode's actions native tool calls, not text."
    )
    replay: Annotated[Literal["answers", "kl", "none"], _LORA] = Field(
        "answers", description="How each step holds the model to its base's answers to general prompts."
    )
    curriculum: Annotated[bool, _GRPO] = Field(False, description="Draw tasks by their recent pass rates.")
    knowledge_tokens: Annotated[int, _LORA] = Field(500, description="The most in a prompt; for raft, in each bundle.")
    distractors: Annotated[int, Only({"raft"})] = Field(2, ge=0, description="Other APIs' bundles in a prompt.")
    episodes: Annotated[tuple[Path, ...], BeforeValidator(one_or_many), Only(_PROMPTED - _GRPO)] = Field(
        (), description="A run whose graded episodes are learnt from."
    )
    samples: Annotated[int, _SAMPLING] = Field(8, ge=1, description="Replies to a task. By default 8, or 2 for pairs.")
    temperature: Annotated[float, _SAMPLING] = Field(1.0, gt=0, allow_inf_nan=False, description="Of the replies.")
    max_tokens: Annotated[int, _SAMPLING] = Field(256, ge=1, description="The longest reply.")
    episode_tokens: Annotated[int | None, _GRPO] = Field(
        None, ge=1, description=f"Of all replies and observations. By default {_OTHER_TURNS_TOKENS} above --max-tokens."
    )
    reward: Annotated[Any, _GRPO] = Field("binary", description="binary, shaped, or file.py:name.")
    step_cost: Annotated[float, _GRPO] = Field(
        0.0, ge=0, allow_inf_nan=False, description="Of each step but the first."
    )
    beta: Annotated[float, _SAMPLING] = Field(
        0.1, ge=0, allow_inf_nan=False, description="By default 0.1 for dpo and orpo, 2 for simpo, and 0 for grpo."
    )
    layer: Annotated[tuple[int, ...], BeforeValidator(one_or_many), Only(EDITING_METHODS)] = Field(
        (), description="A layer to edit, counted from 0."
    )

    @property
    def rules(self) -> dict[str, Any]:
        """The environment's rules for the prompts that are trained on."""
        tools = {} if self.delivery == "agentic" else {"tools": ("submit",)}
        return {**self.model_dump(include=set(Rules.model_fields)), **self.passed_on, **tools}

    @property
    def response_tokens(self) -> int:
        """The most that follows the prompt in one of GRPO's episodes."""
        others = _OTHER_TURNS_TOKENS if self.delivery == "agentic" else 0
        return self.episode_tokens or self.max_tokens + others

    @property
    def edit(self) -> EditSettings:
        shared = self.model_dump(include=set(EditSettings.model_fields))
        return from_settings(EditSettings, layers=self.layer, **shared, **self.passed_on)

    def reached(self, items: Sequence[Item], steps: int) -> list[Item]:
        """As many of the tasks or rows as so many steps learn from: a seeded sample, in their order."""
        count = min(len(items), steps * self.batch_size)
        return [items[index] for index in sorted(random.Random(self.seed).sample(range(len(items)), count))]

    def stored(self) -> dict[str, Any]:
        """The settings that the method takes, as JSON values. A function goes by its name."""
        own = {name: value for name, value in self if name in takes(self.method)}
        stored: dict[str, Any] = to_jsonable_python(
            own | self.passed_on, fallback=lambda value: getattr(value, "__name__", "a function")
        )
        return stored


def _declared() -> Iterator[tuple[str, FieldInfo, frozenset[str]]]:
    """Each setting, with the methods that take it. A field of `Settings` replaces one of its name elsewhere."""
    own = {name: field for name, field in Settings.model_fields.items() if name not in ("method", "passed_on")}
    rules = {name: field for name, field in Rules.model_fields.items() if name not in own}
    edits = {name: field for name, field in EditSettings.model_fields.items() if name not in (*own, "layers")}
    for fields, usual in ((own, frozenset(METHODS)), (rules, _PROMPTED), (edits, frozenset(EDITING_METHODS))):
        for name, field in fields.items():
            marked = (each for each in field.metadata if isinstance(each, Only))
            yield name, field, _PLAYING if Trait.STEPS in field.metadata else next(marked, usual)


# The settings that decide what an exported row holds.
OF_ROWS = {*Rules.model_fields, "distractors", "seed", "allow_weaker", "episodes", "tool_calls"}


def described() -> dict[str, FieldInfo]:
    """The settings of all methods. The description of one that few take names those."""
    fields: dict[str, FieldInfo] = {}
    for name, field, methods in _declared():
        users = f"{', '.join(each for each in METHODS if each in methods)}: " if len(methods) < len(_PROMPTED) else ""
        earlier = f"{fields[name].description} " if name in fields else ""
        fields.setdefault(name, copy(field)).description = f"{earlier}{users}{field.description or ''}"
    return fields


def takes(method: str) -> tuple[str, ...]:
    """The names of the settings that a method takes."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    return tuple(name for name, _, methods in _declared() if method in methods)


def chosen(given: Mapping[str, Any]) -> dict[str, Any]:
    """`given`, less what asks for nothing: None, an empty list, or False where that is the default."""
    refuse_loose_selection(given)
    off = {name for name, field, _ in _declared() if field.default is False and given.get(name) is False}
    return {name: value for name, value in given.items() if name not in off and value not in (None, (), [])}


def settings_for(method: str, **given: Any) -> Settings:
    """The method's defaults, with any that are given replaced. None leaves a setting as it is."""
    given = chosen(given)
    for name in set(given) - set(takes(method)):
        if not (others := [each for each in METHODS if name in takes(each)]):
            raise unknown("setting", name, takes(method))
        raise InputError(f"--{name.replace('_', '-')} is for {', '.join(others)}, and does nothing for {method}.")
    agentic = {"max_tokens": _AGENTIC_REPLY_TOKENS, "knowledge": "Full"} if given.get("delivery") == "agentic" else {}
    own = {name: value for name, value in given.items() if name in Settings.model_fields}
    passed_on = {name: value for name, value in given.items() if name not in own}
    settings = from_settings(Settings, method=method, passed_on=passed_on, **{**METHODS[method], **agentic, **own})
    checked = dict(settings.edit if method in EDITING_METHODS else from_settings(Rules, **settings.rules))
    knowledge = checked.get("knowledge", settings.knowledge)
    settings = settings.model_copy(
        update={"knowledge": knowledge, "passed_on": {key: checked[key] for key in passed_on}}
    )
    _require_coherent(settings, set(given))
    return settings


def _require_coherent(settings: Settings, given: set[str]) -> None:
    method, is_agentic = settings.method, settings.delivery == "agentic"
    rules = set() if method in EDITING_METHODS else given & set(Rules.model_fields)
    of_steps, of_search = (min(rules & having(Rules, trait), default="") for trait in (Trait.STEPS, Trait.SEARCH))
    problems = [
        ({"steps", "epochs"} <= given, "Give --steps or --epochs, not both."),
        (method == "grpo" and settings.samples < 2, "grpo compares replies, so --samples must be at least 2."),
        (method in PREFERENCE_METHODS and not settings.beta, f"{method} needs a --beta above 0."),
        (method == "raft" and settings.knowledge == "none", "raft needs knowledge. Without any, it is sft."),
        (
            is_agentic and method not in _PLAYING,
            f"{method} plays no tools itself. Play agentic episodes with `apigym run`, and pass them as --episodes.",
        ),
        (settings.step_cost and not is_agentic, "--step-cost needs episodes of several steps: --delivery agentic."),
        (settings.episode_tokens and not is_agentic, "--episode-tokens needs --delivery agentic."),
        (
            settings.tool_calls and not (is_agentic or settings.episodes),
            "--tool-calls is for conversations, from --episodes or with --delivery agentic.",
        ),
        (of_steps and not is_agentic, f"{of_steps} needs episodes of several steps: --delivery agentic."),
        (of_search and settings.delivery == "oracle", f"{of_search} needs a search: --delivery retrieved or agentic."),
        (
            settings.episodes and (rules or given & {"samples", "temperature", "max_tokens"}),
            "--episodes brings its own prompts and replies, so the settings for knowledge and sampling do nothing.",
        ),
    ]
    if problem := next((message for applies, message in problems if applies), None):
        raise InputError(problem)
