"""The real embedders."""

import subprocess
import sys

import numpy as np
import pytest

from apigym.retrieval import embedding
from apigym.retrieval.embedding import embed, embed_query, load_embedder

ORIGINAL = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def model():
    return embedding._load_model(ORIGINAL)


@pytest.mark.parametrize(
    ("name", "declared", "query", "document"),
    [
        ("own/declares", {"query": "Q: ", "document": "D: "}, "Q: ", "D: "),
        ("own/passages", {"query": "Q: ", "document": "", "passage": "P: "}, "Q: ", "P: "),
        ("own/e5-small-v2", {"query": "", "document": ""}, "query: ", "passage: "),
        ("own/plain", {}, "", ""),
    ],
)
def test_queries_and_documents_get_their_prompts(model, monkeypatch, name, declared, query, document):
    expected = model.encode([f"{query}sort rows", f"{document}sort rows"])
    monkeypatch.setattr(embedding, "_load_model", lambda _: model)
    monkeypatch.setattr(model, "prompts", declared)
    embedder = load_embedder(name)
    found = np.vstack([embed_query(embedder, "sort rows"), embed(embedder, ["sort rows"])])
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_the_end_of_a_long_text_counts(model):
    text = "Parameters of numpy.linalg.matrix_norm(x, ord='fro'). " * 20 + "Bake the bread in a hot oven. " * 20
    windows = embedding._windows(model, text, "")
    assert "".join(windows) == text
    assert max(len(model.tokenizer(each)["input_ids"]) for each in windows) <= model.max_seq_length
    embedder = load_embedder(ORIGINAL)
    start, whole, short = embed(embedder, [text[: text.index("Bake")], text, "Bread"])
    question = embed_query(embedder, "How is bread baked?")[0]
    assert whole @ question > start @ question + 0.1
    np.testing.assert_allclose(short, model.encode("Bread"), atol=1e-5)


def test_the_default_agrees_with_its_original_whatever_a_text_is_beside(model):
    long = "Parameters of numpy.linalg.matrix_norm(x, ord='fro'). " * 20 + "Bake the bread in a hot oven. " * 20
    texts, embedder = ["sort the rows of a table", "Bread", long, long[: long.index("Bake")]], load_embedder(None)
    vectors = embed(embedder, texts * 20)[:4]
    assert (vectors[:2] * model.encode(texts[:2])).sum(axis=1).min() > 0.98
    np.testing.assert_array_equal(vectors[:1], embed_query(embedder, texts[0]))
    assert vectors[2] @ vectors[1] > vectors[3] @ vectors[1] + 0.1


def test_a_default_search_loads_no_torch_and_reports_nothing(tmp_path):
    code = """
import os, sys
for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
    os.environ.pop(name, None)
from apigym.envs import NovelAPIEnv
env = NovelAPIEnv("starter")
env.reset()
assert "numpy.unstack" in env.step('{"name": "search", "arguments": {"query": "split an array into a sequence"}}')[0]
assert not {"torch", "transformers"} & set(sys.modules) and os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
