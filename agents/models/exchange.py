"""One request to a provider and its reply, read from what really went over the wire."""

import copy
import json
import math
import re
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from apigym.agents.models.backend import Completion, Request, Usage
from apigym.agents.models.provider_errors import ProviderError, is_malformed_call, reason_of
from apigym.agents.models.routes import Route, litellm
from apigym.agents.models.text_tools import new_call, text_of
from apigym.grading.replies.reasoning import is_cut_off_thinking
from apigym.model_settings import shown_headers, without_secrets
from apigym.text import clean

MALFORMED_CALL = "malformed_call"

_REASONING_FIELDS = ("reasoning", "reasoning_content", "reasoning_details", "thinking_blocks", "reasoning_items")
_SIGNATURE_FIELDS = ("provider_specific_fields", "extra_content")
_CONVERSATION = ("messages", "contents", "input", "prompt", "system", "system_instruction", "instructions", "tools")
_PLUMBING = ("extra_body", "extra_headers", "stream", "timeout", "api_base", "api_key")
# Providers that fail in the middle of a reply give these reasons for its end. litellm turns them all into `stop`.
_BROKEN_OFF = ("error", "abort", "network_error", "insufficient_system_resource")
# Fewer than tokenizers reach on code, so that a limit is met early rather than late.
_BYTES_A_TOKEN = 3


