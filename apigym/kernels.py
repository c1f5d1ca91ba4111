"""Faster inference for torch models on x86 processors."""

from functools import partial
from typing import Any, TypeVar

Model = TypeVar("Model")


def with_fast_layers(model: Model) -> Model:
    """`model`, with its linear layers multiplied by oneDNN whenever they infer in float32 on a CPU.

    torch's default there is MKL, which runs at half the speed on AMD's processors. The weights stay as they are.
    """
    import torch

    has_both = torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()
    if has_both and hasattr(torch.ops.mkldnn, "_linear_pointwise") and isinstance(model, torch.nn.Module):
        for layer in model.modules():
            # A subclass may compute something else, and so may a layer that another library has wrapped.
            if type(layer) is torch.nn.Linear and "forward" not in vars(layer):
                layer.forward = partial(_multiply, layer.weight, layer.bias)
    return model


def _multiply(weight: Any, bias: Any, inputs: Any) -> Any:
    import torch

    is_plain = inputs.dtype == weight.dtype == torch.float32 and inputs.is_cpu and inputs.dim() > 1
    if is_plain and inputs.numel() and not torch.is_grad_enabled():
        return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
    return torch.nn.functional.linear(inputs, weight, bias)
