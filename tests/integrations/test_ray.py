"""`--executor ray`, on two nodes that share no cache and can't see the driver's files."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from apigym.cache import cache_dir
from apigym.experiments import load_run
from apigym.grading import Grader
from apigym.tasks import load_suite
from command import Result, apigym, command_line
from hosts import require, wait_until
from loopback_ray import LoopbackRay
from orchard import invented_answers
from pantry import ANSWERS, OTHER, OTHER_RIGHT, RIGHT, TASK, write_pantry
from starter import TASK as STARTER_TASK
from tiny import write_wheel

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
AGENT = f"""
def agent(episode):
    episode.call("run", code="print(data)")
    episode.call("submit", code={RIGHT!r} if "three times" in episode.prompt else "result = sum(data)")
"""


class Rig:
    """A cluster, and a driver with a folder of its own."""

    def __init__(self, folder, cluster):
        self.folder, self.cluster, self.home = folder, cluster, folder / "driver"
        self.suite = write_pantry(self.home / "suite")

    def start(self, command, **env):
        return self.cluster.start(command, {"APIGYM_CACHE": str(self.home / "cache"), **env}, cwd=self.home, **PIPES)

    def finish(self, process):
        out, err = process.communicate(timeout=900)
        assert "Traceback" not in err, err
        assert self.cluster.attempts_to_leave() == 0
        return Result(process.returncode, out, err)

    def apigym(self, *arguments, **env):
        return self.finish(self.start(command_line(*arguments, "--executor", "ray"), **env))

    def answers(self, answers):
        file = self.home / "answers.jsonl"
        file.write_text("".join(json.dumps({"task_id": task, "answer": code}) + "\n" for task, code, *_ in answers))
        return file

    def environments(self, machine):
        return len(list((self.folder / machine).glob("**/environments/*/lock.json")))


def make_rig(folder, nodes):
    require(os.geteuid() == 0 and shutil.which("nsenter"), "needs root, for a network namespace")
    (folder / "driver").mkdir()
    with LoopbackRay([folder / name for name in nodes], hidden=folder / "driver") as cluster:
        yield Rig(folder, cluster)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    yield from make_rig(tmp_path_factory.mktemp("ray"), ["first", "second"])


@pytest.fixture
def no_cluster(tmp_path):
    yield from make_rig(tmp_path, [])


def test_work_stays_on_a_warm_worker(rig):
    code = f"""
