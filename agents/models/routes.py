"""Where litellm sends the requests for a model's name, and what it knows of that model."""

import logging
import os
import warnings
from dataclasses import dataclass
from functools import cache
from typing import Any

from apigym.errors import InputError
from apigym.model_settings import check_address
from apigym.redaction import keep_secret, redact, redact_urls

# These are published under a name that begins with a provider's.
_PUBLISHED_WHOLE = "openai/gpt-oss"


@cache
def litellm() -> Any:
    """litellm would otherwise fetch its lists of prices and headers, load a `.env` file, and log secrets."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    warnings.filterwarnings("ignore", r"Items? .* on TypedDict class .* `ReadOnly` qualifier", UserWarning)
    warnings.filterwarnings("ignore", r"(?s)Pydantic serializer .*field_name='(content|arguments)'", UserWarning)
    import litellm

    litellm.suppress_debug_info = True
    litellm.telemetry = False
    for name in ("LiteLLM", "httpx", "httpx2"):
        logging.getLogger(name).addFilter(_redact_record)
    return litellm


@dataclass(frozen=True)
class Route:
    """`model` is the provider's name for it. `facts` is litellm's entry on it, and is empty for an unknown model."""

    provider: str
    model: str
    api_base: str | None
    facts: dict[str, Any]

    @property
    def address(self) -> str | None:
        """The server that the user chose, by an argument or by a variable."""
        prefix = self.provider.upper().removesuffix("_CHAT")
        return self.api_base or os.environ.get(f"{prefix}_BASE_URL") or os.environ.get(f"{prefix}_API_BASE")

    @property
    def is_ollama(self) -> bool:
        return self.provider in ("ollama", "ollama_chat")

    @property
    def is_own_server(self) -> bool:
        """Whether an open model is served there, as by vLLM or llama.cpp."""
        return self.provider in ("openai", "hosted_vllm") and bool(self.address) and not self.facts

    @property
    def target(self) -> dict[str, Any]:
        """The arguments of litellm's that name this route."""
        target = {"model": f"{self.provider}/{self.model}", "api_base": self.api_base}
        if self.provider == "openai" and self.address:
            # A local server needs no key, but the client insists on one.
            target["api_key"] = os.environ.get("OPENAI_API_KEY", "").strip() or "unused"
        return target


def routes_for(name: str, api_base: str | None, needs_key: bool = True) -> list[Route]:
    """The ways to read `name`, the likeliest first. A server may know `openai/x` as that or as `x`."""
    if api_base:
        try:
            check_address(api_base)
        except ValueError as error:
            raise InputError(f"{error}, not {redact_urls(api_base.rpartition('@')[2])!r}.") from None
    prefix, slash, _ = name.partition("/")
    if api_base and not (slash and prefix in litellm().provider_list):
        return [route_of(f"openai/{name}", api_base)]
    route = route_of(name, api_base)
    if not route.address:
        key = f"{route.provider.upper()}_API_KEY"
        if needs_key and key in litellm().validate_environment(name)["missing_keys"]:
            raise InputError(f"The model {name} needs an API key. Set the environment variable {key}.")
        return [route]
    keep_secret(route.address)
    if route.facts or not (api_base or route.provider == "openai"):
        return [route]
    whole = route_of(f"openai/{name}", api_base)
    return [whole, route] if name.startswith(_PUBLISHED_WHOLE) else [route, whole]


def route_of(name: str, api_base: str | None) -> Route:
    try:
        model, provider, *_ = litellm().get_llm_provider(model=name, api_base=api_base, api_key="unused")
    except Exception:
        raise InputError(
            f"Unknown model {name!r}. Give a litellm name such as openai/gpt-6-sol, a local server's model with "
            "--api-base, or hf:NAME_OR_PATH to run a model in this process."
        ) from None
    # litellm's own look-up would ask some servers.
    entries = [litellm().model_cost.get(key, {}) for key in (f"{provider}/{model}", model)]
    facts: dict[str, Any] = next(
        (each for each in entries if each.get("litellm_provider", "").startswith(provider)), {}
    )
    return Route(provider, model, api_base, facts)


def _redact_record(record: logging.LogRecord) -> bool:
    record.msg, record.args, record.exc_info = redact(record.getMessage()), (), None
    return True
