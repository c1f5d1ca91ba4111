"""Chatty replies get the verdict of their solution, in the real sandbox and through every entry point.

The cases are model-written and model-labelled.
"""

import json
from functools import cache
from pathlib import Path

import pytest
import yaml

from apigym.agents import load_agent, load_model, play
from apigym.envs import BatchReward
from apigym.grading import Grader
from apigym.training import TrlReward
from model_server import in_turn, model_server
from starter import RIGHT, TASK, WRONG_AXIS, call, fenced, started

CASES = Path(__file__).parent / "cases"
grader = cache(Grader)


def lines(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def case(suite, task, name, reply, status):
    marks = [] if suite == "starter" else [pytest.mark.slow]
    return pytest.param(suite, task, reply, status, id=f"{task}: {name}", marks=marks)


FORMS = lines("forms.jsonl")
REPLIES = [
    *(case(each["suite"], each["task_id"], each["why"], each["answer"], "pass") for each in lines("right.jsonl")),
    *(case(each["suite"], each["task_id"], each["why"], each["answer"], "fail") for each in lines("wrong.jsonl")),
    *(case("starter", each["task_id"], each["why"], each["text"], "pass") for each in FORMS if each["via"] == "grade"),
    *(
        case(suite, task, name, reply, status)
        for suite, file in [("starter", "starter"), ("starter", "chatty"), ("core", "core")]
        for task, statuses in yaml.safe_load((CASES / f"{file}.yaml").read_text("utf-8")).items()
        for status, replies in statuses.items()
        for name, reply in replies.items()
    ),
]


@pytest.mark.parametrize(("suite", "task", "reply", "status"), REPLIES)
def test_a_reply_gets_the_status_of_its_solution(suite, task, reply, status):
    verdict = grader(suite).grade(task, reply)
    assert verdict.status == status, (verdict.evidence, verdict.set_aside)


@pytest.mark.parametrize("form", [each for each in FORMS if each["via"] == "step"], ids=lambda form: form["why"])
def test_a_call_in_another_form_is_made_and_spends_no_submission(form):
    env = started()
    env.step(form["text"])
    (turn,) = env.history.turns
    assert (turn.tool, turn.error) == ("run" if "=run" in form["text"] else "search", None)
    assert not env.done


def test_a_broken_call_beside_code_is_a_format_error():
    env = started()
    assert "can't be read" in env.step(f"{fenced(WRONG_AXIS)}\n<tool_call>look it up</tool_call>")[0]
    assert (env.history.turns[0].error, env.history.submissions) == ("IFE", [])


def test_a_second_call_is_named_as_not_made():
    env = started()
    observation = env.step(call("run", code="6 * 7") + call("submit", code=RIGHT))[0]
    assert observation.startswith("42")
    assert observation.endswith("Not made: submit.")
    assert not env.done


def test_the_verdict_says_what_was_set_aside():
    reply = f"{fenced(RIGHT)}\nActually:\n{fenced(WRONG_AXIS)}\nFor example:\n{fenced('print(result)')}"
    verdict = grader("starter").grade(TASK, reply)
    assert verdict.set_aside == (f"a draft: {RIGHT}", "an example: print(result)")
    assert verdict.evidence.endswith("Set aside: a draft; an example.")
    assert grader("starter").grade(TASK, RIGHT).set_aside == ()


@pytest.mark.parametrize(("restated", "status"), [("[1, 5, 9]", "pass"), ("[1, 5, 8]", "fail")])
def test_an_input_with_a_fresh_id_can_be_restated(restated, status):
    changes = {
        "context": "import secrets\nimport numpy as np\nbatch = {'id': secrets.token_hex(), 'bits': [1, 5, 9]}",
        "reference": "result = np.bitwise_count(batch['bits'])",
        "scenarios": [{"given": "batch = {'id': '', 'bits': [7, 0]}"}],
    }
    task = grader("starter").suite.task("numpy-days-attended")
    task = task.model_validate(task.model_dump(exclude={"generator"}, exclude_defaults=True) | changes)
    reply = f"batch = dict(id=secrets.token_hex(), bits={restated})\n{task.reference}"
    assert grader("starter").grade(task, reply).status == status


def test_the_prompt_states_the_convention():
    assert "Only your final solution is run" in started().history.prompt


def played(agent, reply):
    with model_server(in_turn(reply, reply, reply)) as server:
        return play(started(), load_agent(agent), load_model("scripted", server.url))


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        (call("submit", code=RIGHT), "Pass"),
        (f"<function=submit>\n<parameter=code>\n{WRONG_AXIS}\n</parameter>\n</function>", "WrongParam"),
        (f"[THINK]{fenced('1 / 0')}[/THINK]{fenced(RIGHT)}\nUsage:\n{fenced('photo = 0')}", "Pass"),
    ],
    ids=["a call", "a wrong call in XML", "chatty"],
)
def test_every_entry_point_gives_the_same_verdict(reply, label):
    verdict, env, reward = grader("starter").grade(TASK, reply), started(), BatchReward("starter")
    assert verdict.label == label
    env.step(reply)
    for history in (env.history, played("direct", reply), played("repair", reply)):
        assert history.turns[-1].verdict == verdict
    assert reward.verdicts([TASK], [reply]) == [verdict]
    assert TrlReward(reward)([[{"role": "assistant", "content": reply}]], [TASK]) == [float(label == "Pass")]


def test_a_trainers_parsed_submit_call_is_graded():
    calls = [{"type": "function", "function": {"name": "submit", "arguments": {"code": RIGHT}}}]
    messages = [{"role": "assistant", "content": "", "tool_calls": calls}]
    assert TrlReward(BatchReward("starter"))([messages], [TASK]) == [1.0]


@pytest.mark.parametrize("opener", ["<think>", "[THINK]", "<|channel|>analysis<|message|>"])
def test_a_reply_cut_off_while_thinking_is_never_run(opener):
    reply, env = opener + fenced(RIGHT), started()
    env.step(reply)
    for history in (env.history, played("direct", reply)):
        assert (history.status, history.label, history.stop_reason) == ("fail", None, "max_tokens")
    assert "inside its reasoning" in grader("starter").grade(TASK, reply).evidence


def test_a_trainers_reply_that_is_cut_off_in_reasoning_that_the_prompt_opened_earns_nothing():
    prompts = ["assistant\n<think>\n", "assistant\n<think>\n", "assistant\n"]
    replies = [fenced(RIGHT), f"Easy.</think>{fenced(RIGHT)}", fenced(RIGHT)]
    assert TrlReward(BatchReward("starter"))(replies, [TASK] * 3, prompts=prompts) == [0.0, 1.0, 1.0]


@pytest.mark.parametrize("name", ["completion", "correction", "choice"])
def test_other_kinds_read_calls_and_presentation_alike(changed, name):
    task = changed.suite.task(name)
    answer = fenced(task.reference.strip())
    usage = fenced("data = np.arange(9)\nprint(np.percentile(data, 10))")
    for reply in (call("submit", code=answer), f"[THINK]A[/THINK]{answer}\nFor example:\n{usage}"):
        assert changed.grade(task, reply).status == "pass"
