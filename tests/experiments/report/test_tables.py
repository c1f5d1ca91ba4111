import pytest

from apigym import InputError
from apigym.agents.models.backend import Usage
from apigym.envs.history import Turn
from apigym.experiments import load_experiment
from apigym.experiments.report import build_report
from apigym.experiments.report.exports import as_markdown
from made_runs import ended, make_run, passes, submission, task

TWO = [{"name": "bare", "knowledge": "none"}, {"name": "told", "knowledge": "S+E"}]


def rows(runs, table, **options):
    return build_report(runs, **options).records(table)


def columns(records, *keys):
    return [tuple(record[key] for key in keys) for record in records]


def always_passes(*_):
    return "Pass"


def test_errors_are_counted_apart_and_other_stops_fail(tmp_path):
    outcomes = ["Pass", "Pass", "error", "error", "max_steps", ended("WrongAPISelection", values_correct=True)]
    report = build_report(make_run(tmp_path, lambda arm, number, _: outcomes[number], tasks=6))
    figures = columns(report.records("pass_rates"), "pass_at_1", "values_correct", "scored", "errors")
    assert figures == [(0.5, 0.75, 4, 2)]
    assert columns(report.records("outcomes"), "Pass", "WrongAPISelection", "NoAnswer") == [(2, 1, 1)]
    assert columns(report.records("unlabelled"), "outcome", "stop_reason", "episodes") == [
        ("error", "error", 2),
        ("NoAnswer", "max_steps", 1),
    ]
    assert any("2 of 6 episodes ended in an error" in warning for warning in report.warnings)


def test_each_task_weighs_the_same_however_many_samples_it_has(tmp_path):
    outcomes = [["Pass", "error", None], ["Pass", "WrongLogic", "WrongLogic"], ["WrongLogic"] * 3]
    report = build_report(make_run(tmp_path, lambda arm, number, sample: outcomes[number][sample], tasks=3, samples=3))
    assert columns(report.records("pass_rates"), "pass_at_1", "pass_at_3") == [pytest.approx((4 / 9, 1 / 2))]
    assert any("unfinished: it has 8 of 9" in warning for warning in report.warnings)


def test_arms_are_compared_on_the_tasks_that_both_scored_and_that_have_the_parts(tmp_path):
    def play(arm, number, _):
        if arm.name == "bare":
            return ended("error" if number == 0 else passes(number == 3), available="")
        return ended("WrongParam", available="SM") if number in (1, 2) else passes(number != 3)

    run = make_run(tmp_path, play, TWO)
    [found] = columns(rows(run, "comparisons"), "tasks", "left_out", "gained", "lost", "change", "p")
    assert found == pytest.approx((9, 2, 8, 1, 7 / 9, 20 / 2**9))
    figures = columns(rows(run, "pass_rates"), "pass_at_1", "like_for_like")
    assert figures == [pytest.approx((1 / 11, 1 / 9)), pytest.approx((9 / 12, 8 / 9))]


def test_a_comparison_that_no_task_has_the_parts_for_says_so(tmp_path):
    run = make_run(tmp_path, lambda *_: ended("Pass", available="S"), TWO)
    assert columns(rows(run, "comparisons"), "tasks", "left_out", "change", "p_holm") == [(0, 12, None, None)]


def test_parts_seen_only_after_a_hit_choose_no_tasks(tmp_path):
    arms = [{"knowledge": ["S", "S+E"], "delivery": "retrieved"}]
    report = build_report(make_run(tmp_path, lambda arm, number, _: ended("Pass", "S" * (number % 2)), arms))
    assert columns(report.records("comparisons"), "tasks", "left_out") == [(12, None)]
    assert any("lack a compared part" in warning for warning in report.warnings)


def test_mined_and_written_tasks_are_never_pooled(tmp_path):
    tasks = [task(number, origin="mined" if number < 4 else "written") for number in range(12)]
    run = make_run(tmp_path, lambda arm, number, _: passes(number < 4 and arm.name == "told"), TWO, tasks)
    assert columns(rows(run, "comparisons"), "origin", "tasks", "change") == [("written", 8, 0), ("mined", 4, 1)]
    assert "written, mined tasks scored each cover fewer than 10 APIs" in " ".join(build_report(run).warnings)


def test_splits(tmp_path):
    tasks = [task(0, difficulty="hard", environment="net"), task(1, parameters=["axis"]), task(2), task(3)]
    report = build_report(make_run(tmp_path, lambda arm, number, _: passes(number < 2), tasks=tasks))
    for by, expected in {
        "difficulty": [("easy", 1 / 3), ("hard", 1)],
        "change": [("new", 1 / 3), ("modified", 1)],
        "domain": [("tools", 1 / 3), ("web", 1)],
        "library": [("kit", 1 / 3), ("net", 1)],
    }.items():
        assert columns(report.records(f"by_{by}"), by, "pass_at_1") == expected


