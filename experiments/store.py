"""A run's folder: its records, reading it, and writing it so that a kill or a full disk loses nothing."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from apigym.agents.models.backend import Usage
from apigym.envs.history import History
from apigym.errors import InputError
from apigym.experiments.experiment import Arm
from apigym.folders import LOCK, claim, require_same
from apigym.line_log import LineLog
from apigym.records import known_format, read_record, read_records, write_atomically
from apigym.tasks import Task
from apigym.tasks.suite import Environment

FORMAT = 1

MANIFEST, TASKS, EPISODES = "manifest.json", "tasks.jsonl", "episodes.jsonl"

Key = tuple[str, str, int]


class EpisodeRecord(History):
    """One line of episodes.jsonl."""

    task_id: str
    arm: str
    sample: int
    usage: Usage = Usage()
    replies: list[str] = Field([], description="What the model wrote in each call, whether or not it was an action.")
    seconds: float = 0.0

    @property
    def key(self) -> Key:
        return self.arm, self.task_id, self.sample


class Manifest(BaseModel):
    """What a run was. Two runs can be compared as they are if their `digests` agree."""

    format: Annotated[int, known_format(FORMAT)] = FORMAT
    apigym: str
    suite: str = Field(description="The suite's name.")
    source: str = Field(description="Where the suite is loaded from, for regrading.")
    environments: dict[str, Environment]
    arms: list[Arm]
    samples: int
    sandbox: dict[str, Any] = Field(description="The back end and the limits.")
    tools: dict[str, list[dict[str, Any]]] = Field({}, description="The tools' schemas, for each arm with a user's.")
    digests: dict[str, str] = Field(description="Of the suite, prompts, locks, index and any plug-in files.")


@dataclass(frozen=True)
class Run:
    """A stored run. It holds a copy of its tasks, so reading it needs no suite."""

    folder: Path
    manifest: Manifest
    tasks: dict[str, Task]
    episodes: list[EpisodeRecord]

    @property
    def planned(self) -> int:
        return len(self.manifest.arms) * len(self.tasks) * self.manifest.samples


def load_run(folder: str | os.PathLike[str]) -> Run:
    """Read a run, finished or not."""
    folder = Path(folder)
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not a run: it has no {MANIFEST}. `apigym run --out {folder}` makes one.")
    manifest = read_record(folder / MANIFEST, Manifest)
    tasks = {task.id: task for _, task in read_records(folder / TASKS, Task)}
    return Run(folder, manifest, tasks, LineLog(folder / EPISODES, EpisodeRecord).read())


@contextmanager
def write_run(
    folder: Path, manifest: Manifest, tasks: Iterable[Task]
) -> Iterator[tuple[list[EpisodeRecord], LineLog[EpisodeRecord]]]:
    """Start a run, or resume one with the same settings. Yields its finished episodes and the log to add others to.

    Episodes that ended in `error` are dropped, so that they are played again.
    """
    # A start that was killed before its manifest may have left the lock and the tasks.
    with claim(folder, lambda names: MANIFEST in names or names >= {LOCK, TASKS}):
        log = LineLog(folder / EPISODES, EpisodeRecord)
        finished = (
            [episode for episode in log.read() if episode.status != "error"] if (folder / MANIFEST).exists() else []
        )
        if finished:
            run = load_run(folder)
            before, now = _settings(run.manifest, run.tasks.values()), _settings(manifest, tasks)
            require_same(folder, "a run", before, now, "`apigym report` compares runs from several folders.")
        else:
            write_atomically(folder / TASKS, "".join(f"{task.model_dump_json()}\n" for task in tasks).encode())
            write_atomically(folder / MANIFEST, manifest.model_dump_json(indent=2).encode())
        with log.restart(finished):
            yield finished, log


def _settings(manifest: Manifest, tasks: Iterable[Task]) -> dict[str, Any]:
    return {
        "arms": sorted(arm.name for arm in manifest.arms),
        **{
            f"{name} of {arm.name!r}": value
            for arm in manifest.arms
            for name, value in arm.model_dump(mode="json").items()
        },
        "samples": manifest.samples,
        "tasks": sorted(task.id for task in tasks),
        "sandbox": manifest.sandbox,
        **{f"digest of the {name}": value for name, value in manifest.digests.items()},
    }
