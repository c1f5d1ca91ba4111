import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apigym.envs import actions
from apigym.envs.actions import BadAction
from apigym.envs.toolbox import TOOLS
from apigym.grading.replies.tool_calls import ToolCall
from starter import BY_HAND, RIGHT, call, fenced, started

SEARCH = ToolCall("search", {"query": "split"})
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
# Short pieces reach the parser's branches far more often than random characters do.
texts = st.lists(
    st.sampled_from([*"{}\"'\\:, \n\r\t\0aé语🙂\u2028", "```", "<think>", '{"name": "run"', '"arguments"']), max_size=12
).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["query", "k", "code", "x"]), inner),
)


def parse_action(action, free_form=False):
    tools = {name: tool.parameters["properties"] for name, tool in TOOLS.items()}
    return actions.parse_action(action, tools, free_form)[0]


@pytest.mark.parametrize(
    "action",
    [
        '{"name": "search", "arguments": {"query": "split"}}',
        'I will look.\n{"name": "search", "arguments": {"query": "split"}}\nThen answer.',
        '```json\n{"name": "search", "arguments": {"query": "split"}}\n```',
        '<tool_call>\n{"arguments": {"query": "split"}, "name": "search"}\n</tool_call>',
        '{"name": "search", "parameters": {"query": "split"}}',
        json.dumps({"name": "search", "arguments": json.dumps(json.dumps({"query": "split"}))}),
        json.dumps({"type": "function", "function": {"name": "search", "arguments": '{"query": "split"}'}}),
        '<think>{"name": "run", "arguments": {}}</think>{"name": "search", "arguments": {"query": "split"}}',
    ],
)
def test_tool_calls_as_models_write_them(action):
    assert parse_action(action) == SEARCH


def test_a_dict_in_an_answer_is_not_a_tool_call():
    reply = fenced('row = {"name": "search", "arguments": {}}')
    assert parse_action(reply) == ToolCall("submit", {"code": reply})


@pytest.mark.parametrize("action", ['search(query="split")', "Action: search('split')", 'Hm.\n`search("split")`'])
def test_free_form_calls_need_their_rule(action):
    assert parse_action(action, free_form=True) == SEARCH
    with pytest.raises(BadAction):
        parse_action(action)


@pytest.mark.parametrize(
    ("action", "code", "words"),
    [
        ("let me think", "IFE", '{"name"'),
        ('```json\n{"name": "search", "arguments": {"query": \n```', "IFE", '{"name"'),
        (call("find", wrong=1), "IFN", "search, read, run, submit"),
        (call("search", q="x", k="many"), "IAN", "query, k"),
        (call("search", k="many"), "IAT", "Bad k"),
        (call("search", k=3), "IAV", "required"),
        (call("search", query="x", k=0), "IAV", "Bad k"),
        (call("search", query="  "), "IAV", "empty"),
        (call("read", api="numpy.nothing_here"), "IAV", "no API"),
    ],
)
def test_the_first_problem_comes_back_in_toolscan_order(action, code, words):
    env = started()
    assert words in env.step(action)[0]
    assert env.history.turns[0].error == code


def test_tool_feedback_can_be_withheld():
    assert started(tool_feedback=False).step(call("find"))[0] == "The action failed."


def test_a_tool_that_is_not_offered_does_not_exist():
    env = started(tools=["submit"])
    assert "Tools: submit" in env.step(call("run", code="help(np)"))[0]


def test_an_episode_counts_all_seven_errors():
    env = started()
    for action in ["?", call("run", code="1"), call("run", code="1"), fenced(BY_HAND)]:
        env.step(action)
    assert env.history.tool_errors == {"IFE": 1, "IFN": 0, "IAN": 0, "IAT": 0, "IAV": 0, "RAC": 1, "IAC": 1}


def test_a_pass_never_made_too_few_calls():
    env = started()
    env.step(fenced(RIGHT))
    assert not any(env.history.tool_errors.values())


@seeded
@given(code=texts, before=st.sampled_from(["", "Sure.\n", "<think>hm</think>\n"]), escape=st.booleans())
def test_any_code_survives_a_tool_call(code, before, escape):
    action = before + json.dumps({"name": "submit", "arguments": {"code": code}}, ensure_ascii=escape)
    assert TOOLS["submit"].check(parse_action(action).arguments) == {"code": code}


@seeded
@given(
    st.lists(
        st.sampled_from(['{"name"', ":", '"run"', "}", "{", "```", "\n", '"arguments"', ",", "run(", ")", "'"])
    ).map("".join)
    | st.builds(
        lambda name, value: json.dumps({"name": name, "arguments": value}), st.sampled_from([*TOOLS]), json_values
    ),
    st.booleans(),
)
def test_any_action_is_a_valid_call_or_a_named_error(action, free_form):
    try:
        found = parse_action(action, free_form)
        if found.name in TOOLS and isinstance(found.arguments, dict):
            assert set(TOOLS[found.name].check(found.arguments)) == set(TOOLS[found.name].parameters["properties"])
    except BadAction as problem:
        assert problem.code in ("IFE", "IAN", "IAT", "IAV")
