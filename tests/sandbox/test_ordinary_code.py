"""What right answers do besides computing must work."""

import pytest

EVERYWHERE = {
    "threads": """
from concurrent.futures import ThreadPoolExecutor
with ThreadPoolExecutor(2) as threads:
    assert list(threads.map(abs, [-1, -2])) == [1, 2]
""",
    "asyncio": """
import asyncio
async def main():
    process = await asyncio.create_subprocess_exec('echo', 'hello', stdout=asyncio.subprocess.PIPE)
    return (await process.communicate())[0], await asyncio.to_thread(abs, -1)
assert asyncio.run(main()) == (b'hello\\n', 1)
""",
    "subprocesses": """
import subprocess, sys
assert subprocess.check_output([sys.executable, '-c', 'import tinylib; print(tinylib.double([2]))']) == b'[4]\\n'
assert subprocess.check_output('echo a | tr a b 2>/dev/null', shell=True) == b'b\\n'
sleeper = subprocess.Popen(['sleep', '100'], start_new_session=True)
sleeper.terminate()
assert sleeper.wait() == -15
""",
    "finding a system library": """
import ctypes.util
assert ctypes.util.find_library('nss_files') == 'libnss_files.so.2'
""",
    "a process and a pipe": """
import multiprocessing
context = multiprocessing.get_context('fork')
ours, theirs = context.Pipe()
context.Process(target=theirs.send, args=[7]).start()
assert ours.recv() == 7
""",
    "temporary files": """
import os, pathlib, shutil, sqlite3, tempfile
with tempfile.TemporaryDirectory() as folder:
    pathlib.Path(folder, 'a').write_text('text')
    shutil.copy2(folder + '/a', 'b')
    os.rename('b', folder + '/c')
    assert pathlib.Path(folder, 'c').read_text() == 'text'
sqlite3.connect('table.db').executescript('create table t (x); insert into t values (1)')
assert os.access(tinylib.__file__, os.R_OK)
""",
    "an alarm": """
import signal, time
rang = []
signal.signal(signal.SIGALRM, lambda *_: rang.append(1))
signal.setitimer(signal.ITIMER_REAL, 0.001)
while not rang:
    time.sleep(0.001)
""",
}

WITH_NAMESPACES = {
    "a loopback server on a fixed port": """
import socket
with socket.socket() as server:
    server.bind(('127.0.0.1', 8000))
    server.listen()
    with socket.create_connection(('localhost', 8000)) as client:
        with server.accept()[0] as peer:
            peer.sendall(b'hello')
        assert client.recv(5) == b'hello'
assert socket.gethostbyname(socket.gethostname()) == '127.0.0.1'
""",
    "a process pool": """
import multiprocessing
with multiprocessing.Pool(2) as pool:
    assert pool.map(abs, [-1, -2]) == [1, 2]
""",
    "a path in /tmp": "open('/tmp/apigym-fixed-name', 'w').close()",
}


@pytest.mark.parametrize("name", EVERYWHERE)
def test_it_works_under_every_isolation(site, name):
    verdict = site.grade(EVERYWHERE[name])
    assert verdict.status == "pass", verdict.evidence


@pytest.mark.parametrize("name", WITH_NAMESPACES)
def test_it_works_unless_the_host_is_shared(site, name):
    verdict = site.grade(WITH_NAMESPACES[name], memory=512 << 20)
    if site.isolation == "landlock":
        assert "PermissionError" in verdict.evidence
    else:
        assert verdict.status == "pass", verdict.evidence


def test_runs_repeat_their_random_numbers_and_hashes(site):
    code = "import random\nprint(random.random(), hash('text'))"
    first = site.run(code).output
    site.host.call(site.sandbox().close_idle)
    assert float(first.split()[0]) < 1
    assert site.run(code).output == first
