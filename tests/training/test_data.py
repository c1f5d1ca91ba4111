"""What is exported and trained on, and what is kept out of it."""

import json
import shutil

import pytest

from apigym import InputError
from apigym.envs import NovelAPIEnv
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.held_out import hidden_apis, training_tasks
from apigym.tasks import load_suite
from apigym.training import export
from apigym.training.splits import measure_overlap
from inline import apigym
from toy import SPLITS, TRAIN, exported, fenced, reference, write_toy

WRONG = "result = data"
SCRIPTED = {"id": "scripted", "observe": None, "scenarios": [], "test": "assert result == [2, 4]"}
AGENTS = f"""
def answer(episode):
    factor = episode.query.split()[1]
    name = {{"2": "double", "3": "triple", "4": "quadruple", "5": "quintuple", "6": "sextuple"}}.get(factor, "double")
    return f"result = toylib.{{name}}(data)"

def learner(episode):
    episode.call("run", code="print(data)")
    episode.call("submit", code={WRONG!r})
    episode.call("submit", code=answer(episode) + "  # found")

def failure(episode):
    episode.call("submit", code={WRONG!r})

def peeker(episode):
    episode.call("read", api="toylib.quintuple" if "Store 2" in episode.query else "toylib.double")
    episode.call("submit", code=answer(episode))
"""


