"""Models behind an API, through litellm."""

import logging
import os
import warnings
from functools import cache
from typing import Any

import tenacity

from apigym.agents.models.backend import Completion, OutOfTokens, Request, Usage
from apigym.agents.models.provider_errors import (
    ProviderError,
    asked_wait,
    is_passing,
    is_too_long,
    is_unreachable,
    status_of,
)
from apigym.errors import Fault, InputError

_TIMEOUT = 600
_LONGEST_WAIT, _JITTER = 60, 0.5
_REASONING_FIELDS = ("reasoning", "reasoning_content", "thinking_blocks", "reasoning_items", "provider_specific_fields")
# Some models refuse these, and say so only in an error. The reply is still worth having without them.
_OPTIONAL = {"temperature": ("temperature",), "stop": ("stop",), "tool": ("tools", "tool_choice")}
_REFUSING = ("support", "allowed", "requires", "unknown", "unrecognized")
# Providers that fail in the middle of a reply give these reasons for its end. litellm turns them all into `stop`.
_BROKEN_OFF = ("error", "abort", "network_error", "insufficient_system_resource")
_BAD_KEY = "The model {name} refused the API key. Set its provider's key variable, such as OPENAI_API_KEY."
# By HTTP status, with 0 for no connection. Before any reply has come, these mean that the settings are wrong.
_SETUP_MISTAKES = {
    0: "Can't reach the model {name} at {place}. Check --api-base, the network, and that the server is up.",
    401: _BAD_KEY,
    403: _BAD_KEY,
    404: "There is no model {name} at {place}. Check its name, and that --api-base ends in /v1.",
}

_log = logging.getLogger(__name__)


@cache
def _litellm() -> Any:
    """litellm would otherwise fetch its lists of prices and headers, and load a `.env` file."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    warnings.filterwarnings("ignore", r"Items? .* on TypedDict class .* `ReadOnly` qualifier", UserWarning)
    import litellm

    litellm.suppress_debug_info = True
    litellm.telemetry = False
    return litellm


class HostedModel:
    """This is the only layer that retries, since stacked layers multiply requests."""

    native_tools = True

    def __init__(self, name: str, api_base: str | None, retries: int) -> None:
        self.api_base, self._name, self._retries = api_base, name, retries
        self._target: dict[str, Any] = {"model": name, "api_base": api_base}
        self._refused: set[str] = set()
        self._has_answered, self._limit_name = False, "max_tokens"
        litellm = _litellm()
        if api_base and name.partition("/")[0] not in litellm.provider_list:
            self._target["model"] = f"openai/{name}"
        try:
            provider = litellm.get_llm_provider(**self._target)[1]
        except Exception:
            raise InputError(
                f"Unknown model {name!r}. Give a litellm name such as openai/gpt-5, a local server's model with "
                "--api-base, or hf:NAME_OR_PATH to run a model in this process."
            ) from None
        if api_base and provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
            # A local server needs no key, but the client insists on one.
            self._target["api_key"] = "unused"
        key = f"{provider.upper()}_API_KEY"
        if not api_base and key in litellm.validate_environment(name)["missing_keys"]:
            raise InputError(f"The model {name} needs an API key. Set the environment variable {key}.")

    def complete(self, request: Request) -> Completion:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(is_passing), wait=_wait, stop=self._gives_up, reraise=True
        )
        try:
            completion = retrying(self._send, request)
        except Exception as error:
            raise self._explain(error) from error
        self._has_answered = True
        return completion

    def _send(self, request: Request, limited: bool = True) -> Completion:
        options = {name: value for name, value in request if value not in (None, []) and name not in self._refused}
        limit = options.pop("max_tokens")
        if limited:
            options[self._limit_name] = limit
        try:
            return _read(self._post(options))
        except Exception as error:
            if is_too_long(error) and limited:
                # Many servers count the limit against the context. Without one, the reply gets the room that is left.
                return self._send(request, limited=False)
            if self._adapt(error, options):
                return self._send(request, limited)
            raise

    def _adapt(self, error: Exception, options: dict[str, Any]) -> bool:
        """Learn from an error that refuses one of `options`. Returns whether it did."""
        text = str(error).lower()
        if status_of(error) not in (400, 422) or is_too_long(error) or not any(word in text for word in _REFUSING):
            return False
        if "max_completion_tokens" in text and "max_tokens" in options:
            self._limit_name = "max_completion_tokens"
            return True
        if blamed := [name for word, names in _OPTIONAL.items() if word in text for name in names if name in options]:
            _log.info("%s refuses %s, so it goes without.", self._name, blamed[0])
            self._refused.update(blamed)
        return bool(blamed)

    def _post(self, options: dict[str, Any]) -> Any:
        return _litellm().completion(
            **self._target, **options, timeout=_TIMEOUT, num_retries=0, max_retries=0, drop_params=True
        )

    def _gives_up(self, state: tenacity.RetryCallState) -> bool:
        """A server that has never been reached is more likely a wrong address than a passing fault."""
        never_reached = not self._has_answered and state.outcome and is_unreachable(state.outcome.exception())
        return state.attempt_number > (min(1, self._retries) if never_reached else self._retries)

    def _explain(self, error: Exception) -> Exception:
        reason = " ".join(str(error).split())[:400]
        if is_too_long(error):
            return OutOfTokens(reason)
        advice = _SETUP_MISTAKES.get(0 if is_unreachable(error) else status_of(error) or -1)
        if advice and not self._has_answered:
            place = self.api_base or "its provider"
            return InputError(f"{advice.format(name=self._name, place=place)} ({reason})")
        return Fault(f"The model {self._name} failed: {reason}")


def _wait(state: tenacity.RetryCallState) -> float:
    if (seconds := asked_wait(state.outcome.exception() if state.outcome else None)) is not None:
        return min(seconds, _LONGEST_WAIT)
    return (tenacity.wait_exponential(0.5, _LONGEST_WAIT) + tenacity.wait_random(0, _JITTER))(state)


def _read(response: Any) -> Completion:
    """Raises ProviderError if what came is not the model's whole reply, and so mustn't be graded."""
    if not response.choices:
        raise ProviderError("the reply has no choices")
    choice, counts = response.choices[0], getattr(response, "usage", None)
    ending = (getattr(choice, "provider_specific_fields", None) or {}).get("native_finish_reason")
    if str(ending).lower() in _BROKEN_OFF:
        raise ProviderError(f"the provider broke off the reply, with the reason {ending!r}")
    if choice.finish_reason == "content_filter":
        raise ProviderError("the provider's content filter stopped the reply", 400)
    message = choice.message.model_dump()
    return Completion(
        # A lone surrogate couldn't be stored or sent on.
        content=(message.get("content") or "").encode(errors="replace").decode(),
        tool_calls=message.get("tool_calls") or [],
        reasoning={name: message[name] for name in _REASONING_FIELDS if _says_something(message.get(name))},
        cut_off=choice.finish_reason == "length",
        usage=Usage(
            calls=1,
            input_tokens=getattr(counts, "prompt_tokens", 0) or 0,
            output_tokens=getattr(counts, "completion_tokens", 0) or 0,
            # litellm gives 0 for some models that it has no price for.
            cost=response._hidden_params.get("response_cost") or None,
        ),
    )


def _says_something(field: Any) -> bool:
    return any(field.values()) if isinstance(field, dict) else bool(field)
