"""The real clients against a scripted server."""

import socket
import time

import pytest

from apigym import InputError
from apigym.agents import load_model
from apigym.agents.backend import OutOfTokens
from apigym.errors import Fault
from model_server import Failure, in_turn, model_server, tool_call


@pytest.fixture(params=["scripted", "openai/gpt-4o"], ids=["direct", "litellm"])
def name(request):
    return request.param


@pytest.mark.parametrize("failure", [Failure(429), Failure(500), Failure(503), Failure(408), None])
def test_a_passing_failure_is_retried(name, failure):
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


def test_a_refused_temperature_is_left_out_from_then_on(name):
    def script(request):
        return Failure(400, "Unsupported parameter: 'temperature'") if "temperature" in request else "Hi"

    with model_server(script) as server:
        model = load_model(name, server.url)
        assert [model.invoke("Hello").text for _ in range(2)] == ["Hi", "Hi"]
    assert len(server.requests) == 3


def test_a_full_context_is_not_our_fault(name):
    with model_server(in_turn(Failure(400, "This model's maximum context length is 10 tokens"))) as server:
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


def test_the_wait_follows_the_server(name):
    moments = []

    def script(request):
        moments.append(time.monotonic())
        return "Hi" if len(moments) > 1 else Failure(429, headers={"retry-after": "1.2"})

    with model_server(script) as server:
        load_model(name, server.url).invoke("Hello")
    assert moments[1] - moments[0] >= 1.2


def test_a_dropped_connection_is_retried(name):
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
