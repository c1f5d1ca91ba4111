import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apigym.grading.replies.tool_calls import Calls, ToolCall, find_calls, submitted_text

TOOLS = {
    "search": {"query": {"type": "string"}, "k": {"type": "integer"}},
    "submit": {"code": {"type": "string"}},
}
BLOCK = "```python\nresult = 1\n```"


def deepseek(text):
    return text.replace("|", "\uff5c")


def formats(name, arguments):
    """One call, as each family of models writes it."""
    call, encoded = {"name": name, "arguments": arguments}, json.dumps(arguments)
    keywords = ", ".join(f"{key}={value!r}" for key, value in arguments.items())

    def tags(form):
        return "".join(form.format(key, value) for key, value in arguments.items())

    qwen, named = tags("<parameter={}>\n{}\n</parameter>\n"), tags('<parameter name="{}">{}</parameter>\n')
    dsml = tags(deepseek('<|DSML|parameter name="{}" string="true">{}</|DSML|parameter>\n'))
    return {
        "JSON": json.dumps(call),
        "in prose": f"I will use {json.dumps(call)} now.",
        "JSON fence": f"```json\n{json.dumps(call, indent=2)}\n```",
        "Python fence": f"```python\n{json.dumps(call)}\n```",
        "tilde fence": f"~~~\n{json.dumps(call)}\n~~~",
        "single quotes": repr(call),
        "single quotes in a fence": f"```\n{call!r}\n```",
        "a list": json.dumps([call]),
        "a list in a fence": f"```\n{json.dumps([call], indent=1)}\n```",
        "OpenAI": json.dumps({"tool_calls": [{"id": "1", "function": {"name": name, "arguments": encoded}}]}),
        "Anthropic": json.dumps({"type": "tool_use", "id": "1", "name": name, "input": arguments}),
        "LangChain": json.dumps({"action": name, "action_input": arguments}),
        "ReAct": f"Thought: so.\nAction: {name}\nAction Input: {encoded}",
        "Hermes": f"<tool_call>\n{json.dumps(call)}\n</tool_call>",
        "Qwen XML": f"<tool_call>\n<function={name}>\n{qwen}</function>\n</tool_call>",
        "Qwen XML in a fence": f"```xml\n<function={name}>\n{qwen}</function>\n```",
        "GLM": f"<tool_call>{name}\n{tags('<arg_key>{}</arg_key><arg_value>{}</arg_value>')}</tool_call>",
        "MiniMax": f'<minimax:tool_call>\n<invoke name="{name}">\n{named}</invoke>\n</minimax:tool_call>',
        "DeepSeek V3": deepseek("<|tool▁calls▁begin|><|tool▁call▁begin|>function<|tool▁sep|>")
        + f"{name}\n```json\n{encoded}\n```"
        + deepseek("<|tool▁call▁end|><|tool▁calls▁end|>"),
        "DeepSeek V3.1": deepseek(f"<|tool▁call▁begin|>{name}<|tool▁sep|>") + encoded + deepseek("<|tool▁call▁end|>"),
        "DeepSeek DSML": deepseek(f'<|DSML|tool_calls>\n<|DSML|invoke name="{name}">\n')
        + dsml
        + deepseek("</|DSML|invoke>"),
        "Mistral list": f"[TOOL_CALLS]{json.dumps([call])}",
        "Mistral": f"[TOOL_CALLS]{name}[ARGS]{encoded}",
        "Mistral without special tokens": f"{name}{encoded}",
        "Llama JSON": f"<|python_tag|>{json.dumps({'name': name, 'parameters': arguments})}<|eom_id|>",
        "Llama tag": f"<function={name}>{encoded}</function>",
        "Llama list": f"[{name}({keywords})]",
        "Llama built-in": f"<|python_tag|>{name}.call({keywords})",
        "Gemini": f"```tool_code\nprint(default_api.{name}({keywords}))\n```",
        "Kimi": f"<|tool_call_begin|>functions.{name}:0<|tool_call_argument_begin|>{encoded}<|tool_call_end|>",
        "harmony": "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant"
        f"<|channel|>commentary to=functions.{name} <|constrain|>json<|message|>{encoded}<|call|>",
        "harmony, to first": f"<|start|>assistant to=functions.{name}<|channel|>commentary json<|message|>{encoded}",
        "harmony without special tokens": f"analysisHm.assistantcommentary to=functions.{name} json{encoded}",
    }


