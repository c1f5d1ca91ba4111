"""The frames that the host and a server exchange: a kind, a length and a payload."""

from __future__ import annotations

import struct
from _blake2 import blake2b  # hashlib would load OpenSSL, which makes every fork slower.

HEADER = struct.Struct("<cI")

# From the host: an ORDER (limits, and modules to import), then the JOB, which only the child parses.
ORDER = b"o"
JOB = b"j"

# From the server: one HELLO, and then for each job any number of EVENTS and OUTPUT, at most one TAIL, and an END.
HELLO = b"H"
EVENTS = b"V"
OUTPUT = b"O"
TAIL = b"T"
END = b"E"

# The wall limit leaves out time spent waiting for a core. This multiple of it is the limit that leaves out nothing.
PATIENCE = 8
SEAL_LENGTH = 16


def frame(kind: bytes, payload: bytes) -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


def seal(key: bytes, event: bytes) -> bytes:
    """The mark that goes before an event. A run that reads one event's seal learns nothing about another's."""
    return blake2b(event, key=key, digest_size=SEAL_LENGTH // 2).hexdigest().encode()
