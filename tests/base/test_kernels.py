import copy

import pytest
import torch

from apigym.kernels import with_fast_layers


@pytest.fixture
def pair():
    torch.manual_seed(0)
    plain = torch.nn.Sequential(torch.nn.Linear(6, 9), torch.nn.Tanh(), torch.nn.Linear(9, 4, bias=False))
    return plain, with_fast_layers(copy.deepcopy(plain))


@pytest.mark.parametrize("shape", [(6,), (1, 6), (0, 6), (5, 6), (2, 7, 6), (2, 3, 4, 6)])
def test_outputs_are_the_same_for_any_shape_and_layout(pair, shape):
    plain, fast = pair
    strided = torch.randn(*shape[:-1], 12)[..., ::2]
    with torch.inference_mode():
        for inputs in (strided, strided.contiguous()):
            torch.testing.assert_close(fast(inputs), plain(inputs))


def test_gradients_and_other_precisions_still_work(pair):
    inputs = torch.randn(3, 6)
    for model in pair:
        model(inputs).sum().backward()
    plain, fast = pair
    torch.testing.assert_close(fast[0].weight.grad, plain[0].weight.grad)
    with torch.no_grad():
        torch.testing.assert_close(fast.double()(inputs.double()), plain.double()(inputs.double()))


def test_hooks_and_later_changes_to_the_weights_take_effect(pair):
    _, fast = pair
    fast[2].register_forward_hook(lambda layer, inputs, output: output + 1)
    with torch.no_grad():
        fast[2].weight.zero_()
        assert fast(torch.randn(1, 6)).tolist() == [[1, 1, 1, 1]]
