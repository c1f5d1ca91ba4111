"""The real clients against a scripted server."""

import socket
from functools import partial

import pytest
import tenacity

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.models.backend import OutOfTokens
from apigym.errors import Fault
from model_server import Failure, in_turn, model_server, tool_call


@pytest.fixture(params=["scripted", "openai/gpt-4o"], ids=["served", "known"])
def name(request):
    return request.param


@pytest.mark.parametrize(
    "failure",
    [Failure(429), Failure(500), Failure(503), Failure(408), None, {"content": "res", "finish_reason": "error"}],
)
def test_a_passing_failure_is_retried(name, failure, no_back_off):
    with model_server(in_turn(failure, "Hi")) as server:
        model = load_model(name, server.url)
        assert model.invoke("Hello").text == "Hi"
    assert len(server.requests) == 2
    assert (model.meter.usage.calls, model.meter.usage.input_tokens, model.meter.usage.output_tokens) == (1, 100, 10)


def test_retries_do_not_multiply(name):
    with model_server(in_turn(Failure(429))) as server, pytest.raises(Fault, match="scripted failure"):
        load_model(name, server.url, retries=2).invoke("Hello")
    assert len(server.requests) == 3


@pytest.mark.parametrize(("status", "advice"), [(401, "API key"), (403, "API key"), (404, "ends in /v1")])
def test_a_mistake_in_the_settings_says_what_to_do(name, status, advice):
    with model_server(in_turn(Failure(status))) as server, pytest.raises(InputError, match=advice):
        load_model(name, server.url).invoke("Hello")
    assert len(server.requests) == 1


def test_a_key_that_lapses_later_is_a_fault(name):
    with model_server(in_turn("Hi", Failure(401))) as server:
        model = load_model(name, server.url)
        model.invoke("Hello")
        with pytest.raises(Fault):
            model.invoke("Hello")


def test_a_server_that_is_not_there(name):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"Can't reach .* --api-base"):
            load_model(name, f"http://127.0.0.1:{closed.getsockname()[1]}/v1", retries=0).invoke("Hello")


def test_a_missing_key_is_found_before_any_request(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(InputError, match="OPENAI_API_KEY"):
        load_model("openai/gpt-4o")


def test_an_unknown_model():
    with pytest.raises(InputError, match="hf:NAME_OR_PATH"):
        load_model("no-such-model")


def test_a_refused_default_temperature_is_left_out_from_then_on(name):
    def script(request):
        return Failure(400, "Unsupported parameter: 'temperature'") if "temperature" in request else "Hi"

    with model_server(script) as server:
        model = load_model(name, server.url)
        assert [model.invoke("Hello").text for _ in range(2)] == ["Hi", "Hi"]
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "said",
    ["This model's maximum context length is 10 tokens", "The prompt is longer than the maximum model length of 10"],
)
def test_a_full_context_is_not_our_fault(name, said):
    with model_server(in_turn(Failure(400, said))) as server:
        model = load_model(name, server.url)
        with pytest.raises(OutOfTokens):
            model.invoke("Hello")
    assert model.meter.fault is None


def test_an_unpriced_model_costs_unknown_and_not_zero():
    with model_server(in_turn("Hi")) as server:
        unpriced, priced = load_model("scripted", server.url), load_model("openai/gpt-4o", server.url)
        unpriced.invoke("Hello")
        priced.invoke("Hello")
    assert unpriced.meter.usage.cost is None
    assert priced.meter.usage.cost > 0


def test_the_wait_follows_the_server(name, monkeypatch):
    waits = []
    monkeypatch.setattr(tenacity, "Retrying", partial(tenacity.Retrying, sleep=waits.append))
    asking = [Failure(429, headers={"Retry-After": value}) for value in ("12.5", "9999", "soon")]
    with model_server(in_turn(*asking, "Hi")) as server:
        load_model(name, server.url).invoke("Hello")
    assert waits == [12.5, 60, pytest.approx(2.25, abs=0.25)]


def test_a_dropped_connection_is_retried(name, no_back_off):
    def script(request):
        if len(server.requests) == 1:
            raise ConnectionResetError
        return "Hi"

    with model_server(script) as server:
        assert load_model(name, server.url).invoke("Hello").text == "Hi"


def test_a_name_with_a_slash_reaches_the_server_whole():
    with model_server(in_turn("Hi")) as server:
        for name in ("Qwen/Qwen3-8B", "openai/Qwen/Qwen3-8B"):
            load_model(name, server.url).invoke("Hello")
    assert [request["model"] for request in server.requests] == ["Qwen/Qwen3-8B"] * 2


def test_a_loosely_formed_tool_call_is_read(name):
    reply = tool_call("search", "", id=None)
    reply["tool_calls"][0]["function"]["arguments"] = {"query": "split"}
    with model_server(in_turn(reply)) as server:
        [call] = load_model(name, server.url).invoke("Hello").tool_calls
    assert call["id"]
    assert (call["name"], call["args"]) == ("search", {"query": "split"})


def test_a_limit_on_the_reply_that_does_not_fit_the_context_is_not_the_models_failure(name):
    def script(request):
        limited = {"max_tokens", "max_completion_tokens"} & set(request)
        return Failure(400, "This model's maximum context length is 4096. You requested 4100") if limited else "Hi"

    with model_server(script) as server:
        assert load_model(name, server.url).invoke("Hello").text == "Hi"


def test_a_server_that_knows_the_limit_by_its_newer_name():
    refusal = Failure(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    with model_server(lambda request: refusal if "max_tokens" in request else "Hi") as server:
        assert load_model("scripted", server.url, max_tokens=7).invoke("Hello").text == "Hi"
    assert server.requests[-1]["max_completion_tokens"] == 7


@pytest.mark.parametrize(
    "reply", [{"content": None, "finish_reason": "content_filter"}, Failure(400, "content_policy_violation")]
)
def test_what_a_content_filter_stops_is_not_scored_or_retried(name, reply):
    with model_server(in_turn(reply)) as server, pytest.raises(Fault, match="content"):
        load_model(name, server.url).invoke("Hello")
    assert len(server.requests) == 1


def test_half_a_character_is_replaced():
    with model_server(in_turn("Hi \ud83d")) as server:
        assert load_model("scripted", server.url).invoke("Hello").text == "Hi ?"


@pytest.mark.parametrize("address", ["localhost:8000/v1", "127.0.0.1", "http://127.0.0.1:port/v1"])
def test_an_address_that_is_no_url(address):
    with pytest.raises(InputError, match="--api-base must be an address"):
        load_model("scripted", address)


def test_an_unknown_setting():
    with pytest.raises(InputError, match="Choices: temperature"):
        load_model("scripted", temprature=1)


@pytest.mark.parametrize(
    ("prefill", "sent", "whole"),
    [
        ("```python\nx =", " 1\n```", "```python\nx = 1\n```"),
        ("```python\nx =", " 1", "```python\nx = 1"),
        ("```python\nx =", " 1\n```\nOr:\n```\nx = 2\n```", "```python\nx = 1\n```\nOr:\n```\nx = 2\n```"),
        ("```python\nx = ", "```python\nx = 1\n", None),
        ("```python\nx =", "Here:\n```python\ny = 1\n```", None),
        ("```python\nx =", "```python\ny = 1", None),
        ("x =", "x = 1", None),
        ("x =", "```python\nx = 1\n```", None),
    ],
)
def test_a_prefill_is_added_only_to_a_reply_that_continues_it(prefill, sent, whole):
    with model_server(in_turn(sent)) as server:
        assert load_model("scripted", server.url, prefill=prefill).invoke("Hello").text == (whole or sent)
