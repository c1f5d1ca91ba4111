"""A run's folder: its records, reading it, and writing it so that a kill or a full disk loses nothing."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from apigym.agents.models.backend import Usage
from apigym.envs.history import History
from apigym.errors import InputError
from apigym.experiments.experiment import Arm
from apigym.experiments.resuming import continued
from apigym.folders import LOCK, claim
from apigym.line_log import LineLog
from apigym.records import known_format, read_record, read_records, write_atomically
from apigym.tasks import Task
from apigym.tasks.suite import Environment, Suite

FORMAT = 1

MANIFEST, TASKS, EPISODES = "manifest.json", "tasks.jsonl", "episodes.jsonl"

Key = tuple[str, str, int]


def today() -> str:
    """The date and time in UTC, as records hold it."""
    return datetime.now(UTC).isoformat(timespec="seconds")


class ModelCall(BaseModel):
    """One request to an episode's model. The reply is at the same place in the episode's `replies`."""

    repeated: int = Field(description="How many of the previous request's messages came first, and are left out here.")
    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] | None = Field(description="None if they were the previous request's.")
    sent: dict[str, Any] = Field(description="The settings that were really sent, by the provider's names for them.")
    model: str | None = Field(description="The id of the model that answered, as its server gave it.")
    cut_off: bool
    usage: Usage


class EpisodeRecord(History):
    """One line of episodes.jsonl."""

    task_id: str
    arm: str
    sample: int
    usage: Usage = Usage()
    replies: list[str] = Field([], description="What the model wrote in each call, whether or not it was an action.")
    model_calls: list[ModelCall] = Field([], description="What the agent sent in each call.")
    seconds: float = 0.0
    date: str | None = Field(None, description="When it ended.")

    @property
    def key(self) -> Key:
        return self.arm, self.task_id, self.sample


def retrievers_usage(history: History) -> Usage:
    """What a retriever's own model used in an episode. Its price isn't known."""
    uses = history.exposure.model_use
    return sum(
        (Usage(calls=calls, input_tokens=read, output_tokens=written, cost=None) for calls, read, written in uses),
        Usage(),
    )


class Manifest(BaseModel):
    """What a run was. Two runs can be compared as they are if their `digests` agree."""

    format: Annotated[int, known_format(FORMAT)] = FORMAT
    apigym: str
    date: str | None = Field(None, description="When the run began.")
    suite: str = Field(description="The suite's name.")
    source: str = Field(description="Where the suite is loaded from, for regrading.")
    environments: dict[str, Environment]
    arms: list[Arm]
    samples: int
    sandbox: dict[str, Any] = Field(description="The back end and the limits.")
    tools: dict[str, list[dict[str, Any]]] = Field({}, description="The tools' schemas, for each arm with a user's.")
    digests: dict[str, str] = Field(description="Of the suite, prompts, locks, index and any plug-in files.")
    servers: dict[str, str | None] = Field({}, description="Each arm's address. None is its provider's usual one.")
    began_with: dict[str, str] = Field({}, description="The digests, if an earlier apigym began the run.")

    @property
    def is_earlier(self) -> bool:
        """Whether an earlier apigym began the run."""
        return self.date is None or bool(self.began_with)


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
    folder = Path(folder).expanduser()
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not a run: it has no {MANIFEST}. `apigym run --out {folder}` makes one.")
    manifest = read_record(folder / MANIFEST, Manifest)
    return Run(folder, manifest, stored_tasks(folder), LineLog(folder / EPISODES, EpisodeRecord).read())


def stored_tasks(folder: Path) -> dict[str, Task]:
    return {task.id: task for _, task in read_records(folder / TASKS, Task)}


def stored_manifest(folder: Path) -> Manifest | None:
    """The manifest of the run in `folder`, if it has one. Raises InputError if a new run there would lose files."""
    if not os.path.lexists(folder / MANIFEST):
        if os.path.isfile(folder / EPISODES) and (folder / EPISODES).stat().st_size:
            raise InputError(
                f"{folder} holds {EPISODES} but no {MANIFEST}, so its run can't be resumed, and is left alone. "
                f"Put its {MANIFEST} back, or give --out a new or empty folder."
            )
        return None
    try:
        return read_record(folder / MANIFEST, Manifest)
    except InputError as error:
        reason = str(error).splitlines()[0]
        raise InputError(
            f"{folder} holds a {MANIFEST} that isn't a run's, so it is left alone. "
            f"Give --out a new or empty folder.\n{reason}"
        ) from None


def suite_as_begun(suite: Suite, folder: Path) -> Suite:
    """Shipped tasks change with apigym, so a run that an earlier one began in `folder` goes on with its own copies."""
    before = stored_manifest(folder)
    if before and before.is_earlier and suite.is_shipped and before.source == suite.name:
        return suite.with_versions(stored_tasks(folder).values())
    return suite


@contextmanager
def write_run(
    folder: Path, manifest: Manifest, tasks: Collection[Task], server_moved: bool = False
) -> Iterator[tuple[list[EpisodeRecord], LineLog[EpisodeRecord]]]:
    """Start a run, or resume one with the same settings. Yields its finished episodes and the log to add others to.

    Episodes that ended in `error` are dropped, so that they are played again.
    """

    def is_ours(names: set[str]) -> bool:
        # A start that was killed before its manifest may have left the lock and the tasks.
        return bool(stored_manifest(folder)) or {name for name in names if name[0] != "." or name == LOCK} == {
            LOCK,
            TASKS,
        }

    with claim(folder, is_ours):
        log = LineLog(folder / EPISODES, EpisodeRecord)
        if finished := [episode for episode in log.read() if episode.status != "error"]:
            run = load_run(folder)
            manifest = continued(run, manifest, tasks, server_moved)
        else:
            write_atomically(folder / TASKS, "".join(f"{task.model_dump_json()}\n" for task in tasks).encode())
        if not finished or manifest != run.manifest:
            write_atomically(folder / MANIFEST, manifest.model_dump_json(indent=2).encode())
        with log.restart(finished):
            yield finished, log
