"""The `docker` back end, against a real engine. The other files of this folder cover its isolation and limits."""

import hashlib
import json
import os
import signal
import socket
import uuid
from pathlib import Path

import pytest

from apigym import Fault, InputError
from apigym.grading import Grader
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.containers import engine_version
from command import apigym
from hosts import Host, wait_until
from orchard import invented_answers
from package_index import PackageIndex
from private_engine import BASE_IMAGE
from tiny import console, write_wheel

CASES = Path(__file__).parents[1] / "grading" / "cases"
DOCKER = Sandbox("docker", image=BASE_IMAGE)
BARE = EnvironmentSpec((), "3.11")


@pytest.fixture
def engine(docker_engine, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", docker_engine.url)
    return docker_engine


@pytest.fixture
def new_images(engine):
    """Lists the images made during the test, and removes them after it."""

    def names():
        with engine.client() as client:
            return {tag for image in client.images() for tag in image["RepoTags"] or ()}

    before = names()
    yield lambda: sorted(names() - before)
    with engine.client() as client:
        for name in sorted(names() - before, reverse=True):
            client.remove_image(name, force=True)


def unique_pin(folder):
    """A release that no image holds yet."""
    version = f"1.{uuid.uuid4().int % 10**18}"
    write_wheel(folder, version=version)
    return EnvironmentSpec((f"tinylib=={version}",), "3.11")


def test_it_gives_the_same_verdicts_as_local(engine, tmp_path):
    """Each library costs an image, so the two largest are left out."""
    lines = (CASES / "answers.jsonl").read_text("utf-8").splitlines()
    kept = [line for line in lines if json.loads(line)["task_id"].startswith(("numpy", "pydantic"))]
    (tmp_path / "answers.jsonl").write_text("\n".join(kept), "utf-8")
    arguments = ["grade", CASES, tmp_path / "answers.jsonl", "--json", "--timeout", 1]
    local, docker = apigym(*arguments), apigym(*arguments, "--sandbox", "docker", "--image", BASE_IMAGE)
    assert (local.code, docker.code) == (0, 0), local.err + docker.err
    assert {record["status"] for record in local.records} == {"pass", "fail"}
    assert docker.records == local.records


def test_invented_releases_get_the_same_verdicts_as_local(engine, tmp_path):
    suite, answers = invented_answers(tmp_path)
    graders = Grader(suite), Grader(suite, DOCKER)
    local, docker = ([grader.grade(task, code) for task, code, _ in answers] for grader in graders)
    assert [(each.status, each.stale) for each in docker] == [("pass", False), ("fail", True)] * 2
    assert [each.evidence for each in docker] == [each.evidence for each in local]


def test_one_locked_down_container_serves_run_after_run(engine):
    with Host() as host:
        status = host.call(DOCKER.run, BARE, console("print(open('/proc/self/status').read())")).output
        (container,) = engine.containers_of(host.pid)
        # The request and the reply each span many of the engine's chunks.
        job = {"job": "trial", "context": "", "answer": f"x = {'y' * 500000!r}"}
        outcome = host.call(DOCKER.run, BARE, {**job, "runs": [{"given": "", "steps": "", "value": "x"}]})
        assert outcome.events[-1]["error"] is None
        assert engine.containers_of(host.pid) == [container]
        with engine.client() as client:
            settings = client.inspect_container(container)
    for line in ("PPid:\t1\n", "Uid:\t65534\t", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1"):
        assert line in status
    limits = settings["HostConfig"]
    assert (limits["NetworkMode"], limits["ReadonlyRootfs"], settings["Mounts"]) == ("none", True, [])
    assert limits["Memory"] == limits["MemorySwap"] > DOCKER.limits.memory
    wait_until(lambda: not engine.containers_of(host.pid))


def test_stuck_containers_of_dead_processes_are_reaped_and_others_are_not(engine):
    with Host() as living, Host() as dead, Host() as newcomer, engine.client() as client:
        living.call(DOCKER.prepare, BARE)
        dead.call(DOCKER.prepare, BARE)
        (kept,), (stuck,) = engine.containers_of(living.pid), engine.containers_of(dead.pid)
        os.kill(client.inspect_container(stuck)["State"]["Pid"], signal.SIGSTOP)
        dead.kill()
        elsewhere = client.create_container(BASE_IMAGE, "true", labels={"apigym.owner": f"elsewhere:{dead.pid}"})["Id"]
        try:
            assert stuck in engine.containers_of(dead.pid)
            newcomer.call(DOCKER.prepare, BARE)
            wait_until(lambda: engine.containers_of(dead.pid) == [elsewhere])
            assert engine.containers_of(living.pid) == [kept]
        finally:
            client.remove_container(elsewhere)


def test_a_private_index_is_used_and_its_password_stays_out_of_the_image(engine, new_images, own_cache, tmp_path):
    password, spec = uuid.uuid4().hex, unique_pin(tmp_path / "index")
    with PackageIndex(tmp_path / "index", password, tls=True) as index:
        with Host({"UV_DEFAULT_INDEX": index.url, "SSL_CERT_FILE": index.certificate}) as host:
            outcome = host.call(DOCKER.run, spec, console("import os, tinylib\nsorted(os.listdir('/opt/apigym'))"))
        assert outcome.output == "['environment', 'guest']\n"
    assert len(new_images()) == 2
    with engine.client() as client:
        for image in new_images():
            facts = client.inspect_image(image)
            assert password not in json.dumps([facts, client.history(image)])
            layer = [path for path in Path(facts["GraphDriver"]["Data"]["UpperDir"]).rglob("*") if path.is_file()]
            assert layer
            assert not [path for path in layer if password.encode() in path.read_bytes()]


def test_a_folder_of_wheels_reaches_the_build_and_two_processes_share_it(engine, new_images, own_cache, tmp_path):
    spec = unique_pin(tmp_path / "wheels")
    variables = {"UV_FIND_LINKS": tmp_path / "wheels"}
    with Host(variables) as first, Host(variables) as second:
        for host in (first, second):
            host.begin(DOCKER.run, spec, console("import tinylib\ntinylib.double([1])"))
        assert first.result().output == second.result().output == "[2]\n"
    assert len(new_images()) == 2


def test_a_build_that_is_killed_or_fails_leaves_no_container_or_image(engine, new_images, own_cache, tmp_path):
    spec = unique_pin(tmp_path / "index")
    with PackageIndex(tmp_path / "index") as index, Host({"UV_DEFAULT_INDEX": index.url}) as host:
        host.call(DOCKER.lock, spec)
        next(index.folder.glob("*.whl")).write_bytes(b"not an archive")
        with pytest.raises(InputError, match=r"(?s)Can't install tinylib==.*is invalid"):
            host.call(DOCKER.prepare, spec)
        index.released.clear()
        host.begin(DOCKER.prepare, spec)
        wait_until(index.held.is_set)
        assert engine.containers_of(host.pid)
        host.kill()
        wait_until(lambda: not engine.containers_of(host.pid))
    assert new_images() == []


def test_a_base_image_that_cannot_be_had_is_named(engine, tmp_path):
    with PackageIndex(tmp_path) as empty, Host() as host:
        sandbox = Sandbox("docker", image=f"127.0.0.1:{empty.server_port}/python:{{python}}")
        with pytest.raises(InputError, match=r"(?s)Can't get the base image 127\S+/python:3\.11: .*--image"):
            host.call(sandbox.prepare, BARE)
        with pytest.raises(InputError, match="Can't get the base image Not An Image"):
            host.call(Sandbox("docker", image="Not An Image").prepare, BARE)


def test_a_base_image_with_another_python_is_refused(engine):
    with Host() as host, pytest.raises(InputError, match=r"has Python 3\.11\.\d+, and .* needs 3\.12\. .*--image"):
        host.call(DOCKER.prepare, EnvironmentSpec((), "3.12"))


def test_a_base_image_without_python_is_refused(engine, new_images):
    with engine.client() as client:
        container = client.create_container(BASE_IMAGE, "rm /usr/bin/python3", network_disabled=True)
        client.start(container)
        client.wait(container)
        client.commit(container, "without-python", "1")
        client.remove_container(container)
    with Host() as host, pytest.raises(InputError, match="without-python:1 must have python3"):
        host.call(Sandbox("docker", image="without-python:1").prepare, BARE)


def write_context(folder, name, url):
    meta = folder / "contexts" / "meta" / hashlib.sha256(name.encode()).hexdigest()
    meta.mkdir(parents=True)
    (meta / "meta.json").write_text(json.dumps({"Name": name, "Metadata": {}, "Endpoints": {"docker": {"Host": url}}}))


def test_the_engine_is_chosen_as_the_docker_command_does(engine, tmp_path, monkeypatch):
    write_context(tmp_path, "private", engine.url)
    write_context(tmp_path, "stopped", f"unix://{tmp_path}/none")
    (tmp_path / "config.json").write_text(json.dumps({"currentContext": "stopped"}))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.delenv("DOCKER_CONTEXT", raising=False)
    version = engine_version()
    monkeypatch.delenv("DOCKER_HOST")
    with pytest.raises(Fault, match="/none"):
        engine_version()
    monkeypatch.setenv("DOCKER_CONTEXT", "private")
    assert engine_version() == version
    monkeypatch.setenv("DOCKER_CONTEXT", "unheard-of")
    with pytest.raises(InputError, match="no Docker context named 'unheard-of'"):
        engine_version()


def test_a_context_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    write_context(tmp_path, "torn", "")
    next(tmp_path.rglob("meta.json")).write_text("{")
    (tmp_path / "config.json").write_text("{}")
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.setenv("DOCKER_CONTEXT", "torn")
    monkeypatch.delenv("DOCKER_HOST", raising=False)
    with pytest.raises(InputError, match="context 'torn' can't be used"):
        engine_version()


def test_an_engine_that_says_nothing_is_given_up(monkeypatch):
    monkeypatch.setattr("apigym.sandbox.engine._GREETING_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(Fault, match=r"Can't reach a Docker engine .*timed out"):
            engine_version()


def test_a_missing_engine_is_a_clear_error(tmp_path):
    variables = {"DOCKER_HOST": f"unix://{tmp_path}/none"}
    with Host(variables) as host:
        verdict = host.call(Grader(CASES, DOCKER).grade, "numpy-grid-columns", "result = 1")
    assert verdict.status == "error"
    assert f"Can't reach a Docker engine at unix://{tmp_path}/none: No such file" in verdict.evidence
    done = apigym("doctor", "--sandbox", "docker", env=variables)
    assert done.code == 1
    assert "Can't reach" in done.out
