"""A selection installs the environments of its own tasks, and no others."""

import pytest
import yaml

from apigym.tasks import load_suite
from inline import apigym
from tiny import TASK, write_suite


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    """Its second task needs a wheel that isn't one, so any attempt to install that ends the command."""
    folder = write_suite(tmp_path_factory.mktemp("suite"))
    (folder / "broken-1.0-py3-none-any.whl").write_text("no archive")
    manifest, [task] = (yaml.safe_load((folder / name).read_text()) for name in ("suite.yaml", "tasks/tasks.yaml"))
    manifest["environments"]["tiny"]["domain"] = "small"
    manifest["environments"]["other"] = {"library": "broken", "requirements": ["./broken-1.0-py3-none-any.whl"]}
    other = task | {"id": "second", "environment": "other", "api": "broken.double", "difficulty": "hard"}
    (folder / "suite.yaml").write_text(yaml.safe_dump(manifest))
    (folder / "tasks" / "tasks.yaml").write_text(yaml.safe_dump([task, other]))
    (folder / "splits").mkdir()
    (folder / "splits" / "test.txt").write_text(TASK)
    (folder / "idle.py").write_text("def agent(episode):\n    pass\n")
    return folder


def test_with_no_selection_the_other_environment_is_needed(suite):
    result = apigym("verify", suite, "--json")
    assert result.code != 0 and "Can't install" in result.out + result.err


@pytest.mark.parametrize(
    "flags", ["--library tinylib", "--domain small", "--difficulty easy", "--split test", "--limit 1"]
)
def test_verify_installs_only_what_is_selected(suite, flags):
    result = apigym("verify", suite, *flags.split(), "--json")
    assert (result.code, [each["task_id"] for each in result.records]) == (0, [TASK]), result.err


def test_a_run_installs_only_what_is_selected(suite, tmp_path):
    agent = ["--agent", f"{suite / 'idle.py'}:agent", "--knowledge", "S", "--delivery", "oracle"]
    result = apigym("run", suite, *agent, "--limit", 1, "--out", tmp_path / "run", "--json")
    assert (result.code, [each["task_id"] for each in result.records]) == (0, [TASK]), result.err


def test_the_starter_s_releases_are_locked():
    starter = load_suite("starter")
    assert [starter.spec("numpy", old).constraints for old in (False, True)] == [("numpy==2.4.4",), ("numpy==1.26.2",)]
