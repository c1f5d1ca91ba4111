"""The chat templates of real models, as TRL ships them."""

from importlib.metadata import distribution

import pytest

from apigym import InputError
from apigym.agents.models.backend import Completion, Request, Usage
from apigym.agents.models.chat_templates import reasons, render_prompt
from apigym.agents.models.text_tools import new_call, with_calls_read
from tiny_model import make_tokenizer

QUERY = {"type": "object", "properties": {"query": {"type": "string", "description": "Words."}}, "required": ["query"]}
TOOLS = [{"type": "function", "function": {"name": "search", "description": "Finds APIs.", "parameters": QUERY}}]
ASKING = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Split it."}]
NATIVE = ["qwen2_5", "qwen3", "qwen3_coder", "qwen3_5_think", "llama3_1", "llama3_2", "mistral_medium_3_5"]
PLAIN = ["llama3", "mistral", "mistral_v2", "mistral_v3", "gemma"]


def tokenizer_of(name):
    tokenizer = make_tokenizer(
        chat_template=distribution("trl").locate_file(f"trl/chat_templates/{name}.jinja").read_text()
    )
    tokenizer.bos_token = "<|im_start|>"
    return tokenizer


def conversation(*queries):
    calls = [new_call("search", f'{{"query": "{query}"}}') for query in queries]
    results = [{"role": "tool", "tool_call_id": call["id"], "content": "[1] unstack"} for call in calls]
    return Request(
        messages=[*ASKING, {"role": "assistant", "content": None, "tool_calls": calls}, *results], tools=TOOLS
    )


@pytest.mark.parametrize("name", NATIVE + PLAIN)
@pytest.mark.parametrize("queries", [["planes"], ["planes", "axes"]])
def test_a_conversation_with_calls_is_rendered_whole_and_its_arguments_are_encoded_once(name, queries):
    prompt = render_prompt(tokenizer_of(name), conversation(*queries))
    assert '\\"query\\"' not in prompt
    assert [text for text in ("Be brief.", "Split it.", "Finds APIs.", *queries) if text not in prompt] == []
    assert prompt.count("[1] unstack") == len(queries)


@pytest.mark.parametrize("name", NATIVE)
def test_a_call_in_a_templates_own_format_is_read_back(name):
    tokenizer, request = tokenizer_of(name), conversation("planes")
    prompt = render_prompt(tokenizer, request)
    assert "You can call these tools" not in prompt
    written = prompt.partition("Split it.")[2].partition("[1] unstack")[0]
    [call] = with_calls_read(Completion(content=written, usage=Usage()), request).calls
    assert (call.name, call.arguments) == ("search", {"query": "planes"})


def test_a_templates_options_are_honoured_or_refused():
    qwen, plain = tokenizer_of("qwen3"), Request(messages=ASKING)
    quick = Request(messages=ASKING, chat_template_kwargs={"enable_thinking": False})
    assert render_prompt(qwen, quick) == render_prompt(qwen, plain) + "<think>\n\n</think>\n\n"
    assert (reasons(qwen, plain), reasons(qwen, quick), reasons(tokenizer_of("llama3_1"), plain)) == (
        True,
        False,
        False,
    )
    assert "Reasoning: low" in render_prompt(tokenizer_of("gptoss"), Request(messages=ASKING, reasoning_effort="low"))
    with pytest.raises(InputError, match="no option enable_thinking"):
        render_prompt(tokenizer_of("llama3_1"), quick)


def test_a_call_that_is_required_is_begun_for_the_model():
    request = Request(messages=ASKING, tools=TOOLS, tool_choice="required")
    assert render_prompt(tokenizer_of("qwen2_5"), request).endswith('{"name": "search", "arguments": {')
