"""What `apigym grade` shows beside the verdicts."""

import json
from pathlib import Path

import pytest

from apigym.cli.grade import grade
from apigym.cli.options import SandboxFlags
from apigym.tasks import load_suite

SUITE = Path(__file__).parents[1] / "grading" / "changed"


@pytest.mark.slow
def test_a_changed_api_gets_text_metrics_and_a_count_of_stale_answers(tmp_path, capsys):
    task, answers = load_suite(SUITE).task("correction"), tmp_path / "answers.jsonl"
    lines = [json.dumps({"task_id": task.id, "answer": code}) for code in (task.reference, task.pair.legacy)]
    answers.write_text("\n".join(lines))
    grade(str(SUITE), answers, SandboxFlags(), json=True)
    right, stale = map(json.loads, capsys.readouterr().out.splitlines())
    assert (right["sample"], right["bleu"], stale["sample"], stale["stale"]) == (0, 1.0, 1, True)
    grade(str(SUITE), answers, SandboxFlags())
    shown = capsys.readouterr().out
    assert f"{(1 + stale['bleu']) / 2:.3f}" in shown and "passed on the baseline: 1." in shown
