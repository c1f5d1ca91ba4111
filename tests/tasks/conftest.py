import pytest

from apigym.tasks import discover
from gizmo import write_release


@pytest.fixture(scope="session")
def gizmo(tmp_path_factory):
    """The discovery of gizmo 1.0 to 2.0, from local wheels."""
    folder = tmp_path_factory.mktemp("gizmo")
    return discover(str(write_release(folder, "2.0")), old=str(write_release(folder, "1.0")))
