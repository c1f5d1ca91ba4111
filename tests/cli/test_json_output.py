"""With `--json`, standard output holds records alone, whoever else writes there."""

import subprocess

from command import apigym, command_line
from starter import RIGHT, TASK

NOISY_AGENT = f"""
import atexit, os, subprocess

print("on import")
atexit.register(print, "at exit")

def agent(episode):
    print("by print")
    os.write(1, b"by descriptor")
    subprocess.run(["echo", "by a child"])
    episode.call("submit", code={RIGHT!r})
"""


def test_what_others_print_goes_to_standard_error(tmp_path):
    (tmp_path / "mine.py").write_text(NOISY_AGENT)
    flags = "--agent mine.py:agent --knowledge none --out run --json"
    result = apigym("run", "starter", "--task", TASK, *flags.split(), cwd=tmp_path)
    assert [(each["task_id"], each["status"]) for each in result.records] == [(TASK, "pass")]
    assert all(text in result.err for text in ("on import", "by print", "by descriptor", "by a child", "at exit"))


def test_a_reader_that_leaves_early_causes_no_complaint():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command_line("tasks", "core", "--full", "--json"), **pipes) as process:
        assert process.stdout.readline().startswith("{")
        process.stdout.close()
        assert process.stderr.read() == ""
