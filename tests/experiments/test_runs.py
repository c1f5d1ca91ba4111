"""Runs: what is stored, limits, errors and resuming."""

import json
import shutil
import signal
import subprocess
import threading

import pytest
import yaml

from apigym import InputError
from apigym.experiments import Experiment, load_run, run_experiment
from apigym.experiments.provenance import prepare
from apigym.experiments.regrading import regrade_run
from apigym.experiments.summary import summarise
from apigym.sandbox import Sandbox
from apigym.tasks import load_suite
from command import command_line
from hosts import wait_until
from inline import apigym
from model_server import Failure, in_turn, model_server
from starter import RIGHT, TASK, fenced

CONTRACT = {"task_id", "arm", "sample", "status", "label", "evidence", "values_correct", "reward", "stop_reason"}
SERVERS = []


@pytest.fixture(autouse=True)
def one_server():
    """A run resumes only on the server that it began with."""
    with model_server(None) as server:
        SERVERS[:] = [server]
        yield


def plan(samples=1, suite="starter", task=TASK, **arm):
    arms = [{"model": "scripted", "knowledge": "none", **arm}]
    return Experiment(suite=str(suite), select={"task": task}, samples=samples, arms=arms)


def run(out, script, experiment=None, **options):
    server = SERVERS[0]
    server.script, server.requests = script, []
    return run_experiment(experiment or plan(), out, api_base=server.url, **options), server.requests


def test_every_arm_task_and_sample_is_stored_with_a_manifest(tmp_path):
    def knows_only_what_it_reads(request):
        return fenced(RIGHT if "unstack" in request["messages"][0]["content"] else "result = np.split(photo, 3, -1)")

    result, _ = run(tmp_path, knows_only_what_it_reads, plan(samples=2, knowledge=["none", "e+s"]))
    lines = [json.loads(line) for line in (tmp_path / "episodes.jsonl").read_text().splitlines()]
    assert len(lines) == 4
    assert all(CONTRACT | {"turns", "usage"} <= set(line) for line in lines)
    assert [(arm.scored, arm.passed) for arm in summarise(result)] == [(2, 0), (2, 2)]
    assert {episode.exposure.named_target for episode in result.episodes if episode.status == "pass"} == {True}
    assert {name.split()[0] for name in result.manifest.digests} == {"suite", "prompts", "lock", "index"}
    assert json.loads((tmp_path / "manifest.json").read_text())["format"] == 1


def test_model_calls_overlap(tmp_path):
    together = threading.Barrier(8, timeout=120)
    result, _ = run(tmp_path, lambda request: (together.wait(), fenced(RIGHT))[1], plan(samples=8), concurrency=8)
    assert [episode.status for episode in result.episodes] == ["pass"] * 8


def test_an_error_is_counted_apart_and_played_again(tmp_path):
    first, _ = run(tmp_path, in_turn(fenced(RIGHT), Failure(500)), plan(samples=2), concurrency=1, retries=0)
    assert [(arm.scored, arm.passed, arm.errors) for arm in summarise(first)] == [(1, 1, 1)]
    second, requests = run(tmp_path, in_turn(fenced(RIGHT)), plan(samples=2))
    assert ([episode.status for episode in second.episodes], len(requests)) == (["pass", "pass"], 1)


def test_replies_before_an_error_are_not_paid_for_twice(tmp_path):
    experiment = plan(agent="react")
    run(tmp_path, in_turn("Let me think.", Failure(500)), experiment, retries=0)
    result, requests = run(tmp_path, in_turn(fenced(RIGHT)), experiment)
    assert (result.episodes[0].replies, len(requests)) == (["Let me think.", fenced(RIGHT)], 1)


def test_a_broken_task_is_found_before_the_model_is_asked(tmp_path, write_suite):
    broken = plan(suite=write_suite(reference="result = np.unstack(gird)"), task="split")
    result, requests = run(tmp_path / "run", in_turn(fenced(RIGHT)), broken)
    assert ([episode.status for episode in result.episodes], requests) == (["error"], [])


