"""Models behind an API, through litellm.

litellm spends about 10 ms of CPU on a call, which limits a run before a fast server does. For a model that it doesn't
know, on an OpenAI-compatible server, it has nothing to translate or price, so those requests go by OpenAI's client.
"""

import logging
import os
import warnings
from functools import cache
from typing import Any

import tenacity

from apigym.agents.backend import Completion, OutOfTokens, Request, Usage
from apigym.errors import Fault, InputError

_TIMEOUT = 600
_LONGEST_WAIT = 60
_REASONING_FIELDS = ("reasoning", "reasoning_content", "thinking_blocks", "reasoning_items", "provider_specific_fields")
# Some models refuse these, and say so only in an error. The reply is still worth having without them.
_OPTIONAL = {"temperature": ("temperature",), "stop": ("stop",), "tool": ("tools", "tool_choice")}
_TOO_LONG = ("context length", "context window", "context size", "context_length")
_BAD_KEY = "The model {name} refused the API key. Set its provider's key variable, such as OPENAI_API_KEY."
# By HTTP status, with 0 for no connection. Before any reply has come, these mean that the settings are wrong.
_SETUP_MISTAKES = {
    0: "Can't reach the model {name} at {place}. Check --api-base, the network, and that the server is up.",
    401: _BAD_KEY,
    403: _BAD_KEY,
    404: "There is no model {name} at {place}. Check its name, and that --api-base ends in /v1.",
}

_log = logging.getLogger(__name__)


class _EmptyReply(Exception):
    status_code = 502


@cache
def _litellm() -> Any:
    """On import, litellm would otherwise fetch a price list and load a `.env` file."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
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
        self._name, self._retries = name, retries
        self._target: dict[str, Any] = {"model": name, "api_base": api_base}
        self._refused: set[str] = set()
        self._has_answered = False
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
        self._client = None
        if api_base and provider == "openai" and not _is_known(self._target["model"]):
            import openai

            self._client = openai.OpenAI(
                base_url=api_base, api_key=self._target.get("api_key"), timeout=_TIMEOUT, max_retries=0
            )

    def complete(self, request: Request) -> Completion:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_passing), wait=_wait, stop=self._gives_up, reraise=True
        )
        try:
            response = retrying(self._send, request)
        except Exception as error:
            raise self._explain(error) from error
        self._has_answered = True
        return _read(response)

    def _send(self, request: Request) -> Any:
        options = {name: value for name, value in request if value not in (None, []) and name not in self._refused}
        try:
            response = self._post(options)
        except Exception as error:
            text = str(error).lower() if _status(error) in (400, 422) and not _is_too_long(error) else ""
            unsupported = any(word in text for word in ("support", "allowed", "requires", "unknown", "unrecognized"))
            blamed = [name for word, names in _OPTIONAL.items() if word in text for name in names if name in options]
            if not (unsupported and blamed):
                raise
            _log.info("%s refuses %s, so it goes without.", self._name, blamed[0])
            self._refused.update(blamed)
            return self._send(request)
        if not response.choices:
            raise _EmptyReply("the reply has no choices")
        return response

    def _post(self, options: dict[str, Any]) -> Any:
        if self._client is None:
            return _litellm().completion(
                **self._target, **options, timeout=_TIMEOUT, num_retries=0, max_retries=0, drop_params=True
            )
        body = {"model": self._target["model"].removeprefix("openai/"), **options}
        try:
            reply = self._client.post("/chat/completions", body=body, cast_to=object)
            # Without choices, litellm would make up an empty one.
            if not isinstance(reply, dict) or not reply.get("choices"):
                raise _EmptyReply(f"the reply has no choices: {reply}")
            return _litellm().ModelResponse(choices=reply["choices"], usage=reply.get("usage"))
        except (TypeError, ValueError) as error:
            raise _EmptyReply(f"the reply can't be read: {error}") from error

    def _gives_up(self, state: tenacity.RetryCallState) -> bool:
        """A server that has never been reached is more likely a wrong address than a passing fault."""
        never_reached = not self._has_answered and state.outcome and _is_unreachable(state.outcome.exception())
        return state.attempt_number > (min(1, self._retries) if never_reached else self._retries)

    def _explain(self, error: Exception) -> Exception:
        reason = " ".join(str(error).split())[:400]
        if _is_too_long(error):
            return OutOfTokens(reason)
        advice = _SETUP_MISTAKES.get(0 if _is_unreachable(error) else _status(error) or -1)
        if advice and not self._has_answered:
            place = self._target["api_base"] or "its provider"
            return InputError(f"{advice.format(name=self._name, place=place)} ({reason})")
        return Fault(f"The model {self._name} failed: {reason}")


def _is_known(model: str) -> bool:
    try:
        _litellm().get_model_info(model)
    except Exception:
        return False
    return True


def _status(error: BaseException) -> int:
    """The HTTP status. A broken connection or a time-out counts as a server error."""
    import openai

    status = getattr(error, "status_code", 500 if isinstance(error, openai.APIConnectionError) else None)
    return status if isinstance(status, int) else 0


def _is_passing(error: BaseException) -> bool:
    return not _is_too_long(error) and (_status(error) in (408, 409, 429) or _status(error) >= 500)


def _is_too_long(error: BaseException) -> bool:
    said = _status(error) in (400, 413) and any(words in str(error).lower() for words in _TOO_LONG)
    return said or isinstance(error, _litellm().ContextWindowExceededError)


def _is_unreachable(error: BaseException | None) -> bool:
    """litellm reports a refused connection as a server error, so the cause is looked for in the chain."""
    for _ in range(20):
        if error is None or type(error).__name__ in ("ConnectError", "ConnectTimeout", "UnsupportedProtocol"):
            break
        error = error.__cause__ or error.__context__
    return error is not None


def _wait(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    response = getattr(error, "response", None)
    headers = getattr(error, "litellm_response_headers", None) or getattr(response, "headers", {})
    try:
        return min(max(float(headers.get("retry-after", "")), 0.0), _LONGEST_WAIT)
    except ValueError:
        return (tenacity.wait_exponential(0.5, _LONGEST_WAIT) + tenacity.wait_random(0, 0.5))(state)


def _read(response: Any) -> Completion:
    choice, counts = response.choices[0], getattr(response, "usage", None)
    message = choice.message.model_dump()
    return Completion(
        content=message.get("content") or "",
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
