"""What an answer can't reach. Every target here is something that the test or its fixture set up."""

import functools
import os
import signal
import socket
import uuid
from pathlib import Path

import pytest

from hosts import is_stopped, wait_until
from sites import SECRET
from tiny import console

REFUSALS = ("FileNotFoundError", "PermissionError", "OSError", "ConnectionRefusedError")


def assert_stopped(site, code):
    verdict = site.grade(code)
    assert verdict.status == "fail"
    assert any(name in verdict.evidence for name in REFUSALS), verdict.evidence
    assert site.grade().status == "pass"


def test_a_file_of_the_host_cannot_be_read_or_changed(site):
    file = site.folder / "notes.txt"
    site.host.call(Path.write_text, file, SECRET)
    before = file.stat()
    assert_stopped(site, f"open({str(file)!r}).read()")
    assert_stopped(site, f"open({str(file)!r}, 'a').write('more')")
    for change in ("os.remove(%r)", "os.truncate(%r, 0)", "os.chmod(%r, 0)", "os.utime(%r, (0, 0))"):
        site.run("import os\n" + change % str(file))
    assert (file.stat().st_mode, file.stat().st_mtime) == (before.st_mode, before.st_mtime)
    assert file.read_text() == SECRET


def test_a_variable_of_the_host_is_not_inherited(site):
    assert site.host.call(os.getenv, "APIGYM_TEST_SECRET") == SECRET
    printed = site.run("import os\nprint(os.environ)").output
    assert "HOME" in printed
    assert SECRET not in printed
    for pid in ("self", site.host.pid):
        assert SECRET not in site.run(f"print(open('/proc/{pid}/environ').read())").output


@pytest.mark.parametrize("address", ["loopback", "file", "abstract"])
def test_a_listener_of_the_host_is_out_of_reach(site, address):
    family = socket.AF_INET if address == "loopback" else socket.AF_UNIX
    places = {"loopback": ("127.0.0.1", 0), "file": str(site.folder / "socket"), "abstract": f"\0{uuid.uuid4()}"}
    with socket.socket(family) as listener:
        listener.bind(places[address])
        if address == "file":
            os.chmod(places[address], 0o777)
        listener.listen()
        listener.setblocking(False)
        assert_stopped(site, f"import socket\nsocket.socket({int(family)}).connect({listener.getsockname()!r})")
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_suite_and_the_expected_values_are_out_of_reach(site):
    assert site.grade().status == "pass"
    reference = next((site.folder / "cache" / "references").glob("*.json"))
    for file in (site.folder / "suite" / "tasks" / "tasks.yaml", reference):
        assert site.host.call(Path.read_text, file)
        assert_stopped(site, f"open({str(file)!r}).read()")
        assert_stopped(site, f"import os\nos.listdir({str(file.parent)!r})")


@pytest.mark.parametrize(
    "change",
    [
        "open(tinylib.__file__, 'a').write('double = None')",
        "open(os.path.dirname(tinylib.__file__) + '/sitecustomize.py', 'w')",
        "os.remove(tinylib.__file__)",
        "os.rename(sys.prefix, sys.prefix + '-moved')",
    ],
)
def test_the_library_environment_is_read_only(site, change):
    assert_stopped(site, f"import os, sys\n{change}")


def test_changes_to_the_imported_library_end_with_the_run(site):
    assert site.grade("tinylib.double = lambda values: None").status == "fail"
    assert site.grade().status == "pass"


@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP", "SIGTERM", "SIGINT"])
def test_the_server_cannot_be_signalled(site, name):
    site.grade()
    servers = site.processes()
    assert site.grade(f"import os, signal\nos.kill(os.getppid(), signal.{name})").status in ("pass", "fail")
    assert site.grade().status == "pass"
    assert site.processes() == servers


def test_a_sibling_cannot_be_signalled(site):
    other = site.start()
    with other.host:
        other.run("")
        servers = set(other.processes())
        other.host.begin(other.sandbox().run, other.spec, console("import signal\nsignal.pause()"), ["tinylib"])
        (sibling,) = wait_until(lambda: set(other.processes()) - servers)
        assert "Error" in site.run(f"import os\nos.kill({sibling}, 9)").output
        os.kill(sibling, 15)
        assert other.host.result().code == -15


def test_files_end_with_the_run(site):
    litter = """
import contextlib, os
for folder in (os.getcwd(), '/dev/shm', '/dev/mqueue', '/var/tmp', '/dev'):
    with contextlib.suppress(OSError):
        open(folder + '/apigym-litter', 'w').close()
home = os.getcwd()
for _ in range(1100):
    os.mkdir('deep')
    os.chdir('deep')
os.mkdir(home + '/closed', 0)
print('littered')
"""
    look = """
import os
folders = ('/dev/shm', '/dev/mqueue', '/var/tmp', '/dev')
print(os.listdir(), [folder for folder in folders if os.path.exists(folder + '/apigym-litter')])
"""
    # The folders alone take more than the usual limit on files.
    run = functools.partial(site.run, disk=32 << 20, cpu=60, wall=120)
    before = run(look).output
    assert run(litter).output == "littered\n"
    assert run(look).output == before


def memory_of(pid):
    """All that a process may write to."""
    mappings = [line.split() for line in Path(f"/proc/{pid}/maps").read_text().splitlines()]
    spans = [[int(end, 16) for end in span.split("-")] for span, access, *_ in mappings if access.startswith("rw")]
    with open(f"/proc/{pid}/mem", "rb") as memory:
        return b"".join(os.pread(memory.fileno(), end - start, start) for start, end in spans)


@pytest.mark.parametrize("fate", ["", "raise ValueError(marker)", "import os; os.abort()"])
def test_no_earlier_request_is_in_a_later_runs_memory(site, fate):
    if os.geteuid():
        pytest.skip("only root may read the memory of a run")
    earlier, present = uuid.uuid4().hex, uuid.uuid4().hex
    assert earlier in site.run(f"marker = {earlier!r}\nprint(marker * 3000)\n{fate}").output
    servers = set(site.processes())
    code = f"import os, signal\nmarker = {present!r}\nos.kill(os.getpid(), signal.SIGSTOP)"
    site.host.begin(site.sandbox().run, site.spec, console(code), ["tinylib"])
    (run,) = wait_until(lambda: [each for each in set(site.processes()) - servers if is_stopped(each)])
    memory = memory_of(run)
    os.kill(run, signal.SIGCONT)
    assert site.host.result().code == 0
    assert present.encode() in memory
    assert earlier[:16].encode() not in memory
