"""What a run says of its cost before it spends anything."""

import pytest

from apigym import InputError
from apigym.agents.models.routes import litellm
from apigym.cli.estimate import describe
from apigym.experiments import Experiment, estimate_run, run_experiment
from inline import apigym
from model_server import Failure, in_turn, model_server
from pantry import OTHER, RIGHT, TASK, write_pantry
from starter import fenced

PRICED = "openai/priced"


@pytest.fixture(autouse=True)
def prices(monkeypatch):
    """$2 for a million tokens in and $10 out. The server's replies use 100 and 10, which makes $0.0003."""
    entry = {"litellm_provider": "openai", "mode": "chat", "input_cost_per_token": 2e-6, "output_cost_per_token": 1e-5}
    monkeypatch.setitem(litellm().model_cost, "priced", entry)
    monkeypatch.setitem(litellm().model_cost, "zero", entry | {"input_cost_per_token": 0, "output_cost_per_token": 0})
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


@pytest.fixture(scope="module")
def pantry(tmp_path_factory):
    return write_pantry(tmp_path_factory.mktemp("pantry"))


def plan(suite, samples=1, **arm):
    arms = [{"model": PRICED, "knowledge": "none", **arm}]
    return Experiment(suite=str(suite), select={"task": [TASK, OTHER]}, samples=samples, arms=arms)


def command(suite, *flags):
    return apigym("run", suite, "--task", TASK, "--task", OTHER, "--knowledge", "none", *flags)


def test_the_range_is_the_real_prompts_and_the_assumed_replies_at_the_list_price(pantry, tmp_path):
    (arm,) = estimate_run(plan(pantry, samples=2)).arms
    with model_server(in_turn(fenced(RIGHT))) as server:
        run_experiment(plan(pantry, samples=2), tmp_path, api_base=server.url)
    sent = sum(len(request["messages"][0]["content"]) for request in server.requests)
    assert (arm.left, arm.output_tokens) == (4, (4 * 30, 4 * 800))
    assert arm.input_tokens == pytest.approx((sent / 4, sent / 3))
    assert arm.cost == pytest.approx((sent / 4 * 2e-6 + 120e-5, sent / 3 * 2e-6 + 3200e-5))


@pytest.mark.parametrize(
    ("arm", "calls", "reply"),
    [
        ({"submissions": 3, "max_tokens": 20}, (1, 3), (20, 20)),
        ({"agent": "repair", "reasoning_effort": "low"}, (1, 3), (30, 3000)),
        ({"agent": "react", "knowledge": "S", "reasoning_effort": "high"}, (2, 10), (30, 10_000)),
        ({"agent": "react", "knowledge": "S", "max_steps": 1, "reasoning_effort": "none"}, (1, 1), (30, 800)),
    ],
)
def test_the_assumptions_follow_the_arm(pantry, arm, calls, reply):
    (found,) = estimate_run(plan(pantry, **arm)).arms
    assert (found.assumed.calls, found.assumed.reply) == (calls, reply)
    assert found.output_tokens == (2 * calls[0] * reply[0], 2 * calls[1] * reply[1])


@pytest.mark.parametrize(
    ("models", "words"),
    [
        (["openai/unlisted"], "Estimated cost: unknown."),
        (["openai/zero"], "Estimated cost: unknown."),
        ([PRICED, "openai/unlisted"], "Estimated cost: unknown for 2 episodes, and $0.00"),
    ],
)
def test_an_unpriced_model_costs_unknown(pantry, models, words):
    estimate = estimate_run(plan(pantry, model=models))
    assert estimate.cost is None and words in "\n".join(describe(estimate))


def test_a_dry_run_needs_no_key_loads_no_model_and_makes_no_folder(pantry, tmp_path):
    models = ["--model", PRICED, "--model", "hf:no/such-model", "--model", "openai/unlisted"]
    result = command(pantry, *models, "--samples", 3, "--dry-run", "--out", tmp_path / "run")
    assert result.code == 0 and "Episodes left to play: 18 of 18 (3 arms, 2 tasks, 3 samples)." in result.out
    assert "$2 a million in and $10 out" in result.out and "It assumes 1 call an episode" in result.out
    priced, local, unlisted = command(pantry, *models, "--dry-run", "--json").records
    assert 0 < priced["cost_low"] < priced["cost_high"] and priced["left"] == 2
    assert (local["cost_high"], unlisted["cost_high"], unlisted["output_tokens_low"]) == (0, None, 60)
    assert list(tmp_path.iterdir()) == []


def test_only_a_dry_run_goes_without_a_folder(pantry):
    result = command(pantry, "--model", PRICED)
    assert result.code == 2 and "--out" in result.err


def test_a_run_tells_its_estimate_before_the_first_request_and_beside_its_json(pantry, tmp_path):
    with model_server(in_turn(fenced(RIGHT))) as server:
        seen = []
        options = {"api_base": server.url, "on_estimate": lambda found: seen.append((found.left, len(server.requests)))}
        run_experiment(plan(pantry), tmp_path / "a", **options)
        result = command(pantry, "--model", PRICED, "--api-base", server.url, "--out", tmp_path / "b", "--json")
    assert seen == [(2, 0)]
    assert "Estimated cost: $0.00" in result.err and "--cost-limit stops it" in result.err
    assert sorted(record["task_id"] for record in result.records) == sorted([TASK, OTHER])


def test_a_resumed_run_counts_what_is_left_and_goes_by_what_was_charged(pantry, tmp_path):
    experiment = plan(pantry, samples=4)
    with model_server(in_turn(*[fenced(RIGHT)] * 5, Failure(500))) as server:
        run_experiment(experiment, tmp_path, api_base=server.url, retries=0, concurrency=1)
        estimate = estimate_run(experiment, tmp_path)
        assert (estimate.left, estimate.cost) == (3, pytest.approx((0.00045, 0.0018)))
        assert list(describe(estimate))[1::2] == [
            "Estimated cost: $0.00045 to $0.0018.",
            "  This is half to twice the mean of the 5 episodes that were played.",
        ]
        with pytest.raises(InputError, match=r"other settings \(samples: 4, and now 5"):
            estimate_run(plan(pantry, samples=5), tmp_path)
        server.script = in_turn(fenced(RIGHT))
        run_experiment(experiment, tmp_path, api_base=server.url)
    assert [*describe(estimate_run(experiment, tmp_path))] == [
        "Episodes left to play: 0 of 8 (1 arm, 2 tasks, 4 samples)."
    ]
