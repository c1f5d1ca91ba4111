"""A kind of task from another package: the one that docs/extending.md shows, with a gate of its own."""

import sys

import pytest
import yaml

import command
from apigym import InputError, plugins
from apigym.envs.prompts import write_prompt
from apigym.envs.rules import Rules
from apigym.experiments import load_run
from apigym.experiments.report import build_report
from apigym.grading import Grader, verify_task
from apigym.grading.kinds import Use
from apigym.tasks import Selection, Task, kinds, load_suite
from manual import ROOT, snippets
from tiny import TASK, write_suite

SECTION = (ROOT / "docs/extending.md").read_text().partition("## A kind of task")[2].partition("\n## ")[0]
MORE = """
    @staticmethod
    def hint_is_short(grader, task):
        return "The hint is too long." if len(dict(task.details)["hint"]) > 20 else None

    gates = (*Use.gates, hint_is_short)


def agent(episode):
    episode.call("submit", code="tinylib.double(data)")
"""
ENTRY_POINTS = "[apigym.kinds]\nexpression = toy_kind:Expression\nmisnamed = toy_kind:Expression\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    files = {
        "toy_kind.py": snippets(SECTION, "python")[0] + MORE,
        "templates/expression.jinja": snippets(SECTION, "text")[0],
        "toy_kind-1.0.dist-info/METADATA": "Name: toy-kind\nVersion: 1.0\n",
        "toy_kind-1.0.dist-info/entry_points.txt": ENTRY_POINTS,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def suite(site, tmp_path, monkeypatch):
    """A task of the new kind beside one of `use`. The package is installed, and nothing has imported it."""
    shipped = {name: kinds.find_kind(name) for name in ("use", "completion", "correction", "choice", "script")}
    monkeypatch.setattr(kinds, "_KINDS", shipped)
    monkeypatch.syspath_prepend(site)
    plugins._entry_points.cache_clear()
    file = write_suite(tmp_path) / "tasks/tasks.yaml"
    (task,) = yaml.safe_load(file.read_text())
    file.write_text(yaml.safe_dump([task, task | {"id": "new", "kind": "expression", "details": {"hint": "Twice."}}]))
    yield load_suite(tmp_path)
    sys.modules.pop("toy_kind")
    plugins._entry_points.cache_clear()


def changed(suite, **fields):
    return Task.model_validate(suite.task("new").model_dump(mode="json") | fields)


def test_it_is_stored_selected_and_asked(suite):
    (task,) = Selection(kind="expression").apply(suite)
    assert changed(suite) == task
    assert write_prompt(suite, task, Rules(tools=["submit"])).endswith("Reply with one expression. Hint: Twice.")


def test_it_is_graded_and_verified_in_its_own_way(suite):
    grader = Grader(suite)
    assert [grader.grade(task, "tinylib.double(data)").status for task in ("new", TASK)] == ["pass", "fail"]
    assert grader.grade("new", "[2 * each for each in data]").label == "WrongAPISelection"
    assert verify_task(grader, "new").ok
    assert verify_task(grader, changed(suite, details={"hint": "Twice. " * 9})).gate == "hint_is_short"


def test_the_command_line_plays_it_and_a_report_keeps_it_apart(suite, site, tmp_path):
    arguments = ["--agent", "toy_kind:agent", "--knowledge", "none", "--tools", "submit", "--out", tmp_path / "run"]
    result = command.apigym("run", suite.folder, *arguments, env={"PYTHONPATH": str(site)})
    assert result.code == 0, result.err
    report = build_report(load_run(tmp_path / "run"))
    assert list(report.groups) == ["written", "written expression"]
    assert [(row["kind"], row["pass_at_1"]) for row in report.records("pass_rates")] == [("use", 0), ("expression", 1)]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"details": {}}, r"expected the keys \['hint'\]"),
        ({"kind": "use"}, r"expected the keys \[\], found \['hint'\]"),
        ({"test": "assert result"}, "not for a task of the kind expression"),
        ({"kind": "expresion"}, "Did you mean 'expression'"),
        ({"kind": "toy_kind:Expression"}, "Unknown kind"),
        ({"kind": "misnamed"}, "whose `name` is the same"),
        ({"kind": "script"}, "has `kind: use` and a `test`"),
    ],
)
def test_a_bad_record_is_refused(suite, fields, message):
    with pytest.raises(ValueError, match=message):
        changed(suite, **fields)


def test_a_kind_needs_a_name_and_a_prompt_of_its_own(suite):
    with pytest.raises(InputError, match="'choice' is already defined"):

        class Rival(Use):
            name = "choice"

    class Mute(Use):
        name = "mute"

    with pytest.raises(InputError, match=r"has no prompt\. Write it in .*mute\.jinja"):
        write_prompt(suite, changed(suite, kind="mute", details={}), Rules())
