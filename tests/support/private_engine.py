"""A private Docker engine for the tests, with a base image made by debootstrap, so that no registry is needed."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from apigym import ApigymError
from apigym.cache import cache_dir
from apigym.sandbox.engine import connect
from hosts import ORDINARY_USER, require, wait_until

# Debian 12 has Python 3.11, which the grading cases ask for.
BASE_IMAGE = "apigym-test-base:bookworm"
_PACKAGES = "python3,python3-venv,python3-pip,ca-certificates"


@dataclass(frozen=True)
class Engine:
    url: str

    def client(self):
        return connect({"base_url": self.url})

    def containers_of(self, pid):
        with self.client() as client:
            found = client.containers(all=True)
        return [each["Id"] for each in found if each["Labels"].get("apigym.owner", "").endswith(f":{pid}")]

    def answers(self):
        with contextlib.suppress(ApigymError), self.client():
            return True
        return False


@contextlib.contextmanager
def private_engine():
    """Run an engine. Its images stay in the cache, so only the first use pays for debootstrap and the installs."""
    require(sys.platform == "linux" and os.geteuid() == 0, "the Docker tests start their own engine, which needs root")
    require(shutil.which("dockerd"), "the Docker tests need dockerd (Debian's docker.io)")
    require(not os.path.exists("/sys/class/net/docker0"), "a second engine would delete the running engine's bridge")
    store = cache_dir("test-engine")
    with FileLock(store / "lock"), tempfile.TemporaryDirectory(prefix="engine-", dir="/tmp") as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "daemon.json").write_text("{}")
        engine = Engine(f"unix://{folder}/sock")
        command = ["dockerd", "--data-root", store / "data", "--exec-root", folder / "exec", "-H", engine.url]
        command += ["--pidfile", folder / "pid", "--config-file", folder / "daemon.json", f"--group={ORDINARY_USER}"]
        command += ["--bridge=none", "--iptables=false", "--ip6tables=false", "--ip-forward=false", "--ip-masq=false"]
        command += ["--containerd-namespace=apigym-test", "--containerd-plugins-namespace=apigym-test-plugins"]
        # The engine's mounts stay out of the machine's table, and it stops if the tests are killed.
        command = ["setpriv", "--pdeathsig=TERM", "unshare", "--mount", *command]
        with (store / "log").open("w") as log:
            daemon = subprocess.Popen(command, stdout=log, stderr=log)
        try:
            wait_until(lambda: daemon.poll() is not None or engine.answers())
            require(daemon.poll() is None, f"dockerd doesn't start here: see {store / 'log'}")
            _import_base(engine)
            yield engine
        finally:
            daemon.terminate()
            daemon.wait()


def _import_base(engine):
    """`APIGYM_TEST_ROOT` names a root that debootstrap has made already."""
    with engine.client() as client, tempfile.TemporaryDirectory() as work:
        if client.images(BASE_IMAGE):
            return
        root = os.environ.get("APIGYM_TEST_ROOT")
        if not root:
            require(shutil.which("debootstrap"), "the Docker tests need debootstrap to make a base image")
            root = f"{work}/root"
            command = ["debootstrap", "--variant=minbase", f"--include={_PACKAGES}", "bookworm", root]
            done = subprocess.run(["unshare", "--mount", *command], capture_output=True, text=True)
            assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        archive = f"{work}/root.tar"
        subprocess.run(["tar", "-C", root, "--exclude=./var/cache/apt", "-cf", archive, "."], check=True)
        client.import_image_from_file(archive, *BASE_IMAGE.split(":"))


if __name__ == "__main__":
    # Run a command against such an engine: `python tests/support/private_engine.py COMMAND...`
    with private_engine() as running:
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, "DOCKER_HOST": running.url}).returncode)
