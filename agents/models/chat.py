"""The model client that agents get: a LangChain chat model over either back end, which records what it uses."""

import json
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import Field, SkipValidation

from apigym.agents.models.backend import Backend, Completion, OutOfTokens, Request, Usage
from apigym.agents.models.hosted import HostedModel
from apigym.agents.models.in_process import InProcessModel
from apigym.envs.actions import decode_arguments
from apigym.errors import ApigymError, unknown

DEFAULT_RETRIES = 5
SETTINGS = ("temperature", "max_tokens", "stop", "prefill")


@dataclass
class Meter:
    """What one client has used. `fault` is kept even if the agent swallows it, so that it isn't scored."""

    usage: Usage = field(default_factory=Usage)
    replies: list[Completion] = field(default_factory=list)
    fault: ApigymError | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def record(self, completion: Completion) -> None:
        with self.lock:
            self.usage += completion.usage
            self.replies.append(completion)


class ChatModel(BaseChatModel):
    """Get one from `load_model`. It works wherever LangChain or LangGraph takes a chat model."""

    backend: SkipValidation[Backend]
    temperature: float = 0.0
    max_tokens: int = 4096
    stop: tuple[str, ...] = ()
    prefill: str = ""
    meter: SkipValidation[Meter] = Field(default_factory=Meter)

    @property
    def _llm_type(self) -> str:
        return "apigym"

    def fresh(self, **changes: Any) -> "ChatModel":
        """A client of the same model with a meter of its own, and any other fields changed."""
        return self.model_copy(update={"meter": Meter(), **changes})

    def bind_tools(
        self, tools: Sequence[Any], *, tool_choice: Any = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        if isinstance(tool_choice, str) and tool_choice not in ("auto", "none", "required"):
            tool_choice = (
                "required" if tool_choice == "any" else {"type": "function", "function": {"name": tool_choice}}
            )
        return self.bind(tools=[convert_to_openai_tool(tool) for tool in tools], tool_choice=tool_choice, **kwargs)

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        settings = {"temperature": self.temperature, "max_tokens": self.max_tokens, **options}
        begun = [{"role": "assistant", "content": self.prefill}] if self.prefill else []
        request = Request(messages=[*map(_to_openai, messages), *begun], stop=stop or list(self.stop), **settings)
        try:
            completion = self.backend.complete(request)
        except ApigymError as error:
            self.meter.fault = self.meter.fault if isinstance(error, OutOfTokens) else error
            raise
        completion = completion.model_copy(update={"content": _whole_reply(self.prefill, completion.content)})
        self.meter.record(completion)
        return ChatResult(generations=[ChatGeneration(message=_to_langchain(completion))])


def load_model(name: str, api_base: str | None = None, retries: int = DEFAULT_RETRIES, **settings: Any) -> ChatModel:
    """A litellm model, or with `hf:NAME_OR_PATH` one run in this process.

    Args:
        api_base: The address of an OpenAI-compatible server.
        retries: How often a rate limit, time-out or server error is retried.
        **settings: `temperature`, `max_tokens`, `stop`, and `prefill`, the text that every reply starts with.
    """
    if wrong := set(settings).difference(SETTINGS):
        raise unknown("model setting", min(wrong), SETTINGS)
    backend = (
        InProcessModel(name.removeprefix("hf:")) if name.startswith("hf:") else HostedModel(name, api_base, retries)
    )
    return ChatModel(backend=backend, name=name, **settings)


def _whole_reply(prefill: str, content: str) -> str:
    """Some servers repeat the begun reply, as llama.cpp's does, and some ignore it and start afresh."""
    repeats = prefill.strip() and content.lstrip().startswith(prefill.strip())
    if prefill.count("```") % 2:
        # What continues an open block has an odd number of fences, or none, and doesn't begin by opening one.
        afresh = re.match(r"\s*```\w", content) or ("```" in content and not content.count("```") % 2)
    else:
        afresh = content.lstrip().startswith("```")
    return content if repeats or afresh else prefill + content


def _to_openai(message: BaseMessage) -> dict[str, Any]:
    converted: dict[str, Any] = convert_to_openai_messages([message])[0]
    if isinstance(message, AIMessage) and (sent := message.additional_kwargs.get("as_sent")):
        # Reasoning goes back as it came. So do the calls, which can carry signatures, unless the agent changed them.
        parsed = {call["id"] for call in [*message.tool_calls, *message.invalid_tool_calls]}
        calls = [_well_formed(call) for call in sent["tool_calls"] if call["id"] in parsed]
        converted |= {**sent["reasoning"], **({"tool_calls": calls} if calls and len(calls) == len(parsed) else {})}
    return converted


def _well_formed(call: dict[str, Any]) -> dict[str, Any]:
    """Servers refuse a conversation whose calls they can't parse, and a model's mistake mustn't earn it an `error`."""
    text = call["function"].get("arguments")
    with suppress(TypeError, ValueError, RecursionError):
        if isinstance(json.loads(text), dict):
            return call
    arguments = decode_arguments(text)
    text = json.dumps(arguments if isinstance(arguments, dict) else {})
    return {**call, "function": {**call["function"], "arguments": text}}


def _to_langchain(completion: Completion) -> AIMessage:
    valid, invalid = [], []
    for sent, call in zip(completion.tool_calls, completion.calls, strict=True):
        known = {"id": sent["id"], "name": call.name}
        if isinstance(call.arguments, dict):
            valid.append({**known, "args": call.arguments})
        else:
            invalid.append({**known, "args": str(sent["function"]["arguments"]), "error": "not a JSON object"})
    usage = completion.usage
    return AIMessage(
        completion.content,
        tool_calls=valid,
        invalid_tool_calls=invalid,
        additional_kwargs={"as_sent": completion.model_dump(include={"tool_calls", "reasoning"})},
        response_metadata={"finish_reason": "length" if completion.cut_off else "stop"},
        usage_metadata={
            "input_tokens": usage.input_tokens,
            "output_tokens": usage.output_tokens,
            "total_tokens": usage.input_tokens + usage.output_tokens,
        },
    )