@pytest.mark.parametrize(
    ("model", "limit", "episodes"),
    [
        ("scripted", {"token_limit": 200}, 2),
        ("openai/gpt-4o", {"cost_limit": 1e-9}, 1),
        ("scripted", {"cost_limit": 100}, 1),
    ],
)
def test_a_limit_stops_a_run_that_can_then_be_resumed(tmp_path, model, limit, episodes):
    experiment = plan(samples=4, model=model)
    stopped, _ = run(tmp_path, in_turn(fenced(RIGHT)), experiment, concurrency=1, **limit)
    assert len(stopped.episodes) == episodes
    resumed, requests = run(tmp_path, in_turn(fenced(RIGHT)), experiment)
    assert (len(resumed.episodes), len(requests)) == (4, 4 - episodes)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_stopped_process_resumes_and_a_second_writer_is_refused(tmp_path, stop):
    answered, released = threading.Semaphore(3), threading.Event()

    def answers_three(request):
        if not answered.acquire(blocking=False):
            released.wait()
        return fenced(RIGHT)

    with model_server(answers_three) as server:
        flags = ["run", "starter", "--task", TASK, "--knowledge", "none", "--samples", 6, "--model", "scripted"]
        flags += ["--api-base", server.url, "--out", tmp_path]
        with subprocess.Popen(command_line(*flags), stderr=subprocess.PIPE, text=True) as process:
            try:
                wait_until(lambda: len(server.requests) == 6 and len(load_run(tmp_path).episodes) == 3)
                with pytest.raises(InputError, match="Another process is writing"):
                    run_experiment(plan(samples=6), tmp_path, api_base=server.url)
            finally:
                process.send_signal(stop)
            assert "Traceback" not in process.stderr.read()
        released.set()
        with (tmp_path / "episodes.jsonl").open("a") as file:
            file.write('{"task_id": "numpy-col')
        result = run_experiment(plan(samples=6), tmp_path, api_base=server.url)
    assert sorted(episode.sample for episode in result.episodes) == list(range(6))
    assert len(server.requests) == 6 + 3


def test_other_settings_in_the_same_folder_are_refused(tmp_path):
    run(tmp_path, in_turn(fenced(RIGHT)))
    before = (tmp_path / "episodes.jsonl").read_bytes()
    for other in (plan(samples=2), plan(max_tokens=9), plan(task="numpy-days-attended")):
        with pytest.raises(InputError, match="holds a run with other settings"):
            run(tmp_path, in_turn(fenced(RIGHT)), other)
    assert (tmp_path / "episodes.jsonl").read_bytes() == before


def test_a_run_resumes_after_its_suite_gains_a_library_but_not_after_its_own_changes(write_suite, tmp_path):
    folder = write_suite()
    experiment = Experiment(suite=str(folder), select={"task": "split"}, arms=[{"model": "m", "knowledge": "none"}])
    run(tmp_path / "run", in_turn(fenced(RIGHT)), experiment)

    manifest = yaml.safe_load((folder / "suite.yaml").read_text())
    manifest["environments"]["six"] = {"library": "six", "requirements": ["six==1.16.0"]}
    (folder / "suite.yaml").write_text(yaml.safe_dump(manifest))
    (task,) = yaml.safe_load((folder / "tasks/tasks.yaml").read_text())
    other = task | {"id": "other", "environment": "six", "api": "six.ensure_str"}
    (folder / "tasks/six.yaml").write_text(yaml.safe_dump([other]))
    (folder / "knowledge").mkdir()
    (folder / "knowledge/six.yaml").write_text("- {api: six.ensure_str, mechanism: It decodes bytes.}")
    resumed, requests = run(tmp_path / "run", in_turn(fenced(RIGHT)), experiment)
    assert (len(resumed.episodes), requests) == (1, [])

    (folder / "knowledge/numpy.yaml").write_text("- {api: numpy.unstack, mechanism: It splits an array.}")
    with pytest.raises(InputError, match="digest of the suite"):
        run(tmp_path / "run", in_turn(fenced(RIGHT)), experiment)


def test_a_model_folder_that_was_trained_again_is_another_model(tmp_path):
    suite, arms = load_suite("starter"), plan(model=f"hf:{tmp_path}").expand()

    def digest_with(weights):
        (tmp_path / "model.safetensors").write_bytes(weights * 3_000_000)
        return prepare(suite, [], arms, 1, Sandbox()).digests[f"model hf:{tmp_path}"]

    assert digest_with(b"a") == digest_with(b"a") != digest_with(b"b")


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(InputError, match=r"thesis\.tex"):
        run(tmp_path, in_turn(fenced(RIGHT)))


def test_a_run_of_a_later_format_asks_for_an_upgrade(tmp_path):
    run(tmp_path, in_turn(fenced(RIGHT)))
    manifest = tmp_path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 99}))
    with pytest.raises(InputError, match="Upgrade apigym"):
        load_run(tmp_path)


def test_regrading_follows_a_mended_suite_and_keeps_the_original(tmp_path, write_suite):
    suite = write_suite(reference="result = np.unstack(grid, axis=1)")
    original, _ = run(tmp_path / "run", in_turn(fenced("result = np.unstack(grid)")), plan(suite=suite, task="split"))
    write_suite()
    assert "1 of 1 verdicts changed" in apigym("regrade", tmp_path / "run", "--out", tmp_path / "new").out
    with pytest.raises(InputError, match="keeps the original"):
        regrade_run(original, tmp_path / "run")
    shutil.rmtree(suite)
    (old,), (new,) = (load_run(tmp_path / name).episodes for name in ("run", "new"))
    assert (old.label, new.label, new.reward, new.usage) == ("WrongParam", "Pass", 1, old.usage)
