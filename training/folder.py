"""A trained model's folder: claiming it, and what is kept there beside the adapter."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from apigym.agents.weights import RECORD, TrainedModel, read_training
from apigym.errors import InputError
from apigym.records import write_atomically

STEPS, CHECKPOINTS, EPISODES = "steps.jsonl", "checkpoints", "episodes"


class Step(BaseModel):
    """One line of steps.jsonl."""

    step: int
    loss: float
    gradient_norm: float | None = None
    reward: float | None = Field(None, description="GRPO: the mean over the step's replies.")
    tied_groups: float | None = Field(None, description="GRPO: the share of tasks whose replies all scored alike.")
    margin: float | None = Field(None, description="Preference methods: how far chosen replies lead rejected ones.")
    seconds: float
    cpu_seconds: float = Field(description="Of the trainer's process, so without the sandbox.")
    grading_seconds: float | None = None


@contextmanager
def claim(folder: Path, record: TrainedModel) -> Iterator[TrainedModel]:
    """Start the training that `record` describes, or take up the same one. Yields the folder's record."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = sorted(path.name for path in folder.glob("[!.]*"))
        if names and RECORD not in names:
            raise InputError(f"{folder} holds other files, such as {names[0]}. Give --out a new or empty folder.")
        lock = FileLock(folder / ".lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another process is training into {folder}. Give --out another folder.") from None
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {error.strerror}.") from None
    try:
        before = read_training(folder)
        if before and (before.finished or any(folder.glob(f"{CHECKPOINTS}/*"))):
            _require_same(folder, before, record)
            yield before
        else:
            save_record(folder, record)
            yield record
    finally:
        lock.release()


def save_record(folder: Path, record: TrainedModel) -> None:
    write_atomically(folder / RECORD, record.model_dump_json(indent=2).encode())


def _require_same(folder: Path, before: TrainedModel, now: TrainedModel) -> None:
    was, asked = (
        {"method": each.method, "model": each.model, **each.settings, "digest of the tasks and data": each.digest}
        for each in (before, now)
    )
    for name in {**was, **asked}:
        if was.get(name) != asked.get(name):
            raise InputError(
                f"{folder} holds a training with other settings ({name}: {was.get(name)}, and now {asked.get(name)}). "
                f"Repeat its command to resume it, or give --out another folder."
                + f" To train it further, pass --model hf:{folder}."
                * before.finished
            )
