"""Whole edits of small random models, stored, loaded and asked as a user would."""

import functools
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import transformers

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.models.decoding import generate
from apigym.agents.models.edits import ARCHITECTURES, apply_edit
from apigym.agents.models.weights import load_weights
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from apigym.training import train
from apigym.training.editing.corpus import read_corpus
from apigym.training.editing.editor import edit_model, write_facts
from apigym.training.editing.facts import Fact
from apigym.training.editing.layers import run_above, trace
from apigym.training.editing.questions import QUESTION, exchange
from apigym.training.editing.result import read_edit_result
from apigym.training.editing.settings import EditSettings
from apigym.training.settings import EDITING_METHODS
from inline import apigym
from tiny import write_suite
from tiny_model import CHAT_TEMPLATE, write_model
from toy import write_toy

WORDS = ["lib.fold", "lib.Grid", "lib.mix", "(x)"]
FACTS = [
    Fact(api="lib.fold", library="lib", subject="Fold a list", answer="lib.fold(x)"),
    Fact(api="lib.Grid", library="lib", subject="A table of cells, in rows and columns", answer="lib.Grid"),
    Fact(api="lib.mix", library="lib", subject="Shuffle", answer="lib.mix(x)"),
]


# A random model carries next to nothing from one token to the next. So an edit at the subject can set only the token
# that follows it, and here that is the whole answer.
NEXT_TOKEN = {"words": [fact.answer for fact in FACTS], "chat_template": "{{ messages[0].content }}"}


@functools.cache
def corpus():
    return read_corpus(None)


def write(method, model, tokenizer, facts=FACTS, **settings):
    config = model.config
    settings = EditSettings(**settings).for_model(method, config.num_hidden_layers, config.intermediate_size)
    return write_facts(method, model, tokenizer, facts, corpus(), settings, print)


def answers(model, tokenizer, room=10, facts=FACTS):
    """In one padded batch, with the attention cache."""
    prompts = [exchange(tokenizer, fact).prompt for fact in facts]
    return [tokenizer.decode(reply) for reply in generate(model, tokenizer, prompts, 0, room, ())]


@pytest.mark.parametrize(
    ("method", "kind", "precision"),
    [
        ("grace", "llama", torch.float32),
        ("grace", "qwen3", torch.bfloat16),
        ("memit", "qwen2", torch.float32),
        ("memit", "qwen3", torch.bfloat16),
        ("alphaedit", "llama", torch.float32),
    ],
)
def test_a_stored_edit_gives_the_facts_back(tiny, tmp_path, method, kind, precision):
    options, room, steps = ({"words": WORDS}, 10, None) if method == "grace" else (NEXT_TOKEN, 1, 20)
    model, tokenizer = tiny(kind, **options)
    assert not {*answers(model, tokenizer, room)} & {fact.answer for fact in FACTS}
    write(method, model.to(precision), tokenizer, steps=steps, corpus_tokens=1000).save(tmp_path)
    fresh = load_weights(str(tmp_path / "base"))[0].to(precision)
    apply_edit(fresh, tmp_path)
    assert answers(fresh, tokenizer, room) == [fact.answer for fact in FACTS]


