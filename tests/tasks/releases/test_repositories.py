"""Tags and URLs as releases, with repositories on disk and on loopback."""

import base64
import datetime
import os
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from apigym import InputError
from apigym.tasks import Arrival, discover, find_arrivals, load_suite
from apigym.tasks.releases.repositories import Repository
from inline import apigym
from tiny import write_wheel

PASSWORD = "open-sesame-42"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
# As many projects do, it takes its version from the latest tag.
BACKEND = """
import subprocess, zipfile

def build_wheel(folder, *_, **__):
    tag = subprocess.run(["git", "describe", "--tags", "--abbrev=0"], capture_output=True, text=True).stdout
    version = tag.strip().lstrip("v") or "0"
    name, info = f"hush_sdk-{version}-py3-none-any.whl", f"hush_sdk-{version}.dist-info"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.write("hush.py")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\\nName: hush_sdk\\nVersion: {version}\\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{info}/RECORD", f"hush.py,,\\n{info}/RECORD,,\\n")
    return name
"""


def functions(count):
    one = 'def {0}(values):\n    """Multiply each value by {1}.\n\n    >>> {0}([1, 2])\n    """\n'
    one += "    return [{1} * value for value in values]\n"
    return "".join(one.format(name, factor) for factor, name in enumerate(["two", "three", "four", "five"][:count], 2))


def git(folder, *arguments, date="2020-01-01"):
    variables = {"PATH": os.environ["PATH"], "GIT_COMMITTER_DATE": f"{date}T12:00:00Z"}
    command = ["git", "-c", "user.name=Ada", "-c", "user.email=ada@example.com", *map(str, arguments)]
    subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)


def commit(project, count, date, *tags):
    project.mkdir(parents=True, exist_ok=True)
    for name, text in [("pyproject.toml", PROJECT), ("backend.py", BACKEND), ("hush.py", functions(count))]:
        (project / name).write_text(text)
    git(project, "add", ".")
    git(project, "commit", "-m", f"Release {count}", date=date)
    for tag in tags:
        git(project, "tag", "-a", "-m", tag, tag, date="2026-01-01")


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def novel(found):
    return [each.api.removeprefix("hush.") for each in found.novel]


class Handler(SimpleHTTPRequestHandler):
    """Files behind a password, and a package index that has nothing and notes what it is asked."""

    def do_GET(self):
        if self.path.startswith("/simple"):
            self.server.asked.append(self.path)
            self.send_error(404)
        elif self.headers["Authorization"] == "Basic " + base64.b64encode(f"ada:{PASSWORD}".encode()).decode():
            super().do_GET()
        else:
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="code"')
            self.end_headers()

    def log_message(self, *_):
        """Keep the tests' output free of request lines."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    server.folder, server.home, server.asked = folder, tmp_path_factory.mktemp("home"), []
    server.url = f"http://ada:{PASSWORD}@127.0.0.1:{server.server_port}"
    (server.home / "config").write_text(f"[credential]\nhelper = store --file {server.home / 'logins'}\n")
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    with server, pytest.MonkeyPatch.context() as patch:
        for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
            patch.delenv(name, raising=False)
        patch.setenv("UV_DEFAULT_INDEX", f"http://127.0.0.1:{server.server_port}/simple")
        patch.setenv("UV_CACHE_DIR", str(server.home / "uv"))
        patch.setenv("APIGYM_CACHE", str(server.home / "cache"))
        patch.setenv("GIT_CONFIG_GLOBAL", str(server.home / "config"))
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def the_index_hears_of_nothing(server):
    yield
    asked, server.asked = server.asked, []
    assert asked == []


@pytest.fixture(scope="module")
def sdk(server, tmp_path_factory):
    """Three tags, and a function that isn't committed. The server has a copy."""
    folder = tmp_path_factory.mktemp("sdk")
    git(folder, "init")
    commit(folder, 1, "2024-01-10", "v1.0.0")
    commit(folder, 2, "2024-06-10", "v1.1.0")
    git(folder, "branch", "stable/old")
    commit(folder, 3, "2025-01-10", "v1.2.0")
    (folder / "hush.py").write_text(functions(4))
    git(server.folder, "clone", "--bare", folder, "sdk.git")
    git(server.folder / "sdk.git", "update-server-info")
    return folder


