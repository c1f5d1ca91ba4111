import pytest

from tiny_model import write_model
from toy import write_toy


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    return write_toy(tmp_path_factory.mktemp("toy"))


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    return str(write_model(tmp_path_factory.mktemp("model")))
