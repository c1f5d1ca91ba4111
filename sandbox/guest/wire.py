"""The frames that the host and a server exchange: a kind, a length and a payload."""

from __future__ import annotations

import json
import struct
from _blake2 import blake2b  # hashlib would load OpenSSL, which makes every fork slower.
from typing import Any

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

# The C encoder and scanner, bound now: an answer that patches the json module neither sees nor changes an event. They
# also touch far fewer of the server's pages than `dumps` and `loads`, and a child pays for each page with a copy.
_encode = json.encoder.c_make_encoder(  # type: ignore[attr-defined]
    None, None, json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)
_scan = json.JSONDecoder().scan_once  # type: ignore[attr-defined]


def to_json(value: dict[str, Any]) -> bytes:
    return "".join(_encode(value, 0)).encode()


def from_json(data: bytes) -> Any:
    """Only for the host's frames, since it doesn't check that the value is all of `data`."""
    return _scan(data.decode(), 0)[0]


def frame(kind: bytes, payload: bytes) -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


def seal(key: bytes, event: bytes) -> bytes:
    """The mark that goes before an event. A run that reads one event's seal learns nothing about another's."""
    return blake2b(event, key=key, digest_size=SEAL_LENGTH // 2).hexdigest().encode()
