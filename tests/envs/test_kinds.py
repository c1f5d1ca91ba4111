"""Each kind of task, played in the environment."""

from pathlib import Path

import pytest

from apigym.envs import BatchReward, NovelAPIEnv
from apigym.grading import verify_task
from apigym.grading.kinds.registry import write_reply

SUITE = Path(__file__).parents[1] / "grading" / "changed"


def start(task_id, **rules):
    env = NovelAPIEnv(SUITE, task_id=task_id, **{"knowledge": "none", **rules})
    return env, env.reset()[0]


@pytest.mark.parametrize("tools", ["submit", "run,submit"])
def test_prompts_name_the_api_and_hide_its_new_use(tools):
    completion, correction, choice = (start(name, tools=tools)[1] for name in ("completion", "correction", "choice"))
    assert "result = np.percentile(\n```" in completion
    assert "interpolation" not in completion
    assert "interpolation='lower')\n```" in correction
    assert "method" not in completion + correction
    assert [line[:3] for line in choice.split("\n") if "np.percentile" in line] == ["A. ", "B. ", "C. ", "D. "]
    assert "1.26.2" in correction
    assert "result = np.fft.fftn(...).real" in start("warns", tools=tools)[1]
    assert "trapezoid" not in start("gone", tools=tools)[1]


def test_the_letter_in_the_prompt_is_the_one_that_passes():
    env, prompt = start("choice")
    letter = next(line[0] for line in prompt.split("\n") if "method=" in line)
    _, reward, done, _, info = env.step(f"I think that the answer is {letter}.")
    assert (reward, done, info["stale"]) == (1.0, True, False)


def test_bare_arguments_are_submitted_and_staleness_is_recorded():
    env, _ = start("completion")
    _, reward, done, _, info = env.step("data, half, interpolation='lower'")
    assert (reward, done, info["label"], info["stale"], env.history.stale) == (0.0, True, "WrongParam", True, True)


@pytest.mark.parametrize("action", ['run(code="1")', '{"name": "run", "arguments": ', "Let me think about it."])
def test_a_malformed_action_is_not_taken_for_arguments(action):
    env, _ = start("completion")
    assert not env.step(action)[2]
    assert env.history.turns[0].error == "IFE"


def test_feedback_shows_the_deprecation():
    env, _ = start("warns", submissions=2)
    assert "DeprecationWarning" in env.step("grid, s=[4]")[0]
    assert env.step("grid, s=[4], axes=[-1]")[1] == 1.0


def test_with_no_target_there_is_no_bundle_and_no_hit():
    env, prompt = start("no-target", knowledge="S", delivery="oracle", shuffled=True)
    assert prompt == start("no-target")[1]
    assert (env.step("float(data[0])")[1], env.history.exposure.hit) == (1.0, None)


def test_the_batched_reward_takes_every_kind():
    reward = BatchReward(SUITE)
    tasks = list(reward.grader.suite.tasks.values())
    replies = [write_reply(task, code) for task in tasks for code in (task.reference, task.pair.legacy)]
    assert reward([task.id for task in tasks for _ in "ab"], replies) == [1.0, 0.0] * len(tasks)


@pytest.fixture
def scripted(write_suite):
    fields = {"context": "import numpy as np\ndef rows(grid):\n", "reference": "    return len(np.unstack(grid))"}
    test = "assert rows(np.eye(7)) == 7  # hidden"
    return write_suite(api=None, observe=None, scenarios=[], difficulty=None, origin="imported", test=test, **fields)


def test_a_script_task_is_played_without_showing_its_test(scripted):
    env = NovelAPIEnv(scripted, knowledge="S", delivery="oracle", submissions=2, feedback="label")
    prompt = env.reset()[0]
    assert "def rows(grid):\n```" in prompt
    assert "added after" not in prompt
    seen = [prompt, env.step('{"name": "run", "arguments": {"code": "6 * 7"}}')[0], env.step("```\nreturn 1\n```")[0]]
    assert seen[1] == "42"
    assert "WrongLogic" in seen[2]
    assert not any("eye" in text for text in seen)
    _, reward, _, _, info = env.step("```python\nimport numpy as np\ndef rows(grid):\n    return len(grid)\n```")
    assert (reward, info["weaker"], info["api"]) == (1.0, True, None)
    assert verify_task(env.grader, env.task).ok
