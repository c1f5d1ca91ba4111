"""Linux calls that the standard library lacks."""

from __future__ import annotations

import ctypes
import os
from functools import partial
from typing import Any, Callable, Sequence

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_SECUREBITS = 28
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38

_PR_CAP_AMBIENT, _RAISE = 47, 2
_CAPABILITY_VERSION = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: Any) -> int:
    """Call a C library function that returns -1 and sets errno on failure."""
    converted = [
        ctypes.c_long(value) if isinstance(value, int) else os.fsencode(value) if isinstance(value, str) else value
        for value in arguments
    ]
    result: int = getattr(_libc, function)(*converted)
    if result == -1:
        number = ctypes.get_errno()
        about = [value for value in arguments if isinstance(value, str)]
        raise OSError(number, f"{' '.join([function, *about])}: {os.strerror(number)}")
    return result


def prctl(option: int, *values: Any) -> None:
    call("prctl", option, *values, *[0] * (4 - len(values)))


def prepared_prctl(option: int, value: int) -> Callable[[], int]:
    """A call that can't fail, made ready for children that would each spend longer on its arguments than on it."""
    return partial(_libc.prctl, *map(ctypes.c_long, (option, value, 0, 0, 0)))


def is_capable(*capabilities: int) -> bool:
    sets = (ctypes.c_uint32 * 6)()
    call("capget", (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), sets)
    return all(sets[0] >> capability & 1 for capability in capabilities)


def drop_capabilities(keep: Sequence[int] = ()) -> None:
    """Give up every capability but those to `keep`, and every way to gain one by running a program."""
    kept = sum(1 << capability for capability in keep)
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    call("capset", (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)(kept, kept, kept))
    for capability in keep:
        prctl(_PR_CAP_AMBIENT, _RAISE, capability)
