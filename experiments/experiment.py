"""An experiment: the tasks, and the arms that are compared on them."""

import itertools
import logging
import math
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, JsonValue, create_model, field_validator

from apigym.envs import Rules
from apigym.errors import InputError, unknown
from apigym.experiments.names import searches, spelt_out, word
from apigym.model_settings import ModelSettings
from apigym.plugins import source_file
from apigym.records import from_settings, known_format, one_or_many, read_record
from apigym.retrieval.corpus import BASELINE, LIBRARY
from apigym.settings import Trait, having, item_type
from apigym.tasks import Selection
from apigym.tasks.files import yaml_in
from apigym.tasks.suite import find_recipe
from apigym.tasks.task import Record

FORMAT = 1
MOST_ARMS = 10_000

_SHIPPED = Path(__file__).parent / "recipes"
_ALWAYS_NAMED = ("model", "agent", "knowledge", "delivery")


class Arm(ModelSettings, Rules):
    """One way of playing the tasks: a model, an agent and the environment's rules."""

    name: str = Field("", description="What reports call the arm. By default, made of its settings.")
    model: str | None = Field(None, description="A litellm name, or hf:NAME_OR_PATH.")
    agent: Annotated[str, Trait.CODE] = Field(
        "direct", description="direct, repair, react, planner, a plug-in, or file.py:name."
    )
    agent_args: dict[str, JsonValue] = Field({}, description='Keyword arguments of the agent, such as {"pages": 1}.')

    @field_validator("*")
    @classmethod
    def _can_be_stored(cls, value: Any) -> Any:
        if callable(value):
            raise ValueError("a run stores its settings, so give a function by its name, as file.py:name")
        return value

    @property
    def rules(self) -> dict[str, Any]:
        return self.model_dump(include=set(Rules.model_fields))


# A list in one of these fields is one value. In any other field, it gives one arm for each item.
_LISTS = {name for name, field in Arm.model_fields.items() if item_type(field)}


def _crossed(name: str) -> Any:
    field = Arm.model_fields[name]
    kind: Any = Annotated[field.annotation, *field.metadata] if field.metadata else field.annotation
    if name in _LISTS:
        return kind, None
    return Annotated[tuple[kind, ...], Field(min_length=1), BeforeValidator(one_or_many)], None


Grid = create_model("Grid", __base__=Record, **{name: _crossed(name) for name in Arm.model_fields})


class Experiment(Record):
    """Each entry of `arms` has fields of `Arm`, and stands for every combination of the values that it lists.

    Example:
        Experiment(suite="starter", arms=[{"model": "openai/gpt-6-sol", "knowledge": ["none", "S+E"]}])
    """

    format: Annotated[int, known_format(FORMAT)] = FORMAT
    description: str = ""
    suite: str | None = None
    select: Selection = Selection()
    samples: int = Field(1, ge=1, description="Episodes for each task in each arm.")
    arms: Annotated[tuple[Grid, ...], Field(min_length=1)] = (Grid(),)

    def overridden(self, **fields: Any) -> "Experiment":
        """This experiment with fields of its own, or of every arm, replaced. None leaves a field as it is."""
        own = {name: value for name in ("suite", "select", "samples") if (value := fields.pop(name, None)) is not None}
        changes = dict(_given(from_settings(Grid, **fields)))
        own["arms"] = [{**dict(_given(grid)), **changes} for grid in self.arms]
        return from_settings(Experiment, **(dict(self) | own))

    def expand(self) -> list[Arm]:
        """The arms, each named, and each once."""
        arms: dict[str, Arm] = {}
        varied = {name for grid in self.arms for name, value in _given(grid) if name not in _LISTS and len(value) > 1}
        for grid in self.arms:
            choices = {name: [value] if name in _LISTS else value for name, value in _given(grid)}
            if len(arms) + math.prod(map(len, choices.values())) > MOST_ARMS:
                raise InputError(f"The experiment has more than {MOST_ARMS:,} arms, which is the limit.")
            for values in itertools.product(*choices.values()):
                arm = _complete(dict(zip(choices, values, strict=True)), varied)
                if arms.setdefault(arm.name, arm) != arm:
                    raise InputError(f"Two different arms are named {arm.name!r}. Name each, with no list of choices.")
        names = spelt_out(list(arms.values()))
        named = [arm.model_copy(update={"name": name}) for arm, name in zip(arms.values(), names, strict=True)]
        _warn_of_twins(named)
        return named


