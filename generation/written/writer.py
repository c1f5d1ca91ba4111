"""Ask a model for something, and send each reply that fails back with the reason."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from apigym.agents import ChatModel
from apigym.agents.models.backend import OutOfTokens
from apigym.agents.models.replies import remembering
from apigym.errors import InputError
from apigym.generation import Dropped, Reason
from apigym.templates import renderer

render = renderer(__file__)

Result = TypeVar("Result")

_TEMPERATURE = 0.7


@dataclass(frozen=True)
class Writer:
    """A model that writes tasks, knowledge, updated calls or variants.

    Attributes:
        repairs: How often a reply that fails is sent back with the reason.
    """

    model: ChatModel
    repairs: int = 2

    def __post_init__(self) -> None:
        if self.repairs < 0:
            raise InputError(f"repairs must be at least 0, not {self.repairs}.")


def ask(writer: Writer, prompt: str, seed: int, check: Callable[[str], Result]) -> Result:
    """The first reply that `check` accepts. Only the latest failure is shown again, to keep the request short."""
    repair: list[BaseMessage] = []
    failures: list[Dropped] = []
    for turn in range(1 + writer.repairs):
        model = remembering(writer.model, [seed, turn], default_temperature=_TEMPERATURE)
        try:
            message = model.invoke([HumanMessage(prompt), *repair])
        except OutOfTokens as error:
            failures.append(Dropped(Reason.CUT_OFF, str(error)))
            break
        reply = message.text
        try:
            if message.response_metadata["finish_reason"] == "length":
                raise Dropped(Reason.CUT_OFF, "The reply was cut off at its token limit.")
            return check(reply)
        except Dropped as dropped:
            failures.append(dropped)
            repair = [AIMessage(reply or "(nothing)"), HumanMessage(render("repair", problem=str(dropped)))]
    raise max(failures, key=lambda failure: failure.reason.stage)
