"""Turn the fields of a model into flags, and a function into a command whose help is grouped by topic."""

import dataclasses
import functools
import inspect
import json
import os
from collections.abc import Callable, Mapping
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, get_args, get_origin

import typer
from typer.core import TyperCommand, TyperGroup

from apigym.cli.display import reserve_output_for_json

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo

Fields = Mapping[str, "FieldInfo"]

# These never name a file.
_TEXTS = ("prefill", "stop", "query", "token")


class Flags(dict[str, Any]):
    """The settings that were given. A command's parameter of a subclass stands for a flag for each of its `fields`."""

    topic: ClassVar[str]
    # Whether a flag may be repeated to compare its values.
    compares: ClassVar[bool] = False

    @staticmethod
    def fields() -> Fields:
        """Import the model here, so that only the commands that have these flags wait for it."""
        raise NotImplementedError

    @classmethod
    def parameters(cls) -> list[inspect.Parameter]:
        options = {name: _option(field, cls.compares) for name, field in cls.fields().items()}
        kind = inspect.Parameter.KEYWORD_ONLY
        return [inspect.Parameter(name, kind, default=None, annotation=option) for name, option in options.items()]

    def __init__(self, **values: Any) -> None:
        lone = {name: value[0] for name, value in values.items() if isinstance(value, list) and len(value) == 1}
        super().__init__({name: value for name, value in values.items() if value is not None} | lone)


def _option(field: "FieldInfo", compares: bool) -> Any:
    from apigym.settings import alternatives, item_type

    kind = alternatives(item_type(field) or field.annotation)[0]
    notes = [field.description or ""]
    if get_origin(kind) is Literal:
        notes.append(f"One of {', '.join(map(str, get_args(kind)))}.")
    if item_type(field):
        notes.append("Repeatable.")
    if "default" not in notes[0].lower() and field.default and isinstance(field.default, str | int | float):
        notes.append(f"Default: {field.default}.")
    text = " ".join(filter(None, notes))
    if kind is bool:
        return Annotated[bool | None, typer.Option(help=text, show_default=False)]
    parser = _json if dict in (kind, get_origin(kind)) else None
    parsed: Any = kind if kind in (int, float, Path) else str
    option = typer.Option(help=text, parser=parser, metavar="JSON" if parser else f"<{parsed.__name__}>")
    return Annotated[(list[parsed] if compares or item_type(field) else parsed) | None, option]


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        # The text may hold a key, so it isn't repeated.
        raise typer.BadParameter(f"not valid JSON: {error}.") from None


def add_command(app: typer.Typer, function: Callable[..., None], topic: str = "Commands") -> None:
    """Add a command, whose flags are made only once it is chosen. It may take `Flags`, and dataclasses of options."""

    @functools.cache
    def whole() -> Any:
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        flat, topics = _flattened(function)
        single.command()(flat)
        command = typer.main.get_command(single)
        for parameter in command.params:
            vars(parameter)["topic"] = topics.get(str(parameter.name))
        return command

    class Command(TyperCommand):
        params: Any = property(lambda _: whole().params, lambda _, value: None)

        def invoke(self, ctx: Any) -> Any:
            return whole().invoke(ctx)

        def format_options(self, ctx: Any, formatter: Any) -> None:
            sections: dict[str, list[tuple[str, str]]] = {}
            for each in self.get_params(ctx):
                heading = vars(each).get("topic") or f"{each.param_type_name.title()}s"
                sections.setdefault(heading, []).extend(filter(None, [each.get_help_record(ctx)]))
            for heading in sorted(sections, key=lambda heading: heading != "Arguments"):
                with formatter.section(heading):
                    formatter.write_dl(sections[heading])

    name = function.__name__.removesuffix("_")
    app.command(name, cls=Command, help=function.__doc__, rich_help_panel=topic)(lambda: None)


class ByTopic(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for topic, commands in groupby(self.commands.values(), lambda command: vars(command)["rich_help_panel"]):
            with formatter.section(topic):
                formatter.write_dl([(each.name, each.get_short_help_str(120)) for each in commands])


def _flattened(function: Callable[..., None]) -> tuple[Callable[..., None], dict[str, str]]:
    """`function` with each group of flags spread out, and the topic of each flag. Its own flags win over a group's."""
    own = dict(inspect.signature(function).parameters)
    groups = {name: own.pop(name).annotation for name, each in list(own.items()) if _is_group(each.annotation)}
    flat, members = dict(own), {}
    topics: dict[str, str] = {}
    for name, group in groups.items():
        parameters = group.parameters() if issubclass(group, Flags) else inspect.signature(group).parameters.values()
        members[name] = {each.name: each for each in parameters if each.name not in flat}
        flat |= members[name]
        topics |= dict.fromkeys(members[name], getattr(group, "topic", ""))

    def command(**values: Any) -> None:
        from apigym.cli.options import build_if_recipe

        if values.get("json"):
            reserve_output_for_json()
        values = {name: value if name in _TEXTS else _from_home(value) for name, value in values.items()}
        for name, group in groups.items():
            values[name] = group(**{member: values.pop(member) for member in members[name]})
        # An experiment file may name the suite and narrow the selection, so its command builds for itself.
        if values.get("suite") and "selection" in groups and "experiment" not in values:
            build_if_recipe(values["suite"], values["selection"].build(), values["sandbox"])
        function(**values)

    vars(command)["__signature__"] = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat.values()])
    command.__annotations__ = {name: each.annotation for name, each in flat.items()}
    return command, topics


def _from_home(value: Any) -> Any:
    """A shell leaves the `~` in `--out=~/runs` as it is."""
    if isinstance(value, list):
        return [_from_home(each) for each in value]
    if isinstance(value, str) and value.startswith(("~/", "hf:~/")):
        prefix, tilde, rest = value.partition("~")
        return prefix + os.path.expanduser(tilde + rest)
    return Path(os.path.expanduser(value)) if isinstance(value, Path) else value


def _is_group(annotation: Any) -> bool:
    return dataclasses.is_dataclass(annotation) or (isinstance(annotation, type) and issubclass(annotation, Flags))
