"""What a hosted model charges, as far as litellm's list says. It needs no key and sends no request."""

from dataclasses import dataclass

from apigym.agents.models.routes import routes_for


@dataclass(frozen=True)
class Price:
    """US dollars for one token."""

    input: float
    output: float


def list_price(name: str, api_base: str | None) -> Price | None:
    """None if it is unknown. litellm lists 0 for some models that it has no price for."""
    facts = routes_for(name, api_base, needs_key=False)[0].facts
    read, written = (facts.get(f"{side}_cost_per_token") for side in ("input", "output"))
    return Price(read, written) if read and written else None


def may_reason(name: str, api_base: str | None, effort: str | None) -> bool:
    """Whether replies may hold reasoning, which is charged as output. Any model that isn't listed may reason."""
    facts = routes_for(name, api_base, needs_key=False)[0].facts
    if effort := effort or facts.get("default_reasoning_effort"):
        return bool(effort != "none")
    return bool(facts.get("supports_reasoning") or not facts)
