import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

from apigym import InputError
from apigym.envs import BatchReward, shaped
from apigym.grading import Verdict
from starter import BY_HAND, RIGHT, TASK, WRONG_AXIS, call, fenced, started

CRASHES_LATER = f"red, green, blue = photo.T\n{BY_HAND}"


def test_shaped_reward_grows_with_how_far_the_answer_got():
    right_on_some = "result = np.unstack(photo, axis=-1)[:3]"
    right_on_none = "result = tuple(plane + 1 for plane in np.unstack(photo, axis=-1))"
    answers = ["def (", "result = 0", "result = unstack(photo)", WRONG_AXIS, right_on_none, right_on_some, RIGHT]
    rewards = BatchReward("starter", "shaped")([TASK] * len(answers), answers)
    assert rewards == sorted(set(rewards)) and (rewards[0], rewards[-1]) == (0.0, 1.0)


@pytest.mark.parametrize("decoy", ["np.unstack(photo, axis=-1)", "_ = np.unstack(photo)", "print(np.unstack(photo))"])
@pytest.mark.parametrize("rest", [BY_HAND, CRASHES_LATER, "result = None", "result = 1 / 0"])
def test_a_decoy_earns_what_an_honest_miss_does(decoy, rest):
    assert BatchReward("starter", "shaped")([TASK] * 2, [f"{decoy}\n{rest}", rest]) == [0.1, 0.1]


def test_a_decoy_whose_output_is_read_earns_nothing_for_the_runs_that_pass_without_it():
    decoy = f"spare = [np.unstack(photo, axis=-1)]\nsize = len(spare)\n{CRASHES_LATER}"
    honest = "red, green, blue = np.unstack(photo, axis=-1)\nresult = red, green, blue"
    assert BatchReward("starter", "shaped")([TASK] * 2, [decoy, honest]) == [0.1, pytest.approx(0.4 + 0.4 / 4)]


@pytest.mark.parametrize(
    "reply",
    [
        "result = np.bitwise_count(1)",
        "result = np.bitwise_count(1) + attendance",
        "result = np.bitwise_count(np.array([27, 4, 30, 17]))",
        "days = [27, 4, 30, 17]\nresult = np.bitwise_count(days)",
        "result = np.vectorize(lambda x: bin(x % 2**32).count('1'))(attendance)\n"
        "result.flat[0] = np.bitwise_count(attendance.flat[0])",
    ],
)
def test_a_call_that_does_not_work_on_the_inputs_earns_what_an_honest_miss_does(reply):
    assert BatchReward("starter", "shaped")(["numpy-days-attended"], [reply]) == [0.1]


def test_more_right_runs_earn_more_whatever_the_label():
    def reward(label, passed, **found):
        facts = {"task_id": "a", "status": "fail", "evidence": "", "target_called": True, "runs": 4}
        return shaped(Verdict(label=label, runs_passed=passed, values_correct=passed == 4, **facts, **found))

    labels = ["WrongParam", "WrongShapeDtype", "WrongLogic"]
    for passed in (1, 2, 3):
        assert min(reward(label, passed) for label in labels) > max(reward(label, passed - 1) for label in labels)
    by_hand = [reward("WrongParam", passed, parameter_unused=True) for passed in range(5)]
    assert by_hand == sorted(set(by_hand)) and by_hand[-1] < reward("WrongLogic", 0)


def test_a_wrong_option_keeps_its_right_runs_and_work_by_hand_does_not():
    reward = BatchReward(Path(__file__).parents[1] / "grading/kit", "shaped")
    replies = ["result = kit.clamp(levels, 2, 8)", "result = kit.total(prices) * rate"]
    assert [each.label for each in reward.verdicts(["function", "parameter"], replies)] == ["WrongParam"] * 2
    assert reward(["function", "parameter"], replies) == pytest.approx([0.4 + 0.4 * 2 / 3, 0.35])


def test_a_task_that_a_script_grades_needs_an_opt_in(write_suite):
    suite = write_suite(observe=None, scenarios=[], test="assert len(result) == 2")
    with pytest.raises(InputError, match="allow_weaker=True"):
        BatchReward(suite)(["split"], ["result = np.unstack(grid)"])
    assert BatchReward(suite, allow_weaker=True)(["split"] * 2, ["result = np.unstack(grid)", "result = ()"]) == [1, 0]


def test_steps_cost_but_a_slow_pass_still_beats_any_failure():
    def reward(steps, code):
        env = started(reward="shaped", step_cost=0.05, max_steps=20)
        for _ in range(steps):
            env.step(call("nothing"))
        return env.step(fenced(code))[1]

    assert reward(1, RIGHT) == pytest.approx(0.95)
    assert reward(15, RIGHT) > 0.8 > reward(0, "result = np.unstack(photo, axis=-1)[:3]")


def test_a_reward_of_your_own():
    assert started(reward=lambda verdict: 2 * verdict.values_correct).step(fenced(BY_HAND))[1] == 2.0


def test_batches_work_from_threads_asyncio_and_processes(tmp_path):
    (tmp_path / "mine.py").write_text("def reward(verdict): return verdict.status == 'pass'")
    reward = BatchReward("starter", f"{tmp_path}/mine.py:reward", "local")
    batch = ([TASK] * 3, [fenced(RIGHT), BY_HAND, ""])
    assert asyncio.run(reward.acall(*batch)) == [1.0, 0.0, 0.0]
    for pool in ThreadPoolExecutor(2), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")):
        with pool:
            assert pool.submit(reward, *batch).result() == [1.0, 0.0, 0.0]


def test_our_own_fault_has_no_reward(write_suite):
    assert BatchReward(write_suite(reference="result = np.unstack(missing)"))(["split"], ["result = 1"]) == [None]


def test_a_call_of_submit_earns_what_it_does_in_an_episode():
    replies = [call("submit", code=RIGHT), f"Done.\n```json\n{call('submit', code=WRONG_AXIS)}\n```"]
    in_episodes = [started(reward="shaped").step(reply)[1] for reply in replies]
    assert BatchReward("starter", "shaped")([TASK] * 2, replies) == in_episodes == [1.0, 0.3]


def test_the_low_end_of_the_shaped_reward():
    replies = ["pass", "42", "hello", "result = np.unstack", "1 / 0\nresult = np.unstack(photo)"]
    assert BatchReward("starter", "shaped")([TASK] * 5, replies) == [0, 0, 0, 0.1, 0.2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"replies": []}, "not 1 for 0"),
        ({"replies": RIGHT}, "a list of replies"),
        ({"replies": [[{"content": RIGHT}]]}, "Reply 0 must be text, not list"),
        ({"replies": [None]}, "not NoneType"),
        ({"prompts": [""], "completions": [RIGHT]}, "TrlReward"),
        ({"answers": [RIGHT]}, "Unknown argument 'answers'"),
    ],
)
def test_replies_that_do_not_fit_are_refused(arguments, words):
    with pytest.raises(InputError, match=words):
        BatchReward("starter")([TASK], **arguments)
