from pathlib import Path

import pytest
import yaml

from apigym.experiments.building import build_changed_suite, build_suite
from apigym.tasks import discover, load_suite
from tiny import write_wheel


def discovered(name, tmp_path_factory):
    """The two releases in the YAML file of that name."""
    folder, sources = tmp_path_factory.mktemp(name), Path(__file__).with_name(f"{name}.yaml").read_text()
    old, new = (str(write_wheel(folder, name, *release)) for release in yaml.safe_load(sources).items())
    return discover(new, old=old)


def suite_and_funnel(build, found, tmp_path_factory):
    """Tests leave the suite's folder as it is."""
    folder = tmp_path_factory.mktemp("suite") / found.package.name
    funnel = build(found, folder)
    return load_suite(folder), funnel


@pytest.fixture(scope="session")
def kiln(tmp_path_factory):
    return discovered("kiln", tmp_path_factory)


@pytest.fixture(scope="session")
def loom(tmp_path_factory):
    return discovered("loom", tmp_path_factory)


@pytest.fixture(scope="session")
def built(kiln, tmp_path_factory):
    return suite_and_funnel(build_suite, kiln, tmp_path_factory)


@pytest.fixture(scope="session")
def woven(loom, tmp_path_factory):
    return suite_and_funnel(build_changed_suite, loom, tmp_path_factory)
