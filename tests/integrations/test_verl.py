import datasets
import pytest

from apigym import Fault, InputError
from apigym.envs import NovelAPIEnv
from apigym.integrations.verl import compute_score
from inline import apigym
from toy import TRAIN, fenced, reference, write_toy


@pytest.fixture
def rows(tmp_path):
    out = tmp_path / "train.parquet"
    assert apigym("export", write_toy(tmp_path), "--format", "verl", "--out", out).code == 0
    return list(datasets.Dataset.from_parquet(str(out), cache_dir=str(tmp_path / "datasets")))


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
