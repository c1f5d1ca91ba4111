"""The training methods, and the settings that each takes."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from apigym.envs import Rules
from apigym.errors import InputError, unknown
from apigym.records import from_settings, one_or_many
from apigym.tasks.task import Record
from apigym.training.splits import refuse_loose_selection

Item = TypeVar("Item")

PREFERENCE_METHODS = ("dpo", "orpo", "simpo")
EDITING_METHODS = ("grace", "memit", "alphaedit")

_LORA = ("steps", "epochs", "learning_rate", "rank", "batch_size", "seed", "allow_weaker")
_PROMPT = ("knowledge", "delivery", "knowledge_tokens")
_SAMPLING = ("samples", "temperature", "max_tokens")
_PAIRS = (*_LORA, *_PROMPT, *_SAMPLING, "episodes", "beta")
_EDIT = ("steps", "learning_rate", "seed", "layer")
_MOMENTS = ("corpus", "corpus_tokens", "caution")
_PAIR_DEFAULTS = {"learning_rate": 5e-6, "samples": 2}
# TRL counts the tools' replies towards the length of an episode.
_AGENTIC_TOKENS = 2048

# The settings that a method takes, and where its defaults differ from those of `Settings`.
METHODS: dict[str, tuple[tuple[str, ...], dict[str, Any]]] = {
    "sft": ((*_LORA, *_PROMPT, "episodes"), {"learning_rate": 2e-5, "knowledge": "none"}),
    "raft": ((*_LORA, "knowledge", "knowledge_tokens", "distractors"), {"learning_rate": 2e-5}),
    "grpo": (
        (*_LORA, *_PROMPT, *_SAMPLING, "reward", "step_cost", "beta"),
        {"learning_rate": 1e-5, "batch_size": 2, "beta": 0.0},
    ),
    "dpo": (_PAIRS, _PAIR_DEFAULTS),
    "orpo": (_PAIRS, _PAIR_DEFAULTS),
    "simpo": (_PAIRS, {**_PAIR_DEFAULTS, "beta": 2.0}),
    "grace": ((*_EDIT, "radius"), {}),
    "memit": ((*_EDIT, *_MOMENTS), {}),
    "alphaedit": ((*_EDIT, *_MOMENTS, "threshold"), {}),
}


class Settings(Record):
    """How to train. Get one from `settings_for`, which knows each method's defaults."""

    method: str
    steps: int | None = Field(None, ge=1, description="Optimiser steps, in place of `epochs`.")
    epochs: float = Field(3, gt=0, allow_inf_nan=False)
    learning_rate: float | None = Field(None, gt=0, allow_inf_nan=False)
    rank: int = Field(64, ge=1, description="Of the LoRA on all projections. Its alpha is twice this.")
    batch_size: int = Field(4, ge=1, description="Examples, pairs or groups of replies in one step.")
    seed: int = Field(0, ge=0, lt=2**32)
    allow_weaker: bool = Field(False, description="Also train on tasks that a test script grades.")
    knowledge: str = "Full"
    delivery: str = "oracle"
    knowledge_tokens: int = Field(500, description="The most knowledge in a prompt. For raft, in each bundle.")
    distractors: int = Field(2, ge=0)
    episodes: Annotated[tuple[Path, ...], BeforeValidator(one_or_many)] = Field((), description="Runs to learn from.")
    samples: int = Field(8, ge=1, description="Replies drawn for each task.")
    temperature: float = Field(1.0, gt=0, allow_inf_nan=False)
    max_tokens: int = Field(256, ge=1)
    reward: Any = "binary"
    step_cost: float = Field(0.0, ge=0, allow_inf_nan=False)
    beta: float = Field(0.1, ge=0, allow_inf_nan=False)
    corpus: Path | None = None
    corpus_tokens: int | None = Field(None, ge=1)
    caution: float | None = Field(None, gt=0, allow_inf_nan=False)
    threshold: float | None = Field(None, gt=0, allow_inf_nan=False)
    radius: float | None = Field(None, gt=0, allow_inf_nan=False)
    layer: Annotated[tuple[int, ...], BeforeValidator(one_or_many)] = ()

    @property
    def rules(self) -> dict[str, Any]:
        """The environment's rules for the prompts that are trained on."""
        tools = {} if self.delivery == "agentic" else {"tools": ("submit",)}
        return {**self.model_dump(include=set(_PROMPT)), **tools}

    def reached(self, items: Sequence[Item], steps: int) -> list[Item]:
        """As many of the tasks or rows as so many steps learn from: a seeded sample, in their order."""
        count = min(len(items), steps * self.batch_size)
        return [items[index] for index in sorted(random.Random(self.seed).sample(range(len(items)), count))]

    def stored(self) -> dict[str, Any]:
        """The settings that the method takes, as JSON values."""
        named = self.reward if isinstance(self.reward, str) else getattr(self.reward, "__name__", "a function")
        return self.model_copy(update={"reward": named}).model_dump(mode="json", include=set(takes(self.method)))


def takes(method: str) -> tuple[str, ...]:
    """The names of the settings that a method takes."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    return METHODS[method][0]


def settings_for(method: str, **given: Any) -> Settings:
    """The method's defaults, with any that are given replaced. None leaves a setting as it is."""
    refuse_loose_selection(given)
    given = {name: value for name, value in given.items() if value is not False and value not in (None, (), [])}
    for name in set(given) - set(takes(method)):
        if not (others := [each for each in METHODS if name in takes(each)]):
            raise unknown("setting", name, takes(method))
        raise InputError(f"--{name.replace('_', '-')} is for {', '.join(others)}, and does nothing for {method}.")
    room = {"max_tokens": _AGENTIC_TOKENS} if given.get("delivery") == "agentic" else {}
    settings = from_settings(Settings, method=method, **{**METHODS[method][1], **room, **given})
    settings = settings.model_copy(update={"knowledge": from_settings(Rules, **settings.rules).knowledge})
    _require_coherent(settings, set(given))
    return settings


def _require_coherent(settings: Settings, given: set[str]) -> None:
    method, is_agentic = settings.method, settings.delivery == "agentic"
    problems = [
        ({"steps", "epochs"} <= given, "Give --steps or --epochs, not both."),
        (method == "grpo" and settings.samples < 2, "grpo compares replies, so --samples must be at least 2."),
        (method in PREFERENCE_METHODS and not settings.beta, f"{method} needs a --beta above 0."),
        (method == "raft" and settings.knowledge == "none", "raft needs knowledge. Without any, it is sft."),
        (
            is_agentic and method != "grpo",
            f"{method} plays no tools itself. Play agentic episodes with `apigym run`, and pass them as --episodes.",
        ),
        (settings.step_cost and not is_agentic, "--step-cost needs episodes of several steps: --delivery agentic."),
        (
            settings.episodes and given & {*_PROMPT, *_SAMPLING},
            "--episodes brings its own prompts and replies, so the settings for knowledge and sampling do nothing.",
        ),
    ]
    if problem := next((message for applies, message in problems if applies), None):
        raise InputError(problem)
