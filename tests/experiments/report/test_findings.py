"""The sentences that open a report."""

import json

import pytest

from apigym.experiments.report import build_report
from inline import apigym
from made_runs import ended, make_run, passes, task


def found(folder, counts, **options):
    """The findings on arms that each pass their first so many of 12 tasks."""
    arms = [{"name": name, "seed": seed} for seed, name in enumerate(counts)]
    run = make_run(folder, lambda arm, number, _: passes(number < counts[arm.name]), arms)
    return build_report(run, **options).findings


def invented(number):
    return task(number, origin="invented", invented_from=f"s{number}", change="rename", hops=1)


@pytest.mark.parametrize(
    ("counts", "opening"),
    [
        ({"a": 3}, "pass@1 is 25.0% (95% interval "),
        ({"a": 0}, "no episode passed. The commonest failure is WrongLogic"),
        ({"a": 0, "b": 0}, "no episode passed. The commonest failure over all arms"),
        ({"a": 6, "b": 6}, "the arms tie, with a pass@1 of 50.0%. The commonest"),
        (
            {"a": 3, "b": 6},
            '"b" does best, with a pass@1 of 50.0% against 25.0% for "a". '
            "Its lead is within the noise (Holm p = 0.250).",
        ),
        (
            {"a": 9, "b": 3},
            '"a" does best, with a pass@1 of 75.0% against 25.0% for "b". '
            "Its lead is beyond the noise (Holm p = 0.031).",
        ),
        (
            {"a": 0, "b": 11, "c": 12},
            '"c" does best, with a pass@1 of 100.0% against 91.7% for "b". '
            'Its lead is beyond the noise over "a", but within it over "b".',
        ),
        (
            {"a": 0, "b": 12, "c": 12},
            '"b" and "c" tie for best, with a pass@1 of 100.0% against 0.0% for "a". Their lead is beyond the noise',
        ),
        # Alone its p would be 0.031, but it is one of three tests.
        (
            {"a": 0, "b": 0, "c": 6},
            '"c" does best, with a pass@1 of 50.0% against 0.0% for "a". '
            "Its lead over each of the other arms is within the noise.",
        ),
    ],
)
def test_the_first_sentences_rank_the_arms(tmp_path, counts, opening):
    (paragraph,) = found(tmp_path, counts)
    assert paragraph.startswith(f"On the 12 written tasks, {opening}")


def test_a_lead_is_tested_even_if_the_table_lacks_its_pair(tmp_path):
    (paragraph,) = found(tmp_path, {"a": 0, "b": 1, "c": 12}, baseline="a")
    assert "Its lead over each of the other arms is beyond the noise." in paragraph


def test_where_all_pass_no_failure_is_named(tmp_path):
    assert found(tmp_path, {"a": 12, "b": 12}) == ["On the 12 written tasks, the arms tie, with a pass@1 of 100.0%."]


@pytest.mark.parametrize(
    ("outcome", "doubt"),
    [(None, "only 0 of 12 episodes were played"), ("error", "12 of 12 episodes ended in an error and weren't scored")],
)
def test_with_nothing_scored_nothing_is_claimed(tmp_path, outcome, doubt):
    findings = build_report(make_run(tmp_path, lambda *_: outcome)).findings
    assert findings == ["No episode of the written tasks was scored.", f"Take care: {doubt}."]


def test_an_arm_does_not_win_by_its_errors(tmp_path):
    def play(arm, number, _):
        own = {"flaky": passes(number < 3) if number < 4 else "error", "down": "error"}
        return own.get(arm.name, passes(number < 4))

    arms = [{"name": name, "seed": seed} for seed, name in enumerate(("flaky", "steady", "down"))]
    paragraph, doubts = build_report(make_run(tmp_path, play, arms)).findings
    assert paragraph.startswith('On the 4 of 12 written tasks where the arms can be compared like for like, "steady" ')
    assert 'Nothing was scored in "down".' in paragraph
    assert "20 of 36 episodes ended in an error" in doubts and "fewer than 10 APIs" in doubts


def test_arms_with_no_task_in_common_are_not_ranked(tmp_path):
    runs = [make_run(tmp_path / f"r{n}", lambda *_: "Pass", tasks=[task(n)]) for n in range(2)]
    assert build_report(runs).findings[0].startswith("The arms can't be ranked on the written tasks")


def test_failures_that_tie_are_all_named_and_cut_offs_are_counted(tmp_path):
    outcomes = ["WrongParam"] * 3 + ["max_tokens", "max_tokens", "agent_error"] + ["Pass"] * 6
    paragraph, doubts = build_report(make_run(tmp_path, lambda arm, number, _: outcomes[number])).findings
    assert paragraph.endswith("The commonest failures are WrongParam and NoAnswer, with 3 each of 6 failures.")
    assert doubts == (
        "Take care: a token limit cut off the reply in 2 of 6 failures; the agent crashed in 1 of 6 failures."
    )


def test_the_best_arms_own_failure_is_named_if_it_is_another(tmp_path):
    def play(arm, number, _):
        return "WrongAPISelection" if arm.name == "none" else "WrongParam" if number < 2 else "Pass"

    arms = [{"name": name, "knowledge": name} for name in ("none", "S")]
    (paragraph,) = build_report(make_run(tmp_path, play, arms)).findings
    assert "is WrongAPISelection (not using the right API), with 12 of 14 failures." in paragraph
    assert paragraph.endswith('In "S" it is WrongParam (wrong arguments), with 2 of 2 failures.')


def test_what_search_did(tmp_path):
    def play(arm, number, _):
        hit = None if number >= 10 else number < {"bm25": 4, "dense": 8}[arm.retriever]
        return ended(passes(hit and number % 2), hit=hit)

    run = make_run(tmp_path, play, [{"agent": "react", "retriever": ["bm25", "dense"]}])
    assert (
        'Search found what the task needs in 12 of 20 episodes that searched, from 40.0% in "retriever=bm25" to 80.0% '
        'in "retriever=dense". After a hit 6 of 12 passed, and after a miss 0 of 8. '
        "4 episodes could have searched and didn't."
    ) in build_report(run).findings[0]


def test_real_and_invented_tasks_get_a_paragraph_each(tmp_path):
    def play(arm, number, _):
        return ended(passes(number < 12), stale=number >= 21)

    tasks = [*map(task, range(12)), *map(invented, range(12, 24))]
    real, made_up = build_report(make_run(tmp_path, play, tasks=tasks)).findings
    assert real.startswith("On the 12 written tasks, pass@1 is 100.0%") and "stale" not in real
    assert made_up.startswith("On the 12 invented tasks, no episode passed.")
    assert made_up.endswith("right only for the real release, in 3 of 12 episodes (25.0%).")


def test_the_terminal_the_page_and_the_exports_open_with_the_findings(tmp_path):
    (paragraph,) = found(tmp_path, {"<b>": 9, "plain": 3})
    assert apigym("report", tmp_path).out.startswith(paragraph)
    folder = tmp_path / "report"
    assert json.loads((folder / "report.json").read_text())["findings"] == [paragraph]
    assert (folder / "report.md").read_text().split("\n\n")[1].replace("\\", "") == paragraph
    header = (folder / "report.html").read_text().partition("</h1>")[2].partition("</header>")[0]
    assert "&#34;&lt;b&gt;&#34; does best" in header
