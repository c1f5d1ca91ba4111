"""Everything that a user's program may depend on, as lines of text.

`python tests/support/surface.py` adds what is new to tests/promises/surface.txt. It never removes a line.
"""

import dataclasses
import importlib
import inspect
import pkgutil
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "tests" / "promises" / "surface.txt"
# These need packages that only a side environment has.
ELSEWHERE = {f"apigym.integrations.{name}" for name in ("verifiers", "verl_loop", "verl_sampler")}
ELSEWHERE |= {"apigym_verifiers", "apigym.integrations.apigym_verifiers"}
# Members that one part of apigym offers to another, and that the docs don't offer to users.
SEAMS = {
    "Arm": "condition offered rules",
    "ChatModel": "backend fresh meter",
    "EpisodeRecord": "take",
    "Grader": "harness reference",
    "Limits": "describe extended from_timeout sizes",
    "RaySandbox": "grade_many identity lock run",
    "Rules": "condition",
    "Sandbox": "identity lock run",
    "Suite": "is_shipped",
    "Task": "subject",
}


def recorded():
    return set(RECORD.read_text().splitlines())


def current():
    return {*_python(), *_command_line(), *_names()}


def breaks(before, now):
    """What a program that was written against `before` could trip over: a line is gone, or an argument is demanded."""
    arguments = (re.fullmatch(r"(.*?)\(([^ )]+)\)", line) for line in now - before)
    demanded = [
        f"{found[0]} is new and required"
        for found in arguments
        if found and found[1] in before and f"{found[1]}({found[2]} optional)" not in now
    ]
    return sorted([*(f"{line} is gone" for line in before - now), *demanded])


def signature_lines(name, function):
    yield name
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")]
    for position, each in enumerate(parameters):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}(any {'keyword' if each.kind == each.VAR_KEYWORD else 'positional'})"
        else:
            place = None if each.kind == each.KEYWORD_ONLY else position
            yield from _argument(name, each.name, each.default is not each.empty, place)


def _argument(owner, name, optional, position=None):
    yield f"{owner}({name})"
    if optional:
        yield f"{owner}({name} optional)"
    if position is not None:
        yield f"{owner}({name} at {position})"


def _python():
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    adapters = pkgutil.iter_modules([str(ROOT / "integrations")], "apigym.integrations.")
    for module in map(importlib.import_module, {*packages, *(each.name for each in adapters)} - ELSEWHERE):
        for key in getattr(module, "__all__", ()):
            name, value = f"{module.__name__}.{key}", getattr(module, key)
            if inspect.isclass(value):
                yield from _class(name, value)
            elif inspect.isfunction(value):
                yield from signature_lines(name, value)
            else:
                yield name


def _class(name, cls):
    yield name
    seams = SEAMS.get(cls.__name__, "").split()
    ours = [base for base in cls.__mro__ if base.__module__.startswith("apigym")]
    if hasattr(cls, "model_fields"):
        own = {key for base in ours for key in vars(base).get("__annotations__", ())}
        for key, field in ((key, cls.model_fields[key]) for key in own & cls.model_fields.keys()):
            yield from _argument(name, key, not field.is_required()) if key not in seams else ()
    elif dataclasses.is_dataclass(cls) or any({"__init__", "__new__"} & vars(base).keys() for base in ours):
        yield from signature_lines(name, cls)
    for key in {key for base in ours for key in vars(base)}:
        member = inspect.getattr_static(cls, key)
        function = getattr(member, "__func__", member)
        if key in seams or key.startswith("model_") or (key.startswith("_") and key != "__call__"):
            continue
        if inspect.isfunction(function):
            yield from signature_lines(f"{name}.{key}", function)
        else:
            yield f"{name}.{key}"


def _command_line(name="apigym", command=None):
    import typer

    from apigym.cli.app import app

    command = command or typer.main.get_command(app)
    yield f"$ {name}"
    positional = [each for each in command.params if each.param_type_name == "argument"]
    for position, each in enumerate(positional):
        yield from _argument(f"$ {name}", each.name, not each.required, position)
    for option in (each for each in command.params if each not in positional):
        for flag in (*option.opts, *option.secondary_opts):
            yield from _argument(f"$ {name}", flag, not option.required)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from _command_line(f"{name} {word}", subcommand)


def _names():
    """What is chosen by a string, and what is passed on as keywords."""
    import gymnasium

    from apigym.agents.play import BUILT_IN
    from apigym.envs.toolbox import OPTIONAL, TOOLS
    from apigym.grading import FAILURE_LABELS
    from apigym.retrieval.choices import INDEXES, WRAPPERS
    from apigym.tasks import load_suite
    from apigym.tasks.suite import shipped_suites

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    groups = {
        "agent": BUILT_IN,
        "environment": [key for key, spec in gymnasium.registry.items() if "apigym" in str(spec.entry_point)],
        "experiment": [file.stem for file in ROOT.glob("experiments/recipes/*.yaml")],
        "extra": project["optional-dependencies"],
        "label": FAILURE_LABELS,
        "retriever": [*INDEXES, *WRAPPERS],
        "split": [f"{suite} {split}" for suite in shipped_suites() for split in load_suite(suite).splits],
        "suite": [file.parent.name for file in ROOT.glob("tasks/suites/*/*.yaml")],
        "tool": [*TOOLS, *OPTIONAL],
    }
    for group, names in groups.items():
        yield from (f"{group}: {name}" for name in names)


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded() | current())))
