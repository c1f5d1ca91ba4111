"""The program behind `hosts.Host`: take on the asked-for restrictions, then serve calls on standard input."""

import contextlib
import ctypes
import errno
import json
import os
import pickle
import stat
import struct
import sys
from pathlib import Path

_NEW_MOUNTS, _BIND, _RECURSIVE, _PRIVATE = 0x20000, 4096, 16384, 1 << 18
_UNSHARE = {"x86_64": 272, "aarch64": 97}
_LANDLOCK_CREATE_RULESET = 444


def become(user, reachable):
    """Switch user. Root's closed folders are replaced, for this process alone, by ones with only what it needs."""
    from apigym.sandbox.guest.isolation import kernel

    kernel.call("unshare", _NEW_MOUNTS)
    kernel.call("mount", None, "/", None, _RECURSIVE | _PRIVATE, None)
    project = Path(__file__).parents[2]
    paths = sorted({Path(path).resolve() for path in [sys.base_prefix, sys.prefix, project, *reachable]})
    sources = {path: os.open(path, os.O_PATH) for path in paths}
    os.umask(0o022)
    for path, descriptor in sources.items():
        for parent in reversed(path.parents):
            if parent.exists() and not parent.stat().st_mode & stat.S_IXOTH:
                kernel.call("mount", "tmpfs", str(parent), "tmpfs", 0, "mode=755")
        if not path.exists():
            path.mkdir(parents=True)
            kernel.call("mount", f"/proc/self/fd/{descriptor}", str(path), None, _BIND | _RECURSIVE, None)
        os.close(descriptor)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    kernel.prctl(kernel.PR_SET_DUMPABLE, 1)


def deny(feature):
    """Fail one system call, as a container's default profile or an old kernel does."""
    from apigym.sandbox.guest.isolation import kernel

    calls = {
        "namespaces": (_UNSHARE[os.uname().machine], errno.EPERM),
        "landlock": (_LANDLOCK_CREATE_RULESET, errno.ENOSYS),
    }
    number, error = calls[feature]
    steps = [(0x20, 0, 0, 0), (0x15, 0, 1, number), (0x06, 0, 0, 0x50000 | error), (0x06, 0, 0, 0x7FFF0000)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    kernel.prctl(kernel.PR_SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(code)))


def serve():
    with os.fdopen(os.dup(1), "wb") as replies, contextlib.suppress(EOFError):
        os.dup2(2, 1)
        while True:
            function, arguments, options = pickle.load(sys.stdin.buffer)
            try:
                reply = function(*arguments, **options), None
            except Exception as error:
                reply = None, error
            pickle.dump(reply, replies)
            replies.flush()


if __name__ == "__main__":
    settings = json.loads(sys.argv[1])
    if settings["user"]:
        become(settings["user"], settings["reachable"])
    for name in settings["deny"]:
        deny(name)
    serve()
