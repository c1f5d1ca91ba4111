"""Write a task's prompt."""

import json
import random
from functools import cache, partial

from apigym.envs.rules import Rules
from apigym.envs.tools import tool_schema
from apigym.grading.kinds.call_site import call_site
from apigym.grading.kinds.registry import kind_of
from apigym.grading.kinds.script.answer import is_unfinished
from apigym.tasks import Suite, Task
from apigym.tasks.suite import Environment
from apigym.tasks.task import LETTERS
from apigym.templates import renderer

render = renderer(__file__)


def write_prompt(suite: Suite, task: Task, rules: Rules, knowledge: str = "") -> str:
    """The first observation. If the rules offer only `submit`, it asks for code and mentions no tool."""
    place = suite.environments[task.environment]
    return render(
        kind_of(task).prompt,
        task=task,
        call_site=partial(call_site, task),
        is_unfinished=is_unfinished,
        letters=LETTERS,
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
