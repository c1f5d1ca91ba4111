import pytest
import torch

from apigym.agents.models import attention_cache
from apigym.agents.models.attention_cache import Prefixes, can_share
from apigym.agents.models.decoding import generate
from apigym.agents.models.weights import load_weights
from tiny_model import write_model

FIRST, OTHER = [5, 6, 7, 8, 9, 10], [5, 6, 20, 21]


def alone(model, prompt, room):
    return model.generate(torch.tensor([prompt]), do_sample=False, max_new_tokens=room)[0, len(prompt) :].tolist()


@pytest.mark.parametrize("kind", ["llama", "qwen3", "gpt2", "mistral"])
def test_replies_are_those_of_a_model_that_reads_each_prompt_alone(kind, tmp_path):
    model, tokenizer = load_weights(str(write_model(tmp_path, kind)))
    prefixes, prompts = Prefixes(model), [OTHER, FIRST, [*FIRST, 30, 31, 32], FIRST]
    assert can_share(model) == (kind != "mistral")
    # The first reply ends early, and the others outgrow the room that the cache began with.
    model.generation_config.eos_token_id = alone(model, OTHER, 3)[-1]
    expected = [alone(model, prompt, 70) for prompt in prompts]
    for _ in range(2):
        assert generate(model, tokenizer, prompts, 0, 70, (), prefixes=prefixes, keep_end=True) == expected


def test_only_what_is_new_is_read_and_the_oldest_prompts_are_dropped(tmp_path, monkeypatch):
    model, _ = load_weights(str(write_model(tmp_path)))
    prefixes, read = Prefixes(model), []
    model.get_input_embeddings().register_forward_hook(lambda _, inputs, __: read.append(inputs[0][0].tolist()))
    with torch.inference_mode():
        prefixes.cache_for([FIRST, FIRST, OTHER])
        prefixes.cache_for([[*FIRST, 30, 31]])
        assert read == [FIRST[:-1], [20], [10, 30]]
        monkeypatch.setattr(attention_cache, "_MOST_BYTES", 0)
        prefixes.cache_for([FIRST, FIRST])
    assert read[3:] == [FIRST[:-1]]
