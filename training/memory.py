"""Estimate the memory that training needs, from a model's configuration alone."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from apigym.agents.models.weights import explaining, prepare_gpu, read_config
from apigym.errors import InputError

_GB = 1e9
# An adapter's value, gradient and two moments, each of 32 bits.
_BYTES_TO_TRAIN = 16
_CONTROL_GROUPS = [
    ("/sys/fs/cgroup", "memory.max", "memory.stat", "anon"),
    ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.stat", "total_rss"),
]


@dataclass(frozen=True)
class Footprint:
    """What a model takes, in bytes, and what was `free` before it was loaded."""

    name: str
    device: str
    free: int
    weights: int
    adapter: int
    layers: int
    layer_per_token: int
    kept_per_token: int
    logits_per_token: int

    def needs(self, tokens: int, recompute: bool, shared: int = 0) -> int:
        """For a batch of so many tokens, of which those that are `shared` take only keys and values.

        With `recompute`, only one layer's activations are held at a time.
        """
        computed = self.layer_per_token * (1 if recompute else self.layers) + self.logits_per_token
        return self.weights + self.adapter + tokens * self.kept_per_token * self.layers + (tokens - shared) * computed

    def require(self, tokens: int = 0) -> None:
        if (needed := self.needs(tokens, recompute=True)) > self.free:
            lower = "--knowledge-tokens, --max-tokens, --samples or --rank" if tokens else "--rank"
            advice = "Use a smaller model" + (f", or lower {lower}" if self.weights < self.free else "")
            raise InputError(
                f"hf:{self.name} is too large for this machine: training needs about {needed / _GB:.1f} GB, of which "
                f"{self.weights / _GB:.1f} GB for its weights, and the {self.device} has "
                f"{self.free / _GB:.1f} GB free. {advice}."
            )


def measure(name: str, rank: int) -> Footprint:
    """No weights are downloaded or loaded. A `rank` of 0 stands for no adapter."""
    import torch
    import transformers

    config = read_config(name)
    with explaining(name), torch.device("meta"):
        model = transformers.AutoModelForCausalLM.from_config(config, trust_remote_code=False)
    on_gpu, text = prepare_gpu(), config.get_text_config()
    size = next(model.parameters()).element_size() if on_gpu else 4
    embeddings = model.get_input_embeddings().weight
    sides = sum(sum(each.shape) for each in model.parameters() if each.ndim == 2 and each.shape != embeddings.shape)
    return Footprint(
        name=name,
        device="GPU" if on_gpu else "CPU",
        free=torch.cuda.mem_get_info()[0] if on_gpu else free_memory(),
        weights=size * sum(each.numel() for each in model.parameters()),
        adapter=_BYTES_TO_TRAIN * rank * sides,
        layers=text.num_hidden_layers,
        # The backward pass keeps about the input and the output of every projection.
        layer_per_token=size * sides // text.num_hidden_layers,
        kept_per_token=size * 2 * text.hidden_size,
        logits_per_token=4 * embeddings.shape[0],
    )


def free_memory() -> int:
    """What the host has available, or less where a container's limit leaves less."""
    import psutil

    free = int(psutil.virtual_memory().available)
    for folder, limit, statistics, used in _CONTROL_GROUPS:
        # There may be no such group, or a limit of "max".
        with suppress(OSError, ValueError, KeyError):
            counts = dict(line.split() for line in Path(folder, statistics).read_text().splitlines())
            free = min(free, int(Path(folder, limit).read_text()) - int(counts[used]))
    return free
