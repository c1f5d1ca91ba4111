import os
import sys

import pytest

from apigym import ApigymError
from hosts import path_without_shims, require
from private_engine import private_engine
from sites import EVERY_SITE, Site


def pytest_itemcollected(item):
    """The engine's base image takes minutes to make the first time."""
    if "docker_engine" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def docker_engine():
    with private_engine() as engine:
        yield engine


@pytest.fixture(scope="session", params=EVERY_SITE)
def site(request, tmp_path_factory):
    """Each isolation, as root and as an ordinary user. Its suite and its cache are in the temporary folder."""
    isolation, user = request.param
    require(sys.platform == "linux", "these tests read Linux's /proc")
    require(user == "ordinary" or os.geteuid() == 0, "this case needs root")
    engine = request.getfixturevalue("docker_engine") if isolation == "container" else None
    site = Site(isolation, user == "ordinary", tmp_path_factory.mktemp("site"), engine)
    site.furnish()
    site = site.start()
    with site.host:
        try:
            found = site.host.call(site.sandbox().prepare, site.spec)
        except ApigymError as error:
            if "can't isolate" not in str(error):
                raise
            found = str(error)
        require(found == isolation, f"this kernel doesn't allow {isolation} here: {found}")
        yield site


@pytest.fixture
def own_site(site):
    """The site in a process that the test may kill, or whose servers it may."""
    site = site.start()
    with site.host:
        yield site


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Empty caches for this process's children. The only index is one that the test names."""
    monkeypatch.setenv("APIGYM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    monkeypatch.setenv("PATH", path_without_shims())
    for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "empty").mkdir()
    monkeypatch.setenv("UV_DEFAULT_INDEX", (tmp_path / "empty").as_uri())
    return tmp_path / "cache"
