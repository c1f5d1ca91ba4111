"""What is refused before any training starts, and what stops one."""

import importlib.util
import json
from contextlib import nullcontext
from pathlib import Path

import pytest
from filelock import FileLock
from huggingface_hub import constants

from apigym import Fault, InputError
from apigym.agents.models.weights import read_training
from apigym.grading import Grader, Verdict
from apigym.training import memory, train
from apigym.training.start import require_training
from inline import apigym


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("ppo", {}, "Unknown method 'ppo'. Choices: sft, raft, grpo"),
        ("sft", {"select": {"difficulty": "hard"}}, "No task of toy matches"),
        ("sft", {"reward": "shaped"}, "--reward is for grpo"),
        ("sft", {"rnak": 2}, "Unknown setting 'rnak'"),
        ("sft", {"steps": 0}, "Bad steps 0"),
        ("sft", {"steps": 1, "epochs": 1}, "not both"),
        ("sft", {"learning_rate": float("nan")}, "Bad learning_rate"),
        ("raft", {"knowledge": "X"}, "Bad knowledge"),
        ("raft", {"knowledge": "NONE"}, "raft needs knowledge"),
        ("grpo", {"samples": 1}, "at least 2"),
        ("grpo", {"reward": "generous"}, "Unknown reward"),
        ("dpo", {"episodes": "absent"}, "is not a run"),
        ("grace", {"select": {"split": "test"}}, "test split"),
    ],
)
def test_bad_settings_leave_no_folder(toy, small_model, tmp_path, method, options, message):
    with pytest.raises(InputError, match=message):
        train(method, toy, f"hf:{small_model}", tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


def test_a_missing_extra_is_named(toy, small_model, tmp_path, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name, *rest: None if name == "trl" else find(name, *rest))
    with pytest.raises(InputError, match=r"needs the train extra, as trl"):
        train("sft", toy, f"hf:{small_model}", tmp_path)


def test_a_model_too_large_for_memory_is_refused_from_its_configuration(toy, small_model, tmp_path):
    config = json.loads(Path(small_model, "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"hidden_size": 2**20, "intermediate_size": 2**22}))
    with pytest.raises(InputError, match=r"too large for this machine: .* 10\d{4}\.\d GB for its weights"):
        train("sft", toy, f"hf:{tmp_path}", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_with_little_memory_activations_are_recomputed_and_with_less_training_is_refused(
    toy, small_model, tmp_path, monkeypatch
):
    def loss(name, tokens):
        monkeypatch.setattr(memory, "free_memory", lambda: footprint.needs(tokens, recompute=True))
        record = train("sft", toy, f"hf:{small_model}", tmp_path / name, steps=2, rank=2, learning_rate=0.01)
        return record.results["recomputed"], json.loads((tmp_path / name / "steps.jsonl").read_text().split("\n")[1])[
            "loss"
        ]

    footprint = memory.measure(small_model, 2)
    (recomputed, tight), (kept, roomy) = loss("tight", 600), loss("roomy", 10_000)
    assert (recomputed, kept, tight) == (True, False, pytest.approx(roomy, rel=1e-4))
    with pytest.raises(InputError, match="lower --knowledge-tokens"):
        loss("none", 50)


def test_examples_longer_than_the_context_are_never_cut(toy, small_model, tmp_path):
    with pytest.raises(InputError, match="the model takes 8192"):
        train("grpo", toy, f"hf:{small_model}", tmp_path, max_tokens=8192)


def test_a_folder_with_other_files_or_another_writer_is_left_alone(toy, small_model, tmp_path):
    with FileLock(tmp_path / ".lock"), pytest.raises(InputError, match="Another process"):
        train("sft", toy, f"hf:{small_model}", tmp_path)
    with pytest.raises(InputError, match="holds other files"):
        train("sft", toy, f"hf:{small_model}", small_model)


@pytest.mark.slow
def test_a_loss_that_is_not_finite_leaves_a_folder_that_takes_other_settings(toy, small_model, tmp_path):
    settings = {"select": {"limit": 1}, "steps": 3, "rank": 2}
    with pytest.raises(InputError, match="Lower --learning-rate"):
        train("sft", toy, f"hf:{small_model}", tmp_path, learning_rate=1e30, **settings)
    assert train("sft", toy, f"hf:{small_model}", tmp_path, **settings).results["steps"] == 3


def test_grpo_stops_when_a_fault_of_ours_leaves_a_whole_step_ungraded(toy, small_model, tmp_path, monkeypatch):
    monkeypatch.setattr(Grader, "grade", lambda self, task, *_: Verdict(task_id=task.id, status="error"))
    with pytest.raises(Fault, match="No reply of step 1 could be graded"):
        train("grpo", toy, f"hf:{small_model}", tmp_path, steps=1, batch_size=1, samples=2, max_tokens=1, rank=2)
    assert not read_training(tmp_path).finished


def test_a_full_disk_is_our_fault(toy, small_model, tmp_path):
    def fill_disk(note):
        (tmp_path / "adapter_config.json").symlink_to("/dev/full")

    with pytest.raises(Fault, match="No space left on device"):
        train("sft", toy, f"hf:{small_model}", tmp_path, steps=1, rank=2, progress=during_steps(fill_disk))
    assert not read_training(tmp_path).finished


def during_steps(action):
    return lambda title, total: nullcontext(action if title == "Steps" else str)


def test_telemetry_is_turned_off_though_the_hub_was_imported_first(monkeypatch):
    monkeypatch.delenv("HF_HUB_DISABLE_TELEMETRY")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    require_training()
    assert constants.HF_HUB_DISABLE_TELEMETRY


def test_a_hosted_model_is_bad_input(tmp_path):
    done = apigym("train", "sft", "starter", "--model", "openai/gpt-5", "--out", tmp_path / "out")
    assert done.code == 2 and "hf:NAME_OR_PATH" in done.err
