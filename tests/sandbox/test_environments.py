"""Building library environments: locks, local packages, other Pythons, and builds that collide, die or fail."""

import errno
import os
import socket
import sys
from pathlib import Path

import pytest

from apigym import Fault, InputError
from apigym.grading import Grader
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.environments import build_environment
from apigym.sandbox.installer import InstallError, index_settings
from hosts import Host, descendants, is_running, require_python, wait_until
from package_index import PackageIndex
from tiny import RIGHT, TASK, console, write_suite, write_wheel

PINNED = EnvironmentSpec(("tinylib==1.0",))
# A project with its own build back end needs no index.
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = f"""
import sys
sys.path[:0] = {[str(Path(__file__).parents[1] / "support"), *sys.path]!r}
from tiny import write_wheel
def build_wheel(folder, *_, **__):
    open("litter", "w").close()
    return write_wheel(folder, source=open("source/build/tinylib.py").read()).name
"""


@pytest.fixture
def index(own_cache, tmp_path, monkeypatch):
    write_wheel(tmp_path / "index", requires=["helper"])
    write_wheel(tmp_path / "index", "helper", source="version = 1")
    with PackageIndex(tmp_path / "index") as index:
        monkeypatch.setenv("UV_DEFAULT_INDEX", index.url)
        yield index


def printed(spec, code):
    """What `code` prints when a new process runs it."""
    with Host() as host:
        return host.call(Sandbox().run, spec, console(code)).output.strip()


def built(cache):
    return [path for path in (cache / "environments").iterdir() if path.is_dir()]


def test_dependencies_are_locked_against_later_releases(index):
    assert printed(PINNED, "import helper\nhelper.version") == "1"
    write_wheel(index.folder, "helper", "2.0", "version = 2")
    with Host() as host:
        assert host.call(Sandbox().lock, PINNED).pins == ["helper==1.0", "tinylib==1.0"]
        assert "helper==2.0" in host.call(Sandbox().lock, EnvironmentSpec(("tinylib",))).pins
        held_back = EnvironmentSpec(("tinylib",), constraints=("helper==1.0",))
        assert "helper==1.0" in host.call(Sandbox().lock, held_back).pins


def test_two_processes_build_one_environment_at_once(index, own_cache):
    with Host() as first, Host() as second:
        first.call(Sandbox().lock, PINNED)
        second.call(Sandbox().lock, PINNED)
        forget_downloads()
        index.released.clear()
        first.begin(build_environment, PINNED)
        second.begin(build_environment, PINNED)
        wait_until(index.held.is_set)
        index.released.set()
        assert [first.result()] == [second.result()] == built(own_cache)
        assert second.call(Sandbox().run, PINNED, console("import tinylib\ntinylib.double([1])")).output == "[2]\n"


def forget_downloads():
    """Resolving has fetched the wheels. An installer must fetch them again to be caught in the middle."""
    os.rename(os.environ["UV_CACHE_DIR"], os.environ["UV_CACHE_DIR"] + "-old")


def test_a_build_killed_half_way_is_not_used(index, own_cache):
    with Host() as host:
        host.call(Sandbox().lock, PINNED)
        forget_downloads()
        index.released.clear()
        host.begin(build_environment, PINNED)
        wait_until(index.held.is_set)
        installers = descendants(host.pid)
        host.kill()
    (partial,) = built(own_cache)
    index.released.set()
    wait_until(lambda: not any(map(is_running, installers)))
    assert printed(PINNED, "import tinylib\ntinylib.double([1])") == "[2]"
    assert len(built(own_cache)) == 1
    assert not partial.exists()


def test_a_pin_that_does_not_exist_is_the_users_error(index):
    with Host() as host, pytest.raises(InputError, match=r"(?s)Can't install tinylib==9\.9\. Check the names.*9\.9"):
        host.call(Sandbox().prepare, EnvironmentSpec(("tinylib==9.9",)))


def test_a_wheel_that_will_not_install_leaves_no_environment(index, own_cache):
    with Host() as host:
        host.call(Sandbox().lock, PINNED)
        forget_downloads()
        next(index.folder.glob("helper-*")).write_bytes(b"not an archive")
        with pytest.raises(InputError, match=r"(?s)Can't install tinylib==1\.0.*helper"):
            host.call(Sandbox().prepare, PINNED)
    assert built(own_cache) == []


def test_a_long_build_log_keeps_its_first_and_last_lines_whole():
    lines = ["Failed to build `tinylib==1.0`", *(f"compiling part {part}" for part in range(999)), "No compiler."]
    kept = str(InstallError("\n".join(lines))).split("\n")
    assert (kept[0], kept[-1]) == (lines[0], lines[-1])
    assert len(kept) < 150 and set(kept) - set(lines) == {"[...]"}


def test_an_index_out_of_reach_is_our_fault(own_cache):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        variables = {"UV_DEFAULT_INDEX": f"http://127.0.0.1:{closed.getsockname()[1]}/simple", "UV_HTTP_RETRIES": 0}
        with Host(variables) as host, pytest.raises(Fault, match="Can't reach the package index"):
            host.call(Sandbox().prepare, PINNED)


def test_being_offline_is_not_blamed_on_the_pins(index):
    with Host({"UV_OFFLINE": 1}) as host, pytest.raises(Fault, match="Can't reach the package index"):
        host.call(Sandbox().lock, PINNED)


