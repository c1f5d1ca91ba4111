"""The flags of the gates that need a model, which `build` and `verify` share."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from apigym.cli.display import notice, progress
from apigym.cli.flags import Fields, Flags
from apigym.errors import InputError

if TYPE_CHECKING:
    from apigym.agents import ChatModel
    from apigym.experiments.building.model_gates import ModelGate
    from apigym.sandbox import Sandbox
    from apigym.tasks import Suite, Task

_CONCURRENCY = 16


class ModelFlags(Flags):
    topic = "Models"

    @staticmethod
    def fields() -> Fields:
        from pydantic import Field

        from apigym.model_settings import ModelSettings

        class Roles(ModelSettings):
            novel_for: tuple[str, ...] = Field((), description="List the tasks it fails 3 times without knowledge.")
            solver: tuple[str, ...] = Field((), description="List the tasks that it solves in 3 tries with the bundle.")
            concurrency: int = Field(_CONCURRENCY, description="Requests to a model at once.")

        return Roles.model_fields

    @property
    def concurrency(self) -> int:
        if (count := int(self.get("concurrency", _CONCURRENCY))) < 1:
            raise InputError(f"--concurrency must be at least 1, not {count}.")
        return count

    @cached_property
    def _models(self) -> dict[str, "ChatModel"]:
        return {}

    def load(self, name: str) -> "ChatModel":
        """A model that has several roles is loaded once."""
        from apigym.agents import load_model
        from apigym.model_settings import ModelSettings

        if name not in self._models:
            settings = {key: value for key, value in self.items() if key in ModelSettings.model_fields}
            self._models[name] = load_model(name, **settings)
        return self._models[name]

    def gates(self) -> list[tuple["ModelGate", "ChatModel"]]:
        if not {"novel_for", "solver"} & set(self):
            return []
        from apigym.experiments.building import NOVEL_FOR, SOLVED_BY
        from apigym.records import one_or_many

        asked = {"novel_for": NOVEL_FOR, "solver": SOLVED_BY}
        return [(gate, self.load(name)) for flag, gate in asked.items() for name in one_or_many(self.get(flag, []))]

    def record(self, suite: "Suite", tasks: Sequence["Task"], sandbox: "Sandbox") -> None:
        for gate, model in self.gates():
            from apigym.experiments.building import record_gate

            listed = record_gate(gate, model, suite, tasks, sandbox, self.concurrency, progress)
            outcome = "solved by" if gate.keeps_solved else "novel for"
            selection = f" Select them with --split {gate.split(model)}." if listed else ""
            notice(f"{len(listed)} of {len(tasks)} tasks are {outcome} {model.name}.{selection}")
