"""Arguments and flags that several commands share, so that one idea has one flag everywhere."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from apigym.cli.display import progress, reserve_output_for_json
from apigym.errors import InputError, unknown

if TYPE_CHECKING:
    from apigym.sandbox import Sandbox
    from apigym.tasks import Selection

SuiteArgument = Annotated[str, typer.Argument(metavar="SUITE", help="A suite's folder, or a shipped suite's name.")]
ApiBaseOption = Annotated[str | None, typer.Option(help="The address of an OpenAI-compatible server.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]

SCOPE_HELP = "What is searched: library (default), or novel for the APIs since the baseline."
RETRIEVER_HELP = "hybrid (default), dense, bm25, chunks, a plug-in, or file.py:name."
EMBEDDER_HELP = "A sentence-transformers model, or file.py:name."


@dataclasses.dataclass
class SandboxFlags:
    sandbox: Annotated[str, typer.Option(help="Where code runs: local or docker.")] = "local"
    executor: Annotated[str, typer.Option(help="local, or ray for the cluster at RAY_ADDRESS.")] = "local"
    workers: Annotated[int | None, typer.Option(min=1, help="Runs at once. Default: one per core.")] = None
    timeout: Annotated[float | None, typer.Option(help="CPU seconds for one run of an answer. Default: 10.")] = None
    image: Annotated[str | None, typer.Option(help="Docker's base image. Default: python:{python}-slim.")] = None
    allow_unisolated: Annotated[
        bool, typer.Option("--allow-unisolated", help="Run code even where the machine can't isolate it.")
    ] = False

    def build(self) -> "Sandbox":
        from apigym.sandbox import Limits, Sandbox

        chosen: dict[str, Any] = {name: value for name in ("workers", "image") if (value := getattr(self, name))}
        kind = Sandbox
        if self.executor == "ray":
            from apigym.integrations.ray import RaySandbox

            kind = RaySandbox
        elif self.executor != "local":
            raise unknown("executor", self.executor, ("local", "ray"))
        return kind(self.sandbox, Limits.from_timeout(self.timeout), allow_unisolated=self.allow_unisolated, **chosen)


@dataclasses.dataclass
class SelectionFlags:
    task: Annotated[list[str] | None, typer.Option(help="Only this task. Repeatable, as are the next five.")] = None
    library: Annotated[list[str] | None, typer.Option(help="Only tasks of this library.")] = None
    domain: Annotated[list[str] | None, typer.Option(help="Only tasks of this domain.")] = None
    difficulty: Annotated[list[str] | None, typer.Option(help="Only easy, medium or hard tasks.")] = None
    kind: Annotated[
        list[str] | None, typer.Option(help="Only tasks of this kind: use, completion, correction or choice.")
    ] = None
    split: Annotated[list[str] | None, typer.Option(help="Only tasks in this split, and in any others given.")] = None
    after: Annotated[str | None, typer.Option(metavar="DATE", help="Only APIs released after this date.")] = None
    limit: Annotated[int | None, typer.Option(min=1, help="Only the first so many tasks.")] = None

    def build(self) -> "Selection":
        from apigym.records import from_settings
        from apigym.tasks import Selection

        return from_settings(Selection, **vars(self))


@dataclasses.dataclass
class RuleFlags:
    knowledge: Annotated[list[str] | None, typer.Option(help="none, S_name, Full (default), or as in S+E.")] = None
    delivery: Annotated[
        list[str] | None, typer.Option(help="oracle (the direct agent's default), retrieved, or agentic (the others').")
    ] = None
    max_steps: Annotated[list[int] | None, typer.Option(help="Steps in an episode. Default: 10.")] = None
    submissions: Annotated[list[int] | None, typer.Option(help="Submissions in an episode. Default: 1.")] = None
    feedback: Annotated[list[str] | None, typer.Option(help="After a failed one: none, output or label.")] = None
    scope: Annotated[list[str] | None, typer.Option(help=SCOPE_HELP)] = None
    retriever: Annotated[list[str] | None, typer.Option(help=RETRIEVER_HELP)] = None
    embedder: Annotated[list[str] | None, typer.Option(help=EMBEDDER_HELP)] = None
    top_k: Annotated[list[int] | None, typer.Option(help="The most hits, in the prompt or from a search.")] = None
    knowledge_tokens: Annotated[list[int] | None, typer.Option(help="The budget for knowledge. Default: 3000.")] = None
    tools: Annotated[str | None, typer.Option(help="The tools on offer, as in search,read,run,submit.")] = None

    def single(self) -> dict[str, Any]:
        """The settings, for a command that has only one arm."""
        lists = {name: values for name, values in vars(self).items() if isinstance(values, list)}
        if repeated := [name for name, values in lists.items() if len(values) > 1]:
            raise InputError(f"Give --{repeated[0].replace('_', '-')} once: only `apigym run` compares several values.")
        return vars(self) | {name: values[0] for name, values in lists.items()}


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer each field of a dataclass parameter as a flag, and hand the command the dataclass."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if dataclasses.is_dataclass(each.annotation)
    }
    flat = [each for name, each in parameters.items() if name not in groups]
    flat += [each for group in groups.values() for each in inspect.signature(group).parameters.values()]

    @functools.wraps(command)
    def wrapper(**values: Any) -> None:
        if values.get("json"):
            reserve_output_for_json()
        built = {
            name: group(**{field.name: values.pop(field.name) for field in dataclasses.fields(group)})
            for name, group in groups.items()
        }
        # An experiment file may name the suite and narrow the selection, so its command builds for itself.
        if values.get("suite") and "selection" in built and "experiment" not in values:
            build_if_recipe(values["suite"], built["selection"].build(), built["sandbox"])
        command(**values, **built)

    wrapper.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in flat}
    return wrapper


def build_if_recipe(suite: str, selection: "Selection", sandbox: SandboxFlags) -> None:
    """Build the selected libraries of a suite that is built on first use."""
    from apigym.tasks.suite import find_recipe

    if recipe := find_recipe(suite):
        from apigym.experiments.building.recipes import build_recipe

        build_recipe(recipe, selection, sandbox.build(), progress)
