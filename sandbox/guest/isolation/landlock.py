"""Confine file access and signals with Landlock, which needs no privilege and no namespace."""

from __future__ import annotations

import errno
import os
import struct
from typing import Iterator

from . import kernel

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_READ = _EXECUTE | _READ_FILE | _READ_DIR
_FILE_RIGHTS = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_SCOPE_SOCKETS_AND_SIGNALS = 3
_FIRST_VERSION_WITH_SCOPES = 6


def version() -> int:
    """The kernel's Landlock version. Raises OSError where it is missing, or too old to stop truncation."""
    try:
        found = kernel.call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError as error:
        raise OSError(error.errno, "the kernel doesn't offer Landlock") from None
    if found < 3:
        raise OSError(errno.ENOSYS, "Landlock needs Linux 6.2 or later")
    return found


class Ruleset:
    """The paths that stay open. Everything else is closed to a process that enters it."""

    def __init__(self, readable: list[str], hidden: list[str], writable: list[str]) -> None:
        self.scopes_signals = version() >= _FIRST_VERSION_WITH_SCOPES
        everything = (1 << 15) - 1
        attributes = struct.pack("QQQ", everything, 0, _SCOPE_SOCKETS_AND_SIGNALS if self.scopes_signals else 0)
        self.descriptor = kernel.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
        for path in readable:
            for part, rights in _around(os.path.realpath(path), hidden):
                self._allow(part, rights)
        for path in writable:
            self._allow(path, everything)

    def enter(self) -> None:
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        kernel.call("syscall", _RESTRICT_SELF, self.descriptor, 0)
        os.close(self.descriptor)

    def _allow(self, path: str, rights: int) -> None:
        if not os.path.exists(path):
            return
        descriptor = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", rights if os.path.isdir(path) else rights & _FILE_RIGHTS, descriptor)
        kernel.call("syscall", _ADD_RULE, self.descriptor, 1, rule, 0)
        os.close(descriptor)


def _around(path: str, hidden: list[str]) -> Iterator[tuple[str, int]]:
    """Landlock can only allow, so a folder with something hidden in it is allowed entry by entry."""
    if path in hidden:
        return
    if not any(secret.startswith(path + os.sep) for secret in hidden) or not os.path.isdir(path):
        yield path, _READ
        return
    yield path, _READ_DIR
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from _around(entry.path, hidden)
