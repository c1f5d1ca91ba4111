from pathlib import Path

import pytest
import yaml

from apigym.experiments.building import build_changed_suite
from apigym.tasks import discover, load_suite
from tiny import write_wheel


@pytest.fixture(scope="session")
def loom_wheels(tmp_path_factory):
    """The old and the new release of `loom`."""
    sources = yaml.safe_load(Path(__file__).with_name("loom.yaml").read_text())
    folder = tmp_path_factory.mktemp("loom")
    return [str(write_wheel(folder, "loom", version, source)) for version, source in sources.items()]


@pytest.fixture(scope="session")
def loom(loom_wheels):
    return discover(loom_wheels[1], old=loom_wheels[0])


@pytest.fixture(scope="session")
def woven(loom, tmp_path_factory):
    """The suite that the library's own texts give, and its funnel. Tests leave its folder as it is."""
    folder = tmp_path_factory.mktemp("woven") / "loom"
    funnel = build_changed_suite(loom, folder)
    return load_suite(folder), funnel
