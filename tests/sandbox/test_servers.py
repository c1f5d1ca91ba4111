"""The life of servers: who may call them, how they restart, and that none outlives its host."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

import callers
from apigym import Fault, InputError
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.runner import SandboxDied
from hosts import Host, is_running, wait_until
from sites import Site, on_each_backend
from tiny import RIGHT, SOURCE, TASK, console, write_wheel

# The handler shows in /proc, and tells this run from a server and from the check that a new container makes.
WAIT = "import signal\nsignal.signal(signal.SIGWINCH, print)\nsignal.pause()"


def kill_all(pids):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def kill_server_under_a_run(site, spared=()):
    """Wait for a run of WAIT, and kill the server that is its parent. Returns the run's id."""

    def waiting_run():
        for pid in set(site.processes()).difference(spared):
            with contextlib.suppress(OSError):
                status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
                if int(status["SigCgt"], 16) >> (signal.SIGWINCH - 1) & 1:
                    return pid, int(status["PPid"])
        return None

    run, server = wait_until(waiting_run)
    os.kill(server, signal.SIGKILL)
    return run


@on_each_backend
@pytest.mark.parametrize("caller", ["threads", "asyncio", "daemonic_workers", "both_sides_of_a_fork"])
def test_grading_works_from(site, caller):
    site.grade()
    servers = set(site.processes())
    assert site.host.call(getattr(callers, f"from_{caller}"), site.grader()) == callers.STATUSES
    assert servers <= set(site.processes())


def test_a_server_outlives_the_thread_that_started_it(site):
    site.host.call(Sandbox.close_idle)
    assert site.host.call(callers.from_a_thread_that_ends, site.grader()) == "pass"
    servers = site.processes()
    assert site.grade().status == "pass"
    assert site.processes() == servers != []


@on_each_backend
def test_environments_in_one_process_share_their_servers(site):
    site.grade()
    servers = site.processes()
    assert [site.host.call(callers.from_a_new_environment, site.grader()) for _ in range(3)] == ["pass"] * 3
    assert site.processes() == servers


def test_nothing_is_left_when_the_host_is_killed(own_site):
    site = own_site
    site.run("", disk=1 << 20)
    site.run("")
    copy = site.host.call(callers.leave_a_forked_copy)
    try:
        idle = set(site.processes())
        code = f"import os\nopen('file', 'w').close()\nos.fork()\n{WAIT}"
        site.host.begin(site.sandbox().run, site.spec, console(code), ["tinylib"])
        wait_until(lambda: len(set(site.processes()) - idle) == 2)
        processes = set(site.processes()) - {copy}
        site.host.kill()
        wait_until(lambda: not any(map(is_running, processes)))
        wait_until(lambda: not site.engine or not site.engine.containers_of(site.host.pid))
        assert is_running(copy)
    finally:
        kill_all([copy])


def test_closing_servers_leaves_no_process_file_or_descriptor(site):
    def descriptors_after_a_server():
        site.run("open('file', 'w').close()")
        site.host.call(Sandbox.close_idle)
        return len(site.host.call(os.listdir, "/proc/self/fd"))

    assert descriptors_after_a_server() == descriptors_after_a_server()
    assert site.processes() == []
    wait_until(lambda: not list((site.folder / "temporary").glob("apigym-*")))


def test_a_server_killed_while_idle_is_replaced(site):
    site.grade()
    servers = site.processes()
    kill_all(servers[-1:])
    assert site.grade().status == "pass"


def test_a_server_killed_under_a_run_is_replaced_and_the_run_repeated(site):
    site.grade()
    site.host.begin(site.sandbox(wall=1).run, site.spec, console(WAIT), ["tinylib"])
    run = kill_server_under_a_run(site)
    assert site.host.result().limit == "wall"
    assert not is_running(run)