def load_experiment(source: str | os.PathLike[str]) -> Experiment:
    """Read an experiment file, or a shipped one by name. Paths in it start from its folder."""
    path = next(
        (place for place in (Path(os.path.expanduser(source)), _SHIPPED / f"{source}.yaml") if place.is_file()), None
    )
    if path is None:
        if Path(source).suffix:
            raise InputError(f"There is no file {source}.")
        shipped = sorted(file.stem for file in _SHIPPED.glob("*.yaml"))
        raise unknown("experiment", str(source), shipped, "Or give the path of a YAML file.")
    experiment = read_record(path, Experiment)
    arms = [{name: located(name, values, path.parent) for name, values in _given(grid)} for grid in experiment.arms]
    beside = path.parent / (experiment.suite or "")
    is_beside = experiment.suite and (yaml_in(beside) or find_recipe(beside.absolute()))
    suite = str(beside) if is_beside else experiment.suite
    return Experiment.model_validate({**dict(experiment), "suite": suite, "arms": arms})


def located(setting: str, value: Any, folder: Path) -> Any:
    """A setting's value or values, with the path of any file or folder that they name taken from `folder`."""
    if isinstance(value, tuple | list):
        return [located(setting, each, folder) for each in value]
    if not isinstance(value, str):
        return value
    if setting == "model":
        place = folder / os.path.expanduser(value.removeprefix("hf:"))
        return f"hf:{place}" if value.startswith("hf:") and os.path.isdir(place) else value
    if setting == "corpus" and value in (LIBRARY, BASELINE):
        return value
    place = folder / os.path.expanduser(value)
    is_path = setting in having(Arm, Trait.PATH) and os.path.exists(place)
    is_code = setting in having(Arm, Trait.CODE) and source_file(value)
    return str(place) if is_path or is_code else value


def _given(grid: Any) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in grid if name in grid.model_fields_set]


def _complete(fields: dict[str, Any], varied: set[str]) -> Arm:
    """Fill in what follows from the agent, and a name that has what is unusual or `varied`."""
    is_direct = fields.get("agent", "direct") == "direct"
    plain = Arm(
        delivery="oracle" if is_direct else "agentic",
        tools=("submit",) if is_direct else None,
    )
    arm = from_settings(Arm, **{**dict(plain), **fields})
    if is_direct and arm.delivery == "agentic" and arm.knowledge != "none":
        raise InputError(
            "The direct agent doesn't search. Use delivery oracle or retrieved, or the agent repair or react."
        )
    words = [str(getattr(arm, name)) for name in _ALWAYS_NAMED if getattr(arm, name)]
    # A name is shown everywhere, and only the JSON form is free of secrets.
    for name, value in arm.model_dump(mode="json").items():
        if name not in (*_ALWAYS_NAMED, "name") and (name in varied or getattr(arm, name) != getattr(plain, name)):
            words.append(word(name, value))
    return arm if arm.name else arm.model_copy(update={"name": " ".join(words)})


def _warn_of_twins(arms: Iterable[Arm]) -> None:
    """Two arms that can't play differently would suggest that a setting makes no difference."""
    first_like: dict[str, Arm] = {}
    for arm in arms:
        idle = set() if searches(arm) else having(Arm, Trait.SEARCH)
        idle |= {"max_steps"} if arm.agent == "direct" and arm.max_steps >= arm.submissions else set()
        idle |= {"feedback"} if arm.submissions == 1 else set()
        idle |= set() if arm.model else set(ModelSettings.model_fields)
        twin = first_like.setdefault(arm.model_dump_json(exclude={"name", *idle}), arm)
        if unlike := sorted(name for name in idle if getattr(arm, name) != getattr(twin, name)):
            message = "Warning: the arms %r and %r will play alike, since %s has no effect on them."
            logging.getLogger(__name__).warning(message, twin.name, arm.name, unlike[0])
            return
