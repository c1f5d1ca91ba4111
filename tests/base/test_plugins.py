"""Plug-ins from an installed package."""

import sys

import pytest

from apigym.experiments import load_run
from apigym.sandbox.installer import run_uv
from command import apigym
from pantry import RIGHT, TASK, write_pantry
from tiny import write_wheel

SOURCE = f"""
from pathlib import Path

def agent(episode):
    episode.call("search", query="anything")
    episode.call("submit", code={RIGHT!r})

class Backwards:
    def __init__(self, bundles):
        self.apis = sorted((bundle.api for bundle in bundles), reverse=True)

    def search(self, query, k):
        from apigym.retrieval import Hit
        return [Hit(api, 1.0) for api in self.apis[:k]]

def folder():
    return Path(__file__).with_name("shelf")
"""
ENTRY_POINTS = """
[apigym.agents]
hasty = addon:agent
direct = addon:absent
broken = addon:absent
contested = addon:agent
[apigym.retrievers]
backwards = addon:Backwards
[apigym.suites]
shelf = addon.shelf
computed = addon:folder
empty = addon
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The variables under which two packages of plug-ins are installed."""
    folder = tmp_path_factory.mktemp("plugins")
    suite = write_pantry(folder / "suite")
    files = {f"addon/shelf/{file.relative_to(suite)}": file.read_bytes() for file in suite.rglob("*.*")}
    files |= {"addon/__init__.py": SOURCE, "addon-1.0.dist-info/entry_points.txt": ENTRY_POINTS}
    rival = {"rival-1.0.dist-info/entry_points.txt": "[apigym.agents]\ncontested = rival:agent\n"}
    wheels = [write_wheel(folder, "addon", source=files), write_wheel(folder, "rival", source=rival)]
    run_uv("pip", "install", "--python", sys.executable, "--target", folder / "site", "--no-index", *wheels)
    return {"PYTHONPATH": str(folder / "site")}


def test_a_run_takes_its_suite_agent_and_retriever_from_a_package(installed, tmp_path):
    arguments = ["--agent", "hasty", "--retriever", "backwards", "--task", TASK, "--out", tmp_path]
    assert apigym("run", "shelf", *arguments, env=installed).code == 0
    (episode,) = load_run(tmp_path).episodes
    assert (episode.status, episode.turns[0].hits) == ("pass", ["pantry.total", "pantry.scale"])


def test_a_function_may_give_a_suites_folder(installed):
    assert len(apigym("tasks", "computed", "--json", env=installed).records) == 2


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["absent"], "shelf, starter"),
        (["empty"], "has no suite.yaml"),
        (["shelf", "--agent", "absent"], "broken, contested, hasty"),
        (["shelf", "--agent", "broken"], "'broken' (addon:absent, from addon): AttributeError"),
        (["shelf", "--agent", "contested"], "Two packages offer the agent"),
        (["shelf", "--agent", "direct"], "The direct agent needs a model"),
    ],
)
def test_a_bad_plug_in_is_named_and_none_replaces_a_built_in(installed, tmp_path, arguments, reason):
    result = apigym("run", *arguments, "--out", tmp_path, env=installed)
    assert result.code == 2 and reason in result.err
