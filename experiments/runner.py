"""Play every episode of an experiment, many at a time, and store each as it ends."""

import functools
import gc
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from apigym.agents import ChatModel, load_model, play
from apigym.agents.models.backend import Backend, Completion, Request, Usage
from apigym.agents.models.chat import DEFAULT_RETRIES
from apigym.agents.models.replies import Journal, Remembered
from apigym.agents.play import Agent
from apigym.cache import cache_dir
from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import begin
from apigym.envs.toolbox import with_tools_loaded
from apigym.errors import InputError
from apigym.experiments.estimate import RunEstimate, estimate_plan, is_hosted
from apigym.experiments.experiment import Arm, Experiment
from apigym.experiments.planning import make_plan
from apigym.experiments.provenance import prepare, warn_of_training
from apigym.experiments.recording import Recorded
from apigym.experiments.store import EpisodeRecord, Run, load_run, retrievers_usage, today, write_run
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task
from apigym.threads import map_as_done

EPISODE_TIMEOUT = 1800.0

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
    episode_timeout: float = EPISODE_TIMEOUT,
    server_moved: bool = False,
    on_progress: Callable[[Tally], None] = lambda tally: None,
    on_estimate: Callable[[RunEstimate], None] | None = None,
) -> Run:
    """Run `experiment` into the folder `out`, or resume it there.

    Args:
        concurrency: Requests to the model at once, or episodes at once if an arm has no model.
        api_base: The address of an OpenAI-compatible server.
        retries: How often a model's rate limit, time-out or server error is retried.
        token_limit: Start no more episodes once the run has used this many tokens. Those under way finish.
        cost_limit: The same, in US dollars.
        episode_timeout: The seconds that an agent may itself use in an episode, and that one step may take.
        server_moved: Resume although a model's address has changed.
        on_progress: Called once when all is ready, and after each episode.
        on_estimate: Called before the first request, if an arm has a hosted model.
    """
    if concurrency < 1:
        raise InputError(f"concurrency must be at least 1, not {concurrency}.")
    if not episode_timeout > 0:
        raise InputError(f"The episode timeout must be above 0, not {episode_timeout}.")
    # An agent may change the working folder, so every path is taken from it now.
    out, sandbox = Path(out).expanduser().absolute(), sandbox or Sandbox()
    if os.environ.get("APIGYM_CACHE"):
        os.environ["APIGYM_CACHE"] = str(cache_dir())
    plan = make_plan(experiment, out, sandbox)
    suite, tasks, arms = plan.suite, plan.tasks, plan.arms
    if (token_limit or cost_limit) and not any(arm.model for arm in arms):
        raise InputError(
            "A limit on tokens or cost can't be kept, since only the use of `episode.model` is counted. "
            "Pass --model and have the agent use that, or leave out the limit."
        )
    load = functools.cache(load_model)
    models = {
        arm.name: load(arm.model, arm.api_base or api_base, retries).with_settings(arm) for arm in arms if arm.model
    }
    if on_estimate and any(map(is_hosted, arms)):
        on_estimate(estimate_plan(plan, api_base))
    warn_of_training(tasks, arms)
    manifest = prepare(suite, tasks, arms, experiment.samples, sandbox)
    manifest.servers = {arm: model.server for arm, model in models.items()}
    arms = [with_tools_loaded(arm) for arm in arms]

    journal, places = Journal(out / _JOURNAL), threading.Semaphore(concurrency)
    player = _Player(suite, sandbox, plan.agents, models, experiment.samples, episode_timeout, journal, places)
    # A few more episodes than that keep the model busy while others run code or are graded.
    at_once = concurrency + concurrency // 4 if all(arm.model for arm in arms) else concurrency
    with write_run(out, manifest, tasks, server_moved) as (finished, log), journal.opened(), _frozen_heap():
        tally = Tally(len(arms) * len(tasks) * experiment.samples)
        for episode in finished:
            tally.add(episode)
        known = {episode.key for episode in finished}

        def unplayed() -> Iterator[tuple[Arm, Task, int]]:
            """Task by task, so that a run that stops early still compares its arms on the same tasks."""
            order = ((arm, task, sample) for sample in range(experiment.samples) for task in tasks for arm in arms)
            for arm, task, sample in order:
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
    timeout: float
    journal: Journal
    places: threading.Semaphore
    working_folder: str = field(default_factory=os.getcwd)

    def play(self, arm: Arm, task: Task, sample: int) -> EpisodeRecord:
        started = time.monotonic()
        env = NovelAPIEnv(self.suite, task_id=task.id, sandbox=self.sandbox, **arm.rules)
        model, recorded = None, None
        if shared := self.models.get(arm.name):
            owner = [arm.name, arm.model, shared.server, task.id, sample]
            recorded = Recorded(Remembered(_Queued(shared.backend, self.places), owner, self.journal))
            model = shared.for_sample(sample, self.samples).fresh(backend=recorded)
            env.retrievers_model = model
        begin(env)
        try:
            history = env.history if env.done else play(env, self.agents[arm.name], model, self.timeout)
        finally:
            with suppress(OSError):
                os.chdir(self.working_folder)
        calls, replies = recorded.so_far() if recorded else ([], [])
        return EpisodeRecord(
            **dict(history),
            task_id=task.id,
            arm=arm.name,
            sample=sample,
            usage=sum((call.usage for call in calls), retrievers_usage(history)),
            replies=replies,
            model_calls=calls,
            seconds=round(time.monotonic() - started, 3),
            date=today(),
        )
