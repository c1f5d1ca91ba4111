"""Episodes with tools, for the `environment_factory` of TRL's `GRPOTrainer`.

TRL offers the model every public method but `reset` and `get_reward`, described by its signature and docstring.
"""

import functools
import os
from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any

from apigym.envs import NovelAPIEnv
from apigym.envs.environment import Select
from apigym.envs.lifecycle import begin, call, finish
from apigym.envs.metrics import episode_metrics
from apigym.envs.rewards import refuse_weaker
from apigym.envs.tools import Tool
from apigym.errors import InputError
from apigym.experiments.held_out import guarded, load_split, refuse_held_out, training_tasks
from apigym.grading.execution.draws import seed_from
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, load_suite
from apigym.templates import renderer
from apigym.training.for_trainers import log_means
from apigym.training.splits import refuse_loose_selection

_render = renderer(__file__)
_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list, "object": dict}


class _Episodes:
    def __init__(self, suite: Suite, held_out: bool, allow_weaker: bool, options: dict[str, Any]) -> None:
        self._env = NovelAPIEnv(suite, **options)
        self._held_out, self._allow_weaker, self._resets = held_out, allow_weaker, 0

    def reset(self, task_id: str | None = None, prompt: Any = None, **_: Any) -> str:
        """Start the row's task, and return what its prompt lacks. Rows that name none go through the tasks in turn."""
        env = self._env
        # The rollouts of one group are instances that were reset equally often, and must get the same task and draws.
        task = env.tasks[self._resets % len(env.tasks)] if task_id is None else env.suite.task(task_id)
        self._resets += 1
        if not self._held_out:
            refuse_held_out(env.suite, [task])
        if not self._allow_weaker:
            refuse_weaker([task])
        if not begin(env, task.id, None if self._held_out else seed_from(self._resets, task.id)):
            return ""
        has_task = task_id is not None and prompt and prompt[-1]["content"]
        return f"{'' if has_task else env.one_shot_prompt()}\n{_render('tools', rules=env.rules)}"

    def get_reward(self) -> float | None:
        """0 if nothing was submitted, and None for a fault of ours."""
        history = finish(self._env)
        return None if history.status == "error" else history.reward


def _method(tool: Tool) -> Callable[..., str]:
    """One of the environment's tools. The environment checks its arguments, so that a bad call costs a step."""
    fields, required = tool.parameters["properties"], tool.parameters["required"]

    def method(self: _Episodes, /, *values: Any, **arguments: Any) -> str:
        return call(self._env, tool.name, dict(zip(fields, values, strict=False)) | arguments)

    typed = tool.model.model_fields if tool.model else {}
    parameters = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=Parameter.empty if name in required else field.get("default"),
            annotation=typed[name].annotation if typed else _TYPES.get(str(field.get("type")), Any),
        )
        for name, field in fields.items()
    ]
    described = "".join(f"\n    {name}: {field.get('description', name)}" for name, field in fields.items())
    method.__name__, method.__doc__ = tool.name, f"{tool.description}\n\nArgs:{described}"
    method.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(method)["__signature__"] = Signature([Parameter("self", Parameter.POSITIONAL_ONLY), *parameters])
    return method


def log_episodes(environments: Sequence[Any], log_metric: Any = None, **_: Any) -> list[None]:
    """One of `reward_funcs` that adds no reward, and logs the episodes' labels, hits, steps and stale share."""
    histories = [finish(each._env) for each in environments if isinstance(each, _Episodes)]
    log_means([episode_metrics(each) for each in histories if each.status != "error"], log_metric)
    return [None] * len(environments)


def environment_factory(
    suite: str | os.PathLike[str] | Suite,
    select: Select = None,
    *,
    held_out: bool = False,
    allow_weaker: bool = False,
    **options: Any,
) -> Callable[[], Any]:
    """What `GRPOTrainer(environment_factory=)` takes. Its environments give the reward too.

    Args:
        select: The tasks to go through if the trainer has no dataset. A dataset's rows name their `task_id`.
        held_out: Allow any task and hide no API, for evaluation.
        allow_weaker: Allow the tasks that a test script grades.
        **options: The environment's arguments, such as `reward`, `step_cost`, `tools` and `max_steps`.
    """
    refuse_loose_selection(options)
    sandbox = Sandbox(given) if isinstance(given := options.get("sandbox"), str) else given
    suite = load_suite(suite, select, sandbox) if held_out else load_split(suite, "train", select, sandbox)
    if not held_out:
        options = guarded(suite, options)
        select = {"task": [task.id for task in training_tasks(suite, select, allow_weaker)]}
    options = {**options, "select": select}
    tools = NovelAPIEnv(suite, **options).tools
    if taken := set(tools) & set(vars(_Episodes)):
        raise InputError(f"TRL keeps the name {taken.pop()} for itself. Give your tool another name.")
    kind = type("ApigymEnvironment", (_Episodes,), {name: _method(tool) for name, tool in tools.items()})
    return functools.partial(kind, suite, held_out, allow_weaker, options)
