"""A real model, run in this process."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.models.backend import OutOfTokens
from apigym.agents.models.decoding import generate
from apigym.errors import Fault


@pytest.fixture(scope="module")
def model():
    return load_model("hf:HuggingFaceTB/SmolLM2-135M-Instruct", max_tokens=12)


def test_concurrent_requests_share_a_batch_and_get_their_own_replies(model, monkeypatch):
    sizes, generate = [], model.backend._generate
    monkeypatch.setattr(model.backend, "_generate", lambda batch: sizes.append(len(batch)) or generate(batch))
    capitals = {"France": "Paris", "Italy": "Rome", "Japan": "Tokyo", "the United Kingdom": "London"}
    with ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(model.invoke, [f"What is the capital of {name}?" for name in capitals]))
    assert [city in reply.text for city, reply in zip(capitals.values(), replies, strict=True)] == [True] * 4
    assert sum(sizes) == 4
    assert max(sizes) > 1


def test_a_reply_ends_at_a_stop_text_or_at_its_limit(model):
    question = "What is the capital of France?"
    stopped = model.invoke(question, stop=["France"])
    assert (stopped.text, stopped.response_metadata["finish_reason"]) == ("The capital of ", "stop")
    cut = model.fresh(max_tokens=2).invoke(question)
    assert (cut.usage_metadata["output_tokens"], cut.response_metadata["finish_reason"]) == (2, "length")


def test_a_conversation_longer_than_the_context(model):
    with pytest.raises(OutOfTokens, match="the model takes 8192"):
        model.invoke("word " * 9000)


def test_a_chat_template_that_refuses_the_conversation_is_not_the_agents_crash(model, monkeypatch):
    monkeypatch.setattr(model.backend._tokenizer, "chat_template", "{{ raise_exception('Roles must alternate') }}")
    with pytest.raises(Fault, match="Roles must alternate"):
        model.fresh().invoke("Hello")


def test_a_folder_that_holds_no_model(tmp_path):
    with pytest.raises(InputError, match="Can't load the model"):
        load_model(f"hf:{tmp_path}")


def test_dropping_finished_rows_leaves_the_others_as_they_would_be_alone(model):
    weights, tokenizer = model.backend._model, model.backend._tokenizer
    questions = ["What is the capital of Italy?", "Write a long story about a lighthouse and the man who kept it."]
    chats = [[{"role": "user", "content": question}] for question in questions]
    prompts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, return_dict=True)["input_ids"]
    short, long = generate(weights, tokenizer, prompts, 0, 18, ["."])
    alone = weights.generate(torch.tensor(prompts[1:]), do_sample=False, max_new_tokens=len(long))
    assert long == alone[0, len(prompts[1]) :].tolist()
    assert len(short) + 8 <= len(long)


def test_a_reply_goes_on_from_its_prefill(model):
    assert model.fresh(prefill="Answer: Par").invoke("What is the capital of France?").text.startswith("Answer: Paris")
