"""Plug-ins from an installed package."""

import sys

import pytest

from apigym import InputError, plugins
from apigym.agents import load_agent
from apigym.experiments import load_run
from apigym.sandbox.installer import run_uv
from apigym.tasks import load_suite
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


@pytest.fixture
def on_path(installed, monkeypatch):
    monkeypatch.syspath_prepend(installed["PYTHONPATH"])
    plugins._entry_points.cache_clear()
    yield
    plugins._entry_points.cache_clear()


def test_a_function_may_give_a_suites_folder(on_path):
    assert load_suite("computed").folder == load_suite("shelf").folder


def test_a_plug_in_cant_replace_a_built_in(on_path):
    assert load_agent("direct").__module__ == "apigym.agents.direct"


@pytest.mark.parametrize(
    ("load", "name", "reason"),
    [
        (load_suite, "absent", "Choices: .*shelf"),
        (load_suite, "empty", "has no suite.yaml"),
        (load_agent, "absent", "Choices: direct, .*hasty"),
        (load_agent, "broken", r"'broken' \(addon:absent, from addon\): AttributeError"),
        (load_agent, "contested", "Two packages offer the agent"),
    ],
)
def test_a_bad_plug_in_is_named(on_path, load, name, reason):
    with pytest.raises(InputError, match=reason):
        load(name)