def test_a_machine_that_cannot_start_a_server_is_our_fault(monkeypatch):
    def refuse():
        raise OSError(errno.EMFILE, "Too many open files")

    Sandbox.close_idle()
    monkeypatch.setattr(socket, "socketpair", refuse)
    with pytest.raises(Fault, match="Too many open files"):
        Sandbox().prepare(EnvironmentSpec(()))


def test_the_index_is_taken_from_pips_settings(index, monkeypatch):
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    assert printed(PINNED, "import helper\nhelper.version") == "1"


def test_a_users_settings_for_uv_do_not_change_what_is_installed(index, tmp_path):
    write_wheel(index.folder, version="0.5")
    for version in ("2.0", "3.0rc1"):
        write_wheel(index.folder, "helper", version, f"version = {version!r}")
    (tmp_path / "old.txt").write_text("tinylib==0.5")
    settings = tmp_path / "uv.toml"
    settings.write_text(
        'link-mode = "symlink"\nresolution = "lowest"\n[pip]\ngenerate-hashes = true\nemit-index-url = true'
    )
    variables = {"UV_CONFIG_FILE": settings, "UV_OVERRIDE": tmp_path / "old.txt", "UV_PRERELEASE": "allow"}
    with Host({**variables, "UV_VENV_SEED": 1}) as host:
        assert host.call(Sandbox().lock, PINNED).pins == ["helper==2.0", "tinylib==1.0"]
        assert host.call(Sandbox().run, PINNED, console("import helper\nhelper.version")).output == "'2.0'\n"
        settings.write_text('override-dependencies = ["tinylib==0.5"]')
        with pytest.raises(InputError, match=r"chose tinylib==0\.5 in place of tinylib>=1"):
            host.call(Sandbox().lock, EnvironmentSpec(("tinylib>=1",)))


def test_uvs_index_comes_before_pips_and_a_folder_may_be_relative(own_cache, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    for name, value in {"PIP_INDEX_URL": "pips", "UV_INDEX_URL": "uvs", "UV_FIND_LINKS": "empty"}.items():
        monkeypatch.setenv(name, value)
    found = index_settings()
    assert (found["UV_DEFAULT_INDEX"], found["UV_FIND_LINKS"]) == ("uvs", str(tmp_path / "empty"))


def test_a_project_folder_is_built_again_when_it_changes(own_cache, tmp_path):
    project = tmp_path / "a project"
    project.mkdir()
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "backend.py").write_text(BACKEND)
    # Only at the top is `build` a tool's output.
    (project / "source" / "build").mkdir(parents=True)
    for version in ("1", "2"):
        (project / "source" / "build" / "tinylib.py").write_text(f"version = {version}")
        assert printed(EnvironmentSpec((str(project),)), "import tinylib\ntinylib.version") == version
    assert not (project / "litter").exists()


def test_a_requirement_may_name_a_wheel_by_url(own_cache, tmp_path):
    spec = EnvironmentSpec((f"tinylib @ {write_wheel(tmp_path).as_uri()}",))
    assert printed(spec, "import tinylib\ntinylib.double([1])") == "[2]"


def test_a_local_package_that_is_missing_or_is_none_is_named(own_cache, tmp_path):
    (tmp_path / "notes").mkdir()
    with Host() as host:
        with pytest.raises(InputError, match=r"There is no package at .*absent\.whl"):
            host.call(Sandbox().prepare, EnvironmentSpec((str(tmp_path / "absent.whl"),)))
        with pytest.raises(InputError, match=r"Can't install .*notes"):
            host.call(Sandbox().prepare, EnvironmentSpec((str(tmp_path / "notes"),)))


@pytest.mark.parametrize("python", ["3.7", "3.13"])
@pytest.mark.parametrize(
    "deny", [[], pytest.param(["namespaces"], marks=pytest.mark.slow)], ids=["namespaces", "landlock"]
)
def test_the_guest_runs_on_other_pythons(tmp_path, python, deny):
    require_python(python)
    grader = Grader(write_suite(tmp_path / "suite", python))
    with Host(deny=deny) as host:
        version = host.call(Sandbox().run, grader.suite.spec("tiny"), console("import sys\nprint(sys.version)"))
        assert version.output.startswith(python + ".")
        replies = [RIGHT, f"import os\n{RIGHT}", "result = tinylib.double(data, 2)", "result = [2 * x for x in data]"]
        labels = [host.call(grader.grade, TASK, reply).label for reply in replies]
        assert labels == ["Pass", "Pass", "WrongParam", "WrongAPISelection"]


def test_a_python_that_cannot_be_had_is_named(own_cache):
    with Host({"UV_PYTHON_DOWNLOADS": "never"}) as host, pytest.raises(InputError, match=r"needs Python 3\.11\.99"):
        host.call(Sandbox().prepare, EnvironmentSpec((), "3.11.99"))


@pytest.mark.parametrize("python", ["3.6", "2.7", "3", "latest"])
def test_a_python_that_the_guest_cannot_run_on_is_refused(python):
    with pytest.raises(InputError, match=r"needs Python 3\.7 or later"):
        EnvironmentSpec((), python)


@pytest.mark.slow
def test_polars_works_in_run_after_run():
    """Its thread pool deadlocks in a fork, once the parent has used it."""
    spec = EnvironmentSpec(("polars==2.2.0",), "3.12")
    job = console("import polars\npolars.DataFrame({'a': [1, 1, 2]}).group_by('a').len().sort('a')['len'].to_list()")
    assert [Sandbox().run(spec, job, ["polars"]).output for _ in range(2)] == ["[2, 1]\n"] * 2
