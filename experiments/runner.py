"""Play every episode of an experiment, many at a time, and store each as it ends."""

import functools
import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from apigym.agents import ChatModel, load_agent, load_model, play
from apigym.agents.models.backend import Backend, Completion, Request, Usage
from apigym.agents.models.chat import DEFAULT_RETRIES
from apigym.agents.models.replies import Journal, Remembered
from apigym.agents.play import BUILT_IN, Agent
from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import begin
from apigym.errors import InputError
from apigym.experiments.experiment import Arm, Experiment
from apigym.experiments.provenance import prepare
from apigym.experiments.store import EpisodeRecord, Run, load_run, write_run
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task, load_suite
from apigym.threads import map_as_done

_JOURNAL = "replies.jsonl"
# So many errors with no other result between them mean that something is down, and more episodes would be wasted.
_MOST_ERRORS_IN_A_ROW = 100


@dataclass
class Tally:
    """How a run stands. `stopped` says why it starts no more episodes, if a limit is the reason."""

    planned: int
    done: int = 0
    passed: int = 0
    errors: int = 0
    errors_in_a_row: int = 0
    usage: Usage = field(default_factory=Usage)
    stopped: str | None = None

    def add(self, episode: EpisodeRecord) -> None:
        self.done += 1
        self.passed += episode.status == "pass"
        self.errors += episode.status == "error"
        self.errors_in_a_row = self.errors_in_a_row + 1 if episode.status == "error" else 0
        self.usage += episode.usage

    def check(self, token_limit: int | None, cost_limit: float | None) -> None:
        tokens, cost = self.usage.input_tokens + self.usage.output_tokens, self.usage.cost
        if token_limit is not None and tokens >= token_limit:
            self.stopped = f"it has used {tokens:,} tokens, and the limit is {token_limit:,}"
        elif cost_limit is not None and cost is None:
            self.stopped = "the model's price is unknown, so the cost limit can't be kept; use a token limit"
        elif cost_limit is not None and cost is not None and cost >= cost_limit:
            self.stopped = f"it has cost ${cost:.4g}, and the limit is ${cost_limit:g}"
        elif self.errors_in_a_row >= _MOST_ERRORS_IN_A_ROW:
            self.stopped = f"{self.errors_in_a_row} episodes in a row ended in an error"


def run_experiment(
    experiment: Experiment,
    out: str | os.PathLike[str],
    *,
    sandbox: Sandbox | None = None,
    concurrency: int = 16,
    api_base: str | None = None,
    retries: int = DEFAULT_RETRIES,
    token_limit: int | None = None,
    cost_limit: float | None = None,
    on_progress: Callable[[Tally], None] = lambda tally: None,
) -> Run:
    """Run `experiment` into the folder `out`, or resume it there.

    Args:
        concurrency: Requests to the model at once, or episodes at once if an arm has no model.
        api_base: The address of an OpenAI-compatible server.
        retries: How often a model's rate limit, time-out or server error is retried.
        token_limit: Start no more episodes once the run has used this many tokens. Those under way finish.
        cost_limit: The same, in US dollars.
        on_progress: Called once when all is ready, and after each episode.
    """
    if experiment.suite is None:
        raise InputError("Name a suite, on the command line or as `suite:` in the experiment file.")
    if concurrency < 1:
        raise InputError(f"concurrency must be at least 1, not {concurrency}.")
    arms, sandbox = experiment.expand(), sandbox or Sandbox()
    suite = load_suite(experiment.suite, experiment.select, sandbox)
    tasks = experiment.select.apply(suite)
    agents = {arm.agent: load_agent(arm.agent) for arm in arms}
    if lacking := [arm.agent for arm in arms if arm.model is None and arm.agent in BUILT_IN]:
        raise InputError(
            f"The {lacking[0]} agent needs a model. Pass --model, such as hf:HuggingFaceTB/SmolLM2-360M-Instruct."
        )
    load = functools.cache(load_model)
    models = {
        arm.name: load(arm.model, arm.api_base or api_base, retries).with_settings(arm) for arm in arms if arm.model
    }
    manifest = prepare(suite, tasks, arms, experiment.samples, sandbox)

    journal = Journal(Path(out, _JOURNAL))
    player = _Player(suite, sandbox, agents, models, experiment.samples, journal, threading.Semaphore(concurrency))
    # A few more episodes than that keep the model busy while others run code or are graded.
    at_once = concurrency + concurrency // 4 if all(arm.model for arm in arms) else concurrency
    with write_run(Path(out), manifest, tasks) as (finished, log), journal.opened(), _frozen_heap():
        tally = Tally(len(arms) * len(tasks) * experiment.samples)
        for episode in finished:
            tally.add(episode)
        known = {episode.key for episode in finished}

        def unplayed() -> Iterator[tuple[Arm, Task, int]]:
            """Task by task, so that a run that stops early still compares its arms on the same tasks."""
            plan = ((arm, task, sample) for sample in range(experiment.samples) for task in tasks for arm in arms)
            for arm, task, sample in plan:
                if (arm.name, task.id, sample) not in known:
                    tally.check(token_limit, cost_limit)
                    if tally.stopped:
                        return
                    yield arm, task, sample

        on_progress(tally)
        for episode in map_as_done(lambda item: player.play(*item), unplayed(), at_once):
            log.append(episode)
            tally.add(episode)
            on_progress(tally)
    if tally.done == tally.planned and not tally.errors:
        journal.log.path.unlink(missing_ok=True)
    return load_run(out)


@contextmanager
def _frozen_heap() -> Iterator[None]:
    """A full garbage collection of all that litellm and torch import would stop every episode for half a second."""
    if gc.get_freeze_count():
        yield
        return
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


class _Queued:
    """A back end whose requests wait for one of the `places`."""

    def __init__(self, backend: Backend, places: threading.Semaphore) -> None:
        self._backend, self._places, self.native_tools = backend, places, backend.native_tools

    def complete(self, request: Request) -> Completion:
        with self._places:
            return self._backend.complete(request)


@dataclass
class _Player:
    suite: Suite
    sandbox: Sandbox
    agents: dict[str, Agent]
    models: dict[str, ChatModel]
    samples: int
    journal: Journal
    places: threading.Semaphore

    def play(self, arm: Arm, task: Task, sample: int) -> EpisodeRecord:
        started = time.monotonic()
        env = NovelAPIEnv(self.suite, task_id=task.id, sandbox=self.sandbox, **arm.rules)
        model = None
        if arm.model:
            queued = _Queued(self.models[arm.name].backend, self.places)
            backend = Remembered(queued, [arm.name, arm.model, task.id, sample], self.journal)
            model = self.models[arm.name].for_sample(sample, self.samples).fresh(backend=backend)
        begin(env)
        if not env.done:
            play(env, self.agents[arm.agent], model)
        return EpisodeRecord(
            **dict(env.history),
            task_id=task.id,
            arm=arm.name,
            sample=sample,
            usage=model.meter.usage if model else Usage(),
            replies=[reply.text for reply in model.meter.replies] if model else [],
            seconds=round(time.monotonic() - started, 3),
        )
