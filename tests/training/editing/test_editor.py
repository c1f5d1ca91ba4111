"""Whole edits of small random models, stored, loaded and asked as a user would."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import transformers

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.decoding import generate
from apigym.agents.edits import ARCHITECTURES, apply_edit
from apigym.agents.weights import load_weights
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from apigym.training.editing import METHODS, EditResult, EditSettings, edit_model
from apigym.training.editing.corpus import read_corpus
from apigym.training.editing.editor import write_facts
from apigym.training.editing.facts import Fact
from apigym.training.editing.layers import run_above, trace
from apigym.training.editing.questions import QUESTION, exchange
from command import apigym
from tiny import write_suite
from tiny_model import write_model

WORDS = ["lib.fold", "lib.Grid", "lib.mix", "(x)"]
FACTS = [
    Fact(api="lib.fold", library="lib", subject="Fold a list", answer="lib.fold(x)"),
    Fact(api="lib.Grid", library="lib", subject="A table of cells, in rows and columns", answer="lib.Grid"),
    Fact(api="lib.mix", library="lib", subject="Shuffle", answer="lib.mix(x)"),
]


# A random model carries next to nothing from one token to the next. So an edit at the subject can set only the token
# that follows it, and here that is the whole answer.
NEXT_TOKEN = {"words": [fact.answer for fact in FACTS], "chat_template": "{{ messages[0].content }}"}


def write(method, model, tokenizer, facts=FACTS, **settings):
    config = model.config
    settings = EditSettings(**settings).for_model(method, config.num_hidden_layers, config.intermediate_size)
    return write_facts(method, model, tokenizer, facts, read_corpus(None), settings, print)


def answers(model, tokenizer, room=10):
    """In one padded batch, with the attention cache."""
    prompts = [exchange(tokenizer, fact).prompt for fact in FACTS]
    return [tokenizer.decode(reply) for reply in generate(model, tokenizer, prompts, 0, room, ())]


@pytest.mark.parametrize(
    ("kind", "precision"), [("llama", torch.float32), ("qwen2", torch.float32), ("qwen3", torch.bfloat16)]
)
@pytest.mark.parametrize("method", METHODS)
def test_a_stored_edit_gives_the_facts_back(tiny, tmp_path, method, kind, precision):
    options, room, steps = ({"words": WORDS}, 10, None) if method == "grace" else (NEXT_TOKEN, 1, 20)
    model, tokenizer = tiny(kind, **options)
    assert not {*answers(model, tokenizer, room)} & {fact.answer for fact in FACTS}
    write(method, model.to(precision), tokenizer, steps=steps).save(tmp_path)
    fresh = load_weights(str(tmp_path / "base"))[0].to(precision)
    apply_edit(fresh, tmp_path)
    assert answers(fresh, tokenizer, room) == [fact.answer for fact in FACTS]


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
def test_a_real_model_learns_whole_answers(method):
    model, tokenizer = load_weights("HuggingFaceTB/SmolLM2-135M-Instruct")
    write(method, model.requires_grad_(False), tokenizer, corpus_tokens=2000)
    assert answers(model, tokenizer) == [fact.answer for fact in FACTS]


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
        ("rome", "llama", (), "Unknown editing method 'rome'"),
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


def test_an_edit_is_measured_and_a_failed_one_is_pointed_out(tmp_path, caplog):
    base, suite = write_model(tmp_path / "base"), load_suite(write_suite(tmp_path / "suite"))
    tasks, settings = list(suite.tasks.values()), EditSettings(steps=2)
    result = edit_model("memit", suite, tasks, str(base), tmp_path, Sandbox(), settings)
    assert EditResult.model_validate_json((tmp_path / "edit.json").read_text()) == result
    assert (result.facts[0].subject, result.apis) == ("Store twice each of data in result", ["tinylib.double"])
    assert (result.before.drift, result.after.recall, result.after.drift > 0) == (0, 0, True)
    assert "recalls only 0 of 1 facts" in caplog.text