@pytest.fixture(scope="module")
def runs(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    (folder / "agents.py").write_text(AGENTS)
    for name in ("learner", "failure", "peeker"):
        arm = {"agent": f"{folder / 'agents.py'}:{name}", "submissions": 2, "retriever": "bm25"}
        run_experiment(Experiment(suite=str(toy), arms=[arm]), folder / name)
    return folder


def ids(suite, **select):
    return [task.id for task in training_tasks(load_suite(suite), select)]


def test_training_takes_the_train_split_and_limits_within_it(toy, tmp_path):
    assert ids(toy) == ids(toy, library="toylib") == ids(toy, split="train") == TRAIN
    only_test = write_toy(tmp_path, {"test": ["times-2"]})
    assert ids(only_test, limit=2) == ["times-3", "times-4"]
    assert len(ids("starter")) == 30


@pytest.mark.parametrize("select", [{"split": "test"}, {"split": "memory"}, {"task": ["times-2", "times-5"]}])
def test_held_out_tasks_are_refused(toy, select):
    with pytest.raises(InputError, match=r"is in the (test|memory) split of toy"):
        ids(toy, **select)


def test_a_held_out_library_is_refused():
    with pytest.raises(InputError, match="held-out-library split of core"):
        ids("core", library="shapely")


def test_scripted_tasks_need_an_opt_in(tmp_path):
    suite = write_toy(tmp_path, {}, [SCRIPTED])
    assert "scripted" not in ids(suite)
    with pytest.raises(InputError, match="--allow-weaker"):
        ids(suite, task="scripted")
    assert exported(suite, tmp_path, "chat", allow_weaker=True)[-1]["task_id"] == "scripted"


def test_overlap_counts_the_ngrams_that_training_has(tmp_path):
    words = "a b c d e f g h i j".split()
    more = [{"id": "seen", "description": " ".join(words[:9])}, {"id": "new", "description": " ".join(words)}]
    suite = load_suite(write_toy(tmp_path, {"test": ["new"]}, more))
    (overlap,) = measure_overlap(suite, [suite.task("seen")])
    assert (overlap.descriptions, overlap.code, overlap.repeated, overlap.shared_apis) == (2 / 3, 1, 1, 1)
    assert hidden_apis(suite) == ()


def test_chat_rows_have_the_environments_prompt_and_the_reference(toy, tmp_path):
    for row, task_id in zip(exported(toy, tmp_path, "chat"), TRAIN, strict=True):
        prompt = NovelAPIEnv(toy, task_id=task_id, knowledge="none", tools="submit").reset()[0]
        assert [message["content"] for message in row["messages"]] == [prompt, fenced(reference(task_id))]


def test_raft_shuffles_the_target_among_two_others_and_leaves_it_out_of_a_fifth(tmp_path):
    suite = write_toy(tmp_path, {"test": SPLITS["test"]}, [{"id": f"times-2-{n}"} for n in range(200)])
    places = []
    for row in exported(suite, tmp_path, "raft")[4:]:
        prompt = row["messages"][0]["content"]
        assert "quintuple" not in prompt and "sextuple" not in prompt
        starts = [prompt.find(f"`toylib.{name}`") for name in ("double", "triple", "quadruple")]
        assert min(starts[1:]) > 0
        places.append(None if starts[0] < 0 else sorted(starts).index(starts[0]))
    assert 25 < places.count(None) < 55
    assert min(map(places.count, range(3))) > 35


@pytest.mark.slow
def test_searched_distractors_and_retrieved_knowledge_hold_no_test_api(tmp_path):
    suite = write_toy(tmp_path, {"test": ["times-4", *SPLITS["test"]]})
    for rows in exported(suite, tmp_path, "raft"), exported(suite, tmp_path, "prompt", delivery="retrieved"):
        text = json.dumps(rows[0])
        assert "toylib.triple" in text
        assert not any(name in text for name in ("quadruple", "quintuple", "sextuple"))


def test_passing_episodes_become_conversations(toy, runs, tmp_path):
    rows = exported(toy, tmp_path, "chat", episodes=[runs / "learner", runs / "failure"])
    assert [row["task_id"] for row in rows] == TRAIN
    messages = rows[0]["messages"]
    assert [message["role"] for message in messages] == ["user", "assistant"] * 3
    env = NovelAPIEnv(toy, task_id="times-2", submissions=2)
    seen = [env.reset()[0], *(env.step(message["content"])[0] for message in messages[1::2])]
    assert (seen[:-1], env.history.status) == ([message["content"] for message in messages[::2]], "pass")


def test_a_conversation_ends_at_the_first_pass_of_a_regraded_episode(toy, runs, tmp_path):
    file = shutil.copytree(runs / "learner", tmp_path / "run") / "episodes.jsonl"
    episodes = [json.loads(line) for line in file.read_text().splitlines()]
    for episode in episodes:
        episode["turns"].append(episode["turns"].pop(1))
    file.write_text("\n".join(map(json.dumps, episodes)))
    last = exported(toy, tmp_path, "chat", episodes=file.parent)[0]["messages"][-1]
    assert last["content"] == fenced(reference("times-2") + "  # found")


def test_conversations_with_native_tool_calls_suit_a_chat_template(toy, runs, tmp_path):
    from transformers.utils.chat_template_utils import render_jinja_template
    from trl.chat_template_utils import qwen3_chat_template

    row = exported(toy, tmp_path, "chat", episodes=runs / "learner", tool_calls=True)[0]
    assert [message["role"] for message in row["messages"]] == ["user", *["assistant", "tool"] * 2, "assistant"]
    (text,), _ = render_jinja_template([row["messages"]], json.loads(row["tools"]), chat_template=qwen3_chat_template)
    assert '{"name": "run", "arguments": {"code": "print(data)"}}' in text and "<tool_response>\n[1, 2]" in text


def test_an_episode_that_saw_a_test_api_is_left_out(toy, runs, tmp_path):
    assert [row["task_id"] for row in exported(toy, tmp_path, "chat", episodes=runs / "peeker")] == TRAIN[1:]


@pytest.mark.parametrize(("run", "ending", "messages"), [("learner", "  # found", 3), ("failure", "", 1)])
def test_a_failure_is_paired_with_an_episodes_pass_or_else_the_reference(toy, runs, tmp_path, run, ending, messages):
    pairs = exported(toy, tmp_path, "preference", episodes=runs / run)
    found = [(len(pair["prompt"]), pair["chosen"][0]["content"], pair["rejected"][0]["content"]) for pair in pairs]
    assert found == [(messages, fenced(reference(task_id) + ending), fenced(WRONG)) for task_id in TRAIN]


def test_a_changed_apis_updated_call_is_preferred_to_its_legacy_one(tmp_path):
    legacy = "result = toylib.double(items=data)"
    suite = write_toy(tmp_path, {}, [{"id": "fix", "kind": "correction", "pair": {"legacy": legacy}}])
    (pair,) = exported(suite, tmp_path, "preference", knowledge="none")
    assert (pair["chosen"][0]["content"], pair["rejected"][0]["content"]) == (
        fenced(reference("times-2")),
        fenced(legacy),
    )


@pytest.mark.parametrize(
    ("format", "run", "message"),
    [
        ("preference", None, "need graded episodes"),
        ("preference", "peeker", "has a failed answer"),
        ("chat", "failure", "None of the 3 episodes passed"),
        ("chat", "absent", "is not a run"),
        ("parquet", None, "Unknown format"),
    ],
)
def test_an_export_with_no_rows_says_why_and_keeps_the_old_file(toy, runs, tmp_path, format, run, message):
    export(toy, out := tmp_path / "rows.jsonl", "chat")
    old = out.read_text()
    with pytest.raises(InputError, match=message):
        export(toy, out, format, episodes=run and runs / run)
    assert out.read_text() == old


def test_a_run_of_another_suite_is_refused(runs, tmp_path):
    with pytest.raises(InputError, match="of another suite"):
        export("starter", tmp_path / "rows.jsonl", episodes=runs / "learner")


def test_the_command_exports_a_run_and_reports_the_overlap(runs, tmp_path):
    done = apigym("export", runs / "learner", "--format", "preference", "--out", tmp_path / "new" / "a.jsonl", "--json")
    assert (done.code, done.records[0]["rows"]) == (0, 3)
    assert "3 are of held-out tasks" in done.err and "Overlap with test (2 tasks)" in done.err
