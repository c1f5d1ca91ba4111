"""Episodes with tools, for the `environment_factory` of TRL's `GRPOTrainer`.

TRL offers the model every public method but `reset` and `get_reward`, described by its signature and docstring.
"""

import functools
import json
import os
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from apigym.envs import NovelAPIEnv
from apigym.envs.environment import Select
from apigym.envs.rewards import refuse_weaker
from apigym.envs.tools import TOOLS, tool_schema
from apigym.errors import Fault
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, load_suite
from apigym.templates import renderer
from apigym.training.examples import guarded
from apigym.training.splits import load_split, refuse_held_out, refuse_loose_selection, training_tasks

_render = renderer(__file__)


class _Episodes:
    def __init__(self, suite: Suite, held_out: bool, allow_weaker: bool, options: dict[str, Any]) -> None:
        self._env = NovelAPIEnv(suite, **options)
        self._held_out, self._allow_weaker, self._resets = held_out, allow_weaker, 0

    def reset(self, task_id: str | None = None, prompt: Any = None, **_: Any) -> str:
        """Start the row's task, and return what its prompt lacks. Rows that name none go through the tasks in turn."""
        env = self._env
        # The rollouts of one group are instances that were reset equally often, and must get the same task.
        task = env.tasks[self._resets % len(env.tasks)] if task_id is None else env.suite.task(task_id)
        self._resets += 1
        if not self._held_out:
            refuse_held_out(env.suite, [task])
        if not self._allow_weaker:
            refuse_weaker([task])
        try:
            env.reset(options={"task_id": task.id})
        except Fault as fault:
            env.stop("error", str(fault))
            return ""
        has_task = task_id is not None and prompt and prompt[-1]["content"]
        return f"{'' if has_task else env.one_shot_prompt()}\n{_render('tools', rules=env.rules)}"

    def get_reward(self) -> float | None:
        """0 if nothing was submitted, and None for a fault of ours."""
        return None if self._env.history.status == "error" else self._env.history.reward

    def _call(self, tool: str, arguments: dict[str, Any]) -> str:
        return self._env.step(json.dumps({"name": tool, "arguments": arguments}))[0]


def _method(tool: str) -> Callable[..., str]:
    """One of the environment's tools. The environment checks its arguments, so that a bad call costs a step."""
    fields = TOOLS[tool].model_fields

    def call(self: _Episodes, /, *values: Any, **arguments: Any) -> str:
        return self._call(tool, dict(zip(fields, values, strict=False)) | arguments)

    kind, empty = Parameter.POSITIONAL_OR_KEYWORD, Parameter.empty
    parameters = [
        Parameter(name, kind, default=empty if field.is_required() else field.default, annotation=field.annotation)
        for name, field in fields.items()
    ]
    described = "".join(f"\n    {name}: {field.description}" for name, field in fields.items())
    call.__name__, call.__doc__ = tool, f"{tool_schema(tool)['description']}\n\nArgs:{described}"
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(call)["__signature__"] = Signature([Parameter("self", kind), *parameters])
    return call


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
    offered = NovelAPIEnv(suite, **options).rules.offered
    kind = type("ApigymEnvironment", (_Episodes,), {name: _method(name) for name in offered})
    return functools.partial(kind, suite, held_out, allow_weaker, options)
