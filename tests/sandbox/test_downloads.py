"""What is said before an install, and which Python spares a build from source."""

import os
import subprocess
import sys

import pytest

from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.installer import HOST_PYTHON, find_python
from archives import write_archive
from hosts import Host, wait_until
from package_index import PackageIndex
from tiny import write_wheel

INSTALL = """
import logging, sys
from apigym.sandbox import EnvironmentSpec
from apigym.sandbox.environments import build_environment
if sys.argv[1:]:
    logging.basicConfig(level=logging.INFO)
build_environment(EnvironmentSpec(("tinylib==1.0",)))
"""


@pytest.fixture
def index(own_cache, tmp_path, monkeypatch):
    with PackageIndex(tmp_path / "index") as index:
        for wheel in (write_wheel(index.folder, requires=["helper"]), write_wheel(index.folder, "helper")):
            index.dates[wheel.name] = "2024-01-01"
        monkeypatch.setenv("UV_DEFAULT_INDEX", index.url)
        yield index


def said(*arguments):
    return subprocess.run([sys.executable, "-c", INSTALL, *arguments], capture_output=True, text=True).stderr


def test_a_large_download_is_announced_before_it_starts_and_only_once(index, tmp_path):
    index.sizes = {"tinylib-1.0-py3-none-any.whl": 530 * 10**6, "helper-1.0-py3-none-any.whl": 2 * 10**9}
    with Host() as host:
        host.call(Sandbox().lock, EnvironmentSpec(("tinylib==1.0",)))
    # This index offers no metadata apart from the wheels, so resolving has fetched them.
    os.rename(os.environ["UV_CACHE_DIR"], tmp_path / "old")
    index.sizes = {}
    index.released.clear()
    with open(tmp_path / "err", "w") as err, subprocess.Popen([sys.executable, "-c", INSTALL], stderr=err) as process:
        wait_until(index.held.is_set)
        before = (tmp_path / "err").read_text()
        index.released.set()
    assert process.returncode == 0
    assert "Large download: installing tinylib==1.0 (2 packages, 2.5 GB, of which helper is 2.0 GB)" in before
    assert said("verbose") == ""


def test_an_install_of_unknown_size_claims_none(index):
    assert said("verbose").strip().endswith("Installing tinylib==1.0 (2 packages)")


def test_a_dependency_without_a_wheel_for_this_python_brings_an_older_python(index):
    wheel = index.folder / "helper-1.0-py3-none-any.whl"
    older = wheel.rename(wheel.with_name("helper-1.0-cp310-none-any.whl"))
    facts = "Metadata-Version: 2.2\nName: helper\nVersion: 1.0\n"
    write_archive(index.folder, "helper-1.0", {"PKG-INFO": facts, "setup.py": ""})
    index.dates |= dict.fromkeys([older.name, "helper-1.0.tar.gz"], "2024-01-01")
    with Host() as host:
        free = host.call(Sandbox().lock, EnvironmentSpec(("tinylib==1.0",)))
        fixed = host.call(Sandbox().lock, EnvironmentSpec(("tinylib==1.0",), HOST_PYTHON))
    assert (free.python, free.from_source) == ("3.10", [])
    assert (fixed.python, fixed.from_source) == (HOST_PYTHON, ["helper"])


def test_pyenv_s_newest_plain_release_is_taken(tmp_path, monkeypatch):
    for name in ("3.2.9", "3.2.13", "3.2.14t", "3.20.1"):
        (tmp_path / "versions" / name / "bin").mkdir(parents=True)
        (tmp_path / "versions" / name / "bin" / "python").touch()
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path))
    assert find_python.__wrapped__("3.2") == str(tmp_path / "versions" / "3.2.13" / "bin" / "python")
