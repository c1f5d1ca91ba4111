"""Runs verifiers_cases.py where verifiers is installed, with the example's wheel, and with no network but loopback."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from apigym.sandbox.installer import run_uv
from hosts import require
from side_environment import side_environment

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


@pytest.mark.slow
def test_the_cases_pass_with_verifiers(tmp_path):
    require(os.geteuid() == 0, "a network namespace needs root")
    python = side_environment("verifiers", PROJECT["project"]["optional-dependencies"]["verifiers"])
    source, site = shutil.copytree(ROOT / "examples/verifiers_taskset", tmp_path / "source"), tmp_path / "site"
    run_uv("build", "--wheel", "--python", python, "--out-dir", tmp_path, source)
    run_uv("pip", "install", "--python", python, "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    (site / "apigym_verifiers").symlink_to(ROOT / PROJECT["tool"]["setuptools"]["package-dir"]["apigym_verifiers"])

    cases = Path(__file__).with_name("verifiers_cases.py")
    options = ["-q", "-p", "xdist.plugin", "-p", "no:cacheprovider", "--basetemp", tmp_path / "cases"]
    variables = {"PYTHONPATH": str(site), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(
        ["unshare", "--net", python, "-m", "pytest", *options, cases],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
