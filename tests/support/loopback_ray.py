"""A Ray cluster in a network namespace that has only loopback. It needs root.

Ray gives a node's agents 15 s to start, which a heavily loaded machine can miss.

To run a command against one, on this machine's cache: python tests/support/loopback_ray.py COMMAND...
"""

import fcntl
import json
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

from hosts import descendants

_SET_FLAGS, _UP = 0x8914, 0x1


class LoopbackRay:
    """One node of `cpus` for each of `caches`. The nodes see an empty folder in place of `hidden`."""

    def __init__(self, caches, cpus=1, hidden=None):
        # Ray's sockets need a short path.
        self._home = Path(tempfile.mkdtemp(prefix="ray", dir="/tmp"))
        self.env = {"HOME": str(self._home), "RAY_TMPDIR": str(self._home), "RAY_ADDRESS": ""}
        # The second keeps Ray from looking up the machine's address.
        self.env |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        self._process = subprocess.Popen(
            ["unshare", "--net", "--mount", sys.executable, __file__, "--host", str(hidden or "")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, **self.env},
        )
        self._raylets = []
        try:
            assert self._process.stdout.readline() == "isolated\n"
            for cache in caches:
                self.add_node(cache, cpus)
        except BaseException:
            self.__exit__()
            raise

    def add_node(self, cache, cpus=1):
        print(json.dumps([str(cache), cpus]), file=self._process.stdin, flush=True)
        self.env["RAY_ADDRESS"], raylet = json.loads(self._process.stdout.readline())
        self._raylets.append(raylet)

    def processes(self, node):
        return [self._raylets[node], *descendants(self._raylets[node])]

    def kill_node(self, node):
        _kill(self.processes(node))

    def start(self, command, env=(), **options):
        """Start a driver in the cluster's network namespace."""
        entry = ["nsenter", f"--net=/proc/{self._process.pid}/ns/net"]
        return subprocess.Popen([*entry, *map(str, command)], env={**os.environ, **self.env, **dict(env)}, **options)

    def attempts_to_leave(self):
        """How often any process has addressed something other than loopback."""
        lines = Path(f"/proc/{self._process.pid}/net/snmp").read_text().splitlines()
        return int(dict(zip(lines[0].split(), lines[1].split(), strict=True))["OutNoRoutes"])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _kill([self._process.pid, *descendants(self._process.pid)])
        self._process.communicate()
        shutil.rmtree(self._home, ignore_errors=True)


def _kill(pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def _host(hidden):
    """Add a node for each line of input."""
    with socket.socket() as control:
        fcntl.ioctl(control, _SET_FLAGS, struct.pack("16sH14x", b"lo", _UP))
    assert len(Path("/proc/net/route").read_text().splitlines()) <= 1
    if hidden:
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", hidden], check=True)
    print("isolated", flush=True)
    cluster = None
    for line in sys.stdin:
        from ray.cluster_utils import Cluster

        cache, cpus = json.loads(line)
        cluster = cluster or Cluster()
        # Even with usage reports off, the dashboard's process asks clouds' metadata services and sends one report.
        with mock.patch("ray._private.node.Node.start_api_server"):
            node = cluster.add_node(num_cpus=cpus, env_vars={"APIGYM_CACHE": cache}, no_monitor=True)
        print(json.dumps([cluster.address, node.all_processes["raylet"][0].process.pid]), flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "--host":
        _host(sys.argv[2])
    else:
        from apigym.cache import cache_dir

        with LoopbackRay([cache_dir()] * 2) as ray:
            sys.exit(ray.start(sys.argv[1:], {"APIGYM_CACHE": str(cache_dir())}).wait())
