"""`apigym play`, with piped input and at a terminal."""

import json
import os
import pty
import select
import subprocess
import sys
from pathlib import Path

import pytest

from command import command_line
from hosts import wait_until
from inline import apigym
from manual import ROOT
from starter import RIGHT, TASK, WRONG_AXIS, call, fenced

FUNCTION = "def planes(image):\n\n\treturn np.unstack(image, axis=-1)\n\nresult = planes(photo)"
STARTER = ("starter", "--task", TASK, "--retriever", "bm25")
TOOL = '''
def shout(text: str, times: int = 1, loud: bool = False) -> str:
    """Repeat a text."""
    return (text.upper() if loud else text) * times
'''


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(text, *flags, suite=STARTER):
    return apigym("play", *suite, *flags, stdin=text if isinstance(text, bytes) else text.encode())


def episode(text, *flags, **options):
    result = play(text, "--json", *flags, **options)
    assert result.code == 0, result.err
    (record,) = result.records
    return record


def calls(record):
    return [(turn["tool"], turn["arguments"]) for turn in record["turns"]]


def test_a_person_searches_reads_runs_and_submits():
    result = play(f"search unstack k=2\nread 1\nrun print(photo.shape)\nrun {RIGHT}\nsubmit last\n")
    assert result.code == 0
    for text in ("one (height, width) array per channel", "step 3/10> run print(photo.shape)\n(2, 2, 3)\n"):
        assert text in result.out
    assert "[1] numpy.unstack(" in result.out and "[3]" not in result.out.partition("read 1")[0]
    assert "read 1\n`numpy.unstack` is a function" in result.out
    assert all(line in result.out for line in ("Verdict:    pass\nLabel:      Pass\nEvidence: ", "Steps:      5 of 10"))


def test_a_failure_shows_its_label_and_evidence_and_exits_with_0():
    result, record = play(f"submit {WRONG_AXIS}"), episode(f"submit {WRONG_AXIS}")
    assert result.code == 0
    assert f"Verdict:    fail\nLabel:      WrongParam\nEvidence:   {record['evidence']}\n" in result.out
    assert f"apigym tasks starter --task {TASK} --full" in result.out


