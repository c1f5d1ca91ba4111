"""The core needs none of the adapters' packages."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PACKAGES = {"mcp": "mcp", "openenv": "openenv", "inspect": "inspect-ai", "ray": "ray", "verifiers": "verifiers"}
WITHOUT_THEM = "import sys; sys.modules.update(dict.fromkeys(['mcp', 'openenv', 'inspect_ai', 'ray', 'verifiers']));"
COMMAND = "from apigym.cli import main; main()"


def test_each_package_is_in_its_own_extra_alone():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert not {Requirement(each).name for each in project["dependencies"]} & set(PACKAGES.values())
    for extra, package in PACKAGES.items():
        assert [Requirement(each).name for each in project["optional-dependencies"][extra]] == [package]


@pytest.mark.parametrize(
    ("extra", "code", "arguments"),
    [
        ("mcp", COMMAND, ["serve", "mcp"]),
        ("openenv", COMMAND, ["serve", "openenv"]),
        ("ray", COMMAND, ["grade", "starter", "answers.jsonl", "--executor", "ray"]),
        ("inspect", "import apigym.integrations.inspect_ai", []),
        ("verifiers", "import apigym.integrations.verifiers", []),
    ],
    ids=["mcp", "openenv", "ray", "inspect", "verifiers"],
)
def test_a_missing_extra_names_the_command_that_installs_it(extra, code, arguments):
    done = subprocess.run([sys.executable, "-c", WITHOUT_THEM + code, *arguments], capture_output=True, text=True)
    assert done.returncode == (2 if arguments else 1) and f"pip install '.[{extra}]'" in done.stderr
