"""A real model, run in this process."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.models.backend import OutOfTokens
from apigym.agents.models.decoding import generate
from apigym.errors import Fault
from tiny_model import write_model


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


def test_a_reply_that_loops_ends_early(model):
    reply = model.fresh(max_tokens=None, prefill="print(resulting_planes)\n" * 12).invoke("Go on.")
    assert reply.response_metadata["finish_reason"] == "length"
    assert reply.usage_metadata["output_tokens"] < 300


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return load_model(f"hf:{write_model(tmp_path_factory.mktemp('tiny'))}", max_tokens=20)


def test_a_checkpoints_own_sampling_settings_are_not_inherited(tiny, tmp_path):
    settings = write_model(tmp_path) / "generation_config.json"
    own = {"do_sample": True, "repetition_penalty": 5.0, "top_p": 0.1, "no_repeat_ngram_size": 1}
    settings.write_text(json.dumps(json.loads(settings.read_text()) | own))
    model = load_model(f"hf:{tmp_path}", max_tokens=20)
    for options in ({}, {"temperature": 1, "seed": 1}):
        assert model.invoke("Hello", **options).text == tiny.invoke("Hello", **options).text
    assert model.invoke("Hello", repetition_penalty=5).text != tiny.invoke("Hello").text
    assert model.meter.replies[-1].sent == {"temperature": 0, "max_tokens": 20, "repetition_penalty": 5}


def test_a_seed_gives_the_same_reply_in_any_batch(tiny):
    def ask(seed):
        return tiny.invoke("Hello", temperature=1, seed=seed).text

    with ThreadPoolExecutor(3) as threads:
        first, other, again = threads.map(ask, [1, 2, 1])
    assert first == again == ask(1) != other
    assert tiny.invoke("Hello", temperature=1, top_p=1e-6).text == tiny.invoke("Hello").text != first


@pytest.mark.parametrize("option", [{"reasoning_effort": "low"}, {"response_format": {"type": "json_object"}}])
def test_an_option_that_it_lacks_is_refused(tiny, option):
    with pytest.raises(InputError, match=next(iter(option))):
        tiny.fresh().invoke("Hello", **option)


def test_a_time_limit_that_is_asked_for_holds(tiny):
    with pytest.raises(Fault, match="--request-timeout"):
        tiny.fresh(request_timeout=1e-9).invoke("Hello")
