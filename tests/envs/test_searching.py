"""Corpora, budgets, the optional tools, and what is recorded of them."""

import dataclasses
import pickle

import pytest

from apigym import InputError
from apigym.envs import Rules
from apigym.envs.library import base_for
from apigym.experiments.building import invent_suite
from apigym.retrieval import Hit
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from depot import RIGHT, begun
from starter import call

BROWSING = ["search", "read", "list_members", "list_changes", "grep"]


def use(env, tool, **arguments):
    return env.step(call(tool, **arguments))[0]


@pytest.mark.parametrize("retriever", ["hybrid", "dense", "bm25", "chunks"])
def test_pages_alone(depot, retriever):
    env = begun(depot, corpus=depot / "wiki", retriever=retriever)
    assert "Lunch is at noon" in use(env, "search", query="lunch", k=1)
    assert env.history.exposure.hit is False
    assert "pile_up([1])" in use(env, "search", query="cumulative total", k=1)
    seen = env.history.exposure
    assert (seen.hit, seen.read, seen.ranks, seen.searches_to_hit) == (True, True, [[None], [1]], 2)
    assert use(env, "read", api="1") == use(env, "read", api="wiki/totals.md")
    assert "There is no API" in use(env, "read", api="depot.pile_up")


def test_pages_beside_the_library_and_a_hidden_api(depot):
    corpus = ["library", str(depot / "wiki")]
    env, hiding = (begun(depot, corpus=corpus, hidden_apis=hidden) for hidden in ([], ["depot.pile_up"]))
    use(env, "search", query="cumulative total", k=2)
    assert sorted(env.history.turns[-1].hits) == ["depot.pile_up", "wiki/totals.md#1"]
    assert "pile_up" not in use(hiding, "search", query="pile_up cumulative total", k=20)
    assert "There is no API" in use(hiding, "read", api="wiki/totals.md")


def test_a_section_under_an_apis_name_documents_it_and_a_list_of_contents_does_not(depot, tmp_path):
    filler = "Some words about it. " * 40
    (tmp_path / "a.md").write_text(f"# depot.ship\n\n{filler}\n\n## Options\n\nheaviest_first sorts. {filler}")
    (tmp_path / "index.md").write_text("Contents\n\n- pile_up\n")
    env, index = (begun(depot, task, corpus=tmp_path, retriever="bm25") for task in ("order", "sums"))
    assert "sorts" in use(env, "search", query="heaviest_first") and env.history.exposure.hit
    assert "pile_up" in use(index, "search", query="contents") and index.history.exposure.hit is False
    assert "Contents" in use(env, "read", api="index.md")
    hiding = begun(depot, corpus=tmp_path, retriever="bm25", hidden_apis="depot.ship")
    assert use(hiding, "search", query="heaviest_first") == "No results."


def test_a_page_that_cant_be_read_is_refused_before_the_episode(depot, tmp_path):
    (tmp_path / "old.txt").write_bytes("Größe".encode("cp1252"))
    with pytest.raises(InputError, match="not valid UTF-8"):
        begun(depot, corpus=tmp_path)


def test_a_retrievers_order_stands_beside_the_baseline(depot):
    class Fixed:
        def __init__(self, entries):
            pass

        def search(self, query, k):
            return [
                Hit(api, 0) for api in ("depot.ship", "baseline:depot.count_boxes", "depot.count_boxes", "depot.seal")
            ]

    env = begun(depot, corpus="library,baseline", retriever=Fixed, tools=BROWSING)
    assert env.library.search("any", 5)[1] == ["depot.ship", "depot.count_boxes", "depot.seal"]
    assert use(env, "grep", text="how many").count("count_boxes") == 1


def test_a_hidden_class_hides_its_members(depot):
    env = begun(depot, hidden_apis="depot.Van")
    assert "depot.Van" not in use(env, "search", query="put on board", k=20)
    assert "There is no API" in use(env, "read", api="depot.Van.load")
    assert "on board" not in use(env, "run", code="dp.Van.load.__doc__")


