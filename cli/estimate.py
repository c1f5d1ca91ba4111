"""Put a run's estimate into words, or into records."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from typing import Any

from apigym.experiments.estimate import TOOL_REPLY, ArmEstimate, RunEstimate, Span, total
from apigym.retrieval.choices import INDEXES
from apigym.text import counted


def describe(estimate: RunEstimate) -> Iterator[str]:
    planned = len(estimate.arms) * estimate.tasks * estimate.samples
    sizes = [counted(len(estimate.arms), "arm"), counted(estimate.tasks, "task"), counted(estimate.samples, "sample")]
    yield f"Episodes left to play: {estimate.left:,} of {planned:,} ({', '.join(sizes)})."
    if not (arms := [each for each in estimate.arms if each.left]):
        return
    yield f"Estimated cost: {_whole_cost(arms)}."
    by_model: dict[object, list[ArmEstimate]] = {}
    for each in arms:
        by_model.setdefault((each.arm.model, each.price, each.cost is None), []).append(each)
    yield from (f"  {_of_model(alike)}" for alike in by_model.values())
    yield from (f"  {line}" for line in _assumptions([each for each in arms if each.runs == "hosted"]))


def on_limits(estimate: RunEstimate, options: Mapping[str, Any]) -> Iterator[str]:
    """What bounds the spending. `options` are the run's, and lack the limits if the command has no flags for them."""
    hosted = [each for each in estimate.arms if each.left and each.runs == "hosted"]
    if not hosted or "cost_limit" not in options:
        return
    is_priced = all(each.cost for each in hosted)
    if (dollars := options["cost_limit"]) is not None and not is_priced:
        yield "  --cost-limit can't be kept without a price, so the run will stop early. Use --token-limit."
    elif dollars is not None:
        yield f"  No episode starts once the run has cost ${dollars:g}."
    elif (tokens := options.get("token_limit")) is not None:
        yield f"  No episode starts once the run has used {tokens:,} tokens."
    else:
        yield f"  A run can use more than this. {'--cost-limit' if is_priced else '--token-limit'} stops it."


def records(estimate: RunEstimate) -> Iterator[dict[str, Any]]:
    for each in estimate.arms:
        record: dict[str, Any] = {"arm": each.arm.name, "model": each.arm.model}
        record |= {"played": each.played, "left": each.left}
        for name in ("input_tokens", "output_tokens", "cost"):
            ends = [round(end, 8 if name == "cost" else None) for end in getattr(each, name) or ()]
            record[f"{name}_low"], record[f"{name}_high"] = ends or (None, None)
        yield record


def _whole_cost(arms: Sequence[ArmEstimate]) -> str:
    known = [each.cost for each in arms if each.cost and each.runs == "hosted"]
    if unknown := sum(each.left for each in arms if each.cost is None):
        rest = f" for {counted(unknown, 'episode')}, and {_dollars(total(known))} for the rest" if known else ""
        return f"unknown{rest}"
    return _dollars(total(known)) if known else "nothing"


def _of_model(arms: Sequence[ArmEstimate]) -> str:
    first, episodes = arms[0], counted(sum(each.left for each in arms), "episode")
    if first.runs == "agent":
        return f"No --model, {episodes}: what the agent itself spends isn't counted."
    if first.runs == "local":
        return f"{first.arm.model}, {episodes}: it runs in this process, at no charge."
    read = _rounded(total([each.input_tokens for each in arms if each.input_tokens]))
    written = _rounded(total([each.output_tokens for each in arms if each.output_tokens]))
    price = "litellm lists no price for it."
    if first.price:
        each_in, each_out = (_price(each * 1e6) for each in (first.price.input, first.price.output))
        price = f"litellm lists {each_in} a million in and {each_out} out."
    return f"{first.arm.model}, {episodes}: {read} tokens in and {written} out. {price}"


def _assumptions(arms: Sequence[ArmEstimate]) -> Iterator[str]:
    if measured := sum(each.played for each in arms if not each.assumed):
        which = "For the arms that are under way, this" if any(each.assumed for each in arms) else "This"
        yield f"{which} is half to twice the mean of the {measured:,} episodes that were played."
    if assumed := [each.assumed for each in arms if each.assumed]:
        calls = _widest([each.calls for each in assumed])
        knowledge = _widest([each.knowledge for each in assumed])
        parts = [f"{_between(calls)} {'calls' if calls[1] > 1 else 'call'} an episode"]
        if knowledge[1]:
            parts.append(f"{_between(knowledge)} tokens of knowledge a call")
        if calls[1] > 1:
            parts.append(f"{_between(TOOL_REPLY)} tokens from each tool")
        parts.append(f"{_between(_widest([each.reply for each in assumed]))} tokens a reply with any reasoning")
        yield f"It assumes {', '.join(parts)}, and no discount for caching."
    if any(each.arm.retriever not in (None, "reranked", *INDEXES) for each in arms):
        yield "It makes no allowance for a retriever that asks a model."


def _widest(spans: Sequence[Span]) -> Span:
    return min(low for low, _ in spans), max(high for _, high in spans)


def _between(span: Span) -> str:
    return " to ".join(dict.fromkeys(f"{end:,.0f}" for end in span))


def _rounded(span: Span) -> str:
    return " to ".join(dict.fromkeys(f"{end:,f}" for end in _outwards(span)))


def _dollars(span: Span) -> str:
    return " to ".join(dict.fromkeys(map(_price, _outwards(span))))


def _price(dollars: float | Decimal) -> str:
    """With as many decimals as it takes, so that a small cost never reads as none."""
    whole, _, part = f"{dollars:,.12f}".rstrip("0").partition(".")
    return f"${whole}.{part:0<2}" if part else f"${whole}"


def _outwards(span: Span) -> list[Decimal]:
    """The ends to two digits, which is all that they are worth."""
    ways = (ROUND_FLOOR, ROUND_CEILING)
    return [Context(2, way).create_decimal(f"{end:.9g}") for end, way in zip(span, ways, strict=True)]