from apigym.envs import BatchReward
from apigym.integrations.ray import RaySandbox
reward = BatchReward("suite", sandbox=RaySandbox())
print([reward([{TASK!r}], [reply])[0] for reply in [{RIGHT!r}, "result = 0"] * 4])
"""
    before = rig.environments("first") + rig.environments("second")
    assert rig.finish(rig.start([sys.executable, "-c", code])).out == f"{[1.0, 0.0] * 4}\n"
    assert rig.environments("first") + rig.environments("second") <= before + 1


def test_verdicts_equal_gymnasiums(rig, verdicts):
    result = rig.apigym("grade", rig.suite, rig.answers(ANSWERS * 5), "--json")
    assert [(each["status"], each["label"], each["evidence"]) for each in result.records] == verdicts * 5
    assert rig.environments("first") and rig.environments("second") and not rig.environments("driver")


def test_changed_apis_and_test_scripts_are_graded_as_at_home(rig):
    old = write_wheel(rig.home / "kinds", "pantry", "0.1", "def scale(values, times): return [times * values[0]]")
    new = write_wheel(rig.home / "kinds", "pantry", "0.2", "def scale(values, factor): return [factor * values[0]]")
    place = {"library": "pantry", "requirements": [f"./{new.name}"], "baseline": [f"./{old.name}"]}
    right, legacy = (f"result = pantry.scale(data, {name}=3)" for name in ("factor", "times"))
    task = {"environment": "pantry", "description": "Triple it.", "context": "import pantry\ndata = [1]"}
    paired = {"kind": "correction", "api": "pantry.scale", "difficulty": "easy", "pair": {"legacy": legacy}}
    tasks = [
        {"id": "changed", "reference": right, "observe": "result", **task, **paired},
        {"id": "scripted", "reference": right, "test": "assert result == [3]", **task},
    ]
    (old.parent / "tasks").mkdir()
    (old.parent / "tasks" / "tasks.yaml").write_text(yaml.safe_dump(tasks))
    manifest = {"format": 1, "name": "kinds", "environments": {"pantry": place}}
    (old.parent / "suite.yaml").write_text(yaml.safe_dump(manifest))
    answers = rig.answers([(each["id"], code) for each in tasks for code in (right, legacy)])
    there, here = (run("grade", old.parent, answers, "--json").records for run in (rig.apigym, apigym))
    assert there == here and [each["status"] for each in here] == ["pass", "fail"] * 2 and here[1]["stale"]


def test_invented_releases_are_graded_as_at_home(rig):
    suite, answers = invented_answers(rig.home / "orchard")
    there, here = (run("grade", suite, rig.answers(answers), "--json").records for run in (rig.apigym, apigym))
    assert there == here and [(each["status"], each["stale"]) for each in here] == [("pass", False), ("fail", True)] * 2


def test_a_build_equals_the_local_one(rig, tmp_path):
    sources = yaml.safe_load((ROOT / "tests/support/kiln.yaml").read_text())
    old, new = (write_wheel(rig.home, "kiln", version, source) for version, source in sources.items())
    arguments = ["build", new, "--old", old, "--api", "kiln.spread", "--out"]
    assert rig.apigym(*arguments, rig.home / "built").code == apigym(*arguments, tmp_path / "built").code == 0
    assert load_suite(rig.home / "built").tasks == load_suite(tmp_path / "built").tasks
    assert not rig.environments("driver")


def test_a_killed_node_loses_and_doubles_nothing_and_the_run_equals_the_local_one(rig, tmp_path):
    def episodes(folder):
        times = {"seconds", "date"}
        return sorted((each.key, each.model_dump_json(exclude=times)) for each in load_run(folder).episodes)

    def is_busy(node):
        return any("boot.py" in command_of(pid) for pid in rig.cluster.processes(node))

    (tmp_path / "agent.py").write_text(AGENT)
    arguments = ["run", rig.suite, "--agent", f"{tmp_path}/agent.py:agent", "--knowledge", "none", "--samples", 60]
    process = rig.start(command_line(*arguments, "--executor", "ray", "--out", tmp_path / "ray"))
    log = tmp_path / "ray" / "episodes.jsonl"
    wait_until(lambda: log.exists() and log.stat().st_size and is_busy(0) and is_busy(1))
    process.send_signal(signal.SIGSTOP)
    done = len(load_run(tmp_path / "ray").episodes)
    rig.cluster.kill_node(1)
    process.send_signal(signal.SIGCONT)
    assert rig.finish(process).code == apigym(*arguments, "--out", tmp_path / "local").code == 0
    assert episodes(tmp_path / "ray") == episodes(tmp_path / "local")
    assert done < len(episodes(tmp_path / "ray")) == 120


def test_a_node_that_cant_build_is_passed_over_and_a_missing_package_is_an_error(rig):
    (rig.folder / "file").touch()
    rig.cluster.add_node(rig.folder / "file" / "cache")
    (rig.suite / "larder-1.0-py3-none-any.whl").unlink()
    result = rig.apigym("grade", rig.suite, rig.answers([(TASK, RIGHT)] * 150 + [(OTHER, OTHER_RIGHT)]), "--json")
    assert [each["status"] for each in result.records] == ["pass"] * 150 + ["error"]
    assert result.code == 1 and "There is no package at" in result.records[-1]["evidence"]
    assert "can't run" in result.err and "Set APIGYM_CACHE to a writable folder" in result.err


def test_a_wrong_address_is_named_at_once(no_cluster):
    result = no_cluster.apigym("grade", no_cluster.suite, no_cluster.answers(ANSWERS), RAY_ADDRESS="127.0.0.1:6379")
    assert result.code == 2 and "Nothing answers at RAY_ADDRESS=127.0.0.1:6379" in result.err


def test_the_example_starts_a_cluster_that_keeps_to_loopback(no_cluster):
    grader = Grader("starter")
    grader.reference(grader.suite.task(STARTER_TASK))
    grader.sandbox.prepare(grader.suite.spec("numpy"))
    # The rig's own precautions are taken away, but not its network namespace.
    plain = ["env", "-u", "RAY_USAGE_STATS_ENABLED", "-u", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"]
    command = [*plain, sys.executable, ROOT / "examples" / "ray_rewards.py"]
    process = no_cluster.start(command, APIGYM_CACHE=str(cache_dir()), HOME=str(no_cluster.home))
    assert no_cluster.finish(process).out == "[0.0, 0.0, 1.0, 1.0]\n"


def command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_text()
    except OSError:
        return ""