def shipped(name):
    return [grid.model_dump(exclude_unset=True) for grid in load_experiment(name).arms]


def test_conditions_are_compared_with_none_and_with_their_neighbours(tmp_path):
    arms = [{"knowledge": ["Full", "S+E", "E", "S", "S_name", "none"]}, {"shuffled": True}]
    found = columns(rows(make_run(tmp_path, always_passes, arms, 2), "comparisons"), "from", "to")
    control = "Full shuffled=True"
    steps = [("S_name", "S"), ("S", "S+E"), ("E", "S+E"), ("S+E", "Full"), (control, "Full")]
    assert sorted(found) == sorted(steps + [("none", arm) for arm in ("Full", "S+E", "E", "S", "S_name", control)])


def test_arms_that_differ_in_two_ways_are_not_paired(tmp_path):
    arms = [{"model": ["a", "b"], "knowledge": ["none", "S"]}]
    found = columns(rows(make_run(tmp_path, always_passes, arms, 2), "comparisons"), "from", "to")
    assert sorted(found) == [("a S", "b S"), ("a none", "a S"), ("a none", "b none"), ("b none", "b S")]


@pytest.mark.parametrize(("experiment", "pairs"), [("demo", 3), ("delivery", 10), ("toolscan", 3)])
def test_the_shipped_experiments_get_their_pairs(tmp_path, experiment, pairs):
    assert len(rows(make_run(tmp_path, always_passes, shipped(experiment), 2), "comparisons")) == pairs


def test_a_baseline_replaces_the_pairs_and_holm_counts_them(tmp_path):
    run = make_run(tmp_path, lambda arm, *_: passes(arm.knowledge == "S"), [{"knowledge": ["none", "S", "E"]}], 8)
    found = columns(rows(run, "comparisons", baseline="S"), "from", "to", "change", "p_holm")
    assert found == [("S", "none", -1, 2 * 2 / 2**8), ("S", "E", -1, 2 * 2 / 2**8)]
    with pytest.raises(InputError, match=r"Unknown baseline 'M'\. Choices: 'none', 'S', 'E'"):
        build_report(run, baseline="M")


def test_each_part_is_credited_with_the_labels_that_it_removes_and_brings(tmp_path):
    def play(arm, number, _):
        if "S" not in arm.condition or arm.shuffled:
            return "WrongAPISelection"
        return "Pass" if "E" in arm.condition or number < 3 else "WrongParam"

    arms = [{"knowledge": ["none", "S", "E", "S+E"]}, {"knowledge": "S+E", "shuffled": True}]
    report = build_report(make_run(tmp_path, play, arms))
    parts = report.records("parts")
    assert columns(parts, "added", "base", "Pass", "WrongAPISelection", "WrongParam") == [
        ("S", "2 arms, pooled", 0.625, -1, 0.375),
        ("S", "none", 0.25, -1, 0.75),
        ("S", "E", 1, -1, 0),
        ("E", "2 arms, pooled", 0.375, 0, -0.375),
        ("E", "none", 0, 0, 0),
        ("E", "S", 0.75, 0, -0.75),
        ("another API's S+E", "none", 0, 0, 0),
        ("the right bundle", "S+E shuffled=True", 1, -1, 0),
    ]
    assert [parts[index]["bits"] for index in (0, 4, 6, 7)] == pytest.approx([1, 0, 0, 1])
    labels = columns(report.records("part_labels"), "added", "base", "label", "without", "removed", "brought")
    assert {("E", "S", "WrongParam", 0.75, 0.75, 0), ("E", "S", "Pass", 0.25, 0, 0.75)} <= set(labels)


def test_misses_are_apart_from_failures_after_a_hit(tmp_path):
    played = [("Pass", True)] * 3 + [("WrongParam", True), ("Pass", False), *[("WrongLogic", False)] * 4]
    played += [("max_steps", None), ("error", True)]
    run = make_run(tmp_path, lambda arm, n, _: ended(played[n][0], hit=played[n][1]), [{"agent": "react"}], 11)
    keys = (
        "hit",
        "pass_after_hit",
        "pass_after_miss",
        "failed_after_hit",
        "failed_after_miss",
        "failed_without_search",
    )
    assert columns(rows(run, "retrieval"), *keys) == [(pytest.approx(4 / 9), 0.75, 0.2, 1, 4, 1)]


