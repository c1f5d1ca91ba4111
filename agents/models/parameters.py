"""What a request sends to a provider: all that was asked for, and the defaults that the model takes."""

import json
import math
import os
import re
from dataclasses import dataclass, field
from typing import Any

from apigym.agents.models.backend import Request
from apigym.agents.models.routes import Route, litellm
from apigym.agents.models.text_tools import in_plain_text
from apigym.errors import InputError
from apigym.model_settings import REASONING_SECONDS, REASONING_TOKENS, REPLY_SECONDS, REPLY_TOKENS, is_public_header
from apigym.redaction import keep_secret, redact

_PLAIN = ("temperature", "top_p", "seed", "max_tokens", "reasoning_effort", "tool_choice")
_BESIDE_OLLAMAS_OPTIONS = ("think", "keep_alive", "format", "truncate", "shift")
_OLLAMAS_CONTEXT_STEP = 8192
_FEWEST_BYTES_A_TOKEN = 2


@dataclass
class Lessons:
    """What a model's replies have shown. `lacks` names defaults to leave out, and `tools` if it has no native ones."""

    lacks: set[str] = field(default_factory=set)
    reasons: bool = False
    limit_name: str = "max_tokens"
    has_room_for_limit: bool = True


class Parameters:
    """Turns requests into litellm's arguments, for one route."""

    def __init__(self, name: str, route: Route) -> None:
        self.route, self._name = route, name
        self._translated: dict[str, dict[str, Any] | str] = {}
        self._ollamas_context = 0

    def asked(self, request: Request) -> dict[str, Any]:
        """The options that must be honoured, by OpenAI's names."""
        options = {name: getattr(request, name) for name in _PLAIN} | {"stop": list(request.stop) or None}
        if request.tool_choice == "auto":
            del options["tool_choice"]
        return {name: value for name, value in (options | request.options).items() if value is not None}

    def defaults(self, request: Request, lessons: Lessons) -> dict[str, Any]:
        """The options that go along for want of others, and may be left out."""
        room = REASONING_TOKENS if self.reasons(request, lessons) else REPLY_TOKENS
        options = {
            "temperature": request.default_temperature,
            "max_tokens": min(room, self.route.facts.get("max_output_tokens") or room),
        }
        if request.tool_choice == "auto":
            options["tool_choice"] = "auto"
        asked, native = self.asked(request), self._with_native_tools(request)
        taken = {*asked, *request.extra_body, *lessons.lacks}
        if "max_completion_tokens" in taken:
            taken.add("max_tokens")
        options = {name: value for name, value in options.items() if name not in taken}
        options = {name: value for name, value in options.items() if self._takes(native, asked | {name: value})}
        return options | {name: value for name, value in self._default_body(request).items() if name not in taken}

    def reasons(self, request: Request, lessons: Lessons) -> bool:
        known = self.route.facts.get("supports_reasoning") or request.reasoning_effort not in (None, "none")
        return bool(known or lessons.reasons)

    def has_tools_in_prompt(self, request: Request, lessons: Lessons) -> bool:
        """Only native tools can force a call."""
        if not request.tools or request.forces_a_call:
            return False
        return "tools" in lessons.lacks or not self._takes(request, {})

    def check(self, request: Request) -> None:
        """Raises InputError for what litellm would refuse or drop, or what the provider is known to ignore."""
        asked, route = self.asked(request), self.route
        request = self._with_native_tools(request)
        for name in asked:
            if name in litellm().types.utils.all_litellm_params:
                raise self.refusal(name, "it is no option of a model's")
        if isinstance(whole := self._translate(request, asked), str):
            blamed = [name for name, value in asked.items() if not self._takes(request, {name: value})]
            raise self.refusal(" and ".join(blamed or asked), whole)
        for name, value in asked.items():
            others = {other: asked[other] for other in asked if other != name}
            if name == "reasoning_effort":
                others[name] = "high" if value == "low" else "low"
            changes_nothing = value is False or value == "none" or name in ("max_tokens", "parallel_tool_calls")
            is_ignored = self._translate(request, others) == whole
            if is_ignored and (not changes_nothing or (name, value) == ("tool_choice", "none")):
                raise self.refusal(name, "the same request would be sent for any value")
        if request.chat_template_kwargs and route.is_ollama:
            raise self.refusal("chat_template_kwargs", 'Ollama has none, but takes an extra body of {"think": false}')
        starts_afresh = route.provider in ("openai", "azure") and route.facts
        if request.prefill and (starts_afresh or route.facts.get("supports_assistant_prefill") is False):
            raise self.refusal("prefill", "it doesn't continue a reply that is begun")
        _expanded(request.headers)

    def refusal(self, name: str, reason: str) -> InputError:
        return InputError(
            redact(f"The model {self._name} can't honour the {name} that was asked for. Change it or leave it out. ")
            + f"({redact(reason)})"
        )

    def arguments(self, request: Request, lessons: Lessons) -> dict[str, Any]:
        """For `litellm.completion`."""
        options = self.defaults(request, lessons) | self.asked(request)
        body = {name: options.pop(name) for name in self._default_body(request) if name in options}
        messages = request.messages
        if self.has_tools_in_prompt(request, lessons):
            messages = in_plain_text(request)
            options = {name: options[name] for name in options if name not in ("tool_choice", "parallel_tool_calls")}
        elif request.tools:
            options["tools"] = request.tools
        if mark := body.pop("cache_control", None):
            messages = [*messages[:-1], {**messages[-1], "cache_control": mark}]
        if request.prefill:
            flag = {"prefix": True} if self.route.provider in ("deepseek", "mistral") else {}
            messages = [*messages, {"role": "assistant", "content": request.prefill, **flag}]
        body |= request.extra_body
        if request.chat_template_kwargs:
            body["chat_template_kwargs"] = request.chat_template_kwargs
        if self.route.provider == "openrouter" and set(options) & (set(self.asked(request)) - {"max_tokens"}):
            # It would otherwise pass the request to a provider that ignores them.
            body["provider"] = {"require_parameters": True, **body.get("provider", {})}
        if self.route.is_ollama:
            options |= self._take_ollamas_options(body, [messages, request.tools], options.get("max_tokens", 0))
        if not lessons.has_room_for_limit:
            options.pop("max_tokens", None)
        if "max_tokens" in options:
            options[lessons.limit_name] = options.pop("max_tokens")
        seconds = REASONING_SECONDS if self.reasons(request, lessons) else REPLY_SECONDS
        extras = {"extra_body": body, "extra_headers": _expanded(request.headers)}
        return {
            **self.route.target,
            **self._allowed(options),
            **{name: value for name, value in extras.items() if value},
            "messages": messages,
            "timeout": request.request_timeout or seconds,
        }

    def _with_native_tools(self, request: Request) -> Request:
        """`request`, without tools that litellm would refuse and that go in the prompt."""
        return request.model_copy(update={"tools": []}) if self.has_tools_in_prompt(request, Lessons()) else request

    def _default_body(self, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {}
        if request.prefill and self.route.is_own_server:
            # Without these, vLLM takes a prefill for a finished turn.
            body |= {"continue_final_message": True, "add_generation_prompt": False}
        if self.route.is_ollama:
            # By default it cuts what doesn't fit its context, and says nothing.
            body |= {"truncate": False, "shift": False}
        # Claude caches only what is marked. That costs a quarter more, so it is for prompts that will come again.
        is_claude = "claude" in self.route.model.lower() and self.route.provider != "openai"
        comes_again = request.tools or request.default_temperature or any(map(_is_reply, request.messages))
        if is_claude and comes_again and "cache_control" not in str([request.messages, request.options]):
            body["cache_control"] = {"type": "ephemeral"}
        return body

    def _take_ollamas_options(self, body: dict[str, Any], prompt: object, limit: int) -> dict[str, Any]:
        """Ollama's options, out of `body`, with a context that holds the prompt and the reply."""
        needed = len(json.dumps(prompt)) / _FEWEST_BYTES_A_TOKEN + limit
        # Each change of the context loads the model again, so it only grows, and in large steps.
        context = _OLLAMAS_CONTEXT_STEP * math.ceil(needed / _OLLAMAS_CONTEXT_STEP)
        self._ollamas_context = max(self._ollamas_context, context)
        options = {"num_ctx": self._ollamas_context, **body.pop("options", {})}
        return options | {name: body.pop(name) for name in list(body) if name not in _BESIDE_OLLAMAS_OPTIONS}

    def _allowed(self, options: dict[str, Any]) -> dict[str, Any]:
        """litellm can't know whether a deployment or a new model reasons, so its server decides."""
        is_unknown = not self.route.facts and self.route.provider in ("azure", *litellm().openai_compatible_providers)
        if is_unknown and "reasoning_effort" in options:
            return {**options, "allowed_openai_params": ["reasoning_effort"]}
        return options

    def _takes(self, request: Request, options: dict[str, Any]) -> bool:
        return not isinstance(self._translate(request, options), str)

    def _translate(self, request: Request, options: dict[str, Any]) -> dict[str, Any] | str:
        """The provider's form of `options`, or the reason why litellm refuses them."""
        options = {**options, "tools": request.tools or None}
        key = json.dumps(options, sort_keys=True, default=str)
        if key not in self._translated:
            try:
                # From a copy, since litellm changes what it is given.
                self._translated[key] = litellm().get_optional_params(
                    model=self.route.model,
                    custom_llm_provider=self.route.provider,
                    drop_params=False,
                    **self._allowed(json.loads(key)),
                )
            except Exception as error:
                self._translated[key] = re.split(r"\s*To drop ", str(error).partition("Error: ")[2] or str(error))[0]
        return self._translated[key]


def _is_reply(message: dict[str, Any]) -> bool:
    return bool(message["role"] == "assistant")


def _expanded(headers: dict[str, str]) -> dict[str, str]:
    """`headers`, with each `${NAME}` read from the environment."""
    expanded = {}
    for header, value in headers.items():
        for name in re.findall(r"\$\{(\w+)\}", value):
            if name not in os.environ:
                raise InputError(f"The header {header} needs the environment variable {name}, which isn't set.")
            value = value.replace(f"${{{name}}}", os.environ[name].strip())
        if not is_public_header(header):
            keep_secret(value)
        if not (value.isascii() and value.isprintable()):
            raise InputError(f"The header {header} must be one line of ASCII text.")
        expanded[header] = value.strip()
    return expanded
