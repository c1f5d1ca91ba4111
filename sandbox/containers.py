"""The `docker` back end: each server is process 1 of a container of its own."""

import contextlib
import json
import struct
from functools import cached_property
from typing import Any

from docker import APIClient

from apigym.errors import Fault
from apigym.sandbox.engine import CONNECTION_ERRORS, Attachment, connect, endpoint, image_facts, reap, remove
from apigym.sandbox.images import BOOT, LIST_DAMAGE, PYTHON, build_image
from apigym.sandbox.limits import Limits
from apigym.sandbox.locks import EnvironmentSpec, Lock, lock_for
from apigym.sandbox.server import GUEST_VARIABLES, Refused, Server, ServerDied

_PLATFORMS = {"amd64": "x86_64-unknown-linux-gnu", "arm64": "aarch64-unknown-linux-gnu"}
_NOBODY = "65534:65534"
# The guest holds a run to its limits. The container's are the backstop, and leave room for the server and its imports.
_SERVER_MEMORY = 2 << 30
_SERVER_TASKS = 32
_CHECK_SECONDS = 120

# The engine sends standard output and error in one stream, as chunks that each follow this header.
_CHUNK_HEADER = struct.Struct(">B3xI")
_STDOUT = 1


def engine_version() -> str:
    """The version of the engine that would be used. Raises Fault if there is none."""
    with connect(endpoint()) as engine:
        return str(engine.version()["Version"])


class DockerBackend:
    """Builds each environment into an image on top of `base`, and runs containers of it."""

    def __init__(self, base: str) -> None:
        self._base = base
        self._built: set[EnvironmentSpec] = set()
        self.isolation: str | None = "container"

    def lock(self, spec: EnvironmentSpec) -> Lock:
        return lock_for(spec, self._platform)

    def build(self, spec: EnvironmentSpec) -> None:
        lock = self.lock(spec)
        with connect(endpoint()) as engine:
            reap(engine)
            build_image(engine, self._base, spec, lock)
        self._built.add(spec)

    def stamp(self, spec: EnvironmentSpec) -> object:
        return True if spec in self._built else None

    def repair(self, spec: EnvironmentSpec) -> None:
        """A container keeps the files that it was checked with, whatever becomes of its image."""

    def start(self, spec: EnvironmentSpec, limits: Limits) -> Server:
        lock, place, damaged = self.lock(spec), endpoint(), None
        for _ in range(2):
            with connect(place) as engine:
                image = image_facts(engine, build_image(engine, self._base, spec, lock, damaged))["Id"]
            try:
                return _start_whole(place, image, limits)
            except Refused as refusal:
                raise Fault(f"The Docker sandbox can't isolate code on this engine: {refusal}") from None
            except (ServerDied, Fault) as error:
                damaged, problem = image, error
        raise problem

    @cached_property
    def _platform(self) -> str:
        with connect(endpoint()) as engine:
            facts = engine.version()
        if facts["Os"] != "linux" or facts["Arch"] not in _PLATFORMS:
            found = f"{facts['Os']} on {facts['Arch']}"
            raise Fault(f"The Docker sandbox needs Linux containers on amd64 or arm64, and this engine runs {found}.")
        return _PLATFORMS[facts["Arch"]]


def _start_whole(place: dict[str, Any], image: str, limits: Limits) -> Server:
    with connect(place) as engine:
        container = _Container(place, _launch(engine, image, limits))
    server = Server(container)
    found = server.run(
        {"job": "console", "context": "", "code": LIST_DAMAGE, "preload": []}, limits.extended(_CHECK_SECONDS), ()
    ).output
    # A check that couldn't run under the container's limits has found nothing.
    if found.startswith("['"):
        container.close()
        raise Fault(f"The image {image} is damaged, at {found.strip()}.")
    return server


def _launch(engine: APIClient, image: str, limits: Limits) -> Attachment:
    scratch = f"exec,mode=1777,size={limits.disk},nr_inodes=16384"
    # A read-only root leaves these writable, and nothing would empty them between runs.
    covered = ["/dev/mqueue", *(image_facts(engine, image)["Config"].get("Volumes") or ())]
    memory = limits.memory + 2 * limits.disk + _SERVER_MEMORY
    host = {
        "network_mode": "none",
        "extra_hosts": {"sandbox": "127.0.0.1"},
        # Without this, a closed connection would keep its port from the next run.
        "sysctls": {"net.ipv4.tcp_max_tw_buckets": "0"},
        "ipc_mode": "none",
        "read_only": True,
        "tmpfs": {**dict.fromkeys(covered, "ro"), "/tmp": scratch, "/dev/shm": scratch},
        "cap_drop": ["ALL"],
        "security_opt": ["no-new-privileges"],
        "mem_limit": memory,
        "memswap_limit": memory,
        "pids_limit": 2 * limits.processes + _SERVER_TASKS,
    }
    command = [PYTHON, "-s", "-B", BOOT, json.dumps({"isolation": "container"})]
    # An image's own settings for Python must not change what is imported.
    variables = {**GUEST_VARIABLES, "PYTHONPATH": "", "PYTHONOPTIMIZE": ""}
    return Attachment(engine, image, command, host, user=_NOBODY, hostname="sandbox", environment=variables)


class _Container:
    """A server's container, reached through the engine's stream."""

    def __init__(self, place: dict[str, Any], attachment: Attachment) -> None:
        self._place, self._attachment, self._socket = place, attachment, attachment.socket
        self._space = memoryview(bytearray(1 << 16))
        self._pending = bytearray()
        self._log = b""
        self._closed = False

    def send(self, data: bytes) -> None:
        try:
            self._socket.sendall(data)
        except CONNECTION_ERRORS as error:
            raise ConnectionError(error) from None

    def receive(self, timeout: float) -> bytes:
        try:
            self._socket.settimeout(timeout)
            while not (output := self._take_output()):
                if not (data := self._read()):
                    break
                self._pending += data
        except CONNECTION_ERRORS as error:
            raise ConnectionError(error) from None
        return output

    def close(self) -> str:
        if not self._closed:
            with contextlib.suppress(Fault), connect(self._place) as engine:
                remove(engine, self._attachment.container)
            self.abandon()
        return self._log.decode(errors="replace").strip()

    def abandon(self) -> None:
        self._closed = True
        self._attachment.detach()

    def _read(self) -> bytes:
        # A named pipe heeds its timeout only in recv_into, which an SSH channel lacks.
        if hasattr(self._socket, "recv_into"):
            return bytes(self._space[: self._socket.recv_into(self._space)])
        return bytes(self._socket.recv(len(self._space)))

    def _take_output(self) -> bytes:
        """The standard output of the chunks that have arrived whole."""
        output = b""
        while len(self._pending) >= _CHUNK_HEADER.size:
            stream, size = _CHUNK_HEADER.unpack_from(self._pending)
            end = _CHUNK_HEADER.size + size
            if len(self._pending) < end:
                break
            if stream == _STDOUT:
                output += self._pending[_CHUNK_HEADER.size : end]
            else:
                self._log = (self._log + self._pending[_CHUNK_HEADER.size : end])[-2000:]
            del self._pending[:end]
        return output