class Exchange:
    """litellm renames, drops and rewrites fields in both directions, so its hook is used to see the real ones."""

    def __init__(self, route: Route, request: Request, arguments: dict[str, Any]) -> None:
        self._route, self._request, self._arguments = route, request, arguments
        self._body: dict[str, Any] = {}
        self._reply: dict[str, Any] = {}

    @property
    def met_ollama(self) -> bool:
        return self._reply.get("system_fingerprint") == "fp_ollama"

    def complete(self) -> Completion:
        """Raises an error with a `status_code` if what came is not the model's whole reply."""
        try:
            return self._read(self._response())
        except Exception as error:
            if not is_malformed_call(error, "tools" in self._arguments):
                raise
            text = f"The provider couldn't read the model's call: {reason_of(error)}"
        # It is the model's mistake, so it becomes a call that no tool takes.
        calls = [new_call(MALFORMED_CALL, text)] if "tools" in self._arguments else []
        return Completion(content="", tool_calls=calls, usage=self._usage(None, text), **self._origin())

    def _response(self) -> Any:
        try:
            response = self._post()
        except Exception:
            # litellm fails on content that is a list of parts, and obscures a choice that holds no message.
            if not self._choice:
                raise
            self._check_choice()
            if not isinstance(self._choice["message"].get("content"), list):
                raise
            choice = {**self._choice, "message": {**self._choice["message"], "content": ""}}
            return litellm().ModelResponse(choices=[choice], usage=self._reply.get("usage"))
        if self._choice:
            self._check_choice()
        return response

    def _post(self) -> Any:
        """A client's own time limit starts again with each byte, and some servers send spaces while they work."""
        outcome: Future[Any] = Future()
        # litellm changes what it is given.
        arguments = copy.deepcopy(self._arguments)

        def post() -> None:
            try:
                options = {"num_retries": 0, "max_retries": 0, "drop_params": False, "logger_fn": self._watch}
                outcome.set_result(litellm().completion(**arguments, **options))
            except BaseException as error:
                outcome.set_exception(error)

        (thread := threading.Thread(target=post, daemon=True)).start()
        thread.join(seconds := self._arguments["timeout"])
        if not outcome.done():
            raise ProviderError(f"no reply within {seconds:g} s, which --request-timeout sets", 408)
        return outcome.result()

    def _watch(self, event: dict[str, Any]) -> None:
        if event.get("log_event_type") == "pre_api_call":
            self._body = _as_object(event.get("additional_args", {}).get("complete_input_dict")) or self._body
        else:
            self._reply = self._reply or _as_object(event.get("original_response"))

    @property
    def _choice(self) -> dict[str, Any]:
        """Empty unless the reply is in OpenAI's format."""
        choices = self._reply.get("choices")
        return choices[0] if choices and isinstance(choices, list) and isinstance(choices[0], dict) else {}

    def _check_choice(self) -> None:
        choice = self._choice
        endings = [str(choice[name]) for name in ("native_finish_reason", "finish_reason") if choice.get(name)]
        if error := choice.get("error"):
            code = error.get("code") if isinstance(error, dict) else None
            status = code if isinstance(code, int) and code >= 400 else 502
            notable = " ".join(ending for ending in endings if ending.lower() != "stop")
            raise ProviderError(f"the reply holds an error: {error} {notable}", status)
        for ending in endings:
            _check_ending(ending)
        if not isinstance(message := choice.get("message"), dict) or all(each is None for each in message.values()):
            raise ProviderError("the reply has no message")

    def _read(self, response: Any) -> Completion:
        if not response.choices:
            raise ProviderError("the reply has no choices")
        choice = response.choices[0]
        _check_ending(str((getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")))
        _check_ending(choice.finish_reason)
        message = choice.message.model_dump()
        original = self._choice.get("message") or message
        content = text_of(original.get("content") or message.get("content"))
        fields = original if isinstance(original.get("content"), str | None) else message | original
        reasoning = {name: fields.get(name) for name in (*_REASONING_FIELDS, *_SIGNATURE_FIELDS)}
        reasoning = {name: clean(value) for name, value in reasoning.items() if _says_something(value)}
        calls = clean(message.get("tool_calls") or [])
        usage = self._usage(getattr(response, "usage", None), [content, calls, reasoning])
        # litellm gives 0 for some models that it has no price for.
        if not usage.estimated and (cost := response._hidden_params.get("response_cost")):
            usage.cost = cost
        return Completion(
            content=_whole_reply(self._request.prefill, clean(content)),
            tool_calls=calls,
            reasoning=reasoning,
            cut_off=choice.finish_reason == "length",
            usage=usage,
            logprobs=self._choice.get("logprobs") or choice.model_dump().get("logprobs"),
            **self._origin(),
        )

    def _usage(self, counts: Any, written: object) -> Usage:
        read, wrote = (getattr(counts, name, 0) or 0 for name in ("prompt_tokens", "completion_tokens"))
        usage = Usage(
            calls=1,
            input_tokens=read or _count([self._arguments["messages"], self._arguments.get("tools", "")]),
            output_tokens=wrote if read else wrote or _count(written),
            reasoning_tokens=getattr(getattr(counts, "completion_tokens_details", None), "reasoning_tokens", 0) or 0,
            cached_tokens=getattr(getattr(counts, "prompt_tokens_details", None), "cached_tokens", 0) or 0,
            estimated=not read,
        )
        prices = [self._route.facts.get(f"{side}_cost_per_token") or 0 for side in ("input", "output")]
        usage.cost = (usage.input_tokens * prices[0] + usage.output_tokens * prices[1]) or None
        return usage

    def _origin(self) -> dict[str, Any]:
        """The fields of a completion that say what answered, and to which settings."""
        body = self._body or self._arguments
        body = {**body, **(body.get("extra_body") or {})}
        sent = {name: value for name, value in body.items() if name not in (*_CONVERSATION, *_PLUMBING)}
        sent = without_secrets(json.loads(json.dumps(sent, default=str)))
        if self._request.tools:
            sent["tools"] = "native" if "tools" in self._arguments else "in the prompt"
        if self._request.headers:
            sent["headers"] = shown_headers(self._request.headers)
        if self._request.prefill:
            sent["prefill"] = self._request.prefill
        served = self._reply.get("model") or self._reply.get("modelVersion")
        return {"model": str(served) if served else None, "sent": sent}


def shows_reasoning(completion: Completion) -> bool:
    """Reasoning that is hidden shows only as a reply that is cut off before it says anything."""
    is_shown = is_cut_off_thinking(completion.content) or not completion.reasoning.keys().isdisjoint(_REASONING_FIELDS)
    return is_shown or completion.usage.reasoning_tokens > 0 or (completion.cut_off and not completion.text.strip())


def _check_ending(ending: str) -> None:
    broken_off = ProviderError(f"the provider broke off the reply, with the reason {ending!r}")
    if ending.lower() in _BROKEN_OFF or is_malformed_call(broken_off, True):
        raise broken_off
    if ending == "content_filter":
        raise ProviderError("the provider's content filter stopped the reply", 400)


def _whole_reply(prefill: str, content: str) -> str:
    """Some servers repeat the begun reply, as llama.cpp's does, and some ignore it and start afresh."""
    repeats = prefill.strip() and content.lstrip().startswith(prefill.strip())
    if prefill.count("```") % 2:
        # What continues an open block has an odd number of fences, or none, and doesn't begin by opening one.
        afresh = re.match(r"\s*```\w", content) or ("```" in content and not content.count("```") % 2)
    else:
        afresh = content.lstrip().startswith("```")
    return content if repeats or afresh else prefill + content


def _as_object(value: object) -> dict[str, Any]:
    if isinstance(value, str):
        with suppress(ValueError):
            value = json.loads(value)
    return dict(value) if isinstance(value, dict) else {}


def _count(text: object) -> int:
    return math.ceil(len(str(text).encode(errors="replace")) / _BYTES_A_TOKEN)


def _says_something(field: Any) -> bool:
    return any(field.values()) if isinstance(field, dict) else bool(field)
