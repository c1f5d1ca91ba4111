"""A generator's draws catch what the scenarios miss, alike at every entry point, and never at an answer's expense."""

import json
import pickle
from dataclasses import replace
from types import SimpleNamespace

import pytest

from apigym.envs import BatchReward, NovelAPIEnv
from apigym.errors import InputError
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.regrading import regrade_run
from apigym.grading import Grader, verify_task
from apigym.tasks import Task
from apigym.training.for_trainers import TrlReward
from model_server import in_turn, model_server
from starter import fenced

GENERATOR = "levels = [rng.randint(-50, 50) for _ in range(4)]\ntop = rng.randint(3, 30)"
RIGHT = "result = kit.clamp(levels, 2, top)"
# Right in the scenarios, and wrong on about one draw in five.
NEARLY = "result = kit.clamp(levels, 2, min(top, 24))"
SEEDS = range(6)


def with_generator(kinds, generator=GENERATOR, **changes):
    return Task.model_validate({**kinds.suite.task("function").model_dump(), "generator": generator, **changes})


@pytest.fixture(scope="module")
def grader(kinds):
    return Grader(replace(kinds.suite, tasks={"function": with_generator(kinds)}))


@pytest.fixture(scope="module")
def verdicts(grader):
    return [grader.grade("function", NEARLY, seed) for seed in SEEDS]


def test_draws_fail_an_answer_that_fits_only_the_scenarios(grader, verdicts):
    assert grader.grade("function", NEARLY).status == "pass"
    assert {verdict.status for verdict in verdicts} == {"pass", "fail"}
    seed, failure = next(each for each in enumerate(verdicts) if each[1].status == "fail")
    assert failure.evidence.endswith(f"Scenario 3 was drawn from the seed {seed}.")
    assert (failure.runs_passed, failure.runs, failure.values_correct) == (3, 4, False)
    assert {grader.grade("function", RIGHT, seed).status for seed in SEEDS} == {"pass"}


def test_a_seed_gives_the_same_verdict_everywhere(grader, verdicts):
    env, reward = NovelAPIEnv(grader.suite, knowledge="none"), BatchReward(grader.suite)
    for seed, verdict in enumerate(verdicts):
        env.reset(seed=seed)
        env.step(json.dumps({"name": "submit", "arguments": {"code": NEARLY}}))
        assert env.history.turns[0].verdict == verdict == reward.verdicts(["function"], [NEARLY], seed=seed)[0]
        state = SimpleNamespace(global_step=seed)
        assert TrlReward(reward, 0)([NEARLY], ["function"], trainer_state=state) == [float(verdict.status == "pass")]


def test_training_meets_new_draws_and_evaluation_does_not(grader):
    reward, fixed = BatchReward(grader.suite), BatchReward(grader.suite, draws=False)
    copy = pickle.loads(pickle.dumps(reward))
    rewards = [reward(["function"], [NEARLY])[0] for _ in range(8)]
    assert set(rewards) == {0.0, 1.0}
    assert [copy(["function"], [NEARLY])[0] for _ in range(8)] == rewards
    assert {fixed(["function"], [NEARLY])[0] for _ in range(8)} == {1.0}

    def seeds(*given, **rules):
        env = NovelAPIEnv(grader.suite, knowledge="none", **rules)
        return [env.reset(seed=seed) and env.history.draw_seed for seed in given]

    unseeded, first, second, third, *again = seeds(None, 5, None, None, 5, None)
    assert (unseeded, first, again) == (None, 5, [5, second]) and len({first, second, third}) == 3
    assert seeds(None, 5, None, draw_seed=0) == [0, 0, 0]


@pytest.mark.parametrize(
    "changes",
    [
        {"generator": "levels = rng.random()"},
        {"generator": "1 / 0"},
        {"generator": "raise SystemExit"},
        {"generator": "import os\nlevels = list(os.urandom(30))\ntop = 300"},
    ],
    ids=["the reference raises", "the generator raises", "the generator exits", "not repeatable"],
)
def test_an_invalid_draw_is_skipped_and_the_gate_says_so(kinds, changes):
    task = with_generator(kinds, **changes)
    assert kinds.grade(task, NEARLY, seed=0).status == "pass"
    assert verify_task(kinds, task).gate == "generator_works"


def test_the_gate_wants_draws_that_differ(kinds):
    assert verify_task(kinds, with_generator(kinds)).ok
    assert "the same value" in verify_task(kinds, with_generator(kinds, "other = rng.random()")).reason


def test_the_context_keeps_its_own_rng(kinds):
    context = "import kit\nlevels = [1, 5, 12]\ntop = 8\nrng = 2"
    task = with_generator(kinds, context=context, reference="result = kit.clamp(levels, rng, top)")
    assert verify_task(kinds, task).ok


def test_draws_store_nothing(grader, verdicts, tmp_path, monkeypatch):
    grader.grade("function", RIGHT)
    monkeypatch.setattr("apigym.cache.cache_dir", lambda *parts: tmp_path)
    assert "fail" in {grader.grade("function", NEARLY, seed).status for seed in range(100, 106)}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("seed", ["1", 1.5, True])
def test_a_seed_is_a_whole_number(grader, seed):
    with pytest.raises(InputError, match="seed must be a whole number"):
        grader.grade("function", RIGHT, seed)


def test_a_run_keeps_its_seed_for_regrading(tmp_path, write_suite):
    suite = write_suite(generator="grid = np.full((5, 2), rng.random())")
    experiment = Experiment(suite=str(suite), arms=[{"model": "scripted", "knowledge": "none", "draw_seed": [None, 4]}])
    with model_server(in_turn(fenced("result = np.unstack(grid[:3])"))) as server:
        original = run_experiment(experiment, tmp_path / "run", api_base=server.url)
    for run in (original, regrade_run(original, tmp_path / "new")):
        assert {episode.draw_seed: episode.status for episode in run.episodes} == {None: "pass", 4: "fail"}
