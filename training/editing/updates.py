"""MEMIT (Meng et al., 2023) and AlphaEdit (Fang et al., 2025): closed-form updates to down projections.

Both find the state that the last edited layer should have at each subject's last token, and share the change among the
layers. They differ only in the directions of key space that an update may use.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import torch

from apigym.agents.edits import Edit, Tensor, Update
from apigym.training.editing import values
from apigym.training.editing.layers import trace
from apigym.training.editing.questions import Exchange
from apigym.training.editing.storage import cached_tensors

# MEMIT's limit on a change, against the size of the state that it is added to.
REACH = 2.0
_RIDGE = 1e-4


def whitening(moment: Tensor) -> Tensor:
    """MEMIT's directions, C⁻¹: the less that general text uses one, the more an update does."""
    # A corpus with fewer tokens than the layer has units leaves C singular.
    ridge = _RIDGE * moment.diagonal().median() * torch.eye(len(moment), dtype=moment.dtype, device=moment.device)
    return torch.linalg.inv(moment + ridge)


def null_space(moment: Tensor, threshold: float) -> Tensor:
    """AlphaEdit's directions: a projection onto the weakest, which together hold `threshold` of the keys' energy."""
    energies, directions = torch.linalg.eigh(moment)
    weak = directions[:, energies.cumsum(dim=0) <= threshold * energies.sum()]
    return weak @ weak.T


def solve(keys: Tensor, changes: Tensor, directions: Tensor, penalty: float) -> Update:
    """The update, within `directions`, that best adds each row of `changes` to the output for that row of `keys`.

    With a key in each column, MEMIT's is R Kᵀ (λC + K Kᵀ)⁻¹ and AlphaEdit's is R Kᵀ P (K Kᵀ P + λI)⁻¹. Both equal
    R (λI + Kᵀ D K)⁻¹ Kᵀ D, with D as C⁻¹ or P, which keeps the update in two thin factors.
    """
    keys = keys.to(directions)
    steered = keys @ directions
    overlaps = steered @ keys.T + penalty * torch.eye(len(keys), dtype=keys.dtype, device=keys.device)
    return Update(changes.T.float(), torch.linalg.solve(overlaps, steered).float())


def target_states(
    model: Any, layer: int, exchanges: Sequence[Exchange], search: values.Search, progress: Callable[[str], None]
) -> Tensor:
    """For each exchange, an output of `layer` at the subject's last token that brings the answer about.

    This is nearly all of the work and is the same for both methods, so it is cached.
    """

    def compute() -> dict[str, Tensor]:
        goals = []
        for number, traces in enumerate(trace(model, [each.inputs for each in exchanges], [layer])):
            sites = torch.full((len(traces[layer].states),), -1, device=model.device)
            sites[exchanges[number].subject] = number
            goals.append(values.Goal(exchanges[number], traces[layer].states, sites))
        states = torch.stack([goal.states[goal.exchange.subject] for goal in goals])
        return {"states": states + values.optimise(model, layer, goals, torch.zeros_like(states), search, progress)}

    inputs = [layer, [*map(asdict, exchanges)], asdict(search)]
    return cached_tensors("targets", model, inputs, values.__file__, compute)["states"].to(model.device)


def spread(
    model: Any,
    exchanges: Sequence[Exchange],
    targets: Tensor,
    moments: dict[int, Tensor],
    directions_of: Callable[[Tensor], Tensor],
    caution: float,
) -> Edit:
    """Edit each layer of `moments` in turn, by an equal share of what is still missing from the last one's output."""
    edit, layers = Edit(), sorted(moments)
    texts = [each.tokens[: each.subject + 1] for each in exchanges]
    for done, layer in enumerate(layers):
        seen = [
            (each[layer].keys[-1], each[layers[-1]].states[-1]) for each in trace(model, texts, [layer, layers[-1]])
        ]
        keys, states = map(torch.stack, zip(*seen, strict=True))
        moment = moments[layer].to(model.device, torch.float64)
        directions = directions_of(moment)
        # The trace of D C is the mean of kᵀ D k over the corpus.
        penalty = caution * float((directions * moment).sum())
        edit.make(model, layer, solve(keys, (targets - states) / (len(layers) - done), directions, penalty))
    return edit
