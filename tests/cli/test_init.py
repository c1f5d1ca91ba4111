"""`apigym init`."""

import json
import re

import pytest
import yaml
from jsonschema import validate

from apigym.tasks import load_suite
from inline import apigym


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_new_suite_verifies_by_the_command_that_is_printed(tmp_path):
    assert "apigym verify mine --strict" in apigym("init", "mine").out
    result = apigym("verify", "mine", "--strict")
    assert result.code == 0
    assert "0 surviving" in result.out and "2 of 2 tasks are sound." in result.out
    assert "is not read" not in result.err

    # As a comment in it suggests.
    tasks = tmp_path / "mine/tasks/tasks.yaml"
    tasks.write_text(tasks.read_text().rstrip().rpartition("\n")[0])
    result = apigym("verify", "mine", "--strict", "--task", "busiest-stretch")
    assert (result.code, "survives in line 2" in result.out) == (1, True)


def test_each_file_points_to_a_schema_that_it_fits(tmp_path):
    assert apigym("init").code == 0
    files = list(tmp_path.rglob("*.yaml"))
    assert len(files) == 3
    for file in files:
        schema = file.parent / re.match(r"# yaml-language-server: \$schema=(.*)", file.read_text())[1]
        validate(json.loads(json.dumps(yaml.safe_load(file.read_text()), default=str)), json.loads(schema.read_text()))


@pytest.mark.parametrize("name", ["no", "2.10", 'a: "b" #é 🙂', "{{ x }}", "-dash"])
def test_the_suite_is_named_after_its_folder(name, tmp_path):
    assert apigym("init", tmp_path / "new" / name).code == 0
    assert load_suite(tmp_path / "new" / name).name == name


@pytest.mark.parametrize("name", ["suite.yaml", "suite.yml", "recipe.yaml", "tasks/mine.yaml", "schemas/task.json"])
def test_nothing_is_written_where_a_file_is_in_the_way(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before, result = contents(tmp_path), apigym("init")
    assert (result.code, contents(tmp_path)) == (2, before)
    assert f"{name} is already there" in result.err


def test_other_files_may_be_beside_it(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert (apigym("init").code, (tmp_path / "README.md").read_text()) == (0, "mine")


@pytest.mark.parametrize(("blocker", "folder"), [("schemas", "."), ("file", "file"), ("file", "file/below")])
def test_a_write_that_fails_leaves_nothing_behind(blocker, folder, tmp_path):
    (tmp_path / blocker).write_text("mine")
    result = apigym("init", folder)
    assert (result.code, contents(tmp_path)) == (2, {tmp_path / blocker: b"mine"})
    assert blocker in result.err
