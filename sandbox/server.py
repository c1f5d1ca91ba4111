"""The host's end of one fork server: send it a job, and collect what the run reports."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from apigym.cache import source_digest
from apigym.sandbox.guest import wire
from apigym.sandbox.limits import Limits

GUEST = Path(wire.__file__).resolve().parent
# The server sets the other variables itself. These must be there when its interpreter starts.
GUEST_VARIABLES = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "LANG": "C.UTF-8"}

_START_SECONDS = 120
_IMPORT_SECONDS = 600
# Sockets refuse a timeout of much more than this.
_LONGEST_WAIT = 2_000_000


@cache
def guest_digest() -> str:
    return source_digest(GUEST)


class Channel(Protocol):
    """A byte stream to a server's process. A broken or silent stream raises OSError."""

    def send(self, data: bytes) -> None: ...

    def receive(self, timeout: float) -> bytes:
        """The next bytes, or none once the server has gone."""

    def close(self) -> str:
        """End the server and all that it started. Returns the last that it printed."""

    def abandon(self) -> None:
        """In a forked copy of the host: let go, and leave the server to the parent."""


class ServerDied(Exception):
    """The server ended or fell silent."""


class Refused(Exception):
    """The server couldn't set up its isolation."""


class ForkUnsafe(Exception):
    """An import left threads or processes running in the server, which its forks couldn't rely on."""


@dataclass(frozen=True)
class Outcome:
    """What one run did.

    Attributes:
        events: What the job reported. The code that ran could have influenced these, so readers must validate them.
        output: The head and the tail of standard output and error.
        limit: The name of the field of `Limits` that ended the run, if one did.
        code: The exit code, or minus the signal that ended the process.
        cpu: The processor time that it took, in seconds.
    """

    events: list[dict[str, Any]]
    output: str
    limit: str | None
    code: int
    cpu: float


class Server:
    """One warm process. It runs one job at a time."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.usable = True
        self._imported: set[str] = set()
        self._buffer = bytearray()
        try:
            hello = json.loads(self._read_frame(_START_SECONDS)[1])
        except OSError as error:
            raise ServerDied(channel.close() or str(error)) from None
        except BaseException:
            channel.close()
            raise
        if "refused" in hello:
            channel.close()
            raise Refused(hello["refused"])

    def run(self, job: dict[str, Any], limits: Limits, preload: Sequence[str]) -> Outcome:
        """Import `preload` in the server, where it stays for later jobs, and run `job` in a child."""
        self.usable = False
        missing = [name for name in preload if name not in self._imported]
        key = secrets.token_hex(16)
        order = json.dumps({"preload": missing, "limits": vars(limits)}).encode()
        timeout = min(wire.PATIENCE * limits.wall + (_IMPORT_SECONDS if missing else _START_SECONDS), _LONGEST_WAIT)
        parts: dict[bytes, list[bytes]] = {wire.EVENTS: [], wire.OUTPUT: [], wire.TAIL: [], wire.END: []}
        try:
            request = json.dumps({**job, "key": key}).encode()
            self.channel.send(wire.frame(wire.ORDER, order) + wire.frame(wire.JOB, request))
            while not parts[wire.END]:
                kind, payload = self._read_frame(timeout)
                parts[kind].append(payload)
        except (OSError, KeyError) as error:
            raise ServerDied(self.channel.close() or str(error)) from None
        end = json.loads(parts[wire.END][0])
        if end.get("fork_unsafe"):
            raise ForkUnsafe
        self._imported.update(missing)
        self.usable = not end["retired"]
        events = _unseal(b"".join(parts[wire.EVENTS]), key.encode())
        output = _join_output(b"".join(parts[wire.OUTPUT]), b"".join(parts[wire.TAIL]), end["printed"])
        return Outcome(events, output, end["limit"], end["code"], end["cpu"])

    def _read_frame(self, timeout: float) -> tuple[bytes, bytes]:
        kind, size = wire.HEADER.unpack(self._read(wire.HEADER.size, timeout))
        return kind, self._read(size, timeout)

    def _read(self, size: int, timeout: float) -> bytes:
        while len(self._buffer) < size:
            if not (data := self.channel.receive(timeout)):
                raise ConnectionError("the server ended")
            self._buffer += data
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data


def _unseal(data: bytes, key: bytes) -> list[dict[str, Any]]:
    events = []
    for line in data.split(b"\n"):
        seal, text = line[: wire.SEAL_LENGTH], line[wire.SEAL_LENGTH :]
        if text and seal == wire.seal(key, text):
            try:
                event = json.loads(text)
            except (ValueError, RecursionError):
                continue
            if isinstance(event, dict):
                events.append(event)
    return events


def _join_output(head: bytes, tail: bytes, printed: int) -> str:
    cut = printed - len(head) - len(tail)
    return (head + (f"\n[{cut:,} bytes cut]\n".encode() if cut > 0 else b"") + tail).decode(errors="replace")
