"""What is asked for is sent or refused, a default gives way, and the record says what was sent."""

import pytest
from pydantic import BaseModel

from apigym import InputError
from apigym.agents import load_model
from model_server import Failure, Raw, in_turn, model_server, tool_call

pytestmark = pytest.mark.usefixtures("keys")

CLAUDE = "anthropic/claude-sonnet-4-5"
CLAUDES_REPLY = Raw(
    {
        "id": "1",
        "model": "claude-served",
        "content": [{"type": "text", "text": "Hi"}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 3, "output_tokens": 2, "cache_read_input_tokens": 50},
    }
)
OLLAMAS_REPLY = Raw(
    {"model": "q", "message": {"role": "assistant", "content": "Hi"}, "response": "Hi", "done": True}
    | {"prompt_eval_count": 9, "eval_count": 1}
)


class Answer(BaseModel):
    """An answer."""

    value: int


def refusing(name, said):
    return lambda request: Failure(400, said) if name in request else "Hi"


def test_every_setting_reaches_the_server_and_the_record(monkeypatch):
    plain = {"temperature": 0.3, "top_p": 0.9, "seed": 7, "max_tokens": 50, "reasoning_effort": "low", "stop": ["x"]}
    plain["chat_template_kwargs"] = {"enable_thinking": False}
    monkeypatch.setenv("TEAM", "team-blue")
    headers = {"X-Team": "${TEAM}", "X-Pass": "hunter-two", "X-Title": "apigym"}
    with model_server(in_turn("Hi")) as server:
        model = load_model("scripted", server.url, **plain, extra_body={"top_k": 3}, headers=headers)
        model.invoke("Hello")
    [request], [(_, received)] = server.requests, server.calls
    del request["messages"]
    assert request == {**plain, "top_k": 3, "model": "scripted"}
    assert (received["x-team"], received["x-pass"]) == ("team-blue", "hunter-two")
    assert model.meter.replies[0].sent == {**request, "headers": headers | {"X-Pass": "***"}}


@pytest.mark.parametrize(
    ("name", "setting", "value"),
    [
        ("openai/gpt-5", "temperature", 0),
        ("openai/gpt-5", "temperature", 0.7),
        ("openai/gpt-5", "top_p", 0.5),
        ("openai/gpt-5", "stop", "x"),
        ("openai/gpt-4o", "reasoning_effort", "high"),
        ("openai/gpt-4o", "prefill", "x ="),
        (CLAUDE, "seed", 1),
        ("ollama_chat/qwen3", "reasoning_effort", "high"),
        ("ollama_chat/qwen3", "chat_template_kwargs", {"enable_thinking": False}),
    ],
)
def test_a_setting_that_would_be_dropped_is_refused_before_any_request(name, setting, value):
    with model_server(in_turn("Hi")) as server, pytest.raises(InputError, match=f"can't honour the {setting} "):
        load_model(name, server.url, **{setting: value})
    assert not server.requests


@pytest.mark.parametrize(
    ("settings", "field"),
    [({name: 1}, name) for name in ("temperature", "top_p", "seed", "max_tokens")]
    + [({"stop": "x"}, "stop"), ({"extra_body": {"top_k": 1}}, "top_k")],
)
def test_a_setting_that_the_server_refuses_stops_the_run(settings, field):
    with model_server(refusing(field, f"'{field}' is not permitted")) as server:
        model = load_model("scripted", server.url, **settings)
        with pytest.raises(InputError, match=f"can't honour the {field} "):
            model.invoke("Hello")
    assert len(server.requests) == 1


def test_a_reasoning_model_gets_room_and_no_default_temperature():
    with model_server(in_turn("Hi")) as server:
        model = load_model("openai/gpt-5", server.url)
        model.invoke("Hello")
    assert model.meter.replies[0].sent == {"model": "gpt-5", "max_completion_tokens": 32768}
    assert server.requests[0].keys() == {"model", "messages", "max_completion_tokens"}


def test_a_default_that_is_refused_only_while_reasoning_is_kept_otherwise():
    def script(request):
        both = "temperature" in request and "reasoning_effort" in request
        return Failure(400, "`temperature` may only be set to 1 when thinking is enabled") if both else "Hi"

    with model_server(script) as server:
        model = load_model("scripted", server.url)
        model.invoke("Hello", reasoning_effort="high")
        model.invoke("Hello")
    assert [reply.sent.get("temperature") for reply in model.meter.replies] == [None, 0]


