import csv
import json

import pytest
from markdown_it import MarkdownIt

from apigym import InputError
from apigym.experiments.report import build_report, write_page, write_report
from inline import apigym
from made_runs import ended, make_run, passes, submission, task

AGENT = """
def agent(episode):
    if "search" in episode.rules.offered:
        episode.call("search", query="unstack an array along an axis")
        episode.call("look", api="1")
    axis = -1 if episode.rules.knowledge == "S" else 0
    episode.call("submit", code=f"result = np.unstack(photo, axis={axis})")
"""


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_command_reports_on_a_run_that_was_really_played(tmp_path):
    from apigym.experiments import Experiment, run_experiment

    (tmp_path / "agent.py").write_text(AGENT)
    usual = {"agent": f"{tmp_path / 'agent.py'}:agent", "retriever": "bm25"}
    arms = [{"name": "bare", "knowledge": "none", **usual}, {"name": "search", "knowledge": "S", **usual}]
    run = run_experiment(Experiment(suite="starter", select={"limit": 1}, arms=arms), tmp_path / "run")
    result = apigym("report", run.folder)
    folder = run.folder / "report"
    assert result.code == 0 and "+100.0" in result.out and str(folder / "report.html") in result.err
    assert "No model call was recorded in any arm" in result.err
    tables = json.loads((folder / "report.json").read_text())["tables"]
    assert [(row["Pass"], row["WrongParam"]) for row in tables["outcomes"]] == [(0, 1), (1, 0)]
    assert (tables["retrieval"][0]["hit"], tables["tool_scores"][1]["IFN"]) == (1, 2 / 3)
    assert read_csv(folder / "episodes.csv")[1]["answer"] == "result = np.unstack(photo, axis=-1)"
    for name, rows in tables.items():
        as_text = [{key: "" if value is None else str(value) for key, value in row.items()} for row in rows]
        assert read_csv(folder / f"{name}.csv") == as_text


def test_json_output_is_a_line_for_each_arm_and_nothing_else(tmp_path):
    runs = [
        make_run(tmp_path / name, lambda arm, number, _: passes(number < 3), digests={"prompts": name}) for name in "ab"
    ]
    result = apigym("report", *(run.folder for run in runs), "--json")
    assert [record["pass_at_1"] for record in result.records] == [0.25, 0.25]
    assert "Warning: The runs differ in the digest of the prompts (a against b)" in result.err
    assert (tmp_path / "a" / "comparison" / "report.html").is_file()


def test_the_terminal_and_the_markdown_say_why_episodes_failed_before_any_split(tmp_path):
    outcomes = ["Pass", "WrongParam", "no_submission", "no_submission", "max_steps", "error"]
    tasks = [task(number, difficulty=("easy", "hard")[number % 2]) for number in range(6)]
    make_run(tmp_path, lambda arm, number, _: outcomes[number], [{"name": "mine", "agent": "react"}], tasks)
    assert "NoAnswer 3 (no_submission 2, max_steps 1), WrongParam 1" in apigym("report", tmp_path).out
    markdown = (tmp_path / "report" / "report.md").read_text()
    assert markdown.index("### Outcomes") < markdown.index("### By difficulty") and "By library" not in markdown
    assert "no missing call (IAC)" in markdown


def test_bad_input_names_its_cause(tmp_path):
    with pytest.raises(InputError, match="is not a run"):
        build_report(tmp_path)
    with pytest.raises(InputError, match="at least one run"):
        build_report([])
    run = make_run(tmp_path, lambda *_: "Pass")
    with pytest.raises(InputError, match=r"Unknown table 'rates'\. Choices: pass_rates"):
        build_report(run).records("rates")
    with pytest.raises(InputError, match=r"Can't write to .*manifest\.json"):
        write_report(build_report(run), tmp_path / "manifest.json")


@pytest.mark.parametrize(("outcome", "warning"), [(None, "unfinished: it has 0 of 24"), ("error", "24 of 24 episodes")])
def test_a_run_with_nothing_scored_has_no_rates(tmp_path, outcome, warning):
    page = write_report(build_report(make_run(tmp_path, lambda *_: outcome, [{"knowledge": ["none", "S"]}])))
    assert [row["pass_at_1"] for row in read_csv(page.with_name("pass_rates.csv"))] == ["", ""]
    assert read_csv(page.with_name("comparisons.csv")) == []
    assert all(warning in page.with_suffix(suffix).read_text() for suffix in (".html", ".md", ".json"))


def test_the_same_run_gives_the_same_page(tmp_path):
    run = make_run(tmp_path, lambda arm, number, _: passes(number % 2))
    assert write_page(run).read_bytes() == write_page(tmp_path, tmp_path / "new" / "copy.html").read_bytes()


def test_a_report_replaces_only_its_own_unchanged_files(tmp_path):
    report = build_report(make_run(tmp_path / "run", lambda *_: "Pass"))
    (tmp_path / "report.md").write_text("My notes")
    with pytest.raises(InputError, match=r"report\.md isn't known to be apigym's"):
        write_report(report, tmp_path)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["report.md", "run"]
    assert (tmp_path / "report.md").read_text() == "My notes"

    markdown = write_report(report).with_suffix(".md")
    markdown.write_text("Edited")
    with pytest.raises(InputError, match="was changed after"):
        write_report(report)
    (markdown.parent / ".apigym-written").unlink()
    write_report(report)
    assert [each.read_text() for each in markdown.parent.glob("earlier-*/report.md")] == ["Edited"]
    assert markdown.read_text().startswith("# ")


def test_no_cell_starts_as_a_formula(tmp_path):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"]
    odd = 'a,"b"\r\n=c\x00\x1b\ud800 é'

    def play(arm, number, _):
        return ended(
            "WrongLogic", evidence=[*texts, odd][number], turns=[submission("WrongLogic", "@wrap\ndef f(): return 1")]
        )

    page = write_report(build_report(make_run(tmp_path, play, [{"name": "=arm"}], 9)))
    rows = read_csv(page.with_name("episodes.csv"))
    assert [row["evidence"] for row in rows] == [*(f"'{text}" for text in texts), 'a,"b"\r\n=c\\x00\\x1b\\ud800 é']
    assert {(row["arm"], row["answer"][:6]) for row in rows} == {("'=arm", "'@wrap")}
    assert read_csv(page.with_name("cost.csv"))[0]["arm"] == "'=arm"


def test_markdown_shows_text_as_it_was_written(tmp_path):
    text = "a | b <img src=x> ![c](d) *e* __f__ `g` &amp; S_name \\"
    run = make_run(tmp_path, lambda *_: ended("agent_error", evidence=f"{text}\n# h"), [{"name": text}], [task(0)])
    markdown = write_report(build_report(run)).with_suffix(".md").read_text()
    tokens = MarkdownIt().enable("table").parse(markdown.replace("**Warning.** ", ""))
    lines = [token.children for token in tokens if token.children]
    assert {child.type for line in lines for child in line} == {"text"}
    assert {text, f"{text} # h"} <= {line[0].content for line in lines}
