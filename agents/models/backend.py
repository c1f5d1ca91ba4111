"""What a chat model needs of the thing that produces its replies."""

import json
from typing import Any, Protocol

from pydantic import BaseModel, Field

from apigym.errors import ApigymError, InputError
from apigym.grading.replies.call_arguments import decode_arguments
from apigym.grading.replies.tool_calls import ToolCall
from apigym.model_settings import ModelSettings


class Request(ModelSettings):
    """Messages and tools are in OpenAI's format. A `prefill` is not yet among the messages."""

    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] = Field([])
    tool_choice: Any = None
    options: dict[str, Any] = Field({}, description="What else an agent passed, such as `response_format`.")
    default_temperature: float = Field(0.0, description="For want of a `temperature`, if the model takes one.")

    @property
    def forces_a_call(self) -> bool:
        return self.tool_choice not in (None, "auto", "none")


class Usage(BaseModel):
    """What a model's replies took: requests, tokens and cost."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = Field(0, description="Those of the output that were reasoning.")
    cached_tokens: int = Field(0, description="Those of the input that the provider read from its cache.")
    estimated: bool = Field(False, description="A server reported no usage, so its tokens were counted from the text.")
    cost: float | None = Field(0.0, description="In US dollars. None if any call's price is unknown.")

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            reasoning_tokens=self.reasoning_tokens + other.reasoning_tokens,
            cached_tokens=self.cached_tokens + other.cached_tokens,
            estimated=self.estimated or other.estimated,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


class Completion(BaseModel):
    """One reply. `reasoning` holds the provider's fields that must go back to it unchanged."""

    content: str
    tool_calls: list[dict[str, Any]] = []
    reasoning: dict[str, Any] = {}
    cut_off: bool = False
    usage: Usage
    model: str | None = Field(None, description="The id of the model that answered, as its server gives it.")
    sent: dict[str, Any] = Field({}, description="The settings that were sent, by the provider's names for them.")
    logprobs: dict[str, Any] | None = None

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


class SpentCredit(InputError):
    """The account has no credit or quota left, so every further request would fail too."""


class Backend(Protocol):
    native_tools: bool

    def complete(self, request: Request) -> Completion:
        """Raises InputError if the model can't be used at all, and Fault if this request failed."""


class Model(Backend, Protocol):
    """A back end that produces replies itself, where others wrap one."""

    server: str | None
    """The address that requests go to, without any password. None for a provider's usual one."""

    def check(self, request: Request) -> None:
        """Raises InputError for a setting that is known, without asking the model, not to be honoured."""
