import importlib
import json
import os
import subprocess
from pathlib import Path

import datasets
import pytest

from apigym import Fault, InputError
from apigym.envs import NovelAPIEnv
from apigym.integrations.verl import compute_score
from apigym.training import export
from inline import apigym
from side_environment import side_environment
from toy import TRAIN, fenced, reference, write_toy

# verl's own requirements include many packages that these tests never import.
VERL = ["verl==0.9.1", "TransferQueue==0.1.11", "torchdata==0.11.0"]
IMPORTED = ["transformers[kernels]==5.9.0", "tensordict==0.10.0", "hydra-core", "codetiming", "pyzmq", "msgspec"]


def exported(folder, *flags):
    out = folder / "train.parquet"
    assert apigym("export", write_toy(folder), "--format", "verl", "--out", out, *flags).code == 0
    return list(datasets.Dataset.from_parquet(str(out), cache_dir=str(folder / "datasets")))


@pytest.fixture
def rows(tmp_path):
    return exported(tmp_path)


def score(row, reply, **options):
    return compute_score(row["data_source"], reply, row["reward_model"]["ground_truth"], row["extra_info"], **options)


def test_the_rows_are_of_the_training_tasks(rows):
    assert [row["reward_model"]["ground_truth"] for row in rows] == TRAIN
    assert set(rows[0]) == {"data_source", "prompt", "ability", "reward_model", "extra_info"}
    assert rows[0]["prompt"][0]["role"] == "user" and reference(TRAIN[0]) not in str(rows[0])


@pytest.mark.parametrize("reward", ["binary", "shaped"])
def test_a_row_is_enough_for_the_reward_that_gymnasium_gives(rows, reward):
    row, task_id = rows[1], TRAIN[1]
    env, keys = NovelAPIEnv(row["extra_info"]["suite"], task_id=task_id, knowledge="none", reward=reward), set()
    for code in (reference(task_id), "result = toylib.triple(data[:1])", "result = data", "result = ("):
        env.reset()
        _, expected, *_, info = env.step(fenced(code))
        found = score(row, f"<think>Hm.</think>{fenced(code)}", reward=reward)
        assert (found["score"], found.get(info["label"], found["acc"])) == (expected, 1)
        keys.add(tuple(found))
    assert len(keys) == 1


def test_held_out_tasks_are_exported_for_validation_only_on_request(tmp_path):
    row, _ = exported(tmp_path, "--split", "test", "--held-out")
    assert "toylib.quintuple" in row["prompt"][0]["content"] and score(row, reference("times-5"))["score"] == 1
    with pytest.raises(InputError, match="only trained on"):
        export(tmp_path, tmp_path / "rows.jsonl", held_out=True)


def test_a_fault_of_ours_is_never_a_score(rows, tmp_path):
    file = tmp_path / "tasks/tasks.jsonl"
    file.write_text(file.read_text().replace("toylib.double(data)", "toylib.absent(data)"))
    with pytest.raises(Fault, match="couldn't be graded"):
        score(rows[0], fenced(reference(TRAIN[0])))
    with pytest.raises(InputError, match="lacks extra_info"):
        compute_score("apigym/toy", "", TRAIN[0], None)


def test_another_kind_of_file_is_refused(tmp_path):
    result = apigym("export", write_toy(tmp_path), "--format", "verl", "--out", tmp_path / "rows.jsonl")
    assert (result.code, ".parquet" in result.err) == (2, True)


def test_a_row_for_the_agent_loop_rebuilds_its_episode_in_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wiki.md").write_text("# Notes\nNothing is new.")
    Path("mine.py").write_text("def ask(question: str):\n    'Ask a friend.'\n    return 'No idea.'")
    flags = "--delivery agentic --tool-calls --max-steps 4 --corpus library,wiki.md --tools search,mine.py:ask"
    row = exported(tmp_path, *flags.split(), "--retriever", "bm25")[1]
    monkeypatch.chdir(tmp_path / "tasks")
    rules = json.loads(row["extra_info"]["rules"])
    env = NovelAPIEnv(row["extra_info"]["suite"], task_id=row["reward_model"]["ground_truth"], **rules)
    assert row["prompt"] == [{"role": "user", "content": env.reset()[0]}]
    assert (row["agent_name"], row["extra_info"]["tool_calls"], rules["max_steps"]) == ("apigym", True, 4)
    assert (list(env.tools), rules["corpus"]) == (["search", "ask", "submit"], ["library", str(tmp_path / "wiki.md")])
    assert rules["hidden_apis"] == ["toylib.quintuple", "toylib.sextuple"] and "triple" not in str(row)


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"reward": "shaped"}, "doesn't hold reward"), ({"delivery": "agentic", "retriever": list}, "hold a function")],
)
def test_what_a_row_cannot_hold_is_refused(tmp_path, settings, words):
    with pytest.raises(InputError, match=words):
        export(write_toy(tmp_path), tmp_path / "train.parquet", "verl", **settings)
    assert not (tmp_path / "train.parquet").exists()


@pytest.mark.parametrize("module", ["verl_loop", "verl_sampler"])
def test_without_verl_the_error_names_the_extra(module):
    with pytest.raises(InputError, match=r"pip install '\.\[verl\]'"):
        importlib.import_module(f"apigym.integrations.{module}")


@pytest.mark.slow
def test_inside_verl(tmp_path):
    python = side_environment("verl", IMPORTED, no_deps=VERL)
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_CACHE": str(tmp_path / "datasets"), "RAY_USAGE_STATS_ENABLED": "0"}
    # The main environment's plug-ins for pytest don't all load beside verl's packages.
    variables = os.environ | offline | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "xdist.plugin"}
    options = ["-q", "--tb=short", "--basetemp", tmp_path / "tests", Path(__file__).with_name("inside_verl.py")]
    done = subprocess.run([python, "-m", "pytest", *options], env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
