"""Find the vectors that make a model give an answer when they are added to one layer's output."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import DynamicCache

from apigym.agents.models.edits import Tensor
from apigym.agents.models.weights import cache_argument
from apigym.training.editing.layers import padded, run_above
from apigym.training.editing.questions import Exchange

_IGNORED = -100
# An answer is learnt once each of its tokens is this likely. The margin over a half survives a slightly inexact edit.
_SURE = 0.7
_BATCH = 16
# Adam's usual memory of a thousand steps would let the first, steep gradients damp all the rest.
_BETAS = (0.8, 0.9)


@dataclass(frozen=True)
class Goal:
    """An exchange that the vectors must bring about.

    Attributes:
        states: The layer's output for each input token, without the vectors.
        sites: For each input token, the number of the vector that is added there, or -1.
    """

    exchange: Exchange
    states: Tensor
    sites: Tensor

    @property
    def start(self) -> int:
        """Nothing before this position changes or is scored."""
        return min([self.exchange.asked, *(self.sites >= 0).nonzero().flatten().tolist()])


@dataclass(frozen=True)
class Optimisation:
    """How to find the vectors. Sizes are relative to the layer's typical output, so that they suit any model.

    Attributes:
        rate: Adam's step.
        reach: The longest that a vector may be.
    """

    steps: int
    rate: float
    reach: float | None = None


def optimise(
    model: Any,
    layer: int,
    goals: Sequence[Goal],
    start: Tensor,
    optimisation: Optimisation,
    progress: Callable[[str], None],
) -> Tensor:
    """Improve the vectors in `start`. Each is left alone once the answers that depend on it are learnt."""
    goals = sorted(goals, key=lambda goal: len(goal.sites) - goal.start)
    batches = [_Batch(model, layer, goals[first : first + _BATCH]) for first in range(0, len(goals), _BATCH)]
    size = float(torch.cat([goal.states[goal.start :] for goal in goals]).norm(dim=-1).median())
    vectors = start.clone().requires_grad_()
    optimiser = torch.optim.SparseAdam([vectors], lr=optimisation.rate * size / start.shape[1] ** 0.5, betas=_BETAS)
    moved = torch.arange(len(start), device=start.device)
    for step in range(optimisation.steps):
        optimiser.zero_grad()
        left = sum(batch.back_propagate(vectors, moved) for batch in batches)
        if not step % 5 or not left:
            progress(f"Step {step}: {len(goals) - left} of {len(goals)} answers learnt")
        if not left:
            break
        moved = vectors.grad.coalesce().indices()[0]
        optimiser.step()
        if optimisation.reach:
            vectors.data.renorm_(2, 0, optimisation.reach * size)
    return vectors.detach()


class _Batch:
    """Goals that run together. What precedes each one's start is run once, and kept as an attention cache."""

    def __init__(self, model: Any, layer: int, goals: Sequence[Goal]) -> None:
        self._model, self._layer = model, layer
        self._states = padded([goal.states[goal.start :] for goal in goals])
        self._sites = padded([goal.sites[goal.start :] for goal in goals], -1)
        labels = [[_IGNORED] * (goal.exchange.asked - goal.start) + goal.exchange.answer for goal in goals]
        self._labels = padded([self._sites.new_tensor(row) for row in labels], _IGNORED)
        self._lengths = self._sites.new_tensor([len(row) for row in labels])
        past = padded([self._sites.new_ones(goal.start) for goal in goals], left=True)
        self._mask = torch.cat([past, torch.ones_like(self._sites)], dim=1)
        self._positions = (self._mask.cumsum(dim=1) - 1).clamp(min=0)
        self._past, self._cache = past.shape[1], DynamicCache()
        if self._past:
            with torch.no_grad():
                before = padded([goal.states[: goal.start] for goal in goals], left=True)
                self._run(before, past, self._positions[:, : self._past], self._cache)

    def back_propagate(self, vectors: Tensor, moved: Tensor) -> int:
        """Add the gradients of the answers that aren't learnt, and count them. Only `moved` vectors have changed."""
        if not len(rows := torch.isin(self._sites, moved).any(dim=1).nonzero().flatten()):
            return 0
        width = int(self._lengths[rows].max())
        sites, labels, end = self._sites[rows, :width], self._labels[rows, :width], self._past + width
        added = vectors.detach()[sites[sites >= 0]].requires_grad_()
        states = self._states[rows, :width].index_put((sites >= 0,), added, accumulate=True)
        cache = copy.deepcopy(self._cache)
        cache.reorder_cache(rows)
        last = self._run(states, self._mask[rows, :end], self._positions[rows, self._past : end], cache)
        scored = labels != _IGNORED
        losses = torch.nn.functional.cross_entropy(
            self._model.lm_head(last[scored]).float(), labels[scored], reduction="none"
        )
        losses = losses.new_zeros(labels.shape).masked_scatter(scored, losses)
        unlearnt = (-losses).exp().amin(dim=1) < _SURE
        if unlearnt.any():
            # Only the vectors of those answers get a gradient, or Adam's momentum would carry the others on.
            (gradient,) = torch.autograd.grad(losses[unlearnt].sum(), added)
            wanted = unlearnt[:, None].expand_as(sites)[sites >= 0]
            used = torch.nn.functional.embedding(sites[sites >= 0][wanted], vectors, sparse=True)
            used.backward(gradient[wanted])
        return int(unlearnt.sum())

    def _run(self, states: Tensor, mask: Tensor, positions: Tensor, cache: Any) -> Tensor:
        name = cache_argument(self._model.model)
        inputs = {"attention_mask": mask, "position_ids": positions, name: cache, "use_cache": True}
        return run_above(self._model, self._layer, states, **inputs)
