"""A home folder written as ~, a terminal without Unicode, a cache that can't be written, and a calling program."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import command
from inline import apigym
from starter import RIGHT, TASK


def test_a_tilde_that_the_shell_left_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expand, home = os.path.expanduser, tmp_path / "home"
    monkeypatch.setattr(os.path, "expanduser", lambda path: expand(os.fspath(path).replace("~/mine", str(home), 1)))
    home.mkdir()
    (home / "a.py").write_text(f"def agent(episode): episode.call('submit', code={RIGHT!r})")
    (home / "plan.yaml").write_text("suite: starter\narms: [{agent: '~/mine/a.py:agent', knowledge: none}]")
    assert apigym("run", "--experiment=~/mine/plan.yaml", "--task", TASK, "--out=~/mine/run").code == 0
    assert apigym("regrade", "~/mine/run", "--out=~/mine/again").code == 0
    flags = ["--agent=~/mine/a.py:agent", "--knowledge=none", "--task", TASK, "--out=~/mine/run"]
    assert apigym("run", "starter", *flags).code == 0
    assert (home / "again" / "episodes.jsonl").read_text()
    assert [each.name for each in tmp_path.iterdir()] == ["home"]


def test_an_ascii_terminal_shows_escapes(write_suite):
    suite = write_suite(id="größe", description="Split → `result`.")
    plain = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for flags in ([], ["--full"]):
        result = command.apigym("tasks", suite, *flags, env=plain)
        assert (result.code, "gr\\xf6\\xdfe" in result.out) == (0, True)


@pytest.fixture
def read_only_cache(tmp_path):
    """Not even root can write in /sys."""
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "locks").symlink_to(Path("/sys"))
    return {"APIGYM_CACHE": str(tmp_path / "cache")}


def test_a_read_only_cache_is_named(read_only_cache, tmp_path):
    doctor = command.apigym("doctor", env=read_only_cache)
    assert doctor.code == 1
    assert any(line.split()[:2] == ["cache", "failed"] for line in doctor.out.splitlines())
    (tmp_path / "a.jsonl").write_text(json.dumps({"task_id": TASK, "answer": RIGHT}))
    graded = command.apigym("grade", "starter", tmp_path / "a.jsonl", env=read_only_cache)
    assert graded.code != 0 and "APIGYM_CACHE" in graded.err


def test_a_program_that_calls_the_command_line_goes_on_afterwards(tmp_path):
    program = """
import contextlib, importlib, sys, time
from apigym.cli import main
importlib.import_module("apigym.cli.app")._EXIT_SECONDS = 0
sys.argv = ["apigym", "--version"]
with contextlib.suppress(SystemExit):
    main()
time.sleep(1)
print("Went on.")
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.endswith("Went on.\n")
