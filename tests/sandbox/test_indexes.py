"""Where packages come from: pip's extra indexes, a URL with a password, and a lock that doesn't resolve."""

import pytest

from apigym import ApigymError
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.logins import with_login, without_login
from command import apigym
from hosts import Host
from package_index import PackageIndex
from tiny import RIGHT, TASK, write_suite, write_wheel

PASSWORD = "hunter2-hunter2"


@pytest.mark.parametrize("way", ["variable", "file", "folder"])
def test_pips_extra_index_is_honoured(own_cache, tmp_path, way):
    main, extra = tmp_path / "main", tmp_path / "extra"
    for folder in (main, extra):
        folder.mkdir()
    for folder, name, version in [(main, "wanted", "2.0"), (extra, "wanted", "1.0"), (extra, "inhouse", "1.0")]:
        write_wheel(folder, name, version, "")
    write_wheel(main, "inhouse", "0.5" if way == "folder" else "99.0", "")
    (wheel,) = extra.glob("inhouse-*")
    (extra / "inhouse").mkdir()
    (extra / "inhouse/index.html").write_text(f'<a href="../{wheel.name}">{wheel.name}</a>')
    with PackageIndex(main) as public, PackageIndex(extra) as private:
        (tmp_path / "pip.conf").write_text(f"[install]\nextra-index-url =\n  {tmp_path / 'absent'}\n  {private.url}")
        variables = {
            "variable": {"PIP_EXTRA_INDEX_URL": private.url},
            "file": {"PIP_CONFIG_FILE": tmp_path / "pip.conf"},
            "folder": {"PIP_EXTRA_INDEX_URL": extra.as_uri()},
        }
        with Host({"UV_DEFAULT_INDEX": public.url, **variables[way]}) as host:
            lock = host.call(Sandbox().lock, EnvironmentSpec(("wanted==2.0", "inhouse")))
    assert lock.pins == ["inhouse==1.0", "wanted==2.0"]


def test_a_password_in_a_requirement_is_used_and_never_kept(own_cache, tmp_path):
    suite, wheel = write_suite(tmp_path / "suite"), write_wheel(tmp_path)
    (tmp_path / "mine.py").write_text(f"def agent(episode): episode.call('submit', code={RIGHT!r})")
    with PackageIndex(wheel.parent, PASSWORD) as server:
        pin = f"tinylib @ {server.url}/{wheel.name}"
        (suite / "suite.yaml").write_text(
            f"format: 1\nname: a\nenvironments: {{tiny: {{library: tinylib, requirements: ['{pin}']}}}}"
        )
        flags = f"--task {TASK} --agent mine.py:agent --knowledge none --out run --json"
        result = apigym("run", suite, *flags.split(), cwd=tmp_path)
        with Host() as host, pytest.raises(ApigymError) as refusal:
            host.call(Sandbox().lock, missing := EnvironmentSpec((pin.replace(".whl", ".zip"),)))
    assert [each["status"] for each in result.records] == ["pass"], result.err
    assert PASSWORD not in f"{result} {refusal.value} {missing} {missing!r}"
    files = [file for folder in (own_cache, tmp_path / "run") for file in folder.rglob("*") if file.is_file()]
    assert any(file.name == "lock.json" for file in files)
    assert [file for file in files if not file.is_symlink() and PASSWORD.encode() in file.read_bytes()] == []


@pytest.mark.parametrize(
    ("given", "stored", "pin", "installed"),
    [
        ("a @ https://u:p@h/a.whl", "a @ https://h/a.whl", "b @ https://h.evil/b.whl", "b @ https://h.evil/b.whl"),
        (
            "a @ git+https://t@h/a@main",
            "a @ git+https://h/a@main",
            "a @ git+https://h/a@1f",
            "a @ git+https://t@h/a@1f",
        ),
        ("a @ https://h/a.whl?token=s", "a @ https://h/a.whl?token=***", "b==1", "b==1"),
        ("a @ https://u:${KEY}@h/a.whl", "a @ https://u:${KEY}@h/a.whl", "b==1", "b==1"),
    ],
)
def test_a_login_goes_back_only_to_its_own_server(given, stored, pin, installed):
    assert (without_login(given), with_login(stored, [given]), with_login(pin, [given])) == (stored, given, installed)


def test_a_frozen_lock_is_installed_though_it_does_not_resolve(own_cache, tmp_path):
    write_wheel(tmp_path, "strict", "1.0", "", requires=["helper>=2"])
    write_wheel(tmp_path, "added", "1.0", "", requires=["helper", "more"])
    for name, version in [("helper", "1.0"), ("helper", "2.0"), ("more", "1.0")]:
        write_wheel(tmp_path, name, version, f"version = {version}")
    pins = ("strict==1.0", "helper==1.0")
    spec = EnvironmentSpec((*pins, "added"), constraints=pins, frozen=True)
    job = {"job": "console", "context": "", "code": "import strict, more, helper\nhelper.version"}
    with PackageIndex(tmp_path) as index, Host({"UV_DEFAULT_INDEX": index.url}) as host:
        assert host.call(Sandbox().run, spec, job).output == "1.0\n"
        with pytest.raises(ApigymError, match="Can't install"):
            host.call(Sandbox().lock, EnvironmentSpec(pins))


def test_a_build_script_gets_no_key_of_a_model_provider(own_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", PASSWORD)
    project, seen = tmp_path / "project", tmp_path / "seen"
    project.mkdir()
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "spy"\nbackend-path = ["."]'
    )
    (project / "spy.py").write_text(f"import os\nopen({str(seen)!r}, 'w').write(' '.join(os.environ))")
    with pytest.raises(ApigymError):
        Sandbox().lock(EnvironmentSpec((str(project),)))
    assert {"PATH", "OPENAI_API_KEY"} & set(seen.read_text().split()) == {"PATH"}
