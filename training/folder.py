"""A trained model's folder: claiming it, and what is kept there beside the adapter."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel, Field

from apigym.agents.models.weights import RECORD, TrainedModel, read_training
from apigym.folders import claim, require_same
from apigym.records import write_atomically

STEPS, CHECKPOINTS, EPISODES = "steps.jsonl", "checkpoints", "episodes"

_OFF = [("replay", "none"), ("tool_calls", False), ("curriculum", False)]


class Group(BaseModel):
    """How the episodes of one task ended. Errors are in neither count."""

    task_id: str
    passes: int
    failures: int


class Step(BaseModel):
    """One line of steps.jsonl."""

    step: int
    loss: float
    gradient_norm: float | None = None
    reward: float | None = Field(None, description="GRPO: the mean over the step's replies.")
    tied_groups: float | None = Field(None, description="GRPO: the share of tasks whose replies all scored alike.")
    margin: float | None = Field(None, description="Preference methods: how far chosen replies lead rejected ones.")
    replay_loss: float | None = Field(None, description="On the general prompts. It isn't part of `loss`.")
    pass_rate: float | None = Field(None, description="GRPO: this and the next five are of the step's episodes.")
    hit_rate: float | None = Field(None, description="Among those that searched.")
    episode_steps: float | None = None
    stale: float | None = None
    cut_off: float | None = None
    labels: dict[str, float] | None = None
    groups: list[Group] | None = None
    seconds: float
    cpu_seconds: float = Field(description="Of the trainer's process, so without the sandbox.")
    grading_seconds: float | None = Field(None, description="GRPO: the time that tools and verdicts took.")


@contextmanager
def claim_training(folder: Path, record: TrainedModel) -> Iterator[TrainedModel]:
    """Start the training that `record` describes, or take up the same one. Yields the folder's record."""
    with claim(folder, lambda names: RECORD in names):
        before = read_training(folder)
        if before and (before.finished or any(folder.glob(f"{CHECKPOINTS}/*"))):
            hint = f"To train it further, also pass --model hf:{folder}." if before.finished else ""
            require_same(folder, "a training", _settings(before), _settings(record), hint)
            yield before
        else:
            save_record(folder, record)
            yield record


def save_record(folder: Path, record: TrainedModel) -> None:
    write_atomically(folder / RECORD, record.model_dump_json(indent=2).encode())


def _settings(record: TrainedModel) -> dict[str, object]:
    """A record that lacks a setting is from before it existed, when it was off."""
    in_force = {name: value for name, value in record.settings.items() if (name, value) not in _OFF}
    chosen = {"method": record.method, "model": record.model, **in_force}
    return {**chosen, "digest of the tasks, episodes and starting weights": record.digest}
