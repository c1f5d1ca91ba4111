import pytest

from apigym.retrieval.needs import names
from starter import call, started

MARKS = {"S": "axis=0)", "E": "scores = np.array", "M": "Split an array", "C": "def unstack"}


@pytest.mark.parametrize("knowledge", ["S", "E", "M", "C", "S+E", "c+s", "Full"])
def test_the_oracle_gives_just_the_parts_of_the_condition(knowledge):
    env = started(knowledge=knowledge, delivery="oracle")
    parts = set("SEMC" if knowledge == "Full" else knowledge.upper().split("+"))
    assert {part for part in "EMC" if MARKS[part] in env.history.prompt} == parts - {"S"}
    assert ("`axis` (int)" in env.history.prompt) == ("S" in parts)
    assert set(env.history.exposure.parts) - {"S_name"} == parts


@pytest.mark.parametrize("knowledge", ["none", "M"])
def test_some_conditions_do_not_name_the_target(knowledge):
    env = started(knowledge=knowledge, delivery="oracle")
    assert "unstack" not in env.history.prompt and not env.history.exposure.named_target


def test_search_and_read_obey_the_condition():
    env = started(knowledge="S")
    seen = env.step(call("search", query="unstack"))[0] + env.step(call("read", api="1"))[0]
    assert "numpy.unstack" in seen and not any(MARKS[part] in seen for part in "EMC")
    assert env.history.exposure.hit


def test_without_knowledge_there_is_nothing_to_find():
    env = started(knowledge="none", tools=["search", "read"])
    assert env.step(call("search", query="unstack"))[0] == "No results."
    assert "There is no API" in env.step(call("read", api="numpy.unstack"))[0]


def test_retrieved_hits_fit_the_budget():
    exposure = started(delivery="retrieved", top_k=3, knowledge_tokens=300).history.exposure
    assert len(exposure.hits) == 3 and exposure.cut and 0 < exposure.tokens <= 303
    assert exposure.hit == ("numpy.unstack" in exposure.hits)


def test_the_shuffled_control_gets_another_bundle():
    first, second = (started(delivery="oracle", shuffled=True).history for _ in range(2))
    assert first.prompt == second.prompt
    assert len(first.exposure.hits) == 1 and "numpy.unstack" not in first.exposure.hits
    hiding = started(delivery="oracle", shuffled=True, hidden_apis=first.exposure.hits).history
    assert len(hiding.exposure.hits) == 1 and hiding.exposure.hits != first.exposure.hits


def test_a_hidden_api_is_neither_found_nor_read():
    env = started(hidden_apis=["numpy.unstack"])
    env.step(call("search", query="unstack split array", k=4))
    assert len(env.history.turns[0].hits) == 4 and "numpy.unstack" not in env.history.turns[0].hits
    assert "There is no API" in env.step(call("read", api="numpy.unstack"))[0]


def test_reading_help_through_run_is_recorded():
    env = started()
    env.step(call("run", code="print(photo)"))
    assert not env.history.exposure.introspected
    env.step(call("run", code="help(np.split)"))
    assert env.history.exposure.introspected


def test_noise_surrounds_the_description():
    plain, noisy = (started(noise=noise) for noise in (False, True))
    assert noisy.task.description in noisy.history.prompt
    assert len(noisy.history.prompt) > len(plain.history.prompt) + 100


@pytest.mark.parametrize(("top_k", "counts"), [(None, [5, 2, 12]), (1, [1, 1, 1]), (10, [10, 2, 10])])
def test_top_k_is_the_default_and_the_cap_of_a_search(top_k, counts):
    env = started(top_k=top_k, knowledge="S_name")
    for arguments in ({}, {"k": 2}, {"k": 12}):
        env.step(call("search", query="array", **arguments))
    assert [len(turn.hits) for turn in env.history.turns] == counts


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("`lib.lstrip_iter` is like the method str.lstrip.", False),
        ("It will lstrip the items.", False),
        ("See lib.lstrip.", True),
        ("See `lstrip`.", True),
        ("return list(lstrip(items))", True),
    ],
)
def test_another_apis_text_names_the_target_only_as_code(text, named):
    assert names(text, "lib.lstrip", is_its_own=False) == named


def test_reset_sets_the_knowledge_and_the_drawn_inputs_of_one_episode():
    env = started(delivery="oracle")
    assert "unstack" not in env.reset(options={"knowledge": "none", "draw_seed": 7})[0]
    assert (env.history.draw_seed, env.rules.knowledge) == (7, "none")
    assert "unstack" in env.reset()[0] and env.history.draw_seed != 7
