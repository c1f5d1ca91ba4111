"""Arguments and flags that several commands share, so that one idea has one flag everywhere."""

import dataclasses
from typing import TYPE_CHECKING, Annotated, Any

import typer

from apigym.cli.display import progress
from apigym.cli.flags import Fields, Flags
from apigym.errors import InputError, unknown

if TYPE_CHECKING:
    from apigym.sandbox import Sandbox
    from apigym.tasks import Selection

SuiteArgument = Annotated[str, typer.Argument(metavar="SUITE", help="A suite's folder, or a shipped suite's name.")]
ApiBaseOption = Annotated[str | None, typer.Option(help="The address of an OpenAI-compatible server.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]


class SandboxFlags(Flags):
    topic = "Where code runs"

    @staticmethod
    def fields() -> Fields:
        from pydantic import Field
        from pydantic.fields import FieldInfo

        from apigym.sandbox import Sandbox

        own: dict[str, Any] = {
            "executor": Annotated[str, Field(description="local (default), or ray for the cluster at RAY_ADDRESS.")],
            "timeout": Annotated[float, Field(description="CPU seconds for one run of an answer. Default: 10.")],
        }
        types: dict[str, Any] = {each.name: each.type for each in dataclasses.fields(Sandbox) if each.name != "limits"}
        types = {"sandbox": types.pop("backend"), **own, **types}
        return {name: FieldInfo.from_annotation(kind) for name, kind in types.items()}

    def build(self) -> "Sandbox":
        from apigym.sandbox import Limits, Sandbox

        given, kind = dict(self), Sandbox
        if (executor := given.pop("executor", "local")) == "ray":
            from apigym.integrations.ray import RaySandbox

            kind = RaySandbox
        elif executor != "local":
            raise unknown("executor", executor, ("local", "ray"))
        return kind(given.pop("sandbox", "auto"), Limits.from_timeout(given.pop("timeout", None)), **given)


class SelectionFlags(Flags):
    topic = "Which tasks"

    @staticmethod
    def fields() -> Fields:
        from apigym.tasks import Selection

        return Selection.model_fields

    def build(self) -> "Selection":
        from apigym.records import from_settings
        from apigym.tasks import Selection

        return from_settings(Selection, **self)


class RuleFlags(Flags):
    topic, compares = "What the agent sees and may do", True

    @staticmethod
    def fields() -> Fields:
        from apigym.envs import Rules

        return Rules.model_fields

    def single(self) -> dict[str, Any]:
        """The settings, for a command that has only one arm."""
        from apigym.settings import item_type

        for name, value in self.items():
            if isinstance(value, list) and not item_type(self.fields()[name]):
                raise InputError(f"Give --{name.replace('_', '-')} once: only `apigym run` compares several values.")
        return self


def build_if_recipe(suite: str, selection: "Selection", sandbox: SandboxFlags) -> None:
    """Build the selected libraries of a suite that is built on first use."""
    from apigym.tasks.suite import find_recipe

    if recipe := find_recipe(suite):
        from apigym.experiments.building.recipes import build_recipe

        build_recipe(recipe, selection, sandbox.build(), progress)
