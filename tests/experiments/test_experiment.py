"""Experiment files, and the arms that they stand for."""

import pytest

from apigym import InputError
from apigym.experiments import Experiment, load_experiment


def test_lists_are_crossed_and_equal_arms_merged():
    grid = {"model": ["a", "b"], "agent": "react", "knowledge": ["S+E", "e+s", "none"], "max_steps": [2, 4]}
    arms = Experiment(arms=[grid]).expand()
    assert len({arm.name for arm in arms}) == len(arms) == 8


def test_direct_gets_oracle_delivery_and_no_tool_but_submit():
    direct, react = Experiment(arms=[{"agent": ["direct", "react"]}]).expand()
    assert (direct.delivery, direct.offered) == ("oracle", ("submit",))
    assert (react.delivery, react.offered) == ("agentic", ("search", "read", "run", "submit"))


def test_an_arm_records_no_temperature_that_nobody_asked_for():
    assert [Experiment(samples=count).expand()[0].temperature for count in (1, 2)] == [None, None]


def test_the_shipped_experiments():
    assert len({arm.knowledge for arm in load_experiment("conditions").expand()}) == 12
    assert {arm.delivery for arm in load_experiment("delivery").expand()} == {"oracle", "retrieved", "agentic"}
    ablations = load_experiment("toolscan").expand()
    assert all(len({getattr(arm, name) for arm in ablations}) == 2 for name in ("tool_feedback", "actions", "noise"))


def test_paths_in_a_file_start_from_its_folder(tmp_path, write_suite):
    suite = write_suite()
    (tmp_path / "study.yaml").write_text("suite: suite\narms:\n  - agent: mine.py:agent\n")
    experiment = load_experiment(tmp_path / "study.yaml")
    assert (experiment.suite, experiment.expand()[0].agent) == (str(suite), f"{tmp_path}/mine.py:agent")


def test_so_do_the_folders_of_models_and_recipes_but_not_names(tmp_path):
    for name in ("tuned", "vectors", "mined"):
        (tmp_path / name).mkdir()
    (tmp_path / "mined" / "recipe.yaml").touch()
    (tmp_path / "study.yaml").write_text(
        "suite: mined\narms:\n"
        "  - {model: ['hf:./tuned', 'hf:org/name', tuned], delivery: retrieved, embedder: [vectors, org/name]}\n"
    )
    experiment = load_experiment(tmp_path / "study.yaml")
    assert experiment.suite == f"{tmp_path}/mined"
    assert {arm.model for arm in experiment.expand()} == {f"hf:{tmp_path}/tuned", "hf:org/name", "tuned"}
    assert {arm.embedder for arm in experiment.expand()} == {f"{tmp_path}/vectors", "org/name"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("arms:\n  - knowledge: S+X", r"study.yaml, line 2, field 'arms.0.knowledge.*S_name"),
        (
            "arms:\n  - agent: react\n    steps: 3",
            "line 3, field 'arms.0.steps': no such field. .*'max_steps'",
        ),
        ("select:\n  task_id: a", "Did you mean 'task'"),
        ("select:\n  zzz: a", "Fields: task, library"),
        ("arms:\n  - delivery: retreived", r"Did you mean 'retrieved'\?$"),
        ("samples: 0", "line 1, field 'samples'"),
        ("format: 2", "Upgrade apigym"),
        ("arms:\n  - delivery: agentic", "direct agent doesn't search"),
        ("arms:\n  - name: same\n    knowledge: [S, E]", "Two different arms are named 'same'"),
    ],
)
def test_a_bad_file_names_its_mistake(tmp_path, text, message):
    (tmp_path / "study.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_experiment(tmp_path / "study.yaml").expand()


def test_a_setting_that_varies_is_in_every_name_even_at_its_default():
    arms = Experiment(arms=[{"agent": "react", "max_steps": [2, 10]}]).expand()
    assert [arm.name.split()[-1] for arm in arms] == ["max_steps=2", "max_steps=10"]


@pytest.mark.parametrize(
    ("arm", "idle"),
    [
        ({"max_steps": [2, 5]}, "max_steps"),
        ({"top_k": [1, 3]}, "top_k"),
        ({"agent": "react", "feedback": ["none", "label"]}, "feedback"),
        ({"agent": "react", "max_steps": [2, 5], "top_k": [1, 3]}, None),
        ({"delivery": "retrieved", "retriever": ["bm25", "dense"]}, None),
        ({"submissions": 3, "max_steps": [1, 3], "feedback": ["none", "label"]}, None),
    ],
)
def test_arms_that_cannot_play_differently_are_pointed_out(arm, idle, caplog):
    Experiment(arms=[arm]).expand()
    assert [f"since {idle} has no effect" in message for message in caplog.messages] == [True] * bool(idle)
