"""Run the real command line in a process of its own."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def command_line(*arguments):
    return [sys.executable, "-m", "apigym.cli", *map(str, arguments)]


def apigym(*arguments, env=None, cwd=None):
    """No command may print a traceback, whatever its input."""
    done = subprocess.run(
        command_line(*arguments), capture_output=True, text=True, env={**os.environ, **(env or {})}, cwd=cwd
    )
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return Result(done.returncode, done.stdout, done.stderr)
