"""Tell what a failed request to a model means. litellm's errors and our own both carry an HTTP status."""

from collections.abc import Iterator, Mapping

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
# httpx's, under litellm, and urllib3's, under requests.
_NO_CONNECTION = ("ConnectError", "ConnectTimeout", "UnsupportedProtocol", "MaxRetryError")
_LONGEST_CHAIN = 20


class ProviderError(Exception):
    """A request that gave no usable reply. The default status is that of a fault which may pass."""

    def __init__(self, message: str, status_code: int = 502, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status_code, self.headers = status_code, headers


def status_of(error: BaseException) -> int | None:
    status = getattr(error, "status_code", None)
    return status if isinstance(status, int) else None


def is_passing(error: BaseException) -> bool:
    """Whether the same request may succeed later."""
    status = status_of(error) or 0
    return not is_too_long(error) and (status in (408, 409, 429) or status >= 500)


def is_too_long(error: BaseException) -> bool:
    said = status_of(error) in (400, 413, 422) and any(words in str(error).lower() for words in _TOO_LONG)
    return said or type(error).__name__ == "ContextWindowExceededError"


def is_unreachable(error: BaseException | None) -> bool:
    """A refused connection is reported as a server error, so its cause is looked for in the chain."""
    return any(type(cause).__name__ in _NO_CONNECTION for cause in _chain(error))


def asked_wait(error: BaseException | None) -> float | None:
    """The seconds of a `Retry-After` header."""
    places = [(error, "litellm_response_headers"), (error, "headers"), (getattr(error, "response", None), "headers")]
    headers: Mapping[str, str] = next(filter(None, (getattr(*place, None) for place in places)), {})
    try:
        return max(0.0, float(headers.get("retry-after", "")))
    except ValueError:
        return None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(_LONGEST_CHAIN):
        if error is None:
            return
        yield error
        error = error.__cause__ or error.__context__
