"""The server's line to the host.

Jobs and results pass through anonymous mappings that are unmapped after each run, and never through Python's heap,
so that a later child can't find an earlier one's in its copy of the server's memory.
"""

from __future__ import annotations

import mmap
import os
from typing import Any

from . import wire

_CHUNK = 65536
_KEPT_OUTPUT = 16384


class Host:
    """Takes over standard input and output, so that nothing a library prints can be mistaken for a frame."""

    def __init__(self) -> None:
        self.requests, self.replies = os.dup(0), os.dup(1)
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)

    def receive(self) -> mmap.mmap:
        """The next frame's payload. Raises EOFError when the host has gone."""
        header = bytearray(wire.HEADER.size)
        self._fill(memoryview(header))
        payload = mmap.mmap(-1, wire.HEADER.unpack(header)[1], flags=mmap.MAP_PRIVATE)
        self._fill(memoryview(payload))
        return payload

    def send(self, kind: bytes, *parts: bytes | memoryview) -> None:
        pending = [memoryview(wire.HEADER.pack(kind, sum(map(len, parts)))), *(memoryview(part) for part in parts)]
        while pending:
            written = os.writev(self.replies, pending)
            while pending and written >= len(pending[0]):
                written -= len(pending.pop(0))
            if pending:
                pending[0] = pending[0][written:]

    def send_json(self, kind: bytes, value: dict[str, Any]) -> None:
        self.send(kind, wire.to_json(value))

    def close(self) -> None:
        os.close(self.requests)
        os.close(self.replies)

    def _fill(self, view: memoryview) -> None:
        while len(view):
            count = os.readv(self.requests, [view])
            if not count:
                raise EOFError
            view = view[count:]


class Relay:
    """Passes one run's events to the host, with the head and the tail of what it prints."""

    def __init__(self, host: Host) -> None:
        self._host = host
        memory = memoryview(mmap.mmap(-1, 2 * _CHUNK, flags=mmap.MAP_PRIVATE))
        self._chunk, self._ring = memory[:_CHUNK], memory[_CHUNK:]
        self.event_bytes = self.output_bytes = 0

    def pass_events(self, pipe: int) -> int:
        count = os.readv(pipe, [self._chunk])
        self.event_bytes += count
        if count:
            self._host.send(wire.EVENTS, self._chunk[:count])
        return count

    def pass_output(self, pipe: int) -> int:
        past_head = self.output_bytes - _KEPT_OUTPUT
        count = os.readv(pipe, [self._chunk[:-past_head] if past_head < 0 else self._ring[past_head % _CHUNK :]])
        self.output_bytes += count
        if count and past_head < 0:
            self._host.send(wire.OUTPUT, self._chunk[:count])
        return count

    def send_tail(self) -> None:
        past_head = self.output_bytes - _KEPT_OUTPUT
        if past_head > 0:
            end = past_head % _CHUNK
            start = end - min(past_head, _KEPT_OUTPUT)
            parts = [self._ring[start:end]] if start >= 0 else [self._ring[start:], self._ring[:end]]
            self._host.send(wire.TAIL, *parts)
