"""The task `apigym/novel_api`, played by Inspect with scripted models."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

from model_server import in_turn, model_server, tool_call
from pantry import ANSWERS, OTHER, OTHER_RIGHT, RIGHT, TARGET, TASK, break_reference, write_pantry
from starter import RIGHT as STARTER_RIGHT
from starter import fenced

FILTERED = "[filtered]"


@pytest.fixture
def evaluate(pantry, tmp_path, monkeypatch):
    """Returns the log of a model that gives `replies` in turn: text, or a tool's name and its arguments."""
    import inspect_ai
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def output(reply):
        made = (
            ModelOutput.from_content("m", reply) if isinstance(reply, str) else ModelOutput.for_tool_call("m", *reply)
        )
        if reply == FILTERED:
            made.choices[0].stop_reason = "content_filter"
        if "[cut]" in reply:
            made.choices[0].stop_reason = "max_tokens"
        # Without it, the mock downloads a tokenizer to count with.
        made.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return made

    def run(replies, options=(), **settings):
        (log,) = inspect_ai.eval(
            "apigym/novel_api",
            task_args={"suite": str(pantry), "retriever": "bm25", **settings},
            model=get_model("mockllm/model", custom_outputs=list(map(output, replies)), memoize=False),
            log_dir=str(tmp_path),
            display="none",
            max_samples=1,
            ctl_server=False,
            **dict(options),
        )
        assert log.status == "success", log.error
        return log

    return run


def test_verdicts_equal_gymnasiums_and_the_metrics_count_every_epoch(evaluate, verdicts):
    for task in (TASK, OTHER):
        cases = [
            (answer, verdict) for (name, answer, _), verdict in zip(ANSWERS, verdicts, strict=True) if name == task
        ]
        log = evaluate([("submit", {"code": answer}) for answer, _ in cases], {"epochs": len(cases)}, task=task)
        scores = {each.scores["verdict"].answer: each.scores["verdict"] for each in log.samples}
        for answer, (status, label, evidence) in cases:
            assert scores[answer].explanation == f"{label}: {evidence}"
            assert (scores[answer].metadata["status"], scores[answer].metadata["label"]) == (status, label)
        metrics = {name: each.value for score in log.results.scores for name, each in score.metrics.items()}
        labels = [label for _, (_, label, _) in cases]
        assert metrics["accuracy"] == pytest.approx(labels.count("Pass") / len(cases))
        assert metrics["WrongAPISelection"] == pytest.approx(1 / len(cases))


def test_the_log_shows_the_tools_and_a_malformed_call_costs_a_step(evaluate):
    import inspect_ai

    from apigym.integrations.inspect_ai import verdict

    replies = [("search", {"query": "multiply"}), ("run", {"source": "1"}), ("browse", {}), "Hmm.", fenced(RIGHT)]
    log = evaluate(replies, task=TASK)
    (sample,) = log.samples
    assert "scale" not in repr([sample.messages[0].text, sample.metadata, sample.target])
    assert TARGET in next(event.result for event in sample.events if event.event == "tool")
    assert "has no argument 'source'" in sample.messages[4].error.message
    score = sample.scores["verdict"]
    assert (score.value, score.metadata["api"]) == ("C", TARGET)
    assert [turn["error"] for turn in sample.store["apigym:history"]["turns"]] == [None, "IAN", "IFN", "IFE", None]
    assert inspect_ai.score(log, verdict(), action="overwrite", display="none").samples[0].scores["verdict"] == score


def test_an_episode_ends_at_its_last_step(evaluate):
    (sample,) = evaluate([("run", {})] * 2, task=TASK, max_steps=2).samples
    assert (sample.scores["verdict"].value, sample.scores["verdict"].metadata["stop_reason"]) == ("I", "max_steps")


def test_a_reply_that_a_content_filter_stopped_is_unscored(evaluate):
    (sample,) = evaluate([FILTERED], task=TASK).samples
    assert sample.scores["verdict"].metadata["status"] == "error"


def test_another_solver_gets_the_same_prompt_tools_and_scorer(evaluate):
    from inspect_ai.solver import generate

    (sample,) = evaluate([("run", {"code": "print(data)"}), fenced(RIGHT)], {"solver": generate()}, task=TASK).samples
    assert (sample.messages[2].text, sample.scores["verdict"].value) == ("[1, 2]", "C")


def test_a_broken_task_is_unscored_and_costs_no_call(evaluate, tmp_path):
    suite = break_reference(write_pantry(tmp_path / "suite"))
    log = evaluate([OTHER_RIGHT], suite=str(suite), delivery="oracle", tools="submit")
    values = {sample.id: sample.scores["verdict"].value for sample in log.samples}
    assert math.isnan(values[TASK]) and values[OTHER] == "C"
    assert log.results.scores[0].metrics["accuracy"].value == 1.0


@pytest.mark.slow
def test_the_command_line_and_the_example_find_the_task_by_name(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "inspect_eval.py"
    model = "openai-api/scripted/model"
    with model_server(in_turn(tool_call("submit", {"code": STARTER_RIGHT}))) as server:
        env = {"SCRIPTED_BASE_URL": server.url, "SCRIPTED_API_KEY": "none", "XDG_DATA_HOME": str(tmp_path)}
        options = {"env": os.environ | env, "cwd": tmp_path, "text": True}
        command = [Path(sys.executable).with_name("inspect"), "eval", "apigym/novel_api", "--model", model]
        settings = ["-T", "task=numpy-colour-planes", "-T", "knowledge=none", "--display", "plain"]
        assert "1.000" in subprocess.check_output([*command, *settings], **options)
        assert "numpy-colour-planes Pass" in subprocess.check_output([sys.executable, example, model], **options)


def test_a_users_tool_is_offered_and_checked(evaluate):
    def notes(topics: list[str], lines: int | None = None):
        """Read the team's notes."""
        return f"{len(topics)} found"

    replies = [("notes", {"topics": ["a", "b"]}), ("notes", {"topics": 1}), fenced(RIGHT)]
    (sample,) = evaluate(replies, task=TASK, tools=[notes]).samples
    turns = sample.store["apigym:history"]["turns"]
    assert (sample.messages[2].text, [turn["error"] for turn in turns]) == ("2 found", [None, "IAT", None])


@pytest.mark.parametrize("own_solver", [False, True])
@pytest.mark.parametrize("reply", ["Let me think about [cut]", "```python\nresult = list(data)  # [cut]"])
def test_a_cut_off_is_named(evaluate, reply, own_solver):
    from inspect_ai.solver import generate

    (sample,) = evaluate([reply], {"solver": generate()} if own_solver else {}, task=TASK).samples
    facts = sample.scores["verdict"].metadata
    assert (facts["label"], facts["stop_reason"], any(facts["tool_errors"].values())) == (None, "max_tokens", False)


def test_invented_releases_are_scored(evaluate, invented):
    suite, answers = invented
    log = evaluate([("submit", {"code": code}) for _, code, _ in answers[:2]], {"epochs": 2}, suite=str(suite), limit=1)
    scores = {each.scores["verdict"].answer: each.scores["verdict"].metadata["label"] for each in log.samples}
    assert scores == {answers[0][1]: "Pass", answers[1][1]: "WrongAPISelection"}