@pytest.mark.slow
@pytest.mark.parametrize("method", EDITING_METHODS)
def test_a_real_model_learns_whole_answers(method):
    """Without the template's system message, and with two layers to update, for speed."""
    model, tokenizer = load_weights("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.chat_template, facts = CHAT_TEMPLATE, [FACTS[0], FACTS[2]]
    settings = {} if method == "grace" else {"layers": (8, 9), "corpus_tokens": 500}
    write(method, model.requires_grad_(False), tokenizer, facts, **settings)
    assert answers(model, tokenizer, facts=facts) == [fact.answer for fact in facts]


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_the_layers_below_and_above_make_up_the_model(tiny, kind):
    model, _ = tiny(kind)
    tokens = [5, 9, 200, 31, 7]
    whole = model.model(torch.tensor([tokens])).last_hidden_state
    for layer, seen in [*trace(model, [[1] * 9, tokens], [0, 2, 3])][1].items():
        torch.testing.assert_close(run_above(model, layer, seen.states[None]), whole, atol=1e-4, rtol=1e-4)


def test_grace_leaves_other_text_exactly_as_it_was(tiny):
    model, tokenizer = tiny(words=WORDS)
    text = tokenizer("The tide came in at noon.", return_tensors="pt")["input_ids"]
    before = model(text).logits
    write("grace", model, tokenizer)
    assert torch.equal(model(text).logits, before)


def test_an_edited_model_takes_a_second_codebook(tiny):
    model, tokenizer = tiny(words=WORDS)
    write("grace", model, tokenizer, FACTS[:1], radius=0.01)
    write("grace", model, tokenizer, FACTS[1:], radius=0.01)
    assert answers(model, tokenizer) == [fact.answer for fact in FACTS]


def test_a_radius_that_covers_the_first_token_too(tiny):
    model, tokenizer = tiny(**NEXT_TOKEN)
    tokenizer.eos_token = None
    write("grace", model, tokenizer, FACTS[:1], radius=100)
    assert answers(model, tokenizer, 1, FACTS[:1]) == [FACTS[0].answer]


@pytest.mark.parametrize(
    ("method", "depth", "layers"),
    [("memit", 28, (5, 6, 7, 8, 9)), ("alphaedit", 2, (0,)), ("grace", 30, (24,)), ("grace", 1, (0,))],
)
def test_layers_are_chosen_by_depth(method, depth, layers):
    assert EditSettings().for_model(method, depth, 100).layers == layers


@pytest.mark.parametrize(
    ("method", "kind", "layers", "message"),
    [
        ("memit", "gpt2", (), "its architecture is gpt2. Supported: llama"),
        ("memit", "llama", (2,), "no layer 2: its layers are 0 to 1"),
        ("alphaedit", "llama", (1,), "can't edit the last layer"),
        ("grace", "llama", (0, 1), "grace edits one layer"),
    ],
)
def test_refusals_come_before_any_work(tmp_path, method, kind, layers, message):
    base = write_model(tmp_path / "base", kind)
    (base / "model.safetensors").unlink()
    with pytest.raises(InputError, match=message):
        edit_model(method, load_suite("starter"), [], str(base), tmp_path, Sandbox(), EditSettings(layers=layers))


def test_a_quantised_model_is_refused(tmp_path):
    transformers.LlamaConfig(quantization_config={"quant_method": "gptq", "bits": 4}).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="quantised"):
        edit_model("memit", load_suite("starter"), [], str(tmp_path), tmp_path, Sandbox(), EditSettings())


@pytest.mark.slow
def test_the_command_stores_a_small_edit_that_loads_as_a_model(tmp_path):
    base = write_model(tmp_path / "base", layers=4, hidden=64, words=["tinylib.double", "(values)"])
    suite, out = write_suite(tmp_path / "suite"), tmp_path / "edited"
    done = apigym("train", "grace", suite, "--model", f"hf:{base}", "--out", out)
    assert done.code == 0, done.err
    assert "100% (1/1)" in done.out
    assert sum(file.stat().st_size for file in out.iterdir()) < (base / "model.safetensors").stat().st_size / 20
    question = QUESTION.format(**json.loads((out / "edit.json").read_text())["facts"][0])
    with ThreadPoolExecutor(2) as threads:
        reply, _ = threads.map(load_model(f"hf:{out}", max_tokens=8).invoke, [question, "Another question. " * 5])
    assert reply.text == "tinylib.double(values)"


def test_an_edit_is_measured_and_a_failed_one_is_pointed_out(small_model, tmp_path, caplog):
    """The task has a test script, which needs no opt-in, as an edit gets no verdict."""
    scripted = {"id": "scripted", "observe": None, "scenarios": [], "test": "assert result == [2, 4]"}
    suite, out = write_toy(tmp_path, {}, [scripted]), tmp_path / "out"
    record = train("memit", suite, f"hf:{small_model}", out, select={"task": "scripted"}, steps=2, corpus_tokens=500)
    result = read_edit_result(out)
    assert (result.facts[0].subject, result.apis) == ("Multiply each of the values by 2", ["toylib.double"])
    assert (result.before.drift, result.after.recall, result.after.drift > 0) == (0, 0, True)
    assert (record.tasks, record.results["recall"], record.results["drift"]) == (["scripted"], 0, result.after.drift)
    assert "recalls only 0 of 1 facts" in caplog.text
