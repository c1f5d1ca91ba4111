"""A suite as a Hugging Face dataset, and its reward in the form that TRL calls."""

import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from apigym.envs import BatchReward
from apigym.envs.environment import Select, as_selection
from apigym.envs.metrics import verdict_metrics
from apigym.errors import InputError
from apigym.experiments.held_out import guarded, load_split, training_tasks
from apigym.extras import require_extra
from apigym.grading.execution.draws import checked_seed
from apigym.grading.replies.reasoning import opened_reasoning
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, load_suite
from apigym.training.examples import Examples
from apigym.training.splits import refuse_loose_selection


def suite_dataset(
    suite: str | os.PathLike[str] | Suite,
    select: Select = None,
    *,
    held_out: bool = False,
    allow_weaker: bool = False,
    sandbox: Sandbox | None = None,
    **rules: Any,
) -> Any:
    """A `datasets.Dataset` of the suite's training tasks, with the columns `task_id` and `prompt`, a list of messages.

    Args:
        select: A `Selection`, or a dict of its fields.
        held_out: Allow any task and hide no API, for evaluation.
        allow_weaker: Keep the tasks that a test script grades.
        **rules: The environment's rules. By default, the prompt holds the target's Full bundle.
    """
    refuse_loose_selection(rules)
    require_extra("train", "datasets")
    import datasets

    suite = load_suite(suite, select, sandbox) if held_out else load_split(suite, "train", select, sandbox)
    tasks = as_selection(select).apply(suite) if held_out else training_tasks(suite, select, allow_weaker)
    examples = Examples(suite, rules if held_out else guarded(suite, rules), sandbox or Sandbox())
    return datasets.Dataset.from_list([examples.prompt(task) for task in tasks])


class TrlReward:
    """A batched reward as one of TRL's `reward_funcs`, for a dataset with a `task_id` column.

    Every batch meets new drawn inputs. With a `seed`, those of the trainer's step n come from `seed + n`.

    Attributes:
        seconds: The time spent on grading so far.
    """

    __name__ = "apigym"

    def __init__(self, reward: BatchReward, seed: int | None = None) -> None:
        if not callable(reward):
            raise InputError('TrlReward wraps a batched reward, as in TrlReward(BatchReward("starter")).')
        self._reward, self._seed, self.seconds = reward, checked_seed(seed), 0.0

    def __call__(
        self, completions: Sequence[Any], task_id: Sequence[str] = (), trainer_state: Any = None, **others: Any
    ) -> list[float | None]:
        """A completion is text, a chat message, or a list of messages, of which the model's last is graded."""
        if completions is None or isinstance(completions, str | Mapping):
            raise InputError("Give a list of completions, with one for each task_id.")
        if task_id is None or (len(completions) and not len(task_id)):
            raise InputError("The dataset needs a task_id column, as those of suite_dataset() have.")
        started = time.perf_counter()
        step = trainer_state.global_step if trainer_state else 0
        seed = {} if self._seed is None else {"seed": self._seed + step}
        # A prompt that is already text shows whether its template opened the reasoning.
        opened = (opened_reasoning(each) if isinstance(each, str) else "" for each in others.get("prompts") or ())
        replies = [next(opened, "") + _reply(each) for each in completions]
        if type(self._reward) is BatchReward:
            verdicts = self._reward.verdicts(task_id, replies, **seed)
            log_means([verdict_metrics(each) for each in verdicts if each.status != "error"], others.get("log_metric"))
            rewards = self._reward.of(verdicts)
        else:
            rewards = self._reward(task_id, replies, **seed)
        self.seconds += time.perf_counter() - started
        return rewards


def log_means(outcomes: Sequence[Mapping[str, float]], log_metric: Callable[[str, float], None] | None) -> None:
    """`log_metric` is what TRL gives a reward function."""
    if outcomes and log_metric:
        for name in outcomes[0]:
            log_metric(f"apigym/{name}", fmean(each[name] for each in outcomes))


def _reply(completion: object) -> str:
    match completion:
        case None:
            return ""
        case str():
            return completion
        case {"tool_calls": [_, *_] as calls, **rest}:
            return "\n".join([_reply({"role": "assistant", **rest}), json.dumps(calls, default=str)])
        case {"content": [*parts]} if all(isinstance(part, Mapping) for part in parts):
            return "".join(str(part.get("text") or "") for part in parts)
        case {"content": str(text)}:
            return text
        case {"role": "assistant", **rest} if rest.get("content") is None:
            return ""
        case [*messages] if len(chat := [each for each in messages if isinstance(each, Mapping)]) == len(messages):
            own = [message for message in chat if message.get("role", "assistant") == "assistant"]
            return _reply(own[-1]) if own else ""
    raise InputError(f"A completion must be text, a chat message or a list of messages, not {completion!r:.100}.")