def test_an_edited_page_is_read_again(depot, tmp_path):
    for text in ("Lunch is early.", "Lunch is at one o'clock."):
        (tmp_path / "page.md").write_text(text)
        assert text in use(begun(depot, corpus=tmp_path), "search", query="lunch")


def test_stale_documentation_is_no_hit(depot):
    env = begun(depot, "order", corpus="baseline")
    seen = use(env, "search", query="send boxes") + use(env, "read", api="dp.ship")
    assert "by road" in seen and "depot.ship" in seen and "baseline:" not in seen and "heaviest_first" not in seen
    assert (env.history.exposure.hit, env.history.exposure.read) == (False, False)


def test_stale_documentation_beside_the_library_repeats_only_what_changed(depot):
    env = begun(depot, "order", corpus=["library", "baseline"])
    use(env, "search", query="send boxes", k=20)
    hits = env.history.turns[-1].hits
    assert [each for each in hits if each.startswith("baseline:")] == ["baseline:depot.ship"]
    assert hits.count("depot.count_boxes") == 1 and env.history.exposure.hit


def test_the_baseline_of_an_invented_release_is_the_real_one(depot, tmp_path):
    invent_suite(depot, tmp_path / "new", 1, changes=["rename"], select={"task": "sums"})
    (task,) = load_suite(tmp_path / "new").tasks.values()
    for corpus, shown, hit in [("baseline", [False, True], False), (["library", "baseline"], [True, True], True)]:
        env = begun(tmp_path / "new", task.id, corpus=corpus)
        text = use(env, "search", query="running total")
        assert ([f"{api}(" in text for api in (task.api, task.real_api)], env.history.exposure.hit) == (shown, hit)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"corpus": "wikki"}, "no corpus"),
        ({"corpus": "baseline", "delivery": "oracle"}, "oracle"),
        ({"corpus": []}, ""),
    ],
)
def test_a_corpus_that_cant_be_searched_is_refused(depot, settings, message):
    with pytest.raises(InputError, match=message or None):
        begun(depot, **settings)


def test_a_search_past_the_budget_is_refused_and_the_episode_goes_on(depot):
    env = begun(depot, max_searches=2, tools=BROWSING)
    assert "2 times in all" in env.history.prompt
    assert "Bad query" in use(env, "search", query="")
    use(env, "search", query="send", k=1)
    use(env, "grep", text="vehicle")
    assert "No search is left" in use(env, "search", query="running total")
    assert (env.history.exposure.hit, env.history.turns[-1].error, env.done) == (False, None, False)
    assert env.step(call("submit", code=RIGHT))[1] == 1
    env.reset()
    assert "pile_up" in use(env, "search", query="running total")


def test_a_hit_tells_what_is_new_and_keeps_the_new_parameter(depot):
    first = use(begun(depot, "order"), "search", query="heaviest_first").partition("\n\n[2]")[0]
    assert first.startswith("[1] depot.ship(") and "heaviest_first=False)" in first and "number_19" not in first
    assert "Changed since 1.0, in heaviest_first." in first
    assert "Added since 1.0." in use(begun(depot, retriever="bm25"), "search", query="running total")


def test_an_api_with_no_docstring_is_found_by_its_code_or_its_page(depot):
    env = begun(depot, retriever="bm25")
    assert use(env, "search", query="an empty lorry").startswith("[1] depot.check(")
    assert use(env, "search", query="tape") == "[1] depot.seal(boxes)\nCloses each with tape."


def test_twins_share_a_place(depot):
    env = begun(depot)
    text = use(env, "search", query="put on board")
    assert len([each for each in env.history.turns[-1].hits if each.endswith(".load")]) == 1
    assert "depot.Van.load" in text and "depot.AsyncVan.load" in text


@pytest.mark.parametrize("name", ["pile_up", "dp.pile_up", "`dp.pile_up(data)`", "depot.pile_up"])
def test_read_takes_a_bare_name_and_the_tasks_alias_and_is_no_hit(depot, name):
    env = begun(depot)
    assert "ZEBRA" in use(env, "read", api=name)
    assert (env.history.exposure.hit, env.history.exposure.read) == (None, True)


