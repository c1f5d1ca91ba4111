"""The settings of an edit, and the layers that it goes into."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from apigym.errors import InputError
from apigym.settings import Only

_STEPS = {"grace": 100, "memit": 50, "alphaedit": 50}
_GRACE_DEPTH = 0.8
# NovelAPIBench edits layers 5 to 9 of 28.
_UPDATE_DEPTH, _UPDATED_LAYERS = 9 / 28, 5
_TOKENS_PER_UNIT = 12
_UPDATES = Only({"memit", "alphaedit"})


class EditSettings(BaseModel):
    """Most sizes are relative to the model's own activations, so that one default suits models of any width."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    steps: int | None = Field(None, ge=1, description="The most optimiser steps for a value.")
    learning_rate: float = Field(0.2, gt=0, description="As a share of the size of the layer's output.")
    layers: tuple[int, ...] = Field((), description="Counted from 0. By default, chosen by depth.")
    seed: int = Field(0, description="Chooses the passages of the corpus.")
    radius: Annotated[float, Only({"grace"})] = Field(
        0.3, gt=0, description="A new entry's radius, as a share of a key's usual length."
    )
    corpus: Annotated[Path | None, _UPDATES] = Field(
        None, description="Text for the second moments. By default, Python's own."
    )
    corpus_tokens: Annotated[int | None, _UPDATES] = Field(
        None, ge=1, description="How much of it to read. By default, 12 for each hidden unit of an MLP."
    )
    caution: Annotated[float, _UPDATES] = Field(
        0.01, gt=0, description="A usual key gets 1 / (1 + caution) of the change asked of a layer."
    )
    threshold: Annotated[float, Only({"alphaedit"})] = Field(
        0.02, gt=0, description="Smaller eigenvalues of the moments count as zero."
    )

    def for_model(self, method: str, depth: int, width: int) -> "EditSettings":
        """With every default filled in, for a model of `depth` layers whose MLPs have `width` hidden units."""
        filled = {
            "steps": self.steps or _STEPS[method],
            "layers": _checked(method, sorted(set(self.layers)), depth) or _by_depth(method, depth),
            "corpus_tokens": None if method == "grace" else self.corpus_tokens or _TOKENS_PER_UNIT * width,
        }
        return self.model_copy(update=filled)


def _by_depth(method: str, depth: int) -> tuple[int, ...]:
    if method == "grace":
        return (int(_GRACE_DEPTH * depth),)
    last = int(_UPDATE_DEPTH * depth)
    return _checked(method, [*range(last + 1)][-_UPDATED_LAYERS:], depth)


def _checked(method: str, layers: list[int], depth: int) -> tuple[int, ...]:
    if method == "grace" and len(layers) > 1:
        raise InputError(f"grace edits one layer, not {len(layers)}.")
    for layer in layers:
        if not 0 <= layer < depth:
            raise InputError(f"The model has no layer {layer}: its layers are 0 to {depth - 1}.")
        if method != "grace" and layer == depth - 1:
            raise InputError(f"{method} can't edit the last layer, {layer}: a later one must carry the fact onward.")
    return tuple(layers)