@on_each_backend
def test_an_answer_under_which_the_server_dies_twice_fails(site):
    site.grade()
    site.host.begin(site.grader().grade, TASK, f"{WAIT}\n{RIGHT}")
    kill_server_under_a_run(site, spared=[kill_server_under_a_run(site)])
    verdict = site.host.result()
    assert verdict.status == "fail"
    assert "brought down its sandbox, twice" in verdict.evidence
    assert site.grade().status == "pass"


def test_it_is_our_error_when_the_reference_fails_too(tmp_path):
    site = Site("namespaces", False, tmp_path)
    site.furnish()
    site = site.start()
    with site.host:
        assert site.grade().status == "pass"
        # A package hides the module. Damage to an installed file would be repaired.
        package = next(tmp_path.glob("cache/environments/*/lib/*/site-packages/tinylib.py")).with_suffix("")
        package.mkdir()
        (package / "__init__.py").write_text("import os\nos.abort()")
        kill_all(site.processes()[-1:])
        verdict = site.grade()
        assert (verdict.status, verdict.label) == ("error", None)
        with pytest.raises(SandboxDied, match="died twice"):
            site.run("")


@pytest.mark.parametrize(
    "start",
    [
        "import threading\nhelper = threading.Thread(target=threading.Event().wait, daemon=True)\nhelper.start()\n"
        "alive = helper.is_alive",
        "import subprocess\nhelper = subprocess.Popen(['sleep', '1000'])\nalive = lambda: helper.poll() is None",
    ],
    ids=["thread", "process"],
)
def test_a_library_that_starts_something_is_imported_by_each_run(site, start):
    wheel = write_wheel(site.folder / "wheels", source=f"{SOURCE}{start}")
    spec = EnvironmentSpec((str(wheel),), site.spec.python)
    for _ in range(2):
        job = console("import tinylib\ntinylib.alive()")
        assert site.host.call(site.sandbox().run, spec, job, ["tinylib"]).output == "True\n"
    site.host.call(Sandbox.close_idle)
    assert site.processes() == []


def test_idle_servers_are_capped(tmp_path):
    site = Site("namespaces", False, tmp_path)
    site.furnish()
    site = site.start()
    with site.host:
        site.host.call(callers.set_variable, "APIGYM_IDLE_SERVERS", "2")
        counts = []
        for megabytes in (1, 2, 3, 4):
            site.run("", disk=megabytes << 20)
            counts.append(len(site.processes()))
        assert counts == [counts[0], *[2 * counts[0]] * 3]
        site.host.call(callers.set_variable, "APIGYM_IDLE_SERVERS", "many")
        with pytest.raises(InputError, match="APIGYM_IDLE_SERVERS must be a whole number"):
            site.run("")


def test_without_isolation_it_refuses_unless_the_user_opts_out(tmp_path):
    site = Site("none", False, tmp_path)
    site.furnish()
    site = site.start()
    with site.host:
        with pytest.raises(Fault, match=r"can't isolate.*namespaces: .*landlock: .*docker.*--allow-unisolated"):
            site.host.call(Sandbox().prepare, site.spec)
        assert site.processes() == []
        assert site.host.call(site.sandbox().prepare, site.spec) == "none"
        assert site.grade().status == "pass"
        assert "CPU time" in site.grade("while True: pass", cpu=0.1).evidence
        assert "APIGYM" not in site.run("import os\nos.environ").output


def test_the_opt_out_does_not_turn_off_isolation_that_works(site):
    found = site.host.call(
        Sandbox(site.sandbox().backend, image=site.sandbox().image, allow_unisolated=True).prepare, site.spec
    )
    assert found == site.isolation


def test_the_host_side_needs_no_module_that_windows_lacks():
    code = """
import sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
import apigym.grading, apigym.sandbox.containers
found = {name.split(".", 3)[3] for name in sys.modules if name.startswith("apigym.sandbox.guest.")}
assert found == {"integrity", "invented", "invented.wording", "wire"}, found
"""
    with Host() as host:
        assert host.call(exec, code, {}) is None
