"""apigym works with the oldest release of each dependency that pyproject.toml allows.

torch is the installed one, since another would be a download of gigabytes. The extras aren't covered.
"""

import importlib.metadata
import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from apigym.sandbox.installer import run_uv
from model_server import in_turn, model_server
from starter import RIGHT, TASK, fenced

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PROGRAM = """
import importlib, json, pathlib, sys
import apigym
from apigym.cli import main
from tiny_model import write_model

root = pathlib.Path(apigym.__file__).parent
for parts in (file.relative_to(root).with_suffix("").parts for file in root.rglob("*.py")):
    if not {"integrations", "training", "guest", "suites", "__init__", "__main__"} & set(parts):
        importlib.import_module(".".join(["apigym", *parts]))
write_model(pathlib.Path("model"))
for command in json.loads(sys.argv[1]):
    sys.argv = ["apigym", *command.split()]
    try:
        main()
    except SystemExit as ending:
        assert not ending.code, command
"""


def oldest_environment(folder):
    wanted = [Requirement(each) for each in PROJECT["project"]["dependencies"] if not each.startswith("torch")]
    (folder / "overrides.txt").write_text('torch; sys_platform == "none"')
    options = ["--resolution=lowest-direct", "--no-header", "--no-annotate", "--override", folder / "overrides.txt"]
    pins = run_uv("pip", "compile", "-", "--python", sys.executable, *options, text="\n".join(map(str, wanted)))
    chosen = dict(line.split("==") for line in pins.splitlines())
    bounds = {each.name: next(part.version for part in each.specifier if part.operator == ">=") for each in wanted}
    # A bound that no resolution reaches would go untested.
    assert {name: chosen[name] for name, bound in bounds.items() if Version(chosen[name]) != Version(bound)} == {}

    run_uv("venv", "--no-project", "--python", sys.executable, folder / "venv")
    run_uv("pip", "install", "--python", folder / "venv", "--no-deps", "-r-", text=pins)
    (site,) = folder.glob("venv/lib/*/site-packages")
    for installed in map(importlib.metadata.distribution, ("torch", "sympy", "mpmath", "networkx")):
        for name in {file.parts[0] for file in installed.files} - {"..", *(each.name for each in site.iterdir())}:
            (site / name).symlink_to(installed.locate_file(name))
    for package, source in PROJECT["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(ROOT / source, site.joinpath(*package.split(".")))
    return folder / "venv/bin/python"


@pytest.mark.slow
def test_the_oldest_dependencies_play_search_and_report(tmp_path):
    python = oldest_environment(tmp_path)
    shutil.copy(ROOT / "tests/support/tiny_model.py", tmp_path)
    with model_server(in_turn(fenced(RIGHT))) as server:
        hosted = f"--model scripted --api-base {server.url} --agent react --agent direct --knowledge none"
        commands = [
            "--help",
            "run --help",
            f"run starter --task {TASK} {hosted} --out hosted",
            f"run starter --task {TASK} --model hf:model --max-tokens 2 --knowledge none --out local",
            "report hosted local",
            "search starter unstack --scope novel",
        ]
        done = subprocess.run(
            [python, "-c", PROGRAM, json.dumps(commands)], cwd=tmp_path, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stderr
    assert [json.loads(line)["status"] for line in (tmp_path / "hosted/episodes.jsonl").open()] == ["pass", "pass"]
    assert "numpy.unstack" in done.stdout
    assert (tmp_path / "hosted/comparison/report.html").is_file()
