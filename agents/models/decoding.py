"""Generate a batch of replies with a transformers model."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

# transformers goes on computing finished rows until the longest ends, so they are dropped between short rounds.
_ROUND = 8
_LONGEST_STOP = 32


def generate(
    model: Any, tokenizer: Any, prompts: list[list[int]], temperature: float, room: int, stop: Sequence[str]
) -> list[list[int]]:
    """Each prompt's reply, of at most `room` tokens. It has no end token, but may run a little past a `stop` text."""
    import torch

    inputs = tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(model.device)
    tokens, mask = inputs["input_ids"], inputs["attention_mask"]
    caches: dict[str, Any] = {}
    ends = model.generation_config.eos_token_id
    ends = {*(ends if isinstance(ends, list) else [ends]), tokenizer.pad_token_id}
    sampling = {"do_sample": True, "temperature": temperature, "top_k": 0} if temperature else {"do_sample": False}
    replies: list[list[int]] = [[] for _ in prompts]
    active = replies
    with torch.inference_mode():
        while active:
            output = model.generate(
                input_ids=tokens,
                attention_mask=mask,
                max_new_tokens=min(_ROUND, room - len(active[0])),
                pad_token_id=tokenizer.pad_token_id,
                return_dict_in_generate=True,
                use_cache=True,
                cache_implementation=None,
                **caches,
                **sampling,
            )
            added, going = output.sequences[:, tokens.shape[1] :], []
            for row, (reply, new) in enumerate(zip(active, added.tolist(), strict=True)):
                reply += (kept := [*takewhile(lambda token: token not in ends, new)])
                tail = tokenizer.decode(reply[-_ROUND - _LONGEST_STOP :])
                if kept == new and len(reply) < room and not any(text in tail for text in stop):
                    going.append(row)
            # The cache's name differs between releases of transformers, but is the same going in and coming out.
            caches = {name: value for name, value in output.items() if hasattr(value, "reorder_cache")}
            for cache in caches.values() if 0 < len(going) < len(active) else ():
                cache.reorder_cache(torch.tensor(going, device=model.device))
            active, tokens = [active[row] for row in going], output.sequences[going]
            mask = torch.cat([mask, torch.ones_like(added)], dim=1)[going]
    return replies
