"""By default the sandbox is the one that the machine has. Every engine here is the test's own."""

import json
import pickle
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from apigym.experiments import load_run
from apigym.sandbox import Sandbox
from command import command_line
from hosts import Host, require
from private_engine import BASE_IMAGE
from tiny import RIGHT, TASK, write_suite

NEITHER = ("namespaces", "landlock")
ENTRY_POINTS = """
import inspect

from apigym.cli.options import SandboxFlags
from apigym.envs import BatchReward, NovelAPIEnv
from apigym.grading import Grader
from apigym.integrations import verl
from apigym.sandbox import Sandbox

found = [Sandbox(), SandboxFlags().build(), Grader("starter").sandbox]
found += [Sandbox(inspect.signature(verl.compute_score).parameters["sandbox"].default)]
found += [NovelAPIEnv().grader.sandbox, BatchReward("starter").grader.sandbox]
assert [each.backend for each in found] == ["docker"] * 6, found
"""


@pytest.fixture
def engine():
    """Answers as an engine does when asked for its version, and notes each request."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"Version": "27.0", "ApiVersion": "1.45"}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        server.asked, server.variables = asked, {"DOCKER_HOST": f"tcp://127.0.0.1:{server.server_port}"}
        yield server
        server.shutdown()


@pytest.fixture
def no_engine(tmp_path):
    return {"DOCKER_HOST": f"unix://{tmp_path}/none"}


def run(host, *arguments):
    return host.call(subprocess.run, command_line(*arguments), capture_output=True, text=True)


def test_where_isolation_works_it_is_local_and_no_engine_is_asked(engine):
    with Host(engine.variables) as host:
        assert host.call(Sandbox) == Sandbox("local")
        assert not host.call(eval, "'docker' in __import__('sys').modules")
    assert engine.asked == []


def test_without_landlock_namespaces_are_tried_once_for_all_processes(engine, tmp_path):
    variables = {**engine.variables, "APIGYM_CACHE": tmp_path}
    with Host(variables, deny=["landlock"]) as host:
        require(host.call(Sandbox).backend == "local", "this kernel doesn't allow namespaces here")
    with Host(variables, deny=["landlock"]) as host:
        host.call(exec, "import apigym.sandbox.default as default; del default.refuses_namespaces", {})
        assert host.call(Sandbox).backend == "local"
    # What one process was allowed says nothing of a more confined one.
    with Host(variables, deny=NEITHER) as host:
        assert host.call(Sandbox).backend == "docker"


def test_otherwise_every_entry_point_takes_docker_unless_told(engine):
    with Host(engine.variables, deny=NEITHER) as host:
        host.call(exec, ENTRY_POINTS, {})
        assert host.call(Sandbox, allow_unisolated=True).backend == "docker"
        assert host.call(Sandbox, "local").backend == "local"
        chosen = host.call(Sandbox)
    assert pickle.loads(pickle.dumps(chosen)) == Sandbox("docker")


def test_a_mac_takes_docker_once_an_engine_answers(engine, no_engine):
    with Host(no_engine) as host:
        code = "import sys, apigym.sandbox.containers; sys.platform = 'darwin'"
        host.call(exec, code, {})
        assert host.call(Sandbox).backend == "local"
        host.call(exec, f"import os; os.environ.update({engine.variables})", {})
        assert host.call(Sandbox).backend == "docker"


def test_with_neither_no_code_runs_and_doctor_gives_both_reasons(no_engine):
    with Host(no_engine, deny=NEITHER) as host:
        assert host.call(Sandbox) == Sandbox("local", allow_unisolated=False)
        doctor = run(host, "doctor")
    rows = [line.split()[:3] for line in doctor.stdout.splitlines()]
    assert ["local", "sandbox", "failed"] in rows and ["docker", "sandbox", "failed"] in rows
    assert (doctor.returncode, "Code runs in" in doctor.stdout) == (1, False)


def test_a_run_with_no_flag_is_graded_in_docker_and_records_that(docker_engine, tmp_path):
    suite = write_suite(tmp_path / "suite", python="3.11")
    (tmp_path / "agent.py").write_text(f"def agent(episode): episode.call('submit', code={RIGHT!r})")
    flags = ["--agent", f"{tmp_path}/agent.py:agent", "--knowledge", "none", "--out", tmp_path / "run"]
    with Host({"DOCKER_HOST": docker_engine.url}, deny=NEITHER) as host:
        done = run(host, "run", suite, *flags, "--image", BASE_IMAGE)
    assert (done.returncode, "Code runs in Docker" in done.stderr) == (0, True), done.stderr
    stored = load_run(tmp_path / "run")
    assert stored.manifest.sandbox["backend"] == "docker"
    assert [(episode.task_id, episode.status) for episode in stored.episodes] == [(TASK, "pass")]
