"""Made-up problems in GitChameleon's schema."""

import json
import os

import pytest

from apigym.errors import InputError
from apigym.tasks.importers import import_gitchameleon
from command import apigym
from hosts import path_without_shims, require_python

START = "import sys, more_itertools\n\ndef pairs(items):\n    return "


def problem(example_id, **fields):
    return {
        "example_id": example_id,
        "python_version": "3.10",
        "library": "more-itertools",
        "version": "10.1.0",
        "additional_dependencies": "",
        "problem": "Cut `items` into pairs.",
        "starting_code": START,
        "solution": "list(more_itertools.batched(items, 2))",
        "test": "assert sys.version_info[:2] == (3, 10)\nassert pairs('abcd') == [('a', 'b'), ('c', 'd')]",
        "release_date": "2023-08",
        "docs": [],
        **fields,
    }


OLD = {
    "python_version": "3.7",
    "version": "8.0.0",
    "solution": "list(more_itertools.grouper(items, 2))",
    "test": "assert sys.version_info[:2] == (3, 7)\nassert pairs('abcd') == [('a', 'b'), ('c', 'd')]",
}
HIDDEN = "from sample_0 import pairs\n\ndef test_odd():\n    assert pairs('abc') == [('a', 'b'), ('c',)]\n"


def write_lines(file, *records):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(json.dumps(record) + "\n" for record in records))
    return file


def import_and_grade(tmp_path, source, *answers):
    for version in ("3.7", "3.10"):
        require_python(version)
    assert apigym("import", "gitchameleon", source, "--out", tmp_path / "suite").code == 0
    file = write_lines(tmp_path / "answers.jsonl", *({"example_id": key, "answer": text} for key, text in answers))
    # pyenv's interpreters are found without its shims.
    variables = {"PATH": path_without_shims(), "UV_PYTHON_DOWNLOADS": "never"}
    return apigym("grade", tmp_path / "suite", file, "--json", env=variables).records


def test_each_task_runs_on_its_own_python_and_pins_and_what_cannot_be_had_is_an_error(tmp_path):
    rows = [problem("0"), problem("1", **OLD), problem("2", version="99.0"), problem("3", python_version="3.10.99")]
    new, old = (START + row["solution"] for row in rows[:2])
    answers = [("0", f"```python\n{new}\n```"), (1, old), ("1", OLD["solution"]), ("1", new), ("2", new), ("3", new)]
    verdicts = import_and_grade(tmp_path, write_lines(tmp_path / "dataset.jsonl", *rows), *answers)
    assert [(each["task_id"], each["status"], each["label"]) for each in verdicts] == [
        ("0", "pass", "Pass"),
        ("1", "pass", "Pass"),
        ("1", "pass", "Pass"),
        ("1", "fail", "WrongAPISelection"),
        ("2", "error", None),
        ("3", "error", None),
    ]
    assert "more-itertools==99.0" in verdicts[4]["evidence"] and "Python 3.10.99" in verdicts[5]["evidence"]


def test_a_checkout_is_graded_by_its_hidden_tests(tmp_path):
    write_lines(tmp_path / "checkout/dataset/dataset.jsonl", problem("0"), problem("1"))
    (tmp_path / "checkout/dataset/hidden_tests").mkdir()
    (tmp_path / "checkout/dataset/hidden_tests/test_sample_0.py").write_text(HIDDEN)
    right, padded = START + problem("0")["solution"], START + OLD["solution"]
    verdicts = import_and_grade(tmp_path, tmp_path / "checkout", ("0", right), ("0", padded), ("1", padded))
    assert [each["status"] for each in verdicts] == ["pass", "fail", "pass"]


def test_a_dependency_that_outgrew_its_library_is_held_back_unless_pinned(tmp_path):
    rows = [problem(0, library="gradio"), problem(1, library="gradio", additional_dependencies="gradio_client==2.0")]
    suite = import_gitchameleon(write_lines(tmp_path / "data.jsonl", *rows), tmp_path / "suite")
    held = ["gradio-client<=1.10.4" in suite.spec(task.environment).constraints for task in suite.tasks.values()]
    assert held == [True, False]


def test_environments_hold_the_pins_and_what_the_tasks_import(tmp_path):
    pinned = {"additional_dependencies": "numpy==1.26.4 - pip=24.0", "extra_dependencies": "numpy==1.26.4 six==1.16"}
    rows = [
        problem(0),
        problem(1, test="import scipy.stats, pkg_resources"),
        problem(2, library="scikit-learn", **pinned),
    ]
    suite = import_gitchameleon(write_lines(tmp_path / "data.jsonl", *rows), tmp_path / "suite", beside="six")
    first, second, third = (suite.spec(task.environment) for task in suite.tasks.values())
    assert first == second and first.requirements == ("more-itertools==10.1.0", "six", "scipy", "setuptools")
    assert "numpy<=1.23.5" in first.constraints and "numpy<=1.23.5" not in third.constraints
    assert third.requirements == ("scikit-learn==10.1.0", "numpy==1.26.4", "six==1.16", "setuptools")
    assert [each.library for each in suite.environments.values()] == ["more_itertools", "sklearn"]
    assert str(suite.task("2").release_date) == "2023-08-01"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (json.dumps(problem("1"))[:90], "not valid JSON"),
        (json.dumps(problem("0")), "already on line 1"),
        (json.dumps({"task_id": "1"}), "'example_id': missing"),
        (json.dumps(problem("1", python_version=3.1)), "python_version"),
        (json.dumps(problem("1", version="one")), "expected a pin"),
        (json.dumps(problem("1", additional_dependencies="--index-url=x")), "expected a pin"),
        (json.dumps(problem("1", solution="list(")), "not valid Python"),
        (json.dumps(problem("1", test=" ")), "'test': is empty"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_written(tmp_path, line, message):
    (tmp_path / "data.jsonl").write_text(f"{json.dumps(problem('0'))}\n{line}")
    with pytest.raises(InputError, match=rf"data\.jsonl, line 2.*{message}"):
        import_gitchameleon(tmp_path / "data.jsonl", tmp_path / "deep" / "suite")
    assert os.listdir(tmp_path) == ["data.jsonl"]


def test_a_folder_in_use_is_never_overwritten(tmp_path):
    file, out = write_lines(tmp_path / "data.jsonl", problem("0")), tmp_path / "suite"
    out.mkdir()
    for _ in range(2):
        assert list(import_gitchameleon(file, out).tasks) == ["0"]
    before = (out / "tasks" / "tasks.jsonl").read_text()
    result = apigym("import", "gitchameleon", write_lines(file, problem("1")), "--out", out)
    assert result.code == 2 and "new or empty folder" in result.err
    assert (out / "tasks" / "tasks.jsonl").read_text() == before
    assert sorted(os.listdir(out)) == ["locks", "suite.yaml", "tasks"]