@pytest.mark.parametrize(
    "text",
    [
        f"submit\n{FUNCTION}\n.\nquit",
        f"submit\n{FUNCTION}",
        f"submit {FUNCTION}\n.",
        f"submit\n{fenced(FUNCTION)}\nquit",
        f"submit {fenced(FUNCTION)}\nquit",
        f"run\n{FUNCTION}\n.\nsubmit last",
        f"Here it is:\n\n{fenced(FUNCTION)}\nquit",
        f"<think>\n{fenced(WRONG_AXIS)}\n</think>\n{fenced(FUNCTION)}",
        fenced(f'note = """\n```\n"""\n{RIGHT}'),
        f"```{RIGHT}```\nquit",
        call("submit", code=FUNCTION),
        call("submit", code=f"\n{RIGHT}\n").replace("\\n", "\n"),
        json.dumps({"name": "submit", "arguments": {"code": FUNCTION}}, indent=2),
        f"<tool_call>\n{call('submit', code=FUNCTION)}\n</tool_call>\nquit",
        f"submit\n{FUNCTION}\n.\n".replace("\n", "\r\n").encode("utf-8-sig"),
        f"submit\n{FUNCTION}\n.\n".replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_each_way_to_give_code_passes(text):
    assert episode(text)["label"] == "Pass"


@pytest.mark.parametrize("spelling", ["my answer.py", "'my answer.py'", r"my\ answer.py", "./my answer.py"])
def test_a_file_is_submitted(spelling, tmp_path):
    (tmp_path / "my answer.py").write_text(FUNCTION, "utf-16", newline="\r\n")
    record = episode(f"submit {spelling}")
    assert (calls(record), record["label"]) == ([("submit", {"code": FUNCTION})], "Pass")


def test_a_slip_takes_no_step():
    slips = "serch planes\nsearch\nsubmit missing.py\nsubmit last\nrun\n.\ngrep axis\nhelp\ntask\n\n"
    result = play(f"{slips}submit {RIGHT}")
    for message in ("no command: serch", "search QUERY [k=...]", "Can't read missing.py", "no code to", "no `grep`"):
        assert message in result.err
    assert (result.out.count("Commands"), result.out.count("You are writing Python")) == (2, 2)
    assert "Steps:      1 of 10" in result.out


def test_a_malformed_call_costs_a_step_as_it_does_for_a_model():
    record = episode(f'{{"name": "run"\n{call("run", code="1")}\nsearch axis k=many\nsubmit {RIGHT}')
    assert [turn["error"] for turn in record["turns"]] == ["IFE", None, "IAT", None]


def test_a_tool_of_ones_own_takes_typed_arguments(tmp_path):
    (tmp_path / "mine.py").write_text(TOOL)
    record = episode('shout a=b times=2 loud=true\nshout "12"\nshout times=3 text=x', "--tools", "mine.py:shout")
    assert [turn["observation"] for turn in record["turns"]] == ["A=BA=B", "12", "xxx"]


def test_the_rules_are_flags():
    record = episode(f"submit {WRONG_AXIS}\nrun(code='1')", "--submissions", 2, "--max-steps", 2, "--actions", "free")
    assert [tool for tool, _ in calls(record)] == ["submit", "run"]
    assert (record["label"], record["stop_reason"]) == ("WrongParam", "max_steps")
    assert episode(FUNCTION, "--tools", "submit", "--delivery", "oracle")["label"] == "Pass"


def test_a_seed_chooses_among_the_selected_tasks():
    chosen = [episode("", "--difficulty", "easy", "--seed", seed, suite=())["task_id"] for seed in (1, 1, 2)]
    easy = [each["id"] for each in apigym("tasks", "starter", "--difficulty", "easy", "--json").records]
    assert chosen[0] == chosen[1] != chosen[2]
    assert set(chosen) <= set(easy)


def test_a_letter_answers_a_choice():
    suite = (ROOT / "tests/grading/changed", "--task", "choice", "--knowledge", "none")
    typed, piped = episode("submit A", suite=suite), episode("A\n", suite=suite)
    assert calls(typed) == calls(piped) == [("submit", {"code": "A"})]


@pytest.mark.parametrize(("text", "said"), [("", "The input ended"), (f"quit\nsubmit {RIGHT}", "You quit")])
def test_leaving_ends_the_episode(text, said):
    record = episode(text)
    assert (record["status"], record["stop_reason"], record["turns"]) == ("fail", "no_submission", [])
    assert record["evidence"].startswith(said)


def test_text_is_shown_as_text():
    result = play("run print('[/bold][red]x :smile: \\x1b[2J')\nsubmit raise ValueError('[/b]\\x1b[2J')")
    assert "\n[/bold][red]x :smile: \\x1b[2J\n" in result.out
    assert "\x1b" not in result.out + result.err


def test_bad_input_and_a_broken_task_give_no_verdict(write_suite):
    results = [play("", "--top-k", 1, "--top-k", 2), play("run 'é'".encode("cp1252"))]
    results.append(play(f"submit {RIGHT}", "--knowledge", "none", suite=[write_suite(reference="result = 1 / 0")]))
    assert [(each.code, "Verdict" in each.out) for each in results] == [(2, False), (2, False), (1, False)]
    assert all(text in each.err for text, each in zip(("--top-k once", "UTF-8", "no verdict"), results, strict=True))


def test_at_a_terminal_ctrl_c_drops_the_code_and_then_ends_the_episode():
    ours, theirs = pty.openpty()
    # Opening the terminal in a new session makes it the one that sends Ctrl-C.
    adopt = "import os, sys; os.open(os.ttyname(0), os.O_RDWR); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", adopt, *command_line("play", *STARTER)]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True)
    os.close(theirs)

    def answer(awaited, keys):
        seen = b""
        while awaited.encode() not in seen:
            assert select.select([ours], [], [], 120)[0], seen
            seen += os.read(ours, 4096)
        if keys == "\x03":
            # readline misses a signal that comes between its prompt and its wait for a key.
            wait_until(lambda: Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0] == "S")
        os.write(ours, keys.encode())

    try:
        answer("step 1/10> ", "hlep\n")
        answer("step 1/10> ", "submit\n")
        answer("... ", "\x03")
        answer("step 1/10> ", "run\nfor n in [6]:\n\n\tprint(n * 7)\n.\n")
        answer("42\r\n\r\nstep 2/10> ", "\x03")
        answer("You stopped before an answer was graded.", "")
        assert process.wait() == 130
    finally:
        process.kill()
        os.close(ours)
