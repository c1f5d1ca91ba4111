"""Reading what providers send back: whose fault a failure is, what it used, and what may be stored of it."""

import logging
import traceback

import pytest
from langchain_core.messages import HumanMessage

from apigym import InputError
from apigym.agents import load_agent, load_model, play
from apigym.agents.models.backend import SpentCredit
from apigym.errors import Fault
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.report import write_page
from model_server import Failure, Raw, choice, in_turn, model_server
from starter import RIGHT, fenced, started

pytestmark = pytest.mark.usefixtures("keys", "no_back_off")

ROUTES = ["scripted", "openrouter/qwen/scripted", "hosted_vllm/scripted"]
EMPTY = {"role": "assistant", "content": ""}


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize(
    "reply",
    [
        choice(message=EMPTY, finish_reason="stop", error={"code": 502, "message": "upstream died"}),
        choice(finish_reason="stop"),
        choice(message=None, finish_reason="stop"),
        choice(message={}, finish_reason="stop"),
        Raw({"error": {"message": "upstream died"}}),
    ],
)
def test_a_200_that_holds_no_reply_is_the_providers_fault(name, reply):
    with model_server(in_turn(reply)) as server, pytest.raises(Fault):
        load_model(name, server.url, retries=0).invoke("Hello")


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("groq/scripted", Failure(400, "Try again", fields={"code": "tool_use_failed", "failed_generation": "<f"})),
        ("scripted", Failure(400, "Try again", fields={"code": "tool_use_failed"})),
        ("scripted", Failure(500, "Failed to parse tool call arguments as JSON: parse error at line 1")),
        ("scripted", Failure(500, "Failed to parse input at pos 13: <tool_call> context length")),
        (
            "gemini/gemini-2.5-flash",
            Raw({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}], "usageMetadata": {}}),
        ),
        (ROUTES[1], choice(message=EMPTY, finish_reason="error", native_finish_reason="MALFORMED_FUNCTION_CALL")),
    ],
)
def test_a_malformed_call_costs_the_model_a_step_and_is_not_retried(name, reply):
    with model_server(in_turn(reply)) as server:
        history = play(started(max_steps=2), load_agent("react"), load_model(name, server.url))
    assert (history.status, [turn.error for turn in history.turns]) == ("fail", ["IFE", "IFE"])
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("openai/gpt-4o", Failure(429, "You exceeded your current quota", fields={"code": "insufficient_quota"})),
        (ROUTES[1], Failure(402, "This request requires more credits, or fewer max_tokens.")),
        ("anthropic/claude-sonnet-4-5", Failure(400, "Your credit balance is too low to access the API.")),
        ("gemini/gemini-2.5-flash", Failure(429, "Quota exceeded: GenerateRequestsPerDayPerProjectPerModel")),
    ],
)
def test_spent_credit_stops_the_run_at_once(name, reply):
    with model_server(in_turn(reply)) as server, pytest.raises(SpentCredit, match="no credit or quota left"):
        play(started(), load_agent("direct"), load_model(name, server.url))
    assert len(server.requests) == 1


def test_a_minutes_quota_is_waited_for():
    with model_server(in_turn(Failure(429, "You exceeded your current quota: TokensPerMinute"), "Hi")) as server:
        assert load_model("scripted", server.url).invoke("Hello").text == "Hi"


def test_usage_that_is_not_reported_is_counted_so_that_limits_hold(tmp_path):
    with model_server(in_turn(choice(message={"content": fenced(RIGHT)}))) as server:
        plan = Experiment(suite="starter", select={"task": ["numpy-colour-planes"]}, samples=9)
        for name, limit in [("scripted", {"token_limit": 50}), ("openai/gpt-4o", {"cost_limit": 1e-5})]:
            arms = plan.overridden(model=name, knowledge="none")
            [episode] = run_experiment(arms, tmp_path / name, api_base=server.url, concurrency=1, **limit).episodes
            assert episode.usage.estimated
            assert episode.usage.output_tokens >= len(RIGHT) / 4


