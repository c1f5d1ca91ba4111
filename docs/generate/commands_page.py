"""docs/commands.md. It is made from the parameters and not from `--help`, whose layout follows the terminal."""

import inspect
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, get_args

import typer

from apigym.cli.app import app
from markup import code, link, page, prose, table

INTRODUCTION = """\
# Commands

Every command and flag, as `apigym COMMAND --help` gives them. `apigym --version` shows the version. Flags that several
commands take are listed once, under [Shared flags](#shared-flags). `make reference` writes this page from the code."""


class Flag(NamedTuple):
    topic: str
    name: str
    spelling: str
    meaning: str


def commands_page() -> str:
    root = typer.main.get_command(app)
    listed = [(vars(top)["rich_help_panel"], *each) for top in vars(root)["commands"].values() for each in _leaves(top)]
    flags = {name: [_flag(each) for each in command.params] for _, name, command in listed}
    shared: dict[str, list[Flag]] = {}
    for flag, count in Counter(flag for each in flags.values() for flag in each).items():
        if flag.topic and count > 1:
            shared.setdefault(flag.topic, []).append(flag)

    summaries = [(link(code(name)), prose(command.help.splitlines()[0])) for _, name, command in listed]
    parts = [INTRODUCTION, table(["Command", "Does"], summaries)]
    for topic, commands in groupby(listed, lambda each: each[0]):
        parts.append(f"## {topic}")
        for _, name, command in commands:
            parts += [f"### `{name}`", _usage(name, command), prose(inspect.cleandoc(command.help))]
            parts += _own_and_shared(flags[name], shared)
    parts.append("## Shared flags")
    for topic, group in shared.items():
        parts += [f"### {topic}", _table("Flag", group)]
    return page(parts)


def _leaves(command: Any, parent: str = "apigym") -> Iterator[tuple[str, Any]]:
    name = f"{parent} {command.name}"
    if not hasattr(command, "commands"):
        yield name, command
    for each in getattr(command, "commands", {}).values():
        yield from _leaves(each, name)


def _usage(name: str, command: Any) -> str:
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    words = [each.metavar if each.required else f"[{each.metavar}]" for each in arguments]
    words += [f"{each.opts[0]} {_value(each)}" for each in command.params if each.required and each not in arguments]
    if len(words) < len(command.params):
        words.append("[FLAGS]")
    return f"```text\n{' '.join([name, *words])}\n```"


def _own_and_shared(flags: list[Flag], shared: dict[str, list[Flag]]) -> Iterator[str]:
    flags = [flag if flag.topic in ("", *shared) else _rehomed(flag, flags, shared) for flag in flags]
    own = [flag for flag in flags if flag not in shared.get(flag.topic, ())]
    yield _table("Argument or flag", sorted(own, key=lambda flag: flag.name.startswith("-")))
    links = []
    for topic, group in shared.items():
        taken = [code(flag.name) for flag in group if flag in flags]
        lacking = [code(flag.name) for flag in group if flag.name not in (each.name for each in flags)]
        word, names = ("only", taken) if len(taken) < len(lacking) else ("except", lacking)
        if taken:
            links.append(link(topic) + (f" ({word} {', '.join(names)})" if names else ""))
    if links:
        yield f"Shared flags: {'; '.join(links)}."


def _rehomed(flag: Flag, flags: list[Flag], shared: dict[str, list[Flag]]) -> Flag:
    """A command may file a shared flag under a topic of its own. It goes to the group most like the command's flags."""
    homes = [topic for topic, group in shared.items() if flag._replace(topic=topic) in group]
    homes.sort(key=lambda topic: -sum(each._replace(topic=topic) in shared[topic] for each in flags))
    return flag._replace(topic=homes[0]) if homes else flag


def _table(title: str, flags: list[Flag]) -> str:
    return table([title, "Meaning"], [(flag.spelling, flag.meaning) for flag in flags])


def _flag(parameter: Any) -> Flag:
    meaning = prose(" ".join(filter(None, [parameter.help, *_notes(parameter)])))
    if parameter.param_type_name == "argument":
        return Flag("", parameter.metavar, code(parameter.metavar), meaning)
    topic = "Output" if parameter.name == "json" else vars(parameter).get("topic") or ""
    value = "" if parameter.is_flag else f" {_value(parameter)}"
    spelling = ", ".join(code(each + value) for each in (*parameter.opts, *parameter.secondary_opts))
    return Flag(topic, parameter.opts[0], spelling, meaning)


def _value(option: Any) -> str:
    if option.metavar and not option.metavar.startswith("<"):
        return str(option.metavar)
    kind = option.type_descriptor.annotation
    return {int: "N", float: "NUMBER", Path: "PATH"}.get(get_args(kind)[0] if option.multiple else kind, "TEXT")


def _notes(parameter: Any) -> Iterator[str]:
    if parameter.max is not None:
        yield f"From {parameter.min} to {parameter.max}."
    if parameter.envvar:
        yield f"Or set {parameter.envvar}."
    if parameter.default not in (None, "") and "default" not in (parameter.help or "").lower():
        if not isinstance(parameter.default, bool):
            yield f"Default: {parameter.default}."
        elif parameter.default:
            yield "On by default."
