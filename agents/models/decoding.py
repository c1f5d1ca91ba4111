"""Generate a batch of replies with a transformers model."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from apigym.agents.models.loops import loops

SAMPLING_OPTIONS = ("top_p", "top_k", "min_p", "repetition_penalty")

# transformers goes on computing finished rows until the longest ends, so they are dropped between short rounds.
_ROUND = 8
_TOKENS_SEARCHED_FOR_LOOPS = 2048


def generate(
    model: Any,
    tokenizer: Any,
    prompts: list[list[int]],
    temperature: float,
    room: int,
    stop: Sequence[str],
    *,
    sampling: Mapping[str, Any] | None = None,
    seeds: Sequence[int | None] = (),
    seconds: float | None = None,
    prefixes: Any = None,
    keep_end: bool = False,
) -> list[list[int]]:
    """Each prompt's reply, of at most `room` tokens. It may run a little past a `stop` text.

    A reply that loops ends early.

    Args:
        sampling: Values for any of `SAMPLING_OPTIONS`.
        seeds: One for each prompt, so that a reply doesn't depend on the others in its batch.
        seconds: Raise TimeoutError after this long.
        prefixes: The model's `Prefixes`, so that what earlier calls have read isn't read again.
        keep_end: Leave the end token on a reply that has one.
    """
    import torch

    from apigym.agents.models.attention_cache import Prefixes

    inputs = tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(model.device)
    tokens, mask = inputs["input_ids"], inputs["attention_mask"]
    ends = end_tokens(model, tokenizer)
    processors, started = _processors(temperature, sampling or {}), time.monotonic()
    generators = [
        None if seed is None else torch.Generator(model.device).manual_seed(seed)
        for seed in seeds or [None] * len(prompts)
    ]
    replies: list[list[int]] = [[] for _ in prompts]
    active = replies
    with torch.inference_mode():
        caches = (prefixes or Prefixes(model)).cache_for(prompts)
        while active:
            if seconds is not None and time.monotonic() - started > seconds:
                raise TimeoutError(f"no reply within {seconds:g} s. Raise --request-timeout")
            output = model.generate(
                input_ids=tokens,
                attention_mask=mask,
                max_new_tokens=min(_ROUND, room - len(active[0])),
                pad_token_id=tokenizer.pad_token_id,
                return_dict_in_generate=True,
                use_cache=True,
                cache_implementation=None,
                do_sample=False,
                logits_processor=[*processors, partial(_draw, generators)] if temperature else processors,
                **caches,
            )
            added, going = output.sequences[:, tokens.shape[1] :], []
            for row, (reply, new) in enumerate(zip(active, added.tolist(), strict=True)):
                kept = [*takewhile(lambda token: token not in ends, new)]
                reply += new[: len(kept) + 1] if keep_end else kept
                tail = tokenizer.decode(reply[-_TOKENS_SEARCHED_FOR_LOOPS:])
                if kept == new and len(reply) < room and not any(text in tail for text in stop) and not loops(tail):
                    going.append(row)
            # The cache's name differs between releases of transformers, but is the same going in and coming out.
            caches = {name: value for name, value in output.items() if hasattr(value, "reorder_cache")}
            for cache in caches.values() if 0 < len(going) < len(active) else ():
                cache.reorder_cache(torch.tensor(going, device=model.device))
            active, tokens = [active[row] for row in going], output.sequences[going]
            generators = [generators[row] for row in going]
            mask = torch.cat([mask, torch.ones_like(added)], dim=1)[going]
    return replies


def end_tokens(model: Any, tokenizer: Any) -> set[int]:
    ends = model.generation_config.eos_token_id
    return {*(ends if isinstance(ends, list) else [ends]), tokenizer.pad_token_id}


def _processors(temperature: float, sampling: Mapping[str, Any]) -> list[Any]:
    import transformers

    # In the order that transformers applies them.
    kinds = {
        "repetition_penalty": (transformers.RepetitionPenaltyLogitsProcessor, float),
        "temperature": (transformers.TemperatureLogitsWarper, float),
        "top_k": (transformers.TopKLogitsWarper, int),
        "top_p": (transformers.TopPLogitsWarper, float),
        "min_p": (transformers.MinPLogitsWarper, float),
    }
    values = {**sampling, "temperature": temperature}
    # As on servers, 0 or -1 turns one off.
    return [kind(number(values[name])) for name, (kind, number) in kinds.items() if values.get(name, 0) > 0]


def _draw(generators: Sequence[Any], _tokens: Any, scores: Any) -> Any:
    """Scores whose highest, in each row, is a token drawn with that row's own random numbers."""
    import torch

    chances = scores.softmax(dim=-1)
    drawn = [torch.multinomial(row, 1, generator=each) for row, each in zip(chances, generators, strict=True)]
    return torch.zeros_like(scores).scatter(1, torch.stack(drawn), 1.0)
