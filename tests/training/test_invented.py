"""Training on invented releases."""

import pytest

from apigym import InputError
from apigym.envs import BatchReward, NovelAPIEnv
from apigym.experiments.building import invent_suite
from apigym.experiments.held_out import hidden_apis
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from apigym.training import train
from apigym.training.editing.facts import facts_for
from orchard import REFERENCES, write_orchard
from starter import call
from toy import exported


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    """The test split's task is in the first release alone, and the second has three hops."""
    real, out = write_orchard(tmp_path_factory.mktemp("real")), tmp_path_factory.mktemp("invented")
    invent_suite(real, out, 1, changes=["rename"], select={"task": ["net", "range"]})
    invent_suite(real, out, 2, changes=["rename"], hops=3, select={"task": ["chain", "range"]})
    invent_suite(real, out, 3, changes=["parameters"], select={"task": "net"})
    return load_suite(out)


@pytest.mark.parametrize("task", ["net-r1", "chain-r2", "net-r3"])
def test_a_test_api_is_hidden_in_every_release_under_whatever_name_it_has(suite, task):
    def found(**rules):
        env = NovelAPIEnv(suite, retriever="bm25", **rules)
        env.reset(options={"task_id": task})
        return "both ends" in env.step(call("search", query="find both ends of some values"))[0]

    assert hidden_apis(suite) == ("orchard.extremes",)
    assert found(knowledge="Full") and not found(knowledge="Full", hidden_apis=hidden_apis(suite))


def test_rows_teach_the_invented_release_and_show_every_hop(suite, tmp_path):
    task = suite.task("chain-r2")
    for format in ("chat", "raft"):
        (row,) = exported(suite, tmp_path, format, select={"task": task.id}, knowledge="Full", seed=1)
        prompt, reply = (message["content"] for message in row["messages"])
        assert task.reference in reply and all(path in prompt for path in (task.api, *task.lookups))


def test_the_reward_is_for_the_invented_call(suite):
    answers = [suite.task("net-r3").reference, REFERENCES["net"][1]]
    assert BatchReward(suite)(["net-r3"] * 2, answers) == [1.0, 0.0]


def test_a_model_is_tuned_on_several_releases(suite, small_model, tmp_path):
    record = train("sft", suite.folder, f"hf:{small_model}", tmp_path, steps=1, rank=2)
    assert set(record.tasks) == {"net-r1", "net-r3"}


def test_facts_are_those_of_one_release(suite):
    renamed, reshaped = suite.task("net-r1"), suite.task("net-r3")
    (fact,) = facts_for(suite, [renamed], Sandbox())
    assert (fact.subject, fact.answer) == ("Add up weights, less the tare of each", f"{renamed.api}(weights)")
    with pytest.raises(InputError, match="several invented releases of orchard"):
        facts_for(suite, [renamed, reshaped], Sandbox())