@pytest.mark.parametrize(
    "cut",
    [
        {"content": None},
        {"content": "<think>Let me"},
        {"content": "So", "reasoning_content": "Let me"},
        {"content": "Let me see", "usage": {"completion_tokens": 4096}},
    ],
)
def test_a_served_model_that_turns_out_to_reason_is_given_room(cut):
    with model_server(lambda each: "Hi" if each["max_tokens"] > 4096 else cut | {"finish_reason": "length"}) as server:
        model = load_model("scripted", server.url)
        assert [model.invoke("Hello").text for _ in range(2)] == ["Hi", "Hi"]
    assert [request["max_tokens"] for request in server.requests] == [4096, 32768, 32768]
    assert model.meter.usage.calls == 3


@pytest.mark.parametrize(("content", "settings"), [("", {"max_tokens": 4096}), ("Again and again. " * 99, {})])
def test_a_limit_that_was_asked_for_or_a_loop_ends_in_a_cut_off(content, settings):
    reply = {"content": content, "finish_reason": "length", "usage": {"completion_tokens": 4096}}
    with model_server(in_turn(reply)) as server:
        reply = load_model("scripted", server.url, **settings).invoke("Hello")
    assert (reply.response_metadata["finish_reason"], len(server.requests)) == ("length", 1)


def test_samples_differ_in_seed_and_have_a_temperature():
    with model_server(in_turn("Hi")) as server:
        model = load_model("scripted", server.url, seed=5)
        for sample, samples in [(0, 1), (0, 2), (1, 2)]:
            model.for_sample(sample, samples).invoke("Hello")
    assert [(each["seed"], each["temperature"]) for each in server.requests] == [(5, 0), (5, 0.8), (6, 0.8)]


@pytest.mark.parametrize("said", ["tool_choice 'required' is not supported", "This model does not support tool_choice"])
def test_a_refused_tool_choice_leaves_the_tools_on(said):
    with model_server(refusing("tool_choice", said)) as server:
        model = load_model("scripted", server.url)
        with pytest.raises(InputError, match="can't honour the tool_choice "):
            model.bind_tools([Answer], tool_choice="any").invoke("Hello")
        model.bind_tools([Answer], tool_choice="auto").invoke("Hello")
    assert all(request["tools"] for request in server.requests)
    assert model.meter.replies[0].sent["tools"] == "native"


