"""The combinations of back end, user and kernel that the sandbox must hold on."""

import contextlib
import os
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from docker.errors import NotFound

from apigym.grading import Grader
from apigym.sandbox import Limits, Sandbox
from hosts import ORDINARY_USER, Host, descendants
from private_engine import BASE_IMAGE, Engine
from tiny import RIGHT, TASK, console, write_suite

SECRET = "set-by-the-test"
# Small, so that passing a limit costs the machine little.
LIMITS = Limits(memory=192 << 20, processes=24, disk=4 << 20)

_OWN_USER, _OTHER_USER = ("root", "ordinary") if os.geteuid() == 0 else ("ordinary", "root")
# Inside a container it doesn't matter who started it, and test_docker.py does so as root.
EVERY_SITE = [
    pytest.param(("namespaces", _OWN_USER), id=f"namespaces-{_OWN_USER}"),
    pytest.param(("container", "ordinary"), id="docker-ordinary", marks=pytest.mark.slow),
    pytest.param(("landlock", "ordinary"), id="landlock-ordinary"),
    pytest.param(("landlock", "root"), id="landlock-root", marks=pytest.mark.slow),
    pytest.param(("namespaces", _OTHER_USER), id=f"namespaces-{_OTHER_USER}", marks=pytest.mark.slow),
]
# For what happens on the host's side, where only the back end matters.
on_each_backend = pytest.mark.parametrize("site", EVERY_SITE[:2], indirect=True, scope="session")


@dataclass(frozen=True)
class Site:
    """A folder with a suite and a cache of its own, and the way to start processes that use them."""

    isolation: str
    ordinary: bool
    folder: Path
    engine: Engine | None = None
    host: Host | None = None

    def furnish(self):
        write_suite(self.folder / "suite", python="3.11" if self.engine else None)
        (self.folder / "temporary").mkdir()
        if self.ordinary and os.geteuid() == 0:
            for path in [self.folder, *self.folder.rglob("*")]:
                os.chown(path, ORDINARY_USER, ORDINARY_USER)

    def start(self):
        """This site, in a new process. The caller ends `host`."""
        variables = {
            "APIGYM_CACHE": self.folder / "cache",
            "APIGYM_TEST_SECRET": SECRET,
            "DOCKER_HOST": self.engine.url if self.engine else None,
            "HOME": self.folder,
            "TMPDIR": self.folder / "temporary",
            "UV_CACHE_DIR": self.folder / "uv",
            "UV_OFFLINE": 1,
        }
        deny = {"landlock": ["namespaces"], "none": ["namespaces", "landlock"]}.get(self.isolation, [])
        return replace(self, host=Host(variables, self.ordinary, deny, [self.folder]))

    def sandbox(self, **limits):
        backend = "docker" if self.engine else "local"
        return Sandbox(backend, replace(LIMITS, **limits), 2, BASE_IMAGE, allow_unisolated=self.isolation == "none")

    def grader(self, **limits):
        return Grader(self.folder / "suite", self.sandbox(**limits))

    @property
    def spec(self):
        return self.grader().suite.spec("tiny")

    def grade(self, before="", **limits):
        """The verdict on a right answer that first does `before`."""
        return self.host.call(self.grader(**limits).grade, TASK, f"{before}\n{RIGHT}")

    def run(self, code, **limits):
        return self.host.call(self.sandbox(**limits).run, self.spec, console(code), ["tinylib"])

    def processes(self):
        """Every process of the host's sandboxes, by its id on this machine."""
        if not self.engine:
            return descendants(self.host.pid)
        states = []
        with self.engine.client() as client:
            for each in self.engine.containers_of(self.host.pid):
                # A container whose server has died is removed at any moment.
                with contextlib.suppress(NotFound):
                    states.append(client.inspect_container(each)["State"])
        return [pid for state in states if state["Pid"] for pid in [state["Pid"], *descendants(state["Pid"])]]
