"""A file in a suite's folder is read as it was meant, or named."""

import json
import re

import pytest
import yaml

from apigym import InputError
from apigym.experiments.held_out import held_out
from apigym.tasks import load_suite


def add(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("name", ["tasks/more.json", "tasks/hard/b.yaml", "tasks/a/b/C.YML", "Tasks/readme-2.yaml"])
def test_tasks_are_found_at_any_depth_and_in_any_case(write_suite, name):
    folder = write_suite()
    (task,) = yaml.safe_load((folder / "tasks/tasks.yaml").read_text())
    assert set(load_suite(folder).tasks) == {"split"}
    assert set(load_suite(add(folder, name, json.dumps([task | {"id": "more"}]))).tasks) == {"split", "more"}


@pytest.mark.parametrize("name", ["splits/test.TXT", "splits/test", "splits/Test.txt.txt", "Splits/a/test.txt"])
def test_a_test_split_is_held_out_however_it_was_saved(write_suite, name):
    assert held_out(load_suite(add(write_suite(), name, "split\n"))) == {"split": "test"}


def test_a_split_that_cannot_be_read_stops_the_suite(write_suite):
    with pytest.raises(InputError, match=r"test\.csv can't be read as a split"):
        load_suite(add(write_suite(), "splits/test.csv", "split\n"))


@pytest.mark.parametrize("name", ["tasks/more.yaml.txt", "knowledge/a.csv", "locks/numpi.txt", "suite.yml"])
def test_a_file_that_is_not_read_is_named(write_suite, caplog, name):
    load_suite(add(write_suite(), name, ""))
    assert f"{name} is not read" in caplog.text


def test_notes_and_backups_are_passed_over(write_suite, caplog):
    folder = write_suite()
    for name in ("tasks/README.md", "tasks/tasks.yaml~", "tasks/.old/a.yaml", "splits/README", "splits/.DS_Store"):
        add(folder, name, "?")
    assert (len(load_suite(folder).tasks), caplog.text) == (1, "")


@pytest.mark.parametrize("name", ["suite.yml", "suite.YAML"])
def test_a_suite_as_people_type_it(write_suite, name):
    folder = write_suite(id="ID", release="RELEASE")
    tasks = (folder / "tasks/tasks.yaml").read_text()
    add(folder, "tasks/tasks.yaml", tasks.replace("ID", "010").replace("RELEASE", "2.10"))
    manifest = (folder / "suite.yaml").rename(folder / name)
    manifest.write_text(re.sub(r"( +)library: numpy", r"\g<0>\n\1python: 3.10", manifest.read_text()))
    add(folder, "locks/numpy.TXT", "numpy==2.4.4")
    for suite in (load_suite(folder), load_suite(manifest)):
        spec = suite.spec("numpy")
        assert (suite.task("010").release, spec.python, spec.constraints) == ("2.10", "3.10", ("numpy==2.4.4",))
