"""Store the episodes that a program plays through Gymnasium, as a run."""

import os
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium

from apigym.cache import digest
from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import finish
from apigym.errors import InputError
from apigym.experiments.experiment import Arm
from apigym.experiments.provenance import prepare
from apigym.experiments.store import MANIFEST, EpisodeRecord, retrievers_usage, stored_manifest, today, write_run
from apigym.records import write_atomically


class RecordRun(gymnasium.Wrapper[str, str, str, str]):
    """Writes each episode to the run in `out` as it ends, or adds to a run there that has the same settings.

    An episode that is left unfinished after a step scores 0. A task's episodes are its samples.

    Args:
        name: What reports call the arm.
    """

    def __init__(self, env: gymnasium.Env[str, str], out: str | os.PathLike[str], name: str = "gymnasium") -> None:
        super().__init__(env)
        if not isinstance(inner := env.unwrapped, NovelAPIEnv):
            raise InputError("RecordRun wraps one apigym environment. In a vector, wrap each with a folder of its own.")
        self._inner, self._out, self._name = inner, Path(out).expanduser().absolute(), name
        arm = Arm(name=name, agent="gymnasium").model_copy(update=dict(inner.rules))
        before = stored_manifest(self._out)
        manifest = prepare(inner.suite, inner.tasks, [arm], before.samples if before else 1, inner.grader.sandbox)
        manifest.digests["reward"] = digest(inner.reward_terms)
        self._held = ExitStack()
        finished, self._log = self._held.enter_context(write_run(self._out, manifest, inner.tasks))
        self._manifest = stored_manifest(self._out) or manifest
        self._next = Counter({task.id: 0 for task in inner.tasks})
        for episode in finished:
            self._next[episode.task_id] = max(self._next[episode.task_id], episode.sample + 1)
        self._started: float | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        self._store()
        if (task_id := (options or {}).get("task_id")) is not None and task_id not in self._next:
            raise InputError(f"The run is of the environment's selected tasks, and {task_id!r} isn't among them.")
        if "knowledge" in (options or {}):
            raise InputError("A run's arm has one condition. Record each `knowledge` with an environment of its own.")
        found = super().reset(seed=seed, options=options)
        self._started = time.monotonic()
        return found

    def step(self, action: str) -> tuple[str, SupportsFloat, bool, bool, dict[str, Any]]:
        found = super().step(action)
        if self._inner.done:
            self._store()
        return found

    def close(self) -> None:
        with self._held:
            self._store()
        super().close()

    def _store(self) -> None:
        env, started, self._started = self._inner, self._started, None
        if started is None or not env.history.turns:
            return
        history, sample = finish(env, "The episode was left before an answer was submitted."), self._next[env.task.id]
        if sample >= self._manifest.samples:
            self._manifest.samples = sample + 1
            write_atomically(self._out / MANIFEST, self._manifest.model_dump_json(indent=2).encode())
        facts = {"task_id": env.task.id, "arm": self._name, "sample": sample, "usage": retrievers_usage(history)}
        seconds = round(time.monotonic() - started, 3)
        self._log.append(EpisodeRecord(**dict(history), **facts, seconds=seconds, date=today()))
        self._next[env.task.id] += 1
