"""What makes a server's forks cheap changes nothing that a run can rely on."""

import subprocess
import sys

from apigym.sandbox import EnvironmentSpec
from tiny import SOURCE, console, write_wheel


def test_a_fork_by_an_answer_runs_the_standard_hooks(site):
    code = """
import os, random, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
state = random.getstate()
if os.fork() == 0:
    print(threading.active_count(), random.getstate() == state, flush=True)
    os._exit(0)
_ = os.wait()
"""
    assert site.run(code).output == "1 False\n"


def test_a_large_library_keeps_its_objects_and_its_fork_hook(site):
    parts = {f"tinylib/part{number}.py": f"ITEMS = [str(n) for n in range({number * 100})]" for number in range(60)}
    start = """
import importlib, os
PARTS = [importlib.import_module(f"tinylib.part{number}") for number in range(60)]
forks = []
os.register_at_fork(after_in_child=lambda: forks.append(1))
"""
    wheel = write_wheel(site.folder / "large", source={"tinylib/__init__.py": SOURCE + start, **parts})
    spec = EnvironmentSpec((str(wheel),), site.spec.python)
    job = console("import tinylib\nsum(len(part.ITEMS) for part in tinylib.PARTS), tinylib.forks")
    assert site.host.call(site.sandbox().run, spec, job, ["tinylib"]).output == "(177000, [1])\n"


def test_a_rehearsal_goes_through_every_step_and_leaves_no_module():
    """A server ignores how it went, so nothing else would show a broken one."""
    code = """
import sys, pandas
from apigym.sandbox.guest.jobs import rehearsal
events = []
rehearsal._discard = events.append
rehearsal.rehearse()
runs = [event for event in events if event["event"] == "run"]
assert len(runs) == 90 and not any(run["error"] for run in runs), runs
assert all(probe["value"] != first["value"] for first, probe in zip(runs[::3], runs[2::3]))
assert "_rehearsal" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