@pytest.mark.parametrize("name", [*ROUTES, "azure/ours", "mistral/mistral-large-latest"])
def test_content_in_parts(name):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    parts = [thought, {"type": "text", "text": "One, "}, {"type": "text", "text": "two."}]
    with model_server(in_turn({"content": parts})) as server:
        reply = load_model(name, server.url, retries=0).invoke("Hello")
    assert (reply.text, reply.usage_metadata["input_tokens"]) == ("One, two.", 100)


@pytest.mark.parametrize("name", ROUTES)
def test_reasoning_details_go_back_unchanged_and_their_tokens_are_counted(name):
    details = [{"type": "reasoning.encrypted", "data": "abc", "index": 0}]
    usage = {"completion_tokens_details": {"reasoning_tokens": 7}}
    with model_server(in_turn({"content": "Hi", "reasoning_details": details, "usage": usage})) as server:
        model = load_model(name, server.url)
        model.invoke([HumanMessage("Hello"), model.invoke("Hello"), HumanMessage("Go on")])
    assert server.requests[1]["messages"][1] == {"role": "assistant", "content": "Hi", "reasoning_details": details}
    assert model.meter.usage.reasoning_tokens == 14


def test_a_server_that_trickles_spaces_is_timed_out():
    with model_server(in_turn(Raw({}, spaces=600))) as server, pytest.raises(Fault, match="--request-timeout"):
        load_model("scripted", server.url, retries=0, request_timeout=0.5).invoke("Hello")


SECRETS = ("sk-scripted-0123456789", "header-secret", "url-secret", "body-secret")
HIDING = {"headers": {"X-Gate": "Token header-secret"}, "extra_body": {"auth": {"token": "body-secret"}}}


@pytest.mark.parametrize("status", [401, 404, 500])
def test_no_secret_is_in_an_error_or_its_traceback(status, caplog):
    caplog.set_level(logging.INFO)
    with model_server(in_turn(Failure(status, "." * 300 + " ".join(SECRETS * 3)))) as server:
        model = load_model("scripted", server.url.replace("//", "//me:url-secret@"), retries=0, **HIDING)
        with pytest.raises((InputError, Fault)) as caught:
            model.invoke("Hello")
    shown = "".join([*traceback.format_exception(caught.value), caplog.text, repr(model)])
    assert "***" in shown
    assert [secret for secret in SECRETS if secret[:6] in shown] == []


def test_each_arm_has_its_own_server_and_no_secret_is_stored(tmp_path):
    echo = Failure(500, " ".join(SECRETS))
    with model_server(in_turn(fenced(RIGHT))) as good, model_server(in_turn(echo)) as bad:
        addresses = [server.url.replace("//", "//me:url-secret@") for server in (good, bad)]
        arm = {"model": "scripted", "knowledge": "none", "api_base": addresses, **HIDING}
        plan = Experiment(suite="starter", select={"task": ["numpy-colour-planes"]}, arms=[arm])
        for _ in range(2):
            run = run_experiment(plan, tmp_path, retries=0)
    write_page(run, tmp_path / "report.html")
    assert sorted(episode.status for episode in run.episodes) == ["error", "pass"]
    assert (len(good.requests), len(bad.requests)) == (1, 2)
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert [secret for secret in SECRETS if secret.encode() in stored] == []


def test_two_temperatures_that_a_model_cannot_tell_apart_start_no_run(tmp_path):
    plan = Experiment(suite="starter", arms=[{"model": "openai/gpt-5", "temperature": [0, 0.7]}])
    with model_server(in_turn("Hi")) as server, pytest.raises(InputError, match="can't honour the temperature"):
        run_experiment(plan, tmp_path / "run", api_base=server.url)
    assert not server.requests
    assert not (tmp_path / "run").exists()
