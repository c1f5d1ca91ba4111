"""MEMIT (Meng et al., 2023) and AlphaEdit (Fang et al., 2025): closed-form updates to down projections.

Both find the state that the last edited layer should have at each subject's last token, and share the change among the
layers. They differ only in the directions of key space that an update may use.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import torch

from apigym.agents.models.edits import Edit, Tensor, Update
from apigym.training.editing import values
from apigym.training.editing.layers import trace
from apigym.training.editing.questions import Exchange
from apigym.training.editing.storage import cached_tensors

# MEMIT's limit on a change, against the size of the state that it is added to.
REACH = 2.0
_RIDGE = 1e-4
# How much more loosely an exchange's other tokens are held than its subject's last.
_BYSTANDER_LOOSENESS = 30.0
# AlphaEdit's threshold is absolute. On a model of another scale it would free no direction, or protect none.
_NULL_SHARES = (0.25, 0.9)


def whitening(moment: Tensor) -> Tensor:
    """MEMIT's directions, C⁻¹: the less that general text uses one, the more an update does."""
    # A corpus with fewer tokens than the layer has units leaves C singular.
    return torch.linalg.inv(moment + _RIDGE * moment.diagonal().median() * _identity(moment))


def null_space(moment: Tensor, threshold: float) -> Tensor:
    """AlphaEdit's directions: a projection onto the eigenvectors of C whose eigenvalues are below `threshold`."""
    energies, directions = torch.linalg.eigh(moment)
    fewest, most = (round(share * len(moment)) for share in _NULL_SHARES)
    weak = directions[:, : min(max(int((energies < threshold).sum()), fewest), most)]
    return weak @ weak.T


def solve(keys: Tensor, changes: Tensor, directions: Tensor, penalties: Tensor) -> Update:
    """The update, within `directions`, that best adds each row of `changes` to the output for that row of `keys`.

    With a key in each column, MEMIT's is R Kᵀ (λC + K Kᵀ)⁻¹ and AlphaEdit's is R Kᵀ P (K Kᵀ P + λI)⁻¹. With D as
    C⁻¹ or P, both equal R (λI + Kᵀ D K)⁻¹ Kᵀ D. Here each key has a λ of its own: the larger, the looser its fit.
    """
    keys, left, penalties = keys.to(directions), changes.T.to(directions), penalties.to(directions)
    steered = keys @ directions
    if len(keys) <= len(directions):
        right = torch.linalg.solve(steered @ keys.T + penalties.diag(), steered)
    else:
        # The same matrix, from a system with a row for each unit and not for each key.
        weighted = steered / penalties[:, None]
        right = torch.linalg.solve(keys.T @ weighted + _identity(directions), weighted, left=False)
    # This cuts the factors' shared side to the size of the output, where the keys are more.
    basis, mixture = torch.linalg.qr(left)
    return Update(basis.float(), (mixture @ right).float())


def target_states(
    model: Any,
    layer: int,
    exchanges: Sequence[Exchange],
    optimisation: values.Optimisation,
    progress: Callable[[str], None],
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
        return {
            "states": states + values.optimise(model, layer, goals, torch.zeros_like(states), optimisation, progress)
        }

    inputs = [layer, [*map(asdict, exchanges)], asdict(optimisation)]
    return cached_tensors("targets", model, inputs, values.__name__, compute)["states"].to(model.device)


def spread(
    model: Any,
    exchanges: Sequence[Exchange],
    targets: Tensor,
    moments: dict[int, Tensor],
    directions_of: Callable[[Tensor], Tensor],
    caution: float,
) -> Edit:
    """Edit each layer of `moments` in turn, by an equal share of what is still missing from the last one's output.

    A target was found with every other token of its exchange unchanged, and a long answer is lost if they move. So
    they are keys too, whose targets are the states that they have now.
    """
    edit, layers = Edit(), sorted(moments)
    texts = [each.inputs for each in exchanges]
    places = _distinct_places(exchanges)
    subjects = [places.index((row, each.subject)) for row, each in enumerate(exchanges)]
    looseness = torch.full((len(places),), _BYSTANDER_LOOSENESS)
    looseness[subjects] = 1
    for done, layer in enumerate(layers):
        traces = [*trace(model, texts, [layer, layers[-1]])]
        keys = torch.stack([traces[row][layer].keys[position] for row, position in places])
        states = torch.stack([traces[row][layers[-1]].states[position] for row, position in places])
        if not done:
            wanted = states.clone()
            wanted[subjects] = targets
        moment = moments[layer].to(model.device, torch.float64)
        directions = directions_of(moment)
        # The trace of D C is the mean of kᵀ D k over the corpus.
        penalties = caution * float((directions * moment).sum()) * looseness
        edit.make(model, layer, solve(keys, (wanted - states) / (len(layers) - done), directions, penalties))
    return edit


def _distinct_places(exchanges: Sequence[Exchange]) -> list[tuple[int, int]]:
    """The row and position of each token, counting once those of an opening that several exchanges share."""
    places = {
        tuple(each.tokens[: position + 1]): (row, position)
        for row, each in enumerate(exchanges)
        for position in range(len(each.inputs))
    }
    return sorted({*places.values(), *((row, each.subject) for row, each in enumerate(exchanges))})


def _identity(like: Tensor) -> Tensor:
    return torch.eye(len(like), dtype=like.dtype, device=like.device)
