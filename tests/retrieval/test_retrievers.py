from types import SimpleNamespace

import pytest

from apigym import InputError
from apigym.retrieval import Hit, embedding
from apigym.retrieval.conditions import Condition
from apigym.retrieval.hybrid import Hybrid
from apigym.retrieval.knowledge import knowledge_base
from apigym.retrieval.retrievers import Chunks, Dense, Entry, Lexical
from apigym.retrieval.scoring import Scores, target_rank
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from inline import apigym
from starter import started

WORDS = ["sort", "join", "split"]
BUNDLES = [
    Entry(api="lib.order", mechanism="sort the rows"),
    Entry(api="lib.glue", mechanism="join two tables"),
    Entry(api="lib.chop", mechanism="Cut it.\n\n" + "filler " * 600 + "split " * 600),
]


def count_words(texts):
    return [[text.count(word) for word in WORDS] + [0.1] for text in texts]


@pytest.mark.parametrize("build", [Dense, Chunks, Hybrid, lambda bundles, _: Lexical(bundles)])
def test_the_best_match_is_first_and_no_api_is_repeated_or_made_up(build):
    apis = [hit.api for hit in build(BUNDLES, count_words).search("join", 10)]
    assert apis[0] == "lib.glue"
    assert len(apis) == len(set(apis)) <= 3


def test_chunks_reach_the_end_of_a_long_text_and_still_give_k_apis():
    hits = Chunks(BUNDLES, count_words).search("split", 2)
    assert (hits[0].api, len(hits)) == ("lib.chop", 2)


def test_words_are_found_in_examples_and_in_names_with_digits():
    entries = [*BUNDLES, Entry(api="lib.log1p"), Entry(api="lib.log"), Entry(api="lib.f", doc=">>> f(invoices)")]
    assert Lexical(entries).search("use log1p", 1)[0].api == "lib.log1p"
    assert [hit.api for hit in Lexical(entries).search("invoice", 5)] == ["lib.f"]


@pytest.mark.parametrize(
    ("query", "embedded"),
    [
        ("Join `a`\nto b.\nimport lib\nsort = 1", "Join a to b."),
        ("from lib import glue", "from lib import glue"),
        ("word " * 500, " ".join(["word"] * 45)),
    ],
)
def test_only_the_opening_prose_of_a_query_is_embedded(query, embedded):
    asked = []
    Dense(BUNDLES, lambda texts: asked.append(texts) or count_words(texts)).search(query, 1)
    assert asked[-1] == [embedded]


def test_vectors_are_read_from_the_cache():
    sizes = []
    Dense(BUNDLES, count_words)
    Dense(BUNDLES, lambda texts: sizes.append(len(texts)) or count_words(texts))
    assert len(BUNDLES) not in sizes


@pytest.mark.parametrize("vectors", [[[1.0]], "text", [[float("nan")]] * 2])
def test_an_embedder_that_returns_something_else(vectors):
    with pytest.raises(InputError, match="The embedder must return"):
        Dense(BUNDLES, lambda texts: vectors)


def test_the_scopes(write_suite):
    suite, indexed = load_suite(write_suite(api="numpy.max")), {}

    class Listing:
        def __init__(self, bundles):
            self.hits = [Hit(bundle.api, 1) for bundle in bundles]

        def search(self, query, k):
            return self.hits

    for scope in ("library", "novel"):
        base = knowledge_base(suite, "numpy", Sandbox(), scope, Listing)
        indexed[scope] = [hit.api for hit in base.search("anything", 10_000)]
    assert {"numpy.unstack", "numpy.unique", "numpy.max"} <= set(indexed["novel"]) < set(indexed["library"])
    assert "numpy.min" in set(indexed["library"]) - set(indexed["novel"])


def test_scores():
    scores = Scores([1, 2, 10, None])
    assert (scores.hit_at(1), scores.hit_at(5), scores.mean_reciprocal_rank) == (0.25, 0.5, 0.4)


def test_recall_gives_the_rank_of_each_tasks_target(write_suite):
    folder = write_suite(description="Unstack it: split an array into a sequence of arrays along the given axis.")
    suite = load_suite(folder)
    assert target_rank(knowledge_base(suite, "numpy", Sandbox(), retriever="bm25"), suite.task("split")) == 1
    assert apigym("recall", folder, "--retriever", "bm25", "--json").records == [{"task_id": "split", "rank": 1}]


@pytest.mark.parametrize(("text", "same"), [("e+S", "S+E"), ("M_prose+m_code", "M+C"), ("c+m+e+s", "Full")])
def test_conditions_in_any_order_or_case(text, same):
    assert Condition.parse(text) == Condition.parse(same)


def test_environments_share_one_embedding_model(monkeypatch):
    loaded = []
    encoders = dict.fromkeys(["encode_query", "encode_document"], lambda texts, **_: count_words(texts))
    model = SimpleNamespace(prompts={}, max_seq_length=None, **encoders)
    monkeypatch.setattr(embedding, "_load_model", lambda name: loaded.append(name) or model)
    for scope in ("library", "novel", "novel"):
        started(retriever="dense", embedder="shared-model", scope=scope, knowledge="S_name", delivery="retrieved")
    assert loaded == ["shared-model"]