SEARCH = ToolCall("search", {"query": "12", "k": 3})
SEARCHES = formats(SEARCH.name, SEARCH.arguments)


@pytest.mark.parametrize("form", SEARCHES)
@pytest.mark.parametrize("before", ["", f"First:\n{BLOCK}\n"], ids=["alone", "beside code"])
def test_a_call_in_any_format_is_that_call(form, before):
    assert find_calls(before + SEARCHES[form], TOOLS) == Calls([SEARCH])


@pytest.mark.parametrize("form", SEARCHES)
@pytest.mark.parametrize("code", ["def f(a):\n    return {'a': \"}\"}", f"Here:\n{BLOCK}", "B"])
def test_a_submit_call_stands_for_its_code(form, code):
    reply = formats("submit", {"code": code})[form]
    assert submitted_text(reply) == code
    assert submitted_text(json.dumps({"name": "submit", "arguments": {"code": reply}})) == code


@pytest.mark.parametrize("form", SEARCHES)
def test_a_second_call_is_found(form):
    second = formats("search", {"query": "other"})[form]
    if form == "harmony without special tokens":
        second = second.removeprefix("analysisHm.")
    calls = find_calls(f"{SEARCHES[form]}\n{second}", TOOLS).calls
    assert calls == [SEARCH, ToolCall("search", {"query": "other"})]


def test_a_call_that_is_shown_and_then_made_is_one_call():
    assert find_calls(f"{SEARCHES['JSON fence']}\n{SEARCHES['Hermes']}", TOOLS) == Calls([SEARCH])


@pytest.mark.parametrize(
    "reply",
    [
        '```\n{"name": "search", "arguments": {"query": \n```',
        "```python\n{'name': 'search', 'arguments': {'query': split}}\n```",
        f'{BLOCK}\n{{"name": "search", "arguments": {{"query": "a" "k": 1}}}}',
        f"{BLOCK}\n<tool_call>\n<function=search>\n<parameter=query>\nsplit an",
        f"{BLOCK}\n<tool_call>search for it</tool_call>",
        '<|tool_call>call:search{query:<|"|>split<|"|>}<tool_call|>',
        "<|python_tag|>import numpy",
        '```python\nsearch(query="split")\n```',
        "```\nsearch(query=split an array)\n```",
    ],
)
def test_a_call_that_cannot_be_read_is_malformed(reply):
    assert find_calls(reply, TOOLS) == Calls(malformed=True)


@pytest.mark.parametrize("free_form", [False, True])
@pytest.mark.parametrize(
    "reply",
    [
        'row = {"name": "submit", "arguments": {"code": "1"}}',
        '```python\nrows = [\n{"name": "search", "arguments": {}},\n]\n```',
        '```python\ntext = "<tool_call>{}</tool_call>"\n```',
        f'{BLOCK}\nIt prints:\n```json\n{{"name": "Ada", "id": 1}}\n```',
        f'{BLOCK}\nIt prints:\n```\n{{"id": 1, ...}}\n```',
        f"{BLOCK}\nIt prints:\n```\n[{{'name': 'weather', 'args': {{'city': 'Oslo'}}}}]\n```",
        f'{BLOCK}\nThe schema:\n```json\n{{"name": "search", "description": "Find.", "parameters": {{}}}}\n```',
        f"{BLOCK}\nIt handles `<tool_call>` too.",
        '```python\ndef search(query):\n    return 1\n```\nUse it so:\n```python\nsearch("a")\n```',
        f'<think>{{"name": "search", "arguments": {{}}}}</think>{BLOCK}',
    ],
)
def test_code_and_its_output_are_not_calls(reply, free_form):
    assert find_calls(reply, TOOLS, free_form) == Calls()
    assert submitted_text(reply) == reply


PIECES = [*"{}[]()'\":,\n`\0\ud800", "```", '"name"', '"submit"', '"arguments"', "submit(", "<function=submit>"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "<tool_call>", "<|channel|>", "<|message|>", "final"])).map("".join))
def test_any_text_gives_calls_that_can_be_stored(reply):
    found = find_calls(reply, TOOLS, free_form=True)
    assert json.dumps([vars(call) for call in found.calls])
    assert len(submitted_text(reply)) <= len(reply)
