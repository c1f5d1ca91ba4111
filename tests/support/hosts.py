"""Call apigym in another process, which may be another user's or be denied some of the kernel's features."""

import json
import os
import pickle
import subprocess
import sys
import time
from pathlib import Path

import pytest

ORDINARY_USER = 54321
_LAUNCHER = Path(__file__).with_name("launcher.py")


def require(condition, reason):
    """Skip a test that this machine can't run. In CI every test must run."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_python(version):
    """Find or fetch an interpreter as apigym does for any environment."""
    from apigym import InputError
    from apigym.sandbox import EnvironmentSpec
    from apigym.sandbox.environments import build_environment

    try:
        build_environment(EnvironmentSpec((), version))
    except InputError as error:
        require(False, str(error))


def path_without_shims():
    """pyenv's shims are slow to start, and uv starts each one when it looks for an interpreter."""
    folders = [os.path.dirname(os.path.realpath(sys.executable)), *os.get_exec_path()]
    return os.pathsep.join(folder for folder in folders if Path(folder).name != "shims")


def wait_until(condition):
    """Return the first true value of `condition`. The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


class Host:
    """A process that calls picklable functions on request.

    `deny` lists `namespaces` and `landlock`. With `ordinary`, root becomes an ordinary user who can reach `reachable`.
    """

    def __init__(self, env=None, ordinary=False, deny=(), reachable=()):
        user = ORDINARY_USER if ordinary and os.geteuid() == 0 else None
        settings = {"user": user, "deny": list(deny), "reachable": list(map(str, reachable))}
        variables = {**os.environ, **(env or {})}
        self.process = subprocess.Popen(
            [sys.executable, _LAUNCHER, json.dumps(settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={name: str(value) for name, value in variables.items() if value is not None},
            cwd="/",
        )
        self.pid = self.process.pid
        self._unread = False

    def call(self, function, *arguments, **options):
        self.begin(function, *arguments, **options)
        return self.result()

    def begin(self, function, *arguments, **options):
        # Tests share a host, and one that fails midway must not hand its result to the next.
        if self._unread:
            pickle.load(self.process.stdout)
        self._unread = True
        pickle.dump((function, arguments, options), self.process.stdin)
        self.process.stdin.flush()

    def result(self):
        self._unread = False
        value, error = pickle.load(self.process.stdout)
        if error:
            raise error
        return value

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.process.kill()
        self.process.communicate()


def descendants(pid):
    """The ids of all living processes below `pid`, parents first."""
    parents = {int(entry): _status(entry)[1] for entry in os.listdir("/proc") if entry.isdigit()}
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return [each for each in found[1:] if is_running(each)]


def is_running(pid):
    return _status(pid)[0] not in "ZX"


def is_stopped(pid):
    return _status(pid)[0] == "T"


def _status(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "X", None
    return state, int(parent)
