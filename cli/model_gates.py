"""The flags of the gates that need a model, which `build` and `verify` share."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.display import notice, progress
from apigym.cli.options import ApiBaseOption

if TYPE_CHECKING:
    from apigym.agents import ChatModel
    from apigym.experiments.building.model_gates import ModelGate
    from apigym.sandbox import Sandbox
    from apigym.tasks import Suite, Task


@dataclasses.dataclass
class ModelFlags:
    novel_for: Annotated[
        list[str] | None,
        typer.Option(metavar="MODEL", help="List the tasks that it fails 3 times without knowledge. Repeatable."),
    ] = None
    solver: Annotated[
        list[str] | None,
        typer.Option(metavar="MODEL", help="List the tasks that it solves in 3 tries with the bundle. Repeatable."),
    ] = None
    api_base: ApiBaseOption = None
    max_tokens: Annotated[int | None, typer.Option(min=1, help="A model's longest reply. Default: as for run.")] = None
    concurrency: Annotated[int, typer.Option(min=1, help="Requests to a model at once.")] = 16

    def __post_init__(self) -> None:
        self._models: dict[str, ChatModel] = {}

    def load(self, name: str) -> "ChatModel":
        """A model that has several roles is loaded once."""
        from apigym.agents import load_model

        if name not in self._models:
            self._models[name] = load_model(name, self.api_base, max_tokens=self.max_tokens)
        return self._models[name]

    def gates(self) -> list[tuple["ModelGate", "ChatModel"]]:
        if not (self.novel_for or self.solver):
            return []
        from apigym.experiments.building import NOVEL_FOR, SOLVED_BY

        asked = ((NOVEL_FOR, self.novel_for), (SOLVED_BY, self.solver))
        return [(gate, self.load(name)) for gate, names in asked for name in names or ()]

    def record(self, suite: "Suite", tasks: Sequence["Task"], sandbox: "Sandbox") -> None:
        for gate, model in self.gates():
            from apigym.experiments.building import record_gate

            listed = record_gate(gate, model, suite, tasks, sandbox, self.concurrency, progress)
            outcome = "solved by" if gate.keeps_solved else "novel for"
            selection = f" Select them with --split {gate.split(model)}." if listed else ""
            notice(f"{len(listed)} of {len(tasks)} tasks are {outcome} {model.name}.{selection}")
