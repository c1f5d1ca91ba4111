"""What a chat model needs of the thing that produces its replies."""

import json
from typing import Any, Protocol

from pydantic import BaseModel, Field

from apigym.envs.actions import ToolCall, decode_arguments
from apigym.errors import ApigymError


class Request(BaseModel):
    """Messages and tools are in OpenAI's format."""

    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] = []
    tool_choice: Any = None
    temperature: float
    max_tokens: int
    stop: list[str] = []


class Usage(BaseModel):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = Field(0.0, description="In US dollars. None if any call's price is unknown.")

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


class Completion(BaseModel):
    """One reply. `reasoning` holds the provider's fields that must go back to it unchanged."""

    content: str
    tool_calls: list[dict[str, Any]] = []
    reasoning: dict[str, Any] = {}
    cut_off: bool = False
    usage: Usage

    @property
    def calls(self) -> list[ToolCall]:
        """The tool calls, decoded. Arguments that aren't JSON stay as they were written."""
        functions = [call["function"] for call in self.tool_calls]
        return [ToolCall(each.get("name") or "", decode_arguments(each.get("arguments") or "{}")) for each in functions]

    @property
    def text(self) -> str:
        """All that the model wrote, with each tool call as the action that it stands for."""
        calls = (json.dumps(vars(call), ensure_ascii=False) for call in self.calls)
        return "\n".join(filter(None, [self.content, *calls]))


class OutOfTokens(ApigymError):
    """The conversation no longer fits the model's context. That is the agent's failure, not a fault of ours."""


class Backend(Protocol):
    native_tools: bool

    def complete(self, request: Request) -> Completion:
        """Raises InputError if the model can't be used at all, and Fault if this request failed."""
