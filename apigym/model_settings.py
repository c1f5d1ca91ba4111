"""How a model is asked. Flags, experiment files and `load_model` all take their settings from here."""

import re
from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, JsonValue, PlainSerializer

from apigym.records import one_or_many
from apigym.redaction import HIDDEN, is_secret_name, keep_secret, redact_urls

SAMPLING_TEMPERATURE = 0.8
REPLY_TOKENS, REASONING_TOKENS = 4096, 32768
REPLY_SECONDS, REASONING_SECONDS = 600, 1800

# These choose a feature or name the caller. Any other header may be a credential.
_PUBLIC_HEADERS = ("anthropic-beta", "anthropic-version", "openai-beta", "http-referer", "user-agent", "x-title")
_NAMES_A_VARIABLE = re.compile(r"(Bearer |Basic )?\$\{\w+\}")


def without_secrets(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Fields of a request as they may be stored."""
    shown = {name: without_secrets(value) if isinstance(value, dict) else value for name, value in fields.items()}
    return shown | dict.fromkeys(_secret_fields(fields), HIDDEN)


def shown_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """A value that only names a variable tells two arms apart, and gives nothing away."""
    return {
        name: value if is_public_header(name) or _NAMES_A_VARIABLE.fullmatch(value) else HIDDEN
        for name, value in headers.items()
    }


def is_public_header(name: str) -> bool:
    return name.lower() in _PUBLIC_HEADERS


def _secret_fields(fields: Mapping[str, Any]) -> list[str]:
    return [name for name, value in fields.items() if isinstance(value, str) and is_secret_name(name)]


def _keep_body_secrets(fields: dict[str, Any]) -> dict[str, Any]:
    for name in _secret_fields(fields):
        keep_secret(fields[name])
    for value in fields.values():
        if isinstance(value, dict):
            _keep_body_secrets(value)
    return fields


def _keep_header_secrets(headers: dict[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        if not (is_public_header(name) or _NAMES_A_VARIABLE.fullmatch(value)):
            keep_secret(value)
    return headers


def check_address(address: str) -> str:
    """Raises ValueError unless `address` is a web address. Its login is a secret from now on."""
    keep_secret(address if "://" in address else f"http://{address}")
    try:
        parts = urlsplit(address)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise ValueError("--api-base must be an address such as http://127.0.0.1:8000/v1")
    return address


Address = Annotated[str, AfterValidator(check_address), PlainSerializer(redact_urls, when_used="json")]
Headers = Annotated[
    dict[str, str], AfterValidator(_keep_header_secrets), PlainSerializer(shown_headers, when_used="json")
]
Body = Annotated[
    dict[str, JsonValue], AfterValidator(_keep_body_secrets), PlainSerializer(without_secrets, when_used="json")
]


class ModelSettings(BaseModel):
    """A setting that is given is honoured, or the run stops. One that is None has a default, if the model takes it.

    Dumped as JSON, it holds no secret. Dumped as Python, it is whole.
    """

    temperature: float | None = Field(
        None,
        ge=0,
        allow_inf_nan=False,
        description=f"Default: 0, or {SAMPLING_TEMPERATURE} with several samples, if the model takes a temperature.",
    )
    top_p: float | None = Field(None, gt=0, le=1, description="Sample from this share of the probability.")
    seed: int | None = Field(None, ge=0, description="For sampling. Each further sample of a task adds 1 to it.")
    max_tokens: int | None = Field(
        None,
        ge=1,
        description=f"The longest reply. Default: {REPLY_TOKENS}, or {REASONING_TOKENS} for a model that reasons.",
    )
    reasoning_effort: str | None = Field(None, min_length=1, description="Such as none, low, medium or high.")
    stop: Annotated[tuple[str, ...], BeforeValidator(one_or_many)] = Field((), description="Text that ends a reply.")
    prefill: str = Field("", description="The text that every reply starts with.")
    chat_template_kwargs: dict[str, JsonValue] = Field(
        {}, description='Options of the chat template, such as {"enable_thinking": false}.'
    )
    extra_body: Body = Field({}, repr=False, description='More fields for each request, such as {"top_k": 20}.')
    headers: Headers = Field({}, repr=False, description="HTTP headers for each request. ${NAME} reads a variable.")
    api_base: Address | None = Field(None, repr=False, description="The address of an OpenAI-compatible server.")
    request_timeout: float | None = Field(
        None,
        gt=0,
        allow_inf_nan=False,
        description=f"Seconds for a reply. A server's default: {REPLY_SECONDS}, or {REASONING_SECONDS} if it reasons.",
    )