def test_a_working_tree_is_compared_with_a_tag_dated_by_the_others_and_left_alone(sdk, monkeypatch):
    before = files_in(sdk)
    monkeypatch.setenv("GIT_INDEX_FILE", str(sdk / ".git" / "index"))
    assert find_arrivals(discover(str(sdk), old="v1.0.0")) == {
        "hush.three": Arrival("1.1.0", datetime.date(2024, 6, 10)),
        "hush.four": Arrival("1.2.0", datetime.date(2025, 1, 10)),
        "hush.five": Arrival("1.2.0", None),
    }
    assert files_in(sdk) == before


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"old": "1.1"}, ["five", "four"]),
        ({"old": "stable/old"}, ["five", "four"]),
        ({"old": "HEAD"}, ["five"]),
        ({"old": "v1.0.0", "new": "v1.1.0"}, ["three"]),
        ({"cutoff": "2024-06-10"}, ["five", "four", "three"]),
        ({"cutoff": "2024-06-11"}, ["five", "four"]),
        ({"cutoff": "2023-01-01"}, ["five", "four", "three", "two"]),
    ],
)
def test_a_release_is_a_version_a_revision_or_a_day(sdk, options, expected):
    assert novel(discover(str(sdk), **options)) == expected


def test_a_project_in_a_subfolder_with_no_tags_is_cut_off_at_a_commit(tmp_path):
    git(tmp_path, "init")
    for count, date in [(1, "2024-01-10"), (2, "2024-06-10")]:
        commit(tmp_path / "python", count, date)
    for package in (str(tmp_path / "python"), f"git+{tmp_path.as_uri()}#subdirectory=python"):
        assert novel(discover(package, cutoff="2024-06-10")) == ["three"]


def test_tags_that_name_the_package_displace_the_others(tmp_path):
    git(tmp_path, "init")
    commit(tmp_path, 1, "2024-01-10", "v9.0", "hush-sdk-v1.0", "hush_sdk/1.1", "hush-sdk-cli-2.0", "nightly")
    repository = Repository.around(tmp_path.resolve())
    assert list(repository.tags("hush-sdk")) == ["hush-sdk-v1.0", "hush_sdk/1.1"]
    assert list(repository.tags("other")) == ["v9.0"]


def test_a_suite_is_built_from_a_url_whose_password_is_kept_nowhere(sdk, server, tmp_path):
    result = apigym("build", f"git+{server.url}/sdk.git@v1.1.0", "--old", "v1.0.0", "--out", tmp_path)
    assert result.code == 0, result.err
    tasks = load_suite(tmp_path).tasks.values()
    assert {(task.api, task.release, str(task.release_date)) for task in tasks} == {
        ("hush.three", "1.1.0", "2024-06-10")
    }
    assert PASSWORD not in result.out + result.err
    assert [file for file, data in (files_in(tmp_path) | files_in(server.home)).items() if b"sesame" in data] == []


def test_a_release_is_a_wheel_s_url(sdk, server):
    wheel = write_wheel(server.folder, "hush_sdk", "1.1.5", {"hush.py": functions(2)})
    assert novel(discover(f"git+{server.url}/sdk.git", old=f"{server.url}/{wheel.name}")) == ["four"]
    with pytest.raises(InputError, match="to have the SHA-256 digest 00, found"):
        discover(f"{server.url}/{wheel.name}#sha256=00")


@pytest.mark.parametrize(
    ("package", "options", "message"),
    [
        ("{sdk}", {"old": "1.0.1"}, "'1.0.1'. Choices: v1.0.0, v1.1.0, v1.2.0."),
        ("{sdk}", {"old": "v1.1.0", "new": "stable/old"}, "both hush-sdk 1.1.0"),
        ("{wheel}", {"old": "v1.0.0"}, "'v1.0.0' would be a tag"),
        ("git+{url}/sdk.git@v7", {}, "Unknown tag of http://127.0.0.1:"),
        ("git+{url}/sdk.git@v1.1.0", {"old": "v1.0.0", "new": "v1.2.0"}, "is itself the new release"),
        ("git+{url}/sdk.git#subdirectory=go", {}, "has no pyproject.toml or setup.py at HEAD"),
        ("git+{url}/sdk.git#subdirectory=..", {}, "inside the repository"),
        ("git+{url}/absent.git@v1", {}, "Can't fetch http://127.0.0.1:"),
        ("{url}/absent-1.0-py3-none-any.whl", {}, "HTTP 404"),
        ("git+{url}", {}, "Expected a URL such as"),
    ],
)
def test_bad_input_names_its_cause_and_no_password(sdk, server, tmp_path, package, options, message):
    with pytest.raises(InputError) as error:
        discover(package.format(sdk=sdk, url=server.url, wheel=write_wheel(tmp_path)), **options)
    assert message in str(error.value) and PASSWORD not in str(error.value)
