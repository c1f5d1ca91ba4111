"""A run that an outside agent plays at its own pace, one episode after another."""

import threading
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import begin, call, finish
from apigym.envs.toolbox import load_tools
from apigym.errors import InputError, unknown
from apigym.experiments import EpisodeRecord, Experiment, load_run
from apigym.experiments.provenance import prepare
from apigym.experiments.store import suite_as_begun, today, write_run
from apigym.line_log import LineLog
from apigym.sandbox import Sandbox
from apigym.tasks import Task, load_suite


class ServedRun:
    """Every text that it returns is for the agent, so none holds a target, evidence or a reference.

    Nothing is built or written before the first call, since editors start their servers whether or not they are used.
    """

    def __init__(self, experiment: Experiment, out: Path, sandbox: Sandbox) -> None:
        self.suite = suite_as_begun(load_suite(experiment.suite or "starter", experiment.select, sandbox), out)
        self.tasks = {task.id: task for task in experiment.select.apply(self.suite)}
        (self.arm,) = experiment.expand()
        self.tools, self.out = load_tools(self.arm), out
        if out.is_file() or any(out.glob("[!.]*")):
            load_run(out)
        self._samples, self._sandbox = experiment.samples, sandbox
        self._lock, self._held = threading.Lock(), ExitStack()
        self._log: LineLog[EpisodeRecord] | None = None
        self._played: set[tuple[str, int]] = set()
        self._env: NovelAPIEnv | None = None
        self._sample, self._started = 0, 0.0

    def listing(self) -> str:
        """The tasks that are left to play."""
        with self._lock:
            self._open()
            left = Counter(task_id for task_id, _ in self._unplayed())
            lines = [f"{task_id} ({self._library(self.tasks[task_id])}), {left[task_id]} left" for task_id in left]
            return "\n".join(lines) or self._progress()

    def start(self, task_id: str | None = None) -> str:
        """The prompt of a new episode, or of the one under way. Naming another task gives that one up."""
        with self._lock:
            if task_id is not None and task_id not in self.tasks:
                raise unknown("task", task_id, self.tasks)
            self._open()
            if self._env is None or task_id not in (None, self._env.task.id):
                chosen = next((each for each in self._unplayed() if task_id in (None, each[0])), None)
                if chosen is None and task_id is None:
                    return self._progress()
                if chosen is None:
                    raise InputError(f"{task_id} has been played. The server's --samples allows more episodes of each.")
                self._end("The agent started another episode without submitting an answer.")
                self._begin(*chosen)
            if self._env is None:
                return f"The environment failed, so this episode isn't scored. {self._progress()}"
            rule = "Here, only the submit tool submits: a code block in a reply isn't seen."
            return f"Task {self._env.task.id}\n\n{self._env.history.prompt}\n\n{rule}"

    def step(self, tool: str, arguments: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """The observation, and how the episode stands."""
        with self._lock:
            if (env := self._env) is None:
                raise InputError("No episode is under way. Call start_episode.")
            text = call(env, tool, arguments)
            history = env.history
            facts = {"task_id": env.task.id, "done": env.done}
            facts |= history.model_dump(include={"status", "label", "reward", "stop_reason"})
            if history.status:
                self._end()
                ending = ", ".join(filter(None, [history.status, history.label, history.stop_reason]))
                text += f"\n\nResult: {ending}. {self._progress()}"
            return text, facts

    def close(self) -> None:
        """An episode under way scores 0, or an agent could look at a task, reconnect and start afresh."""
        with self._lock, self._held:
            self._end("The agent disconnected without submitting an answer.")

    def _open(self) -> None:
        if self._log is None:
            tasks = list(self.tasks.values())
            manifest = prepare(self.suite, tasks, [self.arm], self._samples, self._sandbox)
            finished, self._log = self._held.enter_context(write_run(self.out, manifest, tasks))
            self._played = {(episode.task_id, episode.sample) for episode in finished}

    def _begin(self, task_id: str, sample: int) -> None:
        env, started = NovelAPIEnv(self.suite, sandbox=self._sandbox, **self.arm.rules), time.monotonic()
        begin(env, task_id)
        self._env, self._sample, self._started = env, sample, started
        if env.done:
            self._end()

    def _end(self, evidence: str = "") -> None:
        if (env := self._env) is None or self._log is None:
            return
        finish(env, evidence)
        seconds = round(time.monotonic() - self._started, 3)
        self._log.append(
            EpisodeRecord(
                **dict(env.history),
                task_id=env.task.id,
                arm=self.arm.name,
                sample=self._sample,
                seconds=seconds,
                date=today(),
            )
        )
        self._played.add((env.task.id, self._sample))
        self._env = None

    def _unplayed(self) -> list[tuple[str, int]]:
        plan = ((task_id, sample) for sample in range(self._samples) for task_id in self.tasks)
        return [each for each in plan if each not in self._played]

    def _progress(self) -> str:
        left = len(self._unplayed())
        return f"Episodes left: {left}. Call start_episode for the next." if left else "Every episode has been played."

    def _library(self, task: Task) -> str:
        return self.suite.environments[task.environment].library
