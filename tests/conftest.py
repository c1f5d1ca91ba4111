import os
import signal

import pytest
import yaml
from xdist.scheduler import LoadFileScheduling

os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", LANGSMITH_TRACING="false")
# Tests run in several processes, whose threads would only spin against each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Otherwise every process that a test starts would compile apigym anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A shell's background job ignores Ctrl-C, and so would the processes that the tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)


class DockerTogether(LoadFileScheduling):
    """There is one Docker engine, which a worker keeps until it ends. A second worker would only wait for it."""

    def _split_scope(self, nodeid):
        return "docker" if nodeid.startswith("tests/sandbox/") and "docker" in nodeid else super()._split_scope(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return DockerTogether(config, log)


@pytest.fixture(scope="session")
def depot(tmp_path_factory):
    """The folder of the suite in support/depot.py."""
    from depot import write_depot

    return write_depot(tmp_path_factory.mktemp("depot"))


@pytest.fixture
def write_suite(tmp_path):
    """Write a suite of one numpy task, `split`, with any of its fields replaced. Returns the folder."""

    def write(requirement="numpy==2.4.4", **fields):
        task = {
            "id": "split",
            "environment": "numpy",
            "api": "numpy.unstack",
            "difficulty": "easy",
            "description": "Store the rows of `grid` in `result`, as a tuple.",
            "context": "import numpy as np\ngrid = np.eye(2)",
            "reference": "result = np.unstack(grid)",
            "observe": "result",
            "scenarios": [{"given": "grid = np.arange(6).reshape(3, 2)"}],
        }
        environment = {"library": "numpy", "requirements": [requirement], "baseline": ["numpy==1.26.2"]}
        folder = tmp_path / "suite"
        (folder / "tasks").mkdir(parents=True, exist_ok=True)
        manifest = {"format": 1, "name": "small", "environments": {"numpy": environment}}
        (folder / "suite.yaml").write_text(yaml.safe_dump(manifest, sort_keys=False))
        (folder / "tasks" / "tasks.yaml").write_text(yaml.safe_dump([task | fields], sort_keys=False))
        return folder

    return write
