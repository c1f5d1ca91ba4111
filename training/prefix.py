"""Read a prompt once for all the replies to it.

Prompts here are ten times as long as replies, and GRPO learns from eight replies to each. TRL's own forward pass would
run the model over every copy. Running one copy and sharing its keys and values gives the same gradients.
"""

import functools
from typing import Any

from apigym.agents.models.weights import cache_argument

_SCORED = ("input_ids", "labels")


def share_prompts(model: Any) -> None:
    """Change the forward pass of `model`, a transformers model that a TRL trainer has already been given."""
    forward = model.forward

    @functools.wraps(forward)
    def sharing(*args: Any, **inputs: Any) -> Any:
        if not args and inputs.get("fused_lm_head") and all(inputs.get(name) is not None for name in _SCORED):
            return _score(model, forward, inputs)
        return forward(*args, **inputs)

    model.forward = sharing


def _score(model: Any, forward: Any, inputs: dict[str, Any]) -> Any:
    """TRL's scores of the labelled tokens. Those of the prompt, which has no labels, are zeros."""
    import torch
    import transformers

    first_label = int((inputs["labels"] != -100).any(dim=0).int().argmax())
    shortened = _read_prompts(model, inputs, first_label - 1, transformers.DynamicCache(config=model.config))
    skipped = inputs["input_ids"].shape[1] - shortened["input_ids"].shape[1]
    outputs = forward(**shortened)
    for name, value in list(outputs.items()):
        if value.ndim == 2:
            outputs[name] = torch.nn.functional.pad(value, (skipped, 0))
    return outputs


def _read_prompts(model: Any, inputs: dict[str, Any], length: int, cache: Any) -> dict[str, Any]:
    """Fill `cache` from the first `length` tokens of each distinct row, and return the inputs for the rest."""
    import torch

    tokens, mask, positions = inputs["input_ids"], inputs.get("attention_mask"), inputs.get("position_ids")
    mask = torch.ones_like(tokens) if mask is None else mask
    if length < 1 or mask.ndim != 2:
        return inputs
    starts = torch.cat([tokens[:, :length], mask[:, :length]], dim=1)
    groups = starts.unique(dim=0, return_inverse=True)[1]
    rows = [groups.tolist().index(group) for group in range(int(groups.max()) + 1)]
    model.base_model(
        input_ids=tokens[rows, :length],
        attention_mask=mask[rows, :length],
        position_ids=None if positions is None else positions.expand_as(tokens)[rows, :length],
        use_cache=True,
        **{cache_argument(model): cache},
    )
    cache.reorder_cache(groups)
    by_token = ("input_ids", "labels", "position_ids", "cache_position")
    rest = {name: inputs[name][..., length:] for name in by_token if inputs.get(name) is not None}
    return {**inputs, **rest, cache_argument(model): cache}
