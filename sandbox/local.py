"""The `local` back end: a server on this machine, which isolates itself with what the kernel allows."""

import contextlib
import glob
import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import apigym
from apigym.cache import cache_dir
from apigym.errors import Fault
from apigym.sandbox.environments import base_prefix, build_environment, build_stamp, interpreter
from apigym.sandbox.limits import Limits
from apigym.sandbox.locks import EnvironmentSpec, Lock, lock_for
from apigym.sandbox.server import GUEST, GUEST_VARIABLES, Refused, Server, ServerDied

_SYSTEM = [
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/lib"),
    *("/usr/share/zoneinfo", "/usr/share/fonts", "/etc/alternatives", "/etc/ld.so.cache", "/etc/mime.types"),
    *("/etc/ssl/certs", "/usr/share/ca-certificates", "/sys/devices/system/cpu"),
    # `ctypes.util.find_library` asks these where the system's libraries are.
    *("/sbin/ldconfig", "/sbin/ldconfig.real"),
]
_OTHER_PACKAGES = ["lib*/python3*/site-packages", "lib*/python3*/dist-packages"]
_ISOLATIONS = ("namespaces", "landlock")


class LocalBackend:
    """Tries namespaces, then Landlock, and then nothing at all if `allow_unisolated`."""

    def __init__(self, allow_unisolated: bool) -> None:
        self._isolations = [*(_ISOLATIONS if sys.platform == "linux" else ()), *(["none"] if allow_unisolated else [])]
        self._reasons = [] if sys.platform == "linux" else ["it isolates only on Linux"]
        self._folders: dict[EnvironmentSpec, Path] = {}
        self.isolation: str | None = None

    def lock(self, spec: EnvironmentSpec) -> Lock:
        return lock_for(spec)

    def build(self, spec: EnvironmentSpec) -> None:
        if not self._isolations or not hasattr(os, "fork"):
            raise self._refusal(self._reasons)
        self.repair(spec)

    def stamp(self, spec: EnvironmentSpec) -> object:
        return build_stamp(self._folders[spec]) if spec in self._folders else None

    def repair(self, spec: EnvironmentSpec) -> None:
        self._folders[spec] = build_environment(spec)

    def start(self, spec: EnvironmentSpec, limits: Limits) -> Server:
        self.repair(spec)
        folder = self._folders[spec]
        settings = {"disk": limits.disk, **_visible_paths(folder)}
        reasons = list(self._reasons)
        for isolation in [self.isolation] if self.isolation else self._isolations:
            try:
                server = Server(_Process(interpreter(folder), {**settings, "isolation": isolation}))
            except Refused as refusal:
                reasons.append(f"{isolation}: {refusal}")
            else:
                self.isolation = isolation
                return server
        raise self._refusal(reasons)

    def _refusal(self, reasons: list[str]) -> Fault:
        return Fault(
            f"The local sandbox can't isolate code on this machine ({'; '.join(reasons)}). Start Docker and use "
            "`--sandbox docker`, or pass `--allow-unisolated` if this machine is itself disposable."
        )


def refuses_namespaces() -> bool:
    """Start a server on this interpreter, to see. Any other failure is left for a real start to report."""
    readable = [sys.base_prefix, *_SYSTEM]
    settings = {"isolation": "namespaces", "disk": Limits.disk, "readable": readable, "hidden": []}
    try:
        with contextlib.suppress(ServerDied, OSError):
            Server(_Process(Path(sys.executable), settings)).channel.close()
    except Refused:
        return True
    return False


def _visible_paths(folder: Path) -> dict[str, list[str]]:
    base = base_prefix(folder)
    # An environment's interpreter is a chain of links, and each link must resolve inside the sandbox.
    link = os.readlink(interpreter(folder)) if interpreter(folder).is_symlink() else str(interpreter(folder))
    python = [str(base / name) for name in ("bin", "lib", "lib64")] + [os.path.dirname(link)]
    libraries = [place for place in os.environ.get("LD_LIBRARY_PATH", "").split(":") if place.startswith(str(base))]
    # The readable folders can hold other installed packages, apigym and its suites among them.
    others = [f"{prefix}/{pattern}" for prefix in (base, "/usr", "/usr/local") for pattern in _OTHER_PACKAGES]
    hidden = [*(path for pattern in others for path in glob.glob(pattern)), *apigym.__path__, str(GUEST.parents[1])]
    return {
        "readable": [str(folder), *filter(os.path.isabs, python), *libraries, *_SYSTEM],
        "hidden": sorted({os.path.realpath(path) for path in [*hidden, str(cache_dir())]}),
    }


class _Process:
    """A server's supervisor process, reached through a socket pair."""

    def __init__(self, python: Path, settings: dict[str, object]) -> None:
        self._socket, theirs = socket.socketpair()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        passed = {name: os.environ[name] for name in ("LD_LIBRARY_PATH", "TMPDIR") if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [python, "-s", "-B", GUEST / "boot.py", json.dumps(settings)],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=self._log,
                env={**GUEST_VARIABLES, **passed},
                cwd="/",
                start_new_session=True,
            )

    def send(self, data: bytes) -> None:
        self._socket.sendall(data)

    def receive(self, timeout: float) -> bytes:
        if self._socket.gettimeout() != timeout:
            self._socket.settimeout(timeout)
        return self._socket.recv(1 << 16)

    def close(self) -> str:
        if self._log.closed:
            return ""
        self._socket.close()
        self._process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(10)
        self._process.kill()
        self._process.wait()
        with self._log:
            self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 2000))
            return self._log.read().decode(errors="replace").strip()

    def abandon(self) -> None:
        self._socket.close()
        self._log.close()
        self._process.returncode = 0
