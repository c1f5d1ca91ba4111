import json

import pytest

from apigym import InputError
from apigym.agents.models.weights import read_training
from apigym.grading import Grader
from apigym.tasks import load_suite
from apigym.training import run_study, train
from apigym.training.scores import score
from apigym.training.study import _share_out, complete_splits
from command import apigym
from made_runs import make_run, passes, task
from tiny_model import write_model
from toy import TRAIN, fenced, reference, write_toy


@pytest.mark.slow
def test_the_study_tells_what_was_learnt_by_heart_from_what_carries_over(toy, tmp_path):
    """The model learns one answer, which passes the memory task and no other."""
    model = f"hf:{write_model(tmp_path / 'model', words=[fenced(reference('times-2'))])}"
    select = {"task": ["times-2", "times-2-again", "times-5", "times-6"], "limit": 2}
    settings = {"select": select, "steps": 20, "rank": 4, "learning_rate": 0.01, "max_tokens": 1, "knowledge": "S"}
    study = run_study(toy, model, tmp_path / "study", ["sft+raft"], **settings)

    found = {
        (each.model, each.split, each.knowledge): (each.tasks, each.pass_rate, each.change) for each in study.scores
    }
    assert len(found) == 3 * 5
    assert found["untrained", "memory", "none"] == (1, 0, None)
    assert found["sft", "memory", "none"] == found["sft+raft", "memory", "S"] == (1, 1, 1)
    assert found["sft+raft", "test", "S"] == found["sft", "control", "none"] == (2, 0, 0)
    assert read_training(tmp_path / "study/models/sft+raft").model == str(tmp_path / "study/models/sft")
    assert json.loads((tmp_path / "study/study.json").read_text())["format"] == 1
    assert run_study(toy, model, tmp_path / "study", ["sft+raft"], **settings) == study


@pytest.mark.slow
def test_an_edit_joins_a_study_of_one_split_whose_limit_keeps_a_trained_api(small_model, tmp_path):
    suite, out = write_toy(tmp_path, {"memory": ["times-6", "times-2-again"], "test": ["times-5"]}), tmp_path / "study"
    select = {"split": "memory", "limit": 1}
    study = run_study(suite, f"hf:{small_model}", out, ["grace"], select=select, steps=2, max_tokens=1)
    assert study.splits == {"memory": ["times-2-again"]}
    assert [each.tasks for each in study.scores if each.model == "grace"] == [1] * 3
    assert read_training(out / "models" / "grace").results["apis"] == ["toylib.double"]


def test_missing_splits_are_made_of_training_tasks():
    suite = complete_splits(load_suite("starter"))
    apis = {name: {suite.tasks[each].api for each in ids} for name, ids in suite.splits.items()}
    assert sum(map(len, suite.splits.values())) == len(frozenset().union(*suite.splits.values())) == 30
    assert apis["test"] and not apis["test"] & apis["train"] and apis["memory"] <= apis["train"]


def test_a_library_is_held_out_of_every_other_split():
    core = load_suite("core")
    assert complete_splits(core).splits == core.splits
    splits = complete_splits(core, "yarl").splits
    assert [name for name, ids in splits.items() if any(each.startswith("yarl") for each in ids)] == [
        "held-out-library"
    ]


def test_a_model_is_never_scored_on_what_it_learnt(toy, small_model, tmp_path):
    train("sft", toy, f"hf:{small_model}", tmp_path / "sft", steps=1, rank=2)
    swapped = write_toy(tmp_path, {"test": TRAIN})
    with pytest.raises(InputError, match="was trained on times-2"):
        run_study(swapped, f"hf:{small_model}", tmp_path / "study", trained=[f"hf:{tmp_path / 'sft'}"])
    with pytest.raises(InputError, match="was trained on times-2"):
        run_study(swapped, f"hf:{tmp_path / 'sft'}", tmp_path / "study")


def test_memory_is_scored_only_on_the_apis_that_a_models_training_reached(tmp_path):
    tasks = [*map(task, range(4))]
    made = {"untrained": lambda *_: "WrongLogic", "tuned": lambda arm, number, _: passes(number < 2)}
    runs = {name: make_run(tmp_path / name, play, tasks=tasks) for name, play in made.items()}
    runs = {name: {"none": run, "control": run} for name, run in runs.items()}
    learnt = {"untrained": None, "tuned": [task(0, id="other"), task(1, id="another")]}
    scores = score(runs, {"memory": tasks}, learnt)
    assert [(each.tasks, each.errors, each.pass_rate, each.change) for each in scores[:2]] == [
        (4, 0, 0, None),
        (2, 0, 1, 1),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["sft+ppo"]}, "Unknown method"),
        ({"methods": ["sft"], "reward": "shaped"}, "--reward does nothing"),
        ({"methods": ["sft"], "knowledge": "none"}, "with and without"),
        ({"methods": ["dpo"], "delivery": "agentic"}, "plays no tools"),
        ({"hold_out": "toylib"}, "left to train on"),
        ({"select": {"split": "train"}}, "nothing to score"),
    ],
)
def test_a_bad_study_is_refused_before_any_work(toy, small_model, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        run_study(toy, f"hf:{small_model}", tmp_path / "study", **options)
    assert not (tmp_path / "study").exists()


def test_only_sft_and_grpo_are_given_agentic_delivery():
    by_method = _share_out({"delivery": "agentic", "rank": 2}, {"sft", "raft", "dpo", "grpo"})
    assert by_method.pop("grpo") == by_method.pop("sft") == {"delivery": "agentic", "rank": 2}
    assert list(by_method.values()) == [{"rank": 2}] * 2


@pytest.mark.slow
def test_each_control_task_passes_its_own_reference_and_no_constant():
    grader = Grader("control")
    for each in grader.suite.tasks.values():
        name = each.description.split("`")[1].partition("(")[0]
        constants = [f"def {name}(*_): return {value}" for value in ("True", "False", "0", "[]")]
        verdicts = grader.grade_many((each, answer) for answer in [each.reference, *constants])
        assert [verdict.status for verdict in verdicts] == ["pass", *["fail"] * 4], each.id


@pytest.mark.slow
def test_the_commands_work_on_a_suite_with_no_splits(small_model, tmp_path):
    model = ["--model", f"hf:{small_model}", "--limit", 1, "--steps", 1]
    trained = apigym("train", "raft", "starter", *model, "--out", tmp_path / "raft", "--json")
    assert (trained.code, trained.records[0]["finished"]) == (0, True)
    done = apigym("adapt", "starter", *model, "--method", "sft", "--max-tokens", 2, "--out", tmp_path / "study")
    assert done.code == 0 and "control" in done.out and "Overlap with test" in done.err
