"""Runs that would take too much. Each ends in a verdict that names the cause, and leaves nothing behind."""

import pytest

from apigym import InputError
from apigym.sandbox import Limits
from sites import LIMITS

MANY_PROCESSES = """
import os, signal
for _ in range(3000):
    try:
        if os.fork() == 0:
            signal.pause()
    except OSError:
        pass
signal.pause()
"""
IN_CHILDREN = "import os, signal\nfor _ in range(4):\n    if os.fork() == 0:\n        {}\nsignal.pause()"
MANY_FILES = "for name in range(40):\n    with open(str(name), 'wb') as file: file.write(bytes(1 << 20))\n"
NAMELESS_FILES = """
import tempfile
files = [tempfile.TemporaryFile(buffering=0) for _ in range(40)]
for file in files:
    file.write(bytes(1 << 20))
"""
WAIT = "import signal\nsignal.pause()"
FULL = ("4 MB of files", "No space left")

HOGS = {
    "endless loop": ("while True: pass", {"cpu": 0.1}, ["0.1 s of CPU time"]),
    "endless loop in C": ("sum(range(1 << 60))", {"cpu": 0.1}, ["0.1 s of CPU time"]),
    "endless loops in children": (IN_CHILDREN.format("while True: pass"), {"cpu": 0.1}, ["0.1 s of CPU time"]),
    "sleep": ("import time\ntime.sleep(3600)", {"wall": 0.2}, ["0.2 s of elapsed time"]),
    "stopping itself": ("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)", {"wall": 0.2}, ["elapsed time"]),
    "thousands of processes": (MANY_PROCESSES, {}, ["24 processes"]),
    "one huge block": ("block = b'x' * (1 << 30)", {}, ["MemoryError"]),
    "a growing list": ("blocks = []\nwhile True: blocks.append(b'x' * (1 << 20))", {}, ["MemoryError", "of memory"]),
    "memory in children": (IN_CHILDREN.format("block = b'x' * (80 << 20); signal.pause()"), {}, ["192 MB of memory"]),
    "one huge file": ("file = open('a', 'wb')\nwhile True: file.write(bytes(1 << 20))", {}, ["too large", *FULL]),
    "many files": (MANY_FILES + WAIT, {}, FULL),
    "files without names": (NAMELESS_FILES + WAIT, {}, FULL),
    "endless output": ("while True: print('x' * 1000)", {"cpu": 0.1}, ["0.1 s of CPU time"]),
    "a huge value": ("data = ['x' * 100000]", {"result": 50000}, ["of results"]),
    "segfault": ("import ctypes\nctypes.string_at(0)", {}, ["signal 11"]),
    "exit": ("import os\nos._exit(0)", {}, ["exited with code 0"]),
}


@pytest.mark.parametrize("name", HOGS)
def test_a_hog_fails_and_leaves_the_next_run_untouched(site, name):
    code, limits, causes = HOGS[name]
    site.grade()
    servers = site.processes()
    verdict = site.grade(code, **limits)
    assert verdict.status == "fail"
    assert any(cause in verdict.evidence for cause in causes), verdict.evidence
    assert site.processes() == servers
    assert site.grade().status == "pass"


def test_the_kernel_bounds_processes_between_the_watchdogs_checks(site):
    """A fork bomb could starve the watchdog, so it must not be the only bound."""
    code = "import os, resource\nprint(os.getuid(), resource.getrlimit(resource.RLIMIT_NPROC)[1])"
    uid, most = map(int, site.run(code).output.split())
    # The kernel exempts root from this limit.
    assert uid != 0
    if site.engine:
        with site.engine.client() as client:
            container = client.inspect_container(site.engine.containers_of(site.host.pid)[0])
        most = container["HostConfig"]["PidsLimit"]
    shares_a_user = site.isolation == "landlock" and site.ordinary
    assert most > 0 if shares_a_user else 0 < most < 4 * LIMITS.processes


def test_a_daemon_ends_with_the_run(site):
    daemon = """
import os, signal
ready, announce = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        os.write(announce, b'!')
        signal.pause()
    os._exit(0)
os.read(ready, 1)
"""
    site.grade()
    servers = site.processes()
    assert site.grade(daemon).status == "pass"
    assert site.processes() == servers


def test_a_flood_of_output_keeps_its_head_and_tail(site):
    flood = "print('first')\nfor _ in range(100): print('x' * 1000000)\n"
    outcome = site.run(flood + "raise KeyError('last')")
    assert outcome.limit is None
    assert outcome.output.startswith("first\n")
    assert outcome.output.endswith("KeyError: 'last'\n")
    assert "[99,9" in outcome.output
    assert len(outcome.output) < 40000


def test_a_right_answer_may_print_a_lot(site):
    assert site.grade("for _ in range(10): print('x' * 1000000)").status == "pass"


@pytest.mark.parametrize("value", [0, -1, float("nan"), float("inf")])
def test_a_limit_must_be_a_positive_number(value):
    with pytest.raises(InputError, match="The cpu limit"):
        Limits(cpu=value)


def test_a_size_must_be_a_whole_number():
    with pytest.raises(InputError, match="The memory limit must be a whole number"):
        Limits(memory=1.5e9)
