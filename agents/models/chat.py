"""The model client that agents get: a LangChain chat model over either back end, which records what it uses."""

import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from pydantic import Field, SkipValidation

from apigym.agents.models.backend import Backend, Completion, Model, OutOfTokens, Request, Usage
from apigym.agents.models.hosted import HostedModel
from apigym.agents.models.in_process import InProcessModel
from apigym.agents.models.options import structured, with_options
from apigym.errors import ApigymError, InputError, unknown
from apigym.grading.replies.call_arguments import decode_arguments
from apigym.model_settings import SAMPLING_TEMPERATURE, ModelSettings
from apigym.records import from_settings

DEFAULT_RETRIES = 5

# A client's server is chosen when it is loaded.
_CHANGEABLE = [name for name in ModelSettings.model_fields if name != "api_base"]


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


class ChatModel(BaseChatModel, ModelSettings):
    """Get one from `load_model`. It works wherever LangChain or LangGraph takes a chat model.

    Attributes:
        backend: Where requests go. It may be a wrapper of `source`, the model itself.
        default_temperature: Used if no `temperature` is set and the model takes one.
    """

    backend: SkipValidation[Backend]
    source: SkipValidation[Model | None] = None
    default_temperature: float = 0.0
    meter: SkipValidation[Meter] = Field(default_factory=Meter)

    @property
    def _llm_type(self) -> str:
        return "apigym"

    @property
    def server(self) -> str | None:
        """The address in force, be it from a variable, without any password."""
        return self.source.server if self.source else None

    def fresh(self, **changes: Any) -> "ChatModel":
        """A client of the same model with a meter of its own, and any other fields changed."""
        return self.model_copy(update={"meter": Meter(), **changes})

    def with_settings(self, settings: ModelSettings) -> "ChatModel":
        """A fresh client of the same server with `settings`. Raises InputError if it is known not to honour them."""
        client = self.fresh(**{name: getattr(settings, name) for name in _CHANGEABLE})
        if self.source:
            self.source.check(client._request([{"role": "user", "content": "Hello"}], {}))
        return client

    def for_sample(self, sample: int, samples: int) -> "ChatModel":
        """A fresh client for one of several answers to a task, which one seed or no temperature would make alike."""
        return self.fresh(
            default_temperature=SAMPLING_TEMPERATURE if samples > 1 else 0.0,
            seed=None if self.seed is None else self.seed + sample,
        )

    def bind_tools(
        self, tools: Sequence[Any], *, tool_choice: Any = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        return self.bind(tools=list(tools), tool_choice=tool_choice, **kwargs)

    def with_structured_output(
        self, schema: Any, *, include_raw: bool = False, method: str = "function_calling", **kwargs: Any
    ) -> Runnable[LanguageModelInput, Any]:
        """`method` is `function_calling`, `json_schema` or `json_mode`. Other options go with each request."""
        return structured(self, schema, method, include_raw, kwargs)

    def _request(self, messages: list[dict[str, Any]], options: dict[str, Any]) -> Request:
        settings = {name: getattr(self, name) for name in (*_CHANGEABLE, "default_temperature")}
        return from_settings(Request, messages=messages, **with_options(settings, options))

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        try:
            request = self._request([*map(_to_openai, messages)], {"stop": stop, **options})
            completion = self.backend.complete(request)
        except ApigymError as error:
            # An error that stops the run isn't replaced by a later fault.
            if not isinstance(error, OutOfTokens) and not isinstance(self.meter.fault, InputError):
                self.meter.fault = error
            raise
        self.meter.record(completion)
        return ChatResult(generations=[ChatGeneration(message=_to_langchain(completion))])


def load_model(name: str, api_base: str | None = None, retries: int = DEFAULT_RETRIES, **settings: Any) -> ChatModel:
    """A litellm model, or with `hf:NAME_OR_PATH` one run in this process.

    Args:
        api_base: The address of an OpenAI-compatible server.
        retries: How often a rate limit, time-out or server error is retried.
        **settings: Fields of `ModelSettings`, such as `temperature` and `reasoning_effort`.
    """
    if wrong := set(settings).difference(_CHANGEABLE):
        raise unknown("model setting", min(wrong), _CHANGEABLE)
    chosen = from_settings(ModelSettings, **settings)
    source: Model = (
        InProcessModel(name.removeprefix("hf:")) if name.startswith("hf:") else HostedModel(name, api_base, retries)
    )
    client = ChatModel(backend=source, source=source, name=name)
    return client.fresh(api_base=api_base).with_settings(chosen)


def _to_openai(message: BaseMessage) -> dict[str, Any]:
    converted: dict[str, Any] = convert_to_openai_messages([message])[0]
    if any(isinstance(part, dict) and "cache_control" in part for part in message.content):
        # The conversion joins parts into one text, which would lose the agent's marks.
        converted["content"] = message.content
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
        response_metadata={
            "finish_reason": "length" if completion.cut_off else "stop",
            "model_name": completion.model,
            "logprobs": completion.logprobs,
        },
        usage_metadata={
            "input_tokens": usage.input_tokens,
            "output_tokens": usage.output_tokens,
            "total_tokens": usage.input_tokens + usage.output_tokens,
            "input_token_details": {"cache_read": usage.cached_tokens},
            "output_token_details": {"reasoning": usage.reasoning_tokens},
        },
    )
