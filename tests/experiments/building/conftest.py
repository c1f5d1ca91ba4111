from pathlib import Path

import pytest
import yaml

from apigym.experiments.building import build_suite
from apigym.tasks import discover, load_suite
from tiny import write_wheel


@pytest.fixture(scope="session")
def wheels(tmp_path_factory):
    """The old and the new release of `kiln`."""
    sources = yaml.safe_load(Path(__file__).with_name("kiln.yaml").read_text())
    folder = tmp_path_factory.mktemp("kiln")
    return [str(write_wheel(folder, "kiln", version, source)) for version, source in sources.items()]


@pytest.fixture(scope="session")
def kiln(wheels):
    return discover(wheels[1], old=wheels[0])


@pytest.fixture(scope="session")
def built(kiln, tmp_path_factory):
    """The mined suite and its funnel. Tests leave its folder as it is."""
    folder = tmp_path_factory.mktemp("built") / "kiln"
    funnel = build_suite(kiln, folder)
    return load_suite(folder), funnel
