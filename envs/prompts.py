"""Write a task's prompt."""

import json
import random
from collections.abc import Callable
from functools import cache, partial

from apigym.envs.rules import Rules
from apigym.envs.tools import tool_schema
from apigym.errors import InputError
from apigym.grading.kinds import Kind, Use
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Suite, Task
from apigym.tasks.suite import Environment
from apigym.templates import renderer

render = renderer(__file__)


def write_prompt(suite: Suite, task: Task, rules: Rules, knowledge: str = "") -> str:
    """The first observation. If the rules offer only `submit`, it asks for code and mentions no tool."""
    place = suite.environments[task.environment]
    return _renderer(kind_of(task))(
        task=task,
        python=place.python,
        library=place.library,
        version=_release(place),
        baseline=_release(place, baseline=True),
        description=_with_noise(task) if rules.noise else task.description.strip(),
        context=task.context.strip("\n").rstrip(),
        knowledge=knowledge,
        tools=[tool_schema(name) for name in rules.offered] if len(rules.offered) > 1 else [],
        call=_example_call(rules),
        rules=rules,
    )


@cache
def _renderer(kind: Kind) -> Callable[..., str]:
    if not kind.template.is_file():
        raise InputError(f"The kind {kind.name!r} has no prompt. Write it in {kind.template}.")
    return partial(renderer(__file__, kind.template.parent, Use().template.parent), kind.template.stem, kind=kind)


def _example_call(rules: Rules) -> str:
    name = rules.offered[0]
    argument = tool_schema(name)["parameters"]["required"][0]
    return (
        f'{name}({argument}="...")'
        if rules.actions == "free"
        else json.dumps({"name": name, "arguments": {argument: "..."}})
    )


def _with_noise(task: Task) -> str:
    before, *after = random.Random(task.id).sample(render("noise").split("\n"), 3)
    return " ".join([before, task.description.strip(), *after])


_release = cache(Environment.release)