def test_read_suggests_near_names_where_the_condition_has_names(depot):
    assert "Near names: depot.pile_up." in use(begun(depot), "read", api="dp.pileup")
    assert "depot.AsyncVan.load" in use(begun(depot), "read", api="load")
    for settings in ({"knowledge": "M"}, {"hidden_apis": "depot.pile_up"}):
        assert "pile_up" not in use(begun(depot, **settings), "read", api="dp.pileup")


def test_written_knowledge_does_not_mark_the_target_among_its_neighbours(depot):
    assert "OKAPI" not in use(begun(depot), "read", api="pile_up") + begun(depot, delivery="retrieved").history.prompt
    assert "OKAPI" in begun(depot, delivery="oracle").history.prompt
    assert "OKAPI" in use(begun(depot, written_knowledge=True), "read", api="pile_up")


def test_the_optional_tools(depot):
    env = begun(depot, tools=BROWSING)
    assert "load: Put boxes on board." in use(env, "list_members", path="Van")
    assert env.history.exposure.hit is False
    changes = use(env, "list_changes")
    assert "depot.pile_up (added)" in changes and "heaviest_first" in changes and "count_boxes" not in changes
    assert use(env, "grep", text="zebra  MARKS").startswith("[1] depot.pile_up: ")
    assert "ZEBRA" in use(pickle.loads(pickle.dumps(env)), "read", api="1")
    assert env.history.exposure.searches_to_hit == 2
    assert "more. Narrow the list" in use(begun(depot, tools=BROWSING, knowledge_tokens=50), "list_changes")


@pytest.mark.parametrize(
    ("settings", "unseen"),
    [
        ({"knowledge": "S"}, "ZEBRA"),
        ({"knowledge": "M"}, "pile_up"),
        ({"knowledge": "none"}, "pile_up"),
        ({"hidden_apis": "depot.pile_up"}, "pile_up"),
    ],
)
def test_the_optional_tools_obey_the_rules(depot, settings, unseen):
    env = begun(depot, tools=BROWSING, **settings)
    assert unseen not in use(env, "list_members", path="depot") + use(env, "list_changes") + use(
        env, "grep", text="total"
    )


def test_a_shipped_suites_targets_read_as_they_would_if_they_were_no_targets():
    suite = load_suite("starter")
    rules = Rules(retriever="bm25")
    plain = dataclasses.replace(suite, knowledge=())
    assert suite.knowledge
    with_notes, without = (base_for(rules, each, "numpy", Sandbox()) for each in (suite, plain))
    for api in {task.api for task in suite.tasks.values()}:
        assert with_notes.described(api) == without.described(api)
    assert with_notes.bundle("numpy.unstack") == without.bundle("numpy.unstack")
    assert with_notes.entries == without.entries


def test_a_page_for_the_real_release_is_no_hit_once_a_parameter_is_renamed(depot, tmp_path):
    invent_suite(depot, tmp_path / "new", 1, changes=["parameters"], select={"task": "sums"})
    (task,) = load_suite(tmp_path / "new").tasks.values()
    for number, (code, hit) in enumerate([(RIGHT, False), (task.reference, True)]):
        (page := tmp_path / f"{number}.md").write_text(f"# Totals\n\nFor a running total:\n\n```python\n{code}\n```\n")
        env = begun(tmp_path / "new", task.id, corpus=page)
        assert "pile_up" in use(env, "search", query="running total")
        assert env.history.exposure.hit == hit


def test_reading_the_same_number_after_another_search_is_no_repeat(depot):
    env = begun(depot)
    for query in ("running total", "send boxes"):
        use(env, "search", query=query)
        use(env, "read", api="1")
    use(env, "read", api=1)
    assert [turn.error for turn in env.history.turns] == [None] * 4 + ["RAC"]
