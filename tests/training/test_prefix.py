import pytest
import torch
from trl.trainer.utils import add_fused_lm_head

from apigym.agents.models.weights import load_weights
from apigym.training.prefix import share_prompts
from tiny_model import write_model

PAD = 0
TOKENS = torch.tensor([[PAD, 5, 6, 7, 8, 9, PAD], [3, 4, 5, 6, 1, 2, 3], [PAD, 5, 6, 7, 2, 2, 2]])
PROMPT = 4


@pytest.fixture(params=["llama", "qwen3", "gpt2"])
def models(request, tmp_path):
    """The same model twice, of which the second shares prompts, and the shapes that the second reads."""
    plain, sharing = (load_weights(str(write_model(tmp_path, request.param)))[0] for _ in range(2))
    for model in (plain, sharing):
        add_fused_lm_head(model, outputs=("log_probs", "entropy"))
    share_prompts(sharing)
    read = []
    sharing.get_input_embeddings().register_forward_hook(lambda _, inputs, __: read.append(tuple(inputs[0].shape)))
    return plain, sharing, read


def test_scores_and_gradients_are_the_same_with_each_prompt_read_once(models):
    plain, sharing, read = models
    labels = TOKENS.masked_fill((TOKENS == PAD) | (torch.arange(7) < PROMPT), -100)
    results = []
    for model in (plain, sharing):
        scores = model(input_ids=TOKENS, attention_mask=(TOKENS != PAD).long(), labels=labels, fused_lm_head=True)
        scores.loss.backward()
        results.append([dict(scores), [each.grad for each in model.parameters()]])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)
    assert read == [(2, 3), (3, 4)]
