"""Task variants, with a scripted writer and the real gates."""

import uuid

import pytest

from apigym import Fault, InputError
from apigym.agents import load_model
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.building import Writer
from apigym.experiments.variants import vary_suite
from apigym.grading import Grader
from apigym.tasks import load_suite
from inline import apigym
from model_server import Failure, in_turn, model_server
from starter import RIGHT, TASK, fenced

ORIGINAL = load_suite("starter").task(TASK)
REWORDED = "Take apart `photo`, of shape (height, width, channels): `result` is a tuple of its planes, in order."
REVERSED = f"{RIGHT}[::-1]"
CONSTRAINED = f"**Requirement:** Give the planes last to first.\n\nNew answer:\n{fenced(REVERSED)}"


def writer_name():
    """Replies are cached by the model's name."""
    return f"scripted-{uuid.uuid4().hex}"


def vary(variant, replies, out, repairs=0):
    with model_server(in_turn(*replies)) as server:
        writer = Writer(load_model(writer_name(), server.url, retries=0), repairs)
        [check] = vary_suite(Grader("starter"), [ORIGINAL], variant, writer, out)
    return check, server.requests


def test_a_paraphrase_changes_the_words_alone(tmp_path):
    check, _ = vary("paraphrase", [f"<think>Let me see.</think>{REWORDED}"], tmp_path / "out")
    assert check.ok
    varied = load_suite(tmp_path / "out")
    assert varied.tasks == {TASK: ORIGINAL.model_copy(update={"description": REWORDED, "variant": "paraphrase"})}
    assert varied.knowledge == load_suite("starter").knowledge
    assert varied.spec("numpy") == load_suite("starter").spec("numpy")


def test_a_constraint_changes_the_right_answer(tmp_path):
    vary("constraint", [CONSTRAINED], tmp_path)
    grader = Grader(tmp_path)
    assert grader.suite.task(TASK).description.endswith("With one change: Give the planes last to first.")
    assert [grader.grade(TASK, answer).status for answer in (REVERSED, RIGHT)] == ["pass", "fail"]


@pytest.mark.parametrize(
    ("variant", "reply", "reason"),
    [
        ("paraphrase", f"Sure! {ORIGINAL.description}", "other words"),
        ("paraphrase", REWORDED.replace("`result`", "a variable"), "leaves out `result`"),
        ("paraphrase", f"{REWORDED} Use axis 2.", "adds 2"),
        ("paraphrase", f"{REWORDED} In short, unstack it.", "gives away the target's name"),
        ("paraphrase", f"{REWORDED}\n{fenced('pass')}", "no code block"),
        ("constraint", "Give the planes last to first.", "code block"),
        ("constraint", fenced(REVERSED), "in a sentence"),
        ("constraint", f"Make it as fast as you can.\n{fenced(RIGHT)}", "old answer still passes"),
        ("constraint", f"Give the planes last to first.\n{fenced('result = (')}", "not valid Python"),
        ("constraint", f"Give only the first row.\n{fenced('result = photo[0]')}", "never"),
    ],
)
def test_a_bad_variant_is_not_written(variant, reply, reason, tmp_path):
    check, _ = vary(variant, [reply], tmp_path / "out")
    assert not check.ok
    assert reason in check.reason
    assert not list(tmp_path.iterdir())


def test_the_writer_is_told_what_to_mend(tmp_path):
    check, requests = vary("paraphrase", [f"{REWORDED} Use axis 2.", REWORDED], tmp_path, repairs=1)
    assert check.ok
    assert "adds 2" in requests[1]["messages"][-1]["content"]


def test_a_provider_that_is_down_rejects_no_task(tmp_path):
    with pytest.raises(Fault):
        vary("paraphrase", [Failure(500)], tmp_path)


def test_a_used_folder_and_an_unknown_variant_are_refused(tmp_path):
    with pytest.raises(InputError, match="paraphrase, constraint"):
        vary("louder", [REWORDED], tmp_path)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(InputError, match="isn't empty"):
        vary("paraphrase", [REWORDED], tmp_path)


def test_a_report_pairs_a_task_with_its_variant(tmp_path):
    with model_server(in_turn(CONSTRAINED, fenced(RIGHT))) as server:
        flags = ["--variant", "constraint", "--writer", writer_name(), "--api-base", server.url, "--json"]
        done = apigym("vary", "starter", "--task", TASK, "--out", tmp_path / "varied", *flags)
        assert [(each["task_id"], each["ok"]) for each in done.records] == [(TASK, True)]
        for name, suite in {"before": "starter", "after": str(tmp_path / "varied")}.items():
            arms = [{"model": "scripted", "knowledge": "none"}]
            run_experiment(
                Experiment(suite=suite, select={"task": [TASK]}, arms=arms), tmp_path / name, api_base=server.url
            )
    report = apigym("report", tmp_path / "before", tmp_path / "after", "--out", tmp_path / "report")
    assert "not paired" not in report.out + report.err
    assert "-100" in report.out
