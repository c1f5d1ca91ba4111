import json
import pickle

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from apigym import Fault, InputError
from apigym.envs import NovelAPIEnv
from starter import BY_HAND, RIGHT, TASK, WRONG_AXIS, call, fenced, started

ID = "apigym.envs:NovelAPI-v0"


@pytest.mark.parametrize("delivery", ["oracle", "retrieved", "agentic"])
def test_gymnasium_accepts_the_environment(delivery):
    env = gymnasium.make(ID, delivery=delivery, retriever="bm25", select={"limit": 2})
    check_env(env.unwrapped, skip_render_check=True)
    assert env.reset(seed=3) == env.reset(seed=3)


def test_the_seed_draws_the_task():
    env = gymnasium.make(ID)
    assert len({env.reset(seed=seed)[1]["task_id"] for seed in range(20)}) > 5
    assert env.reset(options={"task_id": TASK})[1]["task_id"] == TASK


def test_an_episode_with_the_default_settings():
    env = gymnasium.make(ID, task_id=TASK)
    prompt, info = env.reset(seed=0)
    assert "unstack" not in prompt
    assert all(words in prompt for words in ("numpy 2.4.4", "1.26.2", "photo = np.array", "hidden tests"))
    found, reward, terminated, truncated, info = env.step(call("search", query="split an array along an axis", k=20))
    assert "numpy.unstack" in found
    assert (reward, terminated, truncated, info["status"]) == (0.0, False, False, None)
    assert "np.unstack(" in env.step(call("read", api="numpy.unstack"))[0]
    assert env.step(call("run", code="print(photo.shape)"))[0] == "(2, 2, 3)"
    _, reward, terminated, truncated, info = env.step(call("submit", code=RIGHT))
    assert (reward, terminated, truncated, info["status"], info["label"]) == (1.0, True, False, "pass", "Pass")


@pytest.mark.parametrize(("code", "label"), [(BY_HAND, "WrongAPISelection"), (WRONG_AXIS, "WrongParam")])
def test_a_fenced_reply_is_a_submission(code, label):
    observation, reward, terminated, _, info = started().step(f"Here you are:\n{fenced(code)}")
    assert (reward, terminated, info["status"], info["label"]) == (0.0, True, "fail", label)
    assert info["evidence"] not in observation


def test_running_out_of_steps_has_a_reason_and_no_label():
    env = started(max_steps=2)
    assert env.step("hello")[1:4] == (0.0, False, False)
    _, reward, terminated, truncated, info = env.step("hello")
    assert (reward, terminated, truncated) == (0.0, False, True)
    assert (info["status"], info["label"], info["stop_reason"]) == ("fail", None, "max_steps")


def test_a_finished_episode_pays_only_once():
    env = started()
    assert [env.step(fenced(RIGHT))[1] for _ in range(2)] == [1.0, 0.0]


def test_our_own_fault_is_an_error(monkeypatch):
    def broken(*arguments):
        raise Fault("the disk is gone")

    env = started()
    monkeypatch.setattr(env.grader, "grade", broken)
    observation, reward, terminated, truncated, info = env.step(fenced(RIGHT))
    assert (reward, terminated, truncated, info["status"], info["label"]) == (0.0, False, True, "error", None)
    assert "disk" in info["evidence"] and "disk" not in observation


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_carry_any_text(mode):
    envs = gymnasium.make_vec(ID, 2, vectorization_mode=mode, task_id=TASK, knowledge="none")
    try:
        prompts, _ = envs.reset(seed=0)
        assert list(prompts) == [started(knowledge="none").history.prompt] * 2
        seen, *_ = envs.step([call("run", code="print('héllo\\n世界 🙂')"), call("run", code="print(1)")])
        _, rewards, terminated, _, info = envs.step([fenced(f"# 答案\n{RIGHT}"), fenced(BY_HAND)])
        assert list(seen) == ["héllo\n世界 🙂", "1"]
        assert (list(rewards), list(terminated)) == ([1.0, 0.0], [True, True])
        assert list(info["label"]) == ["Pass", "WrongAPISelection"]
    finally:
        envs.close()


def test_step_needs_a_reset():
    with pytest.raises(gymnasium.error.ResetNeeded):
        NovelAPIEnv().step("x")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"suite": "startr"}, "Choices: .*starter"),
        ({"task_id": "nope"}, f"Choices: .*{TASK}"),
        ({"knowledge": "S+X"}, "S_name"),
        ({"delivery": "post"}, "oracle, retrieved, agentic"),
        ({"tools": ["serch"]}, "search, read, run, submit"),
        ({"max_steps": 0}, "max_steps"),
        ({"max_step": 3}, "Unknown argument 'max_step'"),
        ({"reward": "big"}, "binary, shaped"),
        ({"step_cost": -1}, "step_cost"),
        ({"select": "train"}, "select must be"),
        ({"shuffled": True}, "delivery: oracle"),
        ({"retriever": "bm52"}, "Choices: hybrid"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises(InputError, match=words):
        NovelAPIEnv(**settings).reset()


def test_a_misspelt_option_does_not_draw_another_task():
    with pytest.raises(InputError, match="Unknown option 'task'"):
        NovelAPIEnv().reset(options={"task": TASK})


def test_an_episode_under_way_can_be_pickled():
    env = started(delivery="oracle", tools=["read"])
    env.step(call("read", api="numpy.unstack"))
    copy = pickle.loads(pickle.dumps(env))
    assert copy.step(call("read", api="numpy.unstack"))[0] == env.history.turns[0].observation
    assert (copy.step(fenced(RIGHT))[1], env.history.status) == (1.0, None)


@pytest.mark.parametrize("action", [None, 7, b"\xff", "\ud800", "", {"name": "run"}, json.dumps([1]), "{" * 100_000])
def test_no_action_raises(action):
    env = started()
    observation, reward, terminated, _, info = env.step(action)
    assert observation and (reward, terminated, info["steps"]) == (0.0, False, 1)
    assert env.history.model_dump_json()