@pytest.mark.parametrize(
    "refusal",
    [
        Failure(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        Failure(400, "gemma:2b does not support tools"),
        Failure(500, "tools param requires --jinja flag"),
    ],
)
def test_a_server_without_native_tools_gets_them_in_the_prompt(refusal):
    with model_server(lambda each: refusal if "tools" in each else '{"name": "Answer", "arguments": {}}') as server:
        model = load_model("scripted", server.url)
        replies = [model.bind_tools([Answer]).invoke("Hello") for _ in range(2)]
    assert [reply.tool_calls[0]["name"] for reply in replies] == ["Answer"] * 2
    assert len(server.requests) == 3
    assert '"name": "Answer"' in server.requests[-1]["messages"][0]["content"]
    assert model.meter.replies[0].sent["tools"] == "in the prompt"


def test_an_agents_options_are_sent():
    options = {"frequency_penalty": 0.5, "top_k": 4, "logprobs": True, "seed": 2, "parallel_tool_calls": False}
    with model_server(in_turn("Hi")) as server:
        model = load_model("scripted", server.url, extra_body={"a": 1})
        bound = model.bind_tools([Answer], strict=True).bind(extra_body={"b": 2}, extra_headers={"X-Id": "7"})
        bound.invoke("Hello", max_completion_tokens=9, **options)
    [request] = server.requests
    assert request.items() >= {**options, "a": 1, "b": 2, "max_tokens": 9}.items()
    assert (request["tools"][0]["function"]["strict"], server.calls[0][1]["x-id"]) == (True, "7")


@pytest.mark.parametrize("option", [{"n": 2}, {"model": "other"}, {"mock_response": "Hi"}, {"temperature": -1}])
def test_an_agents_option_that_cannot_be_honoured_stops_the_run_even_if_caught(option):
    with model_server(in_turn("Hi")) as server:
        model = load_model("scripted", server.url)
        with pytest.raises(InputError, match=next(iter(option))):
            model.invoke("Hello", **option)
    assert isinstance(model.meter.fault, InputError)
    assert not server.requests


def test_structured_output_by_each_method():
    with model_server(in_turn(tool_call("Answer", {"value": 1}), '{"value": 1}')) as server:
        model = load_model("scripted", server.url)
        for method in ("function_calling", "json_schema", "json_mode"):
            asking = model.with_structured_output(Answer, method=method, strict=True, include_raw=True, top_p=0.5)
            assert asking.invoke("Hello")["parsed"] == Answer(value=1)
    call, schema, mode = server.requests
    assert (call["tool_choice"], call["tools"][0]["function"]["strict"], call["top_p"]) == ("required", True, 0.5)
    assert schema["response_format"]["json_schema"]["schema"]["required"] == ["value"]
    assert schema["response_format"]["json_schema"]["strict"] is True
    assert mode["response_format"] == {"type": "json_object"}


def test_claude_is_asked_to_cache_a_prompt_that_will_come_again():
    marked = [{"type": "text", "text": "Hello", "cache_control": {"type": "ephemeral", "ttl": "1h"}}]
    with model_server(in_turn(CLAUDES_REPLY)) as server:
        model = load_model(CLAUDE, server.url)
        model.invoke("Hello")
        model.bind_tools([Answer]).invoke("Hello")
        model.bind_tools([Answer]).invoke([("user", marked)])
    marks = [request["messages"][-1]["content"][-1].get("cache_control") for request in server.requests]
    assert marks == [None, {"type": "ephemeral"}, marked[0]["cache_control"]]
    assert (model.meter.replies[1].usage.cached_tokens, model.meter.replies[1].model) == (50, "claude-served")


def test_openrouter_is_told_not_to_ignore_what_was_asked_for():
    with model_server(in_turn("Hi")) as server:
        for settings in ({}, {"seed": 1}):
            load_model("openrouter/qwen/scripted", server.url, **settings).invoke("Hello")
    assert [request.get("provider") for request in server.requests] == [None, {"require_parameters": True}]


def test_vllm_is_told_to_continue_a_prefill():
    with model_server(in_turn(" 1")) as server:
        load_model("scripted", server.url, prefill="x =").invoke("Hello")
    assert server.requests[0].items() >= {"continue_final_message": True, "add_generation_prompt": False}.items()


def test_an_azure_deployment_of_a_reasoning_model():
    def script(request):
        if "max_tokens" in request:
            return Failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return refusing("temperature", "Unsupported value: 'temperature' does not support 0 with this model.")(request)

    with model_server(script) as server:
        model = load_model("azure/ours", server.url.removesuffix("/v1"), reasoning_effort="low")
        assert [model.invoke("Hello").text for _ in range(2)] == ["Hi", "Hi"]
    assert len(server.requests) == 4
    assert model.meter.replies[1].sent == {"model": "ours", "max_completion_tokens": 32768, "reasoning_effort": "low"}


@pytest.mark.parametrize(
    ("name", "served"),
    [("openai/gpt-oss-20b", "openai/gpt-oss-20b"), ("openai/gpt-oss-20b", "gpt-oss-20b"), ("groq/tuned", "groq/tuned")],
)
def test_a_served_name_that_begins_with_a_providers(name, served):
    with model_server(lambda each: "Hi" if each["model"] == served else Failure(404, "No such model")) as server:
        model = load_model(name, server.url)
        model.invoke("Hello")
        first = len(server.requests)
        assert model.invoke("Hello").response_metadata["model_name"] == served
    assert len(server.requests) == first + 1


@pytest.mark.parametrize("name", ["ollama_chat/q", "ollama/q", "q"])
def test_ollama_is_given_a_context_that_holds_the_prompt(name):
    compatible = {"choices": [{"message": {"content": "Cut"}}], "system_fingerprint": "fp_ollama"}
    with model_server(lambda request: OLLAMAS_REPLY if "options" in request else Raw(compatible)) as server:
        address = server.url if name == "q" else server.url.removesuffix("/v1")
        model = load_model(name, address, extra_body={"options": {"top_k": 3}} if "/" in name else {"top_k": 3})
        assert [model.invoke(text).text for text in ("word " * 20000, "Hello")] == ["Hi", "Hi"]
    long, short = server.requests[-2:]
    assert long["options"]["num_ctx"] == short["options"]["num_ctx"] > 20000 + 4096
    assert (long["truncate"], long["options"]["top_k"], long["options"]["num_predict"]) == (False, 3, 4096)


def test_a_provider_for_which_litellm_refuses_tools_keeps_its_defaults(monkeypatch):
    monkeypatch.setenv("PERPLEXITYAI_API_KEY", "sk-scripted-0123456789")
    with model_server(in_turn("Hi")) as server:
        model = load_model("perplexity/sonar", server.url)
        model.bind_tools([Answer]).invoke("Hello")
    assert model.meter.replies[0].sent.items() >= {"temperature": 0, "tools": "in the prompt"}.items()
