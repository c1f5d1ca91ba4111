"""Write a task's prompt."""

import json
import random
from collections.abc import Callable
from functools import cache, partial

from apigym.envs.rules import Rules
from apigym.envs.toolbox import SEARCHES, load_tools
from apigym.envs.tools import Tool
from apigym.errors import InputError
from apigym.grading.kinds import Kind, Use
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Suite, Task
from apigym.tasks.suite import Environment
from apigym.templates import renderer

render = renderer(__file__)


def write_prompt(suite: Suite, task: Task, rules: Rules, knowledge: str = "") -> str:
    """The first observation. If the rules offer only `submit`, it asks for code and mentions no tool."""
    place, tools = suite.environments[task.environment], [*load_tools(rules).values()]
    return _renderer(kind_of(task))(
        task=task,
        python=place.python,
        library=place.library,
        version=_version(place),
        baseline=_release(place, baseline=True),
        description=_with_noise(task) if rules.noise else task.description.strip(),
        context=task.context.strip("\n").rstrip(),
        knowledge=knowledge,
        tools=[{**tool.schema, "description": tool.help} for tool in tools] if len(tools) > 1 else [],
        searches=[tool.name for tool in tools if tool.is_built_in and tool.name in SEARCHES],
        call=_example_call(tools, rules),
        rules=rules,
    )


def _version(place: Environment) -> str | None:
    if not place.invented_from:
        return _release(place)
    return f"in a release after {_release(place)}" if _release(place) else "in its next release"


@cache
def _renderer(kind: Kind) -> Callable[..., str]:
    if not kind.template.is_file():
        raise InputError(f"The kind {kind.name!r} has no prompt. Write it in {kind.template}.")
    return partial(renderer(__file__, kind.template.parent, Use().template.parent), kind.template.stem, kind=kind)


def _example_call(tools: list[Tool], rules: Rules) -> str:
    """Of the first tool that needs one text and nothing else, as `submit` does."""
    name, argument = next(
        (tool.name, needed[0])
        for tool in tools
        if len(needed := tool.parameters["required"]) == 1
        and tool.parameters["properties"][needed[0]].get("type") == "string"
    )
    return (
        f'{name}({argument}="...")'
        if rules.actions == "free"
        else json.dumps({"name": name, "arguments": {argument: "..."}})
    )


def _with_noise(task: Task) -> str:
    before, *after = random.Random(task.id).sample(render("noise").split("\n"), 3)
    return " ".join([before, task.description.strip(), *after])


_release = cache(Environment.release)
