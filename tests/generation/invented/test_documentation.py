"""Search, bundles and `help` all show the invented release."""

import re

import pytest

from apigym.envs import NovelAPIEnv
from apigym.retrieval import Hit
from apigym.retrieval.conditions import Condition
from apigym.retrieval.knowledge import knowledge_base
from apigym.retrieval.rendering import render
from apigym.retrieval.retrievers import Entry, Lexical
from apigym.sandbox import Sandbox
from apigym.tasks.invented.changes import changes_of
from starter import call

ENVIRONMENT = "orchard-r1"
RENAMED = r"weigh_all|grade_fruit|extremes\(|ripest\(|heaviest\(|load_factor|\bBasket\b"


def base(suite, retriever="bm25", **settings):
    return knowledge_base(suite, ENVIRONMENT, Sandbox(), retriever=retriever, **settings)


def page(suite, path):
    return render(base(suite).bundle(path), Condition.parse("Full"))


def letters(texts):
    return [[text.count(letter) + 0.1 for letter in "abcdefghijklmnopqrstuvwxyz"] for text in texts]


class Listing:
    def __init__(self, bundles):
        self.bundles = bundles

    def search(self, query, k):
        return [Hit(bundle.api, 1.0) for bundle in self.bundles]


def test_no_part_of_any_bundle_has_a_real_name(invented):
    suite = invented("rename")
    entries = base(suite).entries
    for entry in entries:
        assert not re.search(RENAMED, page(suite, entry.api)), entry.api
    target = suite.task("net-r1").api
    assert f"def {target.partition('.')[2]}(weights" in page(suite, target)
    assert target.partition(".")[2] in base(suite).bundle(suite.task("sorting-r1").api).examples[0].code
    assert base(suite).bundle("orchard.weigh_all") is None
    assert base(suite).bundle("orchard.Crate.heaviest") is None


@pytest.mark.parametrize("retriever", ["hybrid", "bm25", "dense", "chunks", Listing])
def test_every_retriever_gives_the_new_paths(invented, retriever):
    suite = invented("rename")
    target = suite.task("net-r1").api
    found = [hit.api for hit in base(suite, retriever, embedder=letters).search(target.partition(".")[2], 20)]
    assert target in found and not re.search(RENAMED, " ".join(found))
    if retriever == "hybrid":
        assert found[0] == target


def test_a_real_name_finds_nothing_by_name(invented):
    assert base(invented("rename")).search("extremes") == []


def test_a_revised_entry_scores_as_the_index_would_have():
    entries = [
        Entry(api=f"lib.f{row}", doc=doc) for row, doc in enumerate(["sort rows fast", "join rows rows", "other"])
    ]
    index = Lexical(entries)
    assert index.revised(entries, [0, 1]).scores("sort rows") == pytest.approx(index.scores("sort rows"), rel=1e-5)


def test_new_parameters_are_documented_and_used_in_examples(invented):
    suite = invented("parameters")
    names = {
        each.real: each.name for each in changes_of(suite.spec(ENVIRONMENT).invented).at("orchard.weigh_all").parameters
    }
    text = page(suite, "orchard.weigh_all")
    assert f"`{names['tare']}`: What is taken off each weight." in text
    assert f"{names['rounded']}=True" in base(suite).bundle("orchard.weigh_all").examples[0].code
    assert f"{names['tare']}=1" in base(suite).bundle("orchard.grade_fruit").examples[0].code
    assert f"weight - {names['tare']}" in text and not re.search(r"\b(tare|rounded)[=`]", text)


def test_a_changed_behaviour_is_stated_and_what_it_falsifies_is_gone(invented):
    suite = invented("behaviour")
    text = page(suite, "orchard.weigh_all")
    assert "rounded=True)`" in text and "is inverted" in text and "If False, give a whole number" in text
    assert "By default the total is exact" not in text and "(default)" not in text
    assert "rounded=False)" in base(suite).bundle("orchard.weigh_all").examples[0].code
    for condition in ("S", "M"):
        assert "revers" in render(base(suite).bundle("orchard.extremes"), Condition.parse(condition))
    assert "[::-1]" in base(suite).bundle("orchard.extremes").examples[0].code


def test_the_prompt_and_help_show_the_invented_release(invented):
    suite = invented("rename")
    env = NovelAPIEnv(suite, task_id="net-r1", retriever="bm25")
    assert "differs from the one that you may know" in env.reset()[0]
    target, other = (suite.task(name).api for name in ("net-r1", "sorting-r1"))
    shown = env.step(call("run", code=f"help({target})"))[0]
    assert "Add up weights" in shown and other.partition(".")[2] in shown
    whole = env.step(
        call("run", code=f"import pydoc, re\nre.findall({RENAMED!r}, pydoc.plain(pydoc.render_doc(orchard)))")
    )[0]
    assert whole == "[]"


def test_a_change_of_behaviour_lists_only_the_parameter_that_it_touches(invented):
    changes = base(invented("behaviour")).changes
    assert len(changes["orchard.weigh_all"].parameters) == 1 and changes["orchard.extremes"].parameters == ()
