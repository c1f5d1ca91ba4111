import subprocess
import sys

from pydantic import BaseModel

from apigym.line_log import LineLog


class Note(BaseModel):
    text: str


def test_a_line_cut_anywhere_costs_only_itself(tmp_path):
    log = LineLog(tmp_path / "log.jsonl", Note)
    first, second, third = Note(text="één\n"), Note(text="二\u2028"), Note(text="three")
    with log.restart([first]):
        start = log.path.stat().st_size
        log.append(second)
    whole = log.path.read_bytes()
    for end in range(start, len(whole) + 1):
        log.path.write_bytes(whole[:end])
        with log.restart(log.read()):
            log.append(third)
        assert log.read() == ([first, second, third] if end >= len(whole) - 1 else [first, third])


def test_a_write_that_does_not_fit_says_so_and_leaves_whole_lines(tmp_path):
    program = f"""
import pathlib, pydantic, resource
from apigym.line_log import LineLog
Note = pydantic.create_model("Note", text=str)
log = LineLog(pathlib.Path({str(tmp_path / "log.jsonl")!r}), Note)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
with log.restart([]):
    log.append(Note(text="fits"))
    log.append(Note(text="x" * 200))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "Make room, and repeat the command" in done.stderr
    assert (tmp_path / "log.jsonl").read_text() == '{"text": "fits"}\n'
