"""The real default embedder."""

import numpy as np
import pytest

from apigym.retrieval import embedding
from apigym.retrieval.embedding import DEFAULT_MODEL, embed, embed_query, load_embedder


@pytest.fixture(scope="module")
def model():
    return embedding._load_model(DEFAULT_MODEL)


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
    embedder = load_embedder(None)
    start, whole, short = embed(embedder, [text[: text.index("Bake")], text, "Bread"])
    question = embed_query(embedder, "How is bread baked?")[0]
    assert whole @ question > start @ question + 0.1
    np.testing.assert_allclose(short, model.encode("Bread"), atol=1e-5)
