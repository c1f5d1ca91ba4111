"""Play GRPO's groups of episodes, of one turn or of several, with the model that is being trained."""

import time
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

from apigym.agents.models.decoding import end_tokens, generate
from apigym.agents.models.weights import context_length
from apigym.agents.rollout import Rollout
from apigym.envs import NovelAPIEnv
from apigym.envs.chat import Chat
from apigym.envs.history import History
from apigym.envs.metrics import episode_metrics
from apigym.experiments.held_out import guarded
from apigym.grading import FAILURE_LABELS, Grader
from apigym.grading.execution.draws import seed_from
from apigym.tasks import Task
from apigym.threads import map_in_order
from apigym.training.curriculum import Curriculum
from apigym.training.folder import Group, Step
from apigym.training.settings import Settings


class Groups:
    """TRL's `rollout_func` and its reward, for a dataset whose prompts are task ids."""

    def __init__(self, settings: Settings, grader: Grader, tasks: Sequence[Task], model: Any, tokenizer: Any) -> None:
        self._settings, self._model, self._tokenizer = settings, model, tokenizer
        options = {"reward": settings.reward, "step_cost": settings.step_cost, **guarded(grader.suite, settings.rules)}
        self._envs = [
            NovelAPIEnv(grader.suite, task_id=tasks[0].id, sandbox=grader.sandbox, **options)
            for _ in range(settings.samples)
        ]
        self._curriculum = Curriculum(tasks, settings.samples) if settings.curriculum else None
        self._played: list[tuple[str, list[History]]] = []
        self._seconds = 0.0

    def play(self, prompts: list[str], trainer: Any) -> dict[str, Any]:
        seed = seed_from(self._settings.seed, trainer.state.global_step, len(self._played))
        task_id = self._curriculum.draw(seed) if self._curriculum else prompts[0]
        rollouts = [self._begin(env, task_id, seed) for env in self._envs]
        was_training = self._model.training
        self._model.eval()
        try:
            self._sample(rollouts, seed)
        finally:
            self._model.train(was_training)
        histories = [each.chat.finish() for each in rollouts]
        self._played.append((task_id, histories))
        # An episode that failed before its first reply still needs a row, of which nothing is learnt.
        filler = [self._tokenizer.pad_token_id]
        return {
            "prompt_ids": [each.prompt_ids for each in rollouts],
            "completion_ids": [each.response_ids or filler for each in rollouts],
            "env_mask": [each.response_mask or [0] for each in rollouts],
            "logprobs": None,
            "earned": [None if each.status == "error" else each.reward for each in histories],
        }

    @staticmethod
    def reward(earned: list[float | None], **_: Any) -> list[float | None]:
        return earned

    def summary(self) -> dict[str, Any]:
        """The fields of a `Step` that tell of the episodes since the last summary."""
        played, seconds, self._played, self._seconds = self._played, self._seconds, [], 0.0
        groups = [
            Group(
                task_id=task_id,
                passes=sum(each.status == "pass" for each in histories),
                failures=sum(each.status == "fail" for each in histories),
            )
            for task_id, histories in played
        ]
        found: dict[str, Any] = {"groups": groups, "grading_seconds": seconds}
        if graded := [episode_metrics(each) for _, histories in played for each in histories if each.status != "error"]:
            mean = {name: fmean(each[name] for each in graded) for name in graded[0]}
            found |= {"pass_rate": mean["acc"], "stale": mean["stale"], "episode_steps": mean["steps"]}
            found |= {"cut_off": mean["cut_off"], "labels": {label: mean[label] for label in FAILURE_LABELS}}
            with suppress(ZeroDivisionError):
                found["hit_rate"] = mean["hit"] / mean["searched"]
        return found

    def remember(self, step: Step) -> None:
        """Tell the curriculum of a step, which may be from before the training was resumed."""
        for group in step.groups or ():
            if self._curriculum:
                self._curriculum.record(group.task_id, group.passes, group.failures)

    def _begin(self, env: NovelAPIEnv, task_id: str, seed: int) -> Rollout:
        chat = Chat(env, task_id, seed, tool_calls=self._settings.tool_calls)
        return Rollout(chat, self._tokenizer, self._settings.response_tokens)

    def _sample(self, rollouts: list[Rollout], seed: int) -> None:
        from apigym.agents.models.attention_cache import Prefixes

        model, settings = self._model.get_base_model(), self._settings
        prefixes, ends = Prefixes(model), end_tokens(model, self._tokenizer)
        context = context_length(model)

        def room(rollout: Rollout) -> int:
            return min(settings.max_tokens, rollout.room, context - len(rollout.tokens))

        def add(pair: tuple[Rollout, list[int]]) -> None:
            rollout, reply = pair[0], pair[1][: room(pair[0])]
            rollout.add(reply, cut_off=reply[-1] not in ends)
            if not rollout.chat.done and room(rollout) < 1:
                rollout.chat.env.stop("max_tokens", f"The conversation outgrew the model's {context} tokens.")

        while active := {number: each for number, each in enumerate(rollouts) if not each.chat.done}:
            replies = generate(
                model,
                self._tokenizer,
                [each.tokens for each in active.values()],
                settings.temperature,
                max(map(room, active.values())),
                (),
                seeds=[seed_from(seed, number, len(each.tokens)) for number, each in active.items()],
                prefixes=prefixes,
                keep_end=True,
            )
            started = time.perf_counter()
            list(map_in_order(add, zip(active.values(), replies, strict=True), len(active)))
            self._seconds += time.perf_counter() - started
