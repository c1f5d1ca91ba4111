"""Reports on every kind of task, from runs whose figures are known."""

import csv
import json

import pytest

from apigym.experiments.report import build_report, write_report
from apigym.grading.kinds.registry import write_reply
from made_runs import ended, make_run, submission, task


def pair_task(number, kind):
    new, old = (f"result = kit.api_{number}(x, {name}=1)" for name in ("new", "old"))
    options = [new, old, "result = 1", "result = 2"] if kind == "choice" else []
    pair = {"legacy": old, "change": ("renamed parameter", "moved")[number % 2]}
    return task(number, id=f"{kind}-{number}", kind=kind, origin="mined", reference=new, pair=pair, options=options)


def script_task(number):
    return task(number, id=f"s{number}", api=None, difficulty=None, observe=None, origin="imported", test="assert 1")


TASKS = [
    *(pair_task(number, kind) for kind in ("completion", "correction", "choice") for number in range(4)),
    *map(script_task, range(4)),
    *map(task, range(4)),
]


def play(_arm, number, _sample):
    """Of each four tasks, one passes, two get the legacy code, and one gets no answer."""
    each = TASKS[number]
    if number % 4 == 3:
        return "max_steps"
    label, stale = ("WrongParam", bool(each.pair)) if number % 4 else ("Pass", False)
    reply = write_reply(each, each.pair.legacy if stale else each.reference)
    return ended(label, turns=[submission(label, reply)], stale=stale, weaker=bool(each.test))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    arms = [{"knowledge": "none"}, {"knowledge": "S+E"}, {"knowledge": "S+E", "delivery": "retrieved"}]
    return build_report(make_run(tmp_path_factory.mktemp("run"), play, arms, TASKS, samples=3))


def first(report, group, table):
    return report.tables[group][table].records()[0]


def test_kinds_are_never_pooled(report):
    assert list(report.tables) == ["written", "mined completion", "mined correction", "mined choice", "imported script"]
    rows = report.records("pass_rates")[::3]
    assert [(row["kind"], row["weaker"], row["tasks"], row["pass_at_1"], row["stale"]) for row in rows] == [
        ("use", False, 4, 0.25, None),
        ("completion", False, 4, 0.25, 0.5),
        ("correction", False, 4, 0.25, 0.5),
        ("choice", False, 4, 0.25, 0.5),
        ("use", True, 4, 0.25, None),
    ]
    assert first(report, "mined choice", "stale")["of_failures"] == pytest.approx(2 / 3)
    assert {row["change"] for row in report.tables["mined choice"]["by_change"].rows} == {"renamed parameter", "moved"}


def test_text_metrics_count_no_answer_as_empty(report):
    row = first(report, "mined completion", "text_metrics")
    assert row["rouge_l"] == pytest.approx((1 + 2 * 4 / 5 + 0) / 4)
    assert row["edit_distance"] == pytest.approx((0 + 2 * 3 / 8 + 1) / 4)
    assert 0.25 < row["codebleu"] < 0.75
    assert not report.tables["mined choice"]["text_metrics"].rows


def test_choices(report):
    row = first(report, "mined choice", "choices")
    assert [row[name] for name in ("p_at_1", "p_at_3", "p_at_5", "chance", "no_choice")] == [
        0.25,
        0.25,
        None,
        0.25,
        0.25,
    ]
    assert sum(row[f"chose_{letter}"] for letter in "ABCD") == 0.75


def test_tasks_with_no_target_are_clusters_of_their_own_and_in_no_figure_on_targets(report):
    row, tables = first(report, "imported script", "pass_rates"), report.tables["imported script"]
    assert row["pass_at_1_low"] < 0.25 < row["pass_at_1_high"]
    assert row["target_called"] is row["apis"] is None
    assert not any(tables[name].rows for name in ("retrieval", "by_change", "by_difficulty"))
    assert sum("fewer than 10 APIs" in warning for warning in report.warnings) == 1
    assert any("weaker" in warning for warning in report.warnings)


def test_the_files_hold_every_kind(report, tmp_path):
    write_report(report, tmp_path)
    with (tmp_path / "episodes.csv").open() as file:
        rows = {row["task_id"]: row for row in csv.DictReader(file)}
    assert (rows["choice-1"]["answer"], rows["choice-1"]["stale"]) == ("result = kit.api_1(x, old=1)", "True")
    assert (rows["completion-0"]["bleu"], rows["t0"]["bleu"], rows["s0"]["weaker"]) == ("1.0", "", "True")
    assert len(json.loads((tmp_path / "report.json").read_text())["tables"]["stale"]) == 9
    assert 'data-table="overview"' in (tmp_path / "report.html").read_text()
    assert "## Mined choice tasks" in (tmp_path / "report.md").read_text()


def test_a_task_is_paired_with_its_rewording(tmp_path):
    reworded = [task(number, description="Please do it.", variant="paraphrase") for number in range(12)]
    runs = [make_run(tmp_path / name, lambda *_: "Pass", tasks=tasks) for name, tasks in (("a", 12), ("b", reworded))]
    report = build_report(runs)
    assert first(report, "written", "comparisons")["tasks"] == 12
    assert not any("not paired" in warning for warning in report.warnings)
