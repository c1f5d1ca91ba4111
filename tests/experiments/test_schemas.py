"""The published JSON Schemas agree with the loaders."""

import json
import subprocess
import sys
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from apigym import InputError
from apigym.experiments import Arm, Experiment
from apigym.experiments.schemas import SCHEMAS
from apigym.formats import construct, parse_yaml
from apigym.records import read_record, read_records
from apigym.tasks import Selection, Task
from apigym.tasks.suite import Knowledge, Manifest
from inline import apigym
from manual import ROOT

SUITES = ["tasks/suites/*", "benchmarks/mix", "tests/grading/*", "tests/promises/fixtures/*/*"]
SHIPPED = {
    "suite": [f"{each}/suite.yaml" for each in SUITES],
    "task": [f"{each}/tasks/*.yaml" for each in SUITES],
    "knowledge": [f"{each}/knowledge/*.yaml" for each in SUITES],
    "experiment": ["experiments/recipes/*.yaml", "benchmarks/study/*.yaml"],
}
SUITE = "{format: 1, name: mine, environments: {np: {library: numpy, requirements: [numpy==2.4.4]}}}"
TASK = "[{id: a, environment: np, api: a.b, difficulty: easy, description: Do., reference: x = 1, observe: x}]"


@cache
def validator(name):
    schema = json.loads((ROOT / f"schemas/{name}.json").read_text())
    return Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)


def value_of(path):
    return construct(parse_yaml(path.read_text("utf-8"), path), path)


def loads(name, path):
    try:
        if name in ("suite", "experiment"):
            return bool(read_record(path, Manifest if name == "suite" else Experiment))
        return bool(list(read_records(path, Task if name == "task" else Knowledge)))
    except InputError:
        return False


def test_the_committed_schemas_are_current():
    # In a process of its own, since other tests define kinds of task.
    code = "from apigym.experiments.schemas import *; print(json.dumps({n: schema_text(n) for n in SCHEMAS}))"
    current = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert {path.stem: path.read_text() for path in ROOT.glob("schemas/*")} == current, "Run `make schemas`."


def test_the_command_prints_them():
    assert apigym("schema", "suite").out == (ROOT / "schemas/suite.json").read_text()
    result = apigym("schema", "tasks")
    assert (result.code, "Did you mean 'task'?" in result.err) == (2, True)


@pytest.mark.parametrize("name", SCHEMAS)
def test_every_shipped_file_fits(name):
    Draft202012Validator.check_schema(validator(name).schema)
    files = [file for pattern in SHIPPED[name] for file in ROOT.glob(pattern)]
    assert len(files) > 5
    assert [
        (file, error.message[-200:]) for file in files for error in validator(name).iter_errors(value_of(file))
    ] == []


@pytest.mark.parametrize(
    ("name", "text", "is_valid"),
    [
        ("suite", SUITE, True),
        ("suite", SUITE.replace("[numpy==2.4.4]", "numpy==2.4.4, baseline: numpy==1.26.2, python: 3.10"), True),
        ("suite", SUITE.replace("mine", "no"), True),
        ("suite", SUITE.replace("name", "nmae: a, name"), False),
        ("suite", SUITE.replace("library", "basline: a, library"), False),
        ("suite", SUITE.replace("format: 1", "format: 99"), False),
        ("suite", SUITE.replace("[numpy==2.4.4]", "{numpy: 2.4}"), False),
        ("task", TASK, True),
        ("task", TASK.replace("id: a", "id: 7, release: 2.10, release_date: 2024-08-18, details: {}"), True),
        ("task", TASK.replace("difficulty: easy, ", "").replace("observe", "test"), True),
        ("task", TASK.replace("difficulty: easy, ", ""), False),
        ("task", TASK.replace("easy", "simple"), False),
        ("task", TASK.replace("api: a.b, ", ""), False),
        ("task", TASK.replace("api: a.b", "origin: imported"), True),
        ("task", TASK.replace("id: a", "id: a, kind: correction"), False),
        ("task", TASK.replace("id: a", "id: a, senarios: []"), False),
        ("task", TASK.replace("id: a", "id: a, scenarios: [{gvien: x = 2}]"), False),
        ("task", TASK.replace("id: a", "id: a, release_date: 18/08/2024"), False),
        ("knowledge", "[{api: numpy.unstack, examples: [x = 1]}]", True),
        ("knowledge", "[{api: numpy.unstack, example: [x = 1]}]", False),
        ("experiment", "{select: {library: numpy, task: [1, b], difficulty: easy}}", True),
        ("experiment", "{arms: [{knowledge: [none, S+E], max_steps: [2, 8], retriever: [null, bm25]}]}", True),
        ("experiment", "{arms: [{tools: 'search,run', corpus: baseline, agent_args: [{pages: 1}, {}]}]}", True),
        ("experiment", "{arms: [{tools: [[search], [run]]}]}", False),
        ("experiment", "{arms: [{knowledge: []}]}", False),
        ("experiment", "{arms: [{max_steps: [2, 0]}]}", False),
        ("experiment", "{arms: [{delivery: [oracle, mail]}]}", False),
        ("experiment", "{arms: [{modle: a}]}", False),
        ("experiment", "{select: {libary: numpy}}", False),
        ("experiment", "{sample: 2}", False),
    ],
)
def test_a_schema_and_its_loader_agree(name, text, is_valid, tmp_path):
    (path := tmp_path / "file.yaml").write_text(text)
    assert (validator(name).is_valid(value_of(path)), loads(name, path)) == (is_valid, is_valid)


@pytest.mark.parametrize(("model", "form"), [(Arm, "arms: [%s]"), (Selection, "select: %s")])
def test_every_setting_takes_the_forms_that_it_loads_in(model, form, tmp_path):
    """So a new setting with a shorthand of its own can't go unnoticed."""
    path = tmp_path / "file.yaml"
    for name, default in model().model_dump(mode="json").items():
        for value in (default, [default], "a.b", ["a.b"]):
            path.write_text(form % json.dumps({name: value}))
            # A difficulty is checked only as tasks are selected.
            if loads("experiment", path) and name != "difficulty":
                assert validator("experiment").is_valid(value_of(path)), (name, value)


def test_a_line_of_json_lines_fits():
    lines = (ROOT / "tests/promises/fixtures/0.1.0/run/tasks.jsonl").read_text().splitlines()
    assert lines and all(validator("task").is_valid(json.loads(line)) for line in lines)
