"""A library environment that is damaged, or deleted under a running grader, is rebuilt and costs no answer its pass."""

import os
import shutil

import pytest

from apigym.grading import Grader
from apigym.sandbox import Sandbox
from apigym.sandbox.environments import build_environment, build_stamp
from hosts import Host
from private_engine import BASE_IMAGE
from tiny import TASK, write_suite, write_wheel

# `extra` is first imported by the answer, so a warm server doesn't hold it.
FILES = {
    "tinylib/__init__.py": "def double(values):\n    return [2 * value for value in values]\n",
    "tinylib/extra.py": "ONE = 1\n",
}
RIGHT = "import tinylib.extra\nresult = tinylib.double(data * tinylib.extra.ONE)"


def suite_in(folder, python=None):
    write_suite(folder, python)
    write_wheel(folder, source=FILES)
    return folder


def module(folder):
    (found,) = folder.glob("lib/*/site-packages/tinylib/extra.py")
    return found


def change_in_place(folder):
    """Python would take its compiled copy for current if the file's size and second were both as before."""
    module(folder).write_text("ONE = 2\n")
    os.utime(module(folder), (1, 1))


DAMAGES = {
    "a file is deleted": lambda folder: module(folder).unlink(),
    "a file is emptied, and with it the installer's copy": lambda folder: module(folder).write_text(""),
    "a file changes, but not its size": change_in_place,
    "the package is deleted": lambda folder: shutil.rmtree(module(folder).parent),
    "the environment is deleted": shutil.rmtree,
    "the whole cache is deleted": lambda folder: shutil.rmtree(folder.parents[1]),
}


@pytest.fixture
def built(own_cache, tmp_path):
    """A grader in another process that has passed one answer, and its environment's folder."""
    grader = Grader(suite_in(tmp_path / "suite"))
    with Host() as host:
        assert host.call(grader.grade, TASK, RIGHT).status == "pass"
        yield host, grader, host.call(build_environment, grader.suite.spec("tiny"))


@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_under_a_warm_server(built, damage):
    host, grader, folder = built
    DAMAGES[damage](folder)
    assert host.call(grader.grade, TASK, RIGHT).label == "Pass"
    assert module(folder).read_text() == FILES["tinylib/extra.py"]


def test_damage_between_processes_and_before_there_was_an_inventory(built):
    _, grader, folder = built
    (folder / "inventory.json").unlink()
    module(folder).unlink()
    with Host() as other:
        assert other.call(grader.grade, TASK, RIGHT).label == "Pass"


def test_what_is_no_damage_rebuilds_nothing(built):
    host, grader, folder = built
    before = module(folder).parent.stat().st_ino, build_stamp(folder)
    os.utime(module(folder), (1, 1))
    shutil.rmtree(module(folder).with_name("__pycache__"))
    assert host.call(grader.grade, TASK, "import tinylib.absent\nresult = tinylib.double(data)").status == "fail"
    assert build_stamp(folder) == before[1]
    (folder / "inventory.json").unlink()
    assert host.call(grader.grade, TASK, RIGHT).status == "pass"
    assert module(folder).parent.stat().st_ino == before[0]


def test_an_image_that_is_damaged_or_deleted(docker_engine, own_cache, tmp_path):
    folder = suite_in(tmp_path / "suite", "3.11")
    grader = Grader(folder, Sandbox("docker", image=BASE_IMAGE))
    with Host({"DOCKER_HOST": docker_engine.url}) as host, docker_engine.client() as client:

        def passes_in_a_new_container():
            host.call(Sandbox.close_idle)
            assert host.call(grader.grade, TASK, RIGHT).label == "Pass"
            (container,) = docker_engine.containers_of(host.pid)
            return client.inspect_image(client.inspect_container(container)["Image"])["RepoTags"][0]

        name = passes_in_a_new_container()
        command = ["sh", "-c", "rm /opt/apigym/environment/lib/*/site-packages/tinylib/extra.py"]
        vandal = client.create_container(name, command, entrypoint=[], user="0", network_disabled=True)
        client.start(vandal)
        assert client.wait(vandal)["StatusCode"] == 0
        client.commit(vandal, *name.split(":"))
        client.remove_container(vandal)
        assert passes_in_a_new_container() == name
        client.remove_image(name, force=True)
        assert host.call(grader.grade, TASK, RIGHT).label == "Pass"
        assert passes_in_a_new_container() == name
