"""Tell what a failed request to a model means. litellm's errors and our own both carry an HTTP status."""

import re
from collections.abc import Iterable, Iterator, Mapping

from apigym.redaction import redact
from apigym.text import clean

_REFUSALS = (400, 413, 422)
_TOO_LONG = (
    "context length",
    "context window",
    "context size",
    "context limit",
    "context_length",
    "maximum model length",
    "prompt is too long",
    "`max_new_tokens` must be",
)
_SPENT = re.compile(
    r"insufficient[_ ](quota|balance|credit|funds)|credit balance is too low|out of credits|all available credits"
    r"|hard.limit.*reached|budget has been exceeded|key limit exceeded|specified (workspace )?api usage limits"
    r"|(requests|tokens|models).?per.?day"
)
# Gemini's, Groq's, Ollama's and llama.cpp's words.
_MALFORMED_CALL = re.compile(
    r"malformed_function_call|unexpected_tool_call|tool_use_failed|failed to call a function"
    r"|tool call validation failed|error parsing tool call|failed to parse tool call"
)
_UNPARSED_OUTPUT = re.compile(r"failed to parse input at pos|output_parse_failed|does not match the expected .*format")
_NO_TOOLS = re.compile(
    r"(not|n't) support (\w+ )?(tools|tool.(use|call)|function.call)|enable-auto-tool-choice|requires --jinja"
    r"|(tools|tool.(use|calling)|function.calling)\W+((is|are) )?(not |un)(supported|enabled|allowed)"
    r"|endpoints found that support tool use|(unsupported|unknown|unrecognized)[\w ]*:?\W+tools\b(?![\[.])"
)
_NO_MODEL = re.compile(r"model.{0,100}(not exist|not found)|(invalid|unknown) model")
# Providers' other names for an option.
_SPELLINGS = {
    "max_tokens": r"max.?(completion|output|new)?.?tokens|request too large",
    "stop": r"stop(.?sequences)?",
    "top_p": r"top.?p",
    "reasoning_effort": r"reasoning.?effort|thinking.?(budget|level)|support thinking",
    "tool_choice": r"tool.?choice",
    "cache_control": r"cache_control|prompt caching",
}
# OpenRouter doesn't say which of them its providers lack.
_ANY_OPTION = "can handle the requested parameters"
_NO_CONNECTION = ("ConnectError", "ConnectTimeout", "UnsupportedProtocol")
_CLIENTS = ("openai", "anthropic", "litellm", "groq", "mistralai", "cohere", "ollama", "google.genai")
_LONGEST_CHAIN, _LONGEST_REASON = 20, 400


class ProviderError(Exception):
    """A request that gave no usable reply. The default status is that of a fault which may pass."""

    def __init__(self, message: str, status_code: int = 502) -> None:
        super().__init__(message)
        self.status_code = status_code


def reason_of(error: BaseException) -> str:
    """What may be stored and shown of `error`."""
    return " ".join(redact(clean(str(error))).split())[:_LONGEST_REASON]


def status_of(error: BaseException) -> int | None:
    # Google's client calls it the code.
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else None


def is_passing(error: BaseException) -> bool:
    """Whether the same request may succeed later."""
    status = status_of(error) or 0
    return not is_too_long(error) and not is_spent(error) and (status in (408, 409, 429) or status >= 500)


def is_too_long(error: BaseException) -> bool:
    # Ollama's refusals come from litellm as server errors.
    is_refusal = status_of(error) in _REFUSALS or "exceeds the context length" in _text(error)
    said = is_refusal and any(words in _text(error) for words in _TOO_LONG)
    return said or type(error).__name__ == "ContextWindowExceededError"


def is_spent(error: BaseException) -> bool:
    """Whether the account's credit, or its quota for the day, is used up."""
    return any(status_of(cause) == 402 for cause in _chain(error)) or bool(_SPENT.search(_text(error)))


def names_quota(error: BaseException) -> bool:
    """Gemini has the same words for a minute's quota as for a spent one, so only retries can tell them apart."""
    return "exceeded your current quota" in _text(error) and not re.search(r"per.?minute", _text(error))


def is_malformed_call(error: BaseException, has_tools: bool) -> bool:
    """Whether the provider reports that the model wrote a tool call wrongly."""
    return bool(_MALFORMED_CALL.search(_text(error)) or (has_tools and _UNPARSED_OUTPUT.search(_text(error))))


def lacks_model(error: BaseException) -> bool:
    if status_of(error) == 404:
        return not lacks_tools(error) and _ANY_OPTION not in _text(error)
    return status_of(error) in _REFUSALS and bool(_NO_MODEL.search(_text(error)))


def lacks_tools(error: BaseException) -> bool:
    return bool(_NO_TOOLS.search(_text(error)))


def wants_newer_limit_name(error: BaseException) -> bool:
    return status_of(error) in _REFUSALS and bool(re.search(r"use\W+max_completion_tokens", _text(error)))


def blamed(error: BaseException, options: Iterable[str]) -> list[str]:
    """Those of `options` that `error` refuses."""
    text = _text(error)
    if _ANY_OPTION in text:
        return [name for name in options if name != "max_tokens"]
    # llama.cpp reports a parameter that it lacks as a server error.
    if is_spent(error) or not (status_of(error) in (*_REFUSALS, 404) or "unsupported param" in text):
        return []
    return [name for name in options if re.search(rf"\b({_SPELLINGS.get(name, re.escape(name.lower()))})\b", text)]


def is_unreachable(error: BaseException | None) -> bool:
    """A refused connection is reported as a server error, so its cause is looked for in the chain."""
    return any(type(cause).__name__ in _NO_CONNECTION for cause in _chain(error))


def raised_by_client(error: BaseException) -> BaseException | None:
    """The error of a provider's own Python package that `error` is, or came of."""
    packages = tuple(f"{name}." for name in _CLIENTS)
    return next((cause for cause in _chain(error) if f"{type(cause).__module__}.".startswith(packages)), None)


def is_unavailable(error: BaseException) -> bool:
    """Whether a client's request failed for a reason that has nothing to do with what it held."""
    no_answer = type(error).__name__ in ("APIConnectionError", "APITimeoutError")
    is_refused = status_of(error) in (401, 403) or lacks_model(error)
    return no_answer or is_refused or (is_passing(error) and not is_malformed_call(error, has_tools=False))


def asked_wait(error: BaseException | None) -> float | None:
    """The seconds of a `Retry-After` header."""
    places = [(error, "litellm_response_headers"), (error, "headers"), (getattr(error, "response", None), "headers")]
    headers: Mapping[str, str] = next(filter(None, (getattr(*place, None) for place in places)), {})
    try:
        return max(0.0, float(headers.get("retry-after", "")))
    except ValueError:
        return None


def _text(error: BaseException) -> str:
    """litellm keeps only an error's message, and its code is left in the body."""
    return " ".join(f"{cause} {getattr(cause, 'body', None) or ''}" for cause in _chain(error)).lower()


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
