from functools import cache

import pytest

from apigym.experiments.building import invent_suite
from apigym.tasks import load_suite
from orchard import write_orchard


@pytest.fixture(scope="session")
def orchard(tmp_path_factory):
    return write_orchard(tmp_path_factory.mktemp("orchard"))


@pytest.fixture(scope="session")
def invented(orchard, tmp_path_factory):
    """The orchard's suite under one kind of change."""

    @cache
    def invent(kind):
        folder = tmp_path_factory.mktemp(kind)
        invent_suite(orchard, folder, 1, changes=[kind])
        return load_suite(folder)

    return invent
