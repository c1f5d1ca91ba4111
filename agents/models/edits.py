"""Edits to a model's MLP down projections: what they do, and how they are stored."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from apigym.errors import InputError
from apigym.records import write_atomically

Tensor = Any

FORMAT = 1
EDIT_FILE = "edit.safetensors"
ARCHITECTURES = ("llama", "mistral", "qwen2", "qwen3", "smollm3")

_SAMPLED_WEIGHTS = 64
# Wide enough for the same weights in another precision.
_WEIGHT_TOLERANCE = 0.01


@dataclass(frozen=True)
class Update:
    """Adds `left @ right` to a projection's weights."""

    left: Tensor
    right: Tensor

    def fits(self, outputs: int, inputs: int) -> bool:
        rank = self.left.shape[-1]
        return bool(self.left.shape == (outputs, rank) and self.right.shape == (rank, inputs))

    def attach(self, projection: Any) -> None:
        weight = projection.weight.data
        weight.copy_(weight.float() + self.left.to(weight.device).float() @ self.right.to(weight.device).float())


@dataclass(frozen=True)
class Codebook:
    """Replaces a projection's output with an entry's value wherever the input is within that entry's radius.

    Each token is looked up by its own activation alone, so padding, batching and the attention cache change nothing.
    """

    keys: Tensor
    radii: Tensor
    values: Tensor

    def fits(self, outputs: int, inputs: int) -> bool:
        size = self.radii.numel()
        return (self.keys.shape, self.radii.shape, self.values.shape) == ((size, inputs), (size,), (size, outputs))

    def look_up(self, queries: Tensor) -> Tensor:
        """For each query, its nearest entry, or -1 if it is outside that entry's radius."""
        import torch

        if not len(self.keys):
            return torch.full(queries.shape[:-1], -1, device=queries.device)
        flat = queries.float().reshape(-1, queries.shape[-1])
        nearest = torch.cdist(flat, self.keys).argmin(dim=-1)
        # cdist works through dot products, which blur the smallest distances.
        inside = (flat - self.keys[nearest]).norm(dim=-1) <= self.radii[nearest]
        return nearest.where(inside, -1).reshape(queries.shape[:-1])

    def attach(self, projection: Any) -> None:
        import torch

        def replace(_: Any, inputs: tuple[Tensor], output: Tensor) -> Tensor:
            book = Codebook(*(getattr(projection, name).float() for name in names))
            entries = book.look_up(inputs[0].detach())
            return torch.where(entries[..., None] >= 0, book.values[entries].to(output.dtype), output)

        # As buffers, the entries follow the model from device to device. An edited model may be edited again.
        earlier = len([*projection.buffers()])
        names = [f"codebook_{earlier}_{name}" for name in vars(self)]
        if len(self.keys):
            for name, part in zip(names, vars(self).values(), strict=True):
                projection.register_buffer(name, part.to(projection.weight.device), persistent=False)
            projection.register_forward_hook(replace)


@dataclass
class Edit:
    """Changes by layer, each with a sample of the weights that it was made for."""

    changes: dict[int, Update | Codebook] = field(default_factory=dict)
    samples: dict[int, Tensor] = field(default_factory=dict)

    def make(self, model: Any, layer: int, change: Update | Codebook) -> None:
        """Change the model, and remember how. A layer takes one change."""
        projection = down_projection(model, layer)
        self.changes[layer], self.samples[layer] = change, _sample(projection)
        change.attach(projection)

    def save(self, folder: Path) -> None:
        from safetensors.torch import save

        tensors = {
            f"{layer}.{name}": part.detach().float().cpu().contiguous().clone()
            for layer, change in self.changes.items()
            for name, part in {**vars(change), "sample": self.samples[layer]}.items()
        }
        write_atomically(folder / EDIT_FILE, save(tensors, metadata={"format": str(FORMAT)}))


def require_editable(config: Any, name: str) -> None:
    """Refuse a model whose layers aren't laid out as Llama's are."""
    if config.model_type not in ARCHITECTURES:
        raise InputError(
            f"Can't edit hf:{name}: its architecture is {config.model_type}. Supported: {', '.join(ARCHITECTURES)}."
        )
    if getattr(config, "quantization_config", None):
        raise InputError(f"Can't edit hf:{name}: its weights are quantised. Give the model that it was made from.")


def down_projection(model: Any, layer: int) -> Any:
    return model.model.layers[layer].mlp.down_proj


def apply_edit(model: Any, folder: Path) -> None:
    """Apply the edit stored in `folder`, in place. A model that it wasn't made for is refused, and left as it was."""
    import torch

    require_editable(model.config, str(folder))
    edit = _read(folder / EDIT_FILE)
    for layer, change in edit.changes.items():
        projection = down_projection(model, layer) if 0 <= layer < len(model.model.layers) else None
        if projection is None or not change.fits(*projection.weight.shape):
            raise InputError(f"The edit in {folder} was made for a model of another size.")
        now, then = _sample(projection), edit.samples[layer]
        if now.shape != then.shape or not torch.dist(now, then) <= _WEIGHT_TOLERANCE * then.norm():
            raise InputError(f"The edit in {folder} was made for other weights: its base has changed. Edit it again.")
    for layer, change in edit.changes.items():
        change.attach(down_projection(model, layer))


def _sample(projection: Any) -> Tensor:
    return projection.weight.detach()[0, :_SAMPLED_WEIGHTS].float().cpu().clone()


def _read(path: Path) -> Edit:
    from safetensors import SafetensorError, safe_open

    edit = Edit()
    layers: dict[int, dict[str, Tensor]] = {}
    try:
        with safe_open(path, "pt") as file:
            version, names = int((file.metadata() or {})["format"]), file.keys()
            for name in names if version == FORMAT else ():
                layer, _, part = name.partition(".")
                layers.setdefault(int(layer), {})[part] = file.get_tensor(name)
        for number, parts in layers.items():
            edit.samples[number] = parts.pop("sample")
            edit.changes[number] = Codebook(**parts) if "keys" in parts else Update(**parts)
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"Can't read {path}: it is damaged, or isn't an edit of apigym's ({error}).") from None
    if version != FORMAT:
        raise InputError(f"{path}: this apigym reads format {FORMAT}, not {version}. Upgrade apigym.")
    return edit
