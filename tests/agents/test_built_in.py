"""The three built-in agents, with a scripted model and the real environment."""

import pytest

from apigym.agents import load_agent, load_model, play
from model_server import in_turn, model_server, tool_call
from starter import BY_HAND, RIGHT, WRONG_AXIS, call, fenced, started


def played(agent, *replies, **rules):
    with model_server(in_turn(*replies)) as server:
        history = play(started(**rules), load_agent(agent), load_model("scripted", server.url))
    return history, [request["messages"] for request in server.requests]


def tools(history):
    return [turn.tool for turn in history.turns]


def test_direct_answers_once_and_hears_of_no_tools():
    history, (messages,) = played("direct", f"Here:\n{fenced(RIGHT)}\nDone.", delivery="oracle")
    assert (history.status, tools(history)) == ("pass", ["submit"])
    assert "numpy.unstack" in messages[0]["content"]
    assert "submit(" not in messages[0]["content"]


def test_direct_answers_feedback_where_it_may_submit_again():
    history, sent = played("direct", fenced(WRONG_AXIS), fenced(RIGHT), submissions=2, feedback="label")
    assert (history.status, tools(history)) == ("pass", ["submit", "submit"])
    assert "WrongParam" in sent[1][-1]["content"]


@pytest.mark.parametrize("reply", ["", "I can't help with that.", {"content": None}])
def test_a_reply_without_code_is_the_models_failure(reply):
    history, _ = played("direct", reply)
    assert (history.status, history.label) == ("fail", "WrongSyntax")


def test_a_reply_that_was_cut_off_has_no_label():
    history, _ = played("direct", {"content": "```python\nresult = np.unstack(", "finish_reason": "length"})
    assert (history.status, history.label, history.stop_reason) == ("fail", None, "max_tokens")


def test_repair_searches_runs_fixes_and_submits():
    history, sent = played("repair", fenced("result = np.unstak(photo)"), fenced(RIGHT), scope="novel")
    assert history.status == "pass"
    assert tools(history)[0] == "search"
    assert tools(history)[-3:] == ["run", "run", "submit"]
    assert "Example" in sent[0][0]["content"]
    assert "has no attribute 'unstak'" in sent[1][-1]["content"]


def test_repair_notices_code_that_never_sets_what_the_task_asks_for():
    history, sent = played("repair", fenced("planes = np.unstack(photo, axis=-1)"), fenced(RIGHT))
    assert history.status == "pass"
    assert "'result' is not defined" in sent[1][-1]["content"]


def test_repair_does_not_run_the_same_code_twice():
    history, _ = played("repair", fenced("result = 1 / 0"), knowledge="none")
    assert tools(history) == ["run", "submit"]


@pytest.mark.parametrize("steps", [1, 2, 3, 4, 5])
def test_repair_keeps_a_step_to_submit(steps):
    history, _ = played("repair", *(fenced(f"result = {number} / 0") for number in range(5)), max_steps=steps)
    assert tools(history)[-1] == "submit"
    assert history.label == "WrongAPISelection"


def test_react_takes_native_tool_calls():
    history, sent = played("react", tool_call("search", {"query": "unstack"}), tool_call("submit", {"code": RIGHT}))
    assert (history.status, tools(history)) == ("pass", ["search", "submit"])
    assert (sent[1][-1]["role"], sent[1][-1]["tool_call_id"]) == ("tool", "call_1")


def test_react_takes_calls_in_text():
    history, _ = played("react", f"I'll look.\n{call('search', query='unstack')}", fenced(BY_HAND))
    assert (history.label, tools(history)) == ("WrongAPISelection", ["search", "submit"])


def test_react_reads_arguments_that_were_encoded_twice():
    history, _ = played("react", tool_call("submit", '"{\\"code\\": \\"' + RIGHT + '\\"}"'))
    assert history.status == "pass"


def test_react_is_told_of_malformed_arguments():
    history, sent = played("react", tool_call("search", '{"query": '), fenced(RIGHT))
    assert history.status == "pass"
    assert [turn.error for turn in history.turns] == ["IFE", None]
    assert sent[1][-1]["role"] == "tool"
    assert sent[1][-2]["tool_calls"][0]["function"]["arguments"] == "{}"


def test_react_runs_out_of_steps_and_not_into_the_graphs_limit():
    history, _ = played("react", "Let me think.", max_steps=30)
    assert (history.stop_reason, history.label, len(history.turns)) == ("max_steps", None, 30)


def test_reasoning_goes_back_to_the_model_unchanged():
    first = tool_call("search", {"query": "unstack"}) | {"reasoning_content": "First I look."}
    _, sent = played("react", first, fenced(RIGHT))
    assert sent[1][1]["reasoning_content"] == "First I look."