def test_turns_and_tool_scores(tmp_path):
    slip = Turn(action="?", error="IFE")
    episodes = [
        ended("Pass"),
        ended("Pass", turns=[slip, submission("WrongParam"), submission("Pass")], tool_errors={"IFE": 1}),
        ended("max_steps", turns=[slip] * 4, tool_errors={"IFE": 1, "IAN": 2, "RAC": 1, "IAC": 1}),
        ended("Pass", turns=[submission("WrongParam"), submission("Pass")]),
        ended("error", turns=[slip] * 9, tool_errors={"IFE": 9}),
    ]
    report = build_report(make_run(tmp_path, lambda arm, number, _: episodes[number], [{"agent": "react"}], 5))
    assert columns(report.records("by_turn"), "turn", "pass_at_1") == [(1, 0.25), (2, 0.5), (3, 0.75), (4, 0.75)]
    assert columns(report.records("by_submission"), "submission", "pass_at_1") == [(1, 0.25), (2, 0.75)]
    scores = columns(report.records("tool_scores"), "IFE", "IFN", "IAN", "IAT", "IAV", "RAC", "IAC", "calls")
    assert scores == [(0.8, 1, 0.8, 1, 1, 0.9, 0.75, 10)]


def test_each_tools_use_is_shown_and_the_markdown_names_shared_settings(tmp_path):
    own = Turn(action="", tool="notes", arguments={})
    episodes = [ended("Pass", turns=[own, own, submission("Pass")]), ended("WrongParam")]
    arm = {"agent": "react", "tools": ["run", "lab.py:notes"], "keep_state": True}
    report = build_report(make_run(tmp_path, lambda arm, number, _: episodes[number], [arm], 2))
    found = columns(report.records("tool_use"), "tool", "calls", "used", "passed")
    assert found == [("run", 0, 0, None), ("notes", 1, 0.5, 1)]
    assert "state=True" in as_markdown(report).partition("## Arms")[2]


def test_passes_are_set_against_the_similarity_of_the_names_found(tmp_path):
    lists = [["k.a", "k.b", "k.c"], ["k.a_x", "k.a_y", "k.c"], ["k.a_b", "k.b_a", "k.c"]]

    def play(arm, number, _):
        return ended("WrongAPISelection" if number % 3 == 2 else "Pass", hits=lists[number % 3])

    found = rows(make_run(tmp_path, play, [{"delivery": "retrieved"}]), "name_similarity")
    assert columns(found[1:], "third", "pass_at_1", "wrong_api") == [("least", 1, 0), ("middle", 1, 0), ("most", 0, 1)]
    assert [row["similarity"] for row in found] == pytest.approx([4 / 27, 0, 1 / 9, 1 / 3])
    assert found[0]["correlation"] == pytest.approx(-(3**0.5) / 2)


def test_cost_includes_errors_and_an_unknown_price_is_not_zero(tmp_path):
    def play(arm, number, _):
        unpriced = {"usage": Usage(calls=1, cost=None)} if arm.name == "told" and number == 0 else {}
        return ended("error" if number % 2 else "Pass", **unpriced)

    priced, unpriced = columns(rows(make_run(tmp_path, play, TWO), "cost"), "input_tokens", "cost", "cost_per_pass")
    assert priced == pytest.approx((1200, 0.12, 0.02))
    assert unpriced == (1100, None, None)


def test_runs_that_differ_bring_a_warning_and_changed_tasks_are_not_paired(tmp_path):
    old = make_run(tmp_path / "old" / "run", always_passes, TWO, digests={"suite": "a", "prompts": "p", "index": "i"})
    tasks = [task(0, description="Do more."), *map(task, range(1, 12))]
    new = make_run(tmp_path / "new" / "run", always_passes, TWO, tasks, digests={"suite": "b", "prompts": "p"})
    report = build_report([old, new.folder, tmp_path / "new" / ".." / "new" / "run"])
    digests, changed = report.warnings
    assert "the digest of the suite (old/run against new/run)" in digests and changed.endswith(": t0.")
    assert sorted(columns(report.records("comparisons"), "from", "to", "tasks")) == [
        ("new/run: bare", "new/run: told", 12),
        ("old/run: bare", "new/run: bare", 11),
        ("old/run: bare", "old/run: told", 12),
        ("old/run: told", "new/run: told", 11),
    ]


def test_like_runs_are_compared_without_a_warning(tmp_path):
    bare = make_run(tmp_path / "a", lambda *_: "WrongLogic", [{"knowledge": "none"}])
    told = make_run(
        tmp_path / "b", lambda arm, _, sample: passes(sample), [{"knowledge": "S", "temperature": 0}], samples=2
    )
    report = build_report([told, bare])
    assert report.warnings == []
    assert columns(report.records("comparisons"), "change", "p") == [(0.5, 2 / 2**12)]
    assert [row["pass_at_2"] for row in report.records("pass_rates")] == [1, None]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"t1"', '"t0"', "is there twice"),
        ('"t1"', '"t9"', "a task that the run doesn't have"),
        ('"told"', '"other"', "an arm that the run doesn't have"),
        ('"sample": 0', '"sample": 1', "a sample that the run doesn't have"),
        ('}, "status": "pass"', '}, "status": null', "has no status"),
    ],
)
def test_edited_episodes_are_refused(tmp_path, old, new, message):
    file = make_run(tmp_path, always_passes, TWO, 2).folder / "episodes.jsonl"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        build_report(tmp_path)
