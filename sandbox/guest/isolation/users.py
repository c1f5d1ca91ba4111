"""Stop being root, whose processes the kernel doesn't count against a limit."""

from __future__ import annotations

import contextlib
import os

from . import kernel

NOBODY = 65534

_FIRST_SPARE_UID = 0x70000000
_DAC_OVERRIDE, _FOWNER, _KILL, _SETGID, _SETUID, _SETPCAP = 1, 3, 5, 6, 7, 8
_KEEP_CAPABILITIES_ON_SETUID = 4


def spare_uid() -> int:
    """An id that no account and no other server has, since the kernel counts processes by user."""
    return _FIRST_SPARE_UID + os.getpid()


def switch(uid: int) -> None:
    with contextlib.suppress(PermissionError):
        os.setgroups([])
    # A container may map only the first 65,536 ids, or only root. Root then stays, without its capabilities.
    for candidate in (uid, NOBODY):
        with contextlib.suppress(OSError):
            os.setgid(candidate)
            os.setuid(candidate)
            return


def switch_in_place(uid: int) -> list[int]:
    """Switch while in the host's file tree, if this is root and able to. Returns the capabilities to keep.

    The environment may lie in a folder that only root can enter, so the new user goes on overriding file modes.
    Landlock alone then decides which files it may use.
    """
    # The supervisor, which stays root, must be able to end the new user's processes and remove its files.
    if os.geteuid() != 0 or not kernel.is_capable(_DAC_OVERRIDE, _FOWNER, _KILL, _SETGID, _SETUID, _SETPCAP):
        return []
    kernel.prctl(kernel.PR_SET_SECUREBITS, _KEEP_CAPABILITIES_ON_SETUID)
    switch(uid)
    return [_DAC_OVERRIDE]
