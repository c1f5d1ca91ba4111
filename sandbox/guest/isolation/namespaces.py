"""Give a server its own processes, network and file tree."""

from __future__ import annotations

import contextlib
import fcntl
import os
import socket
import struct

from . import kernel, users

SCRATCH = ["/tmp", "/dev/shm"]

_NEW_USER = 0x10000000
_NEW_MOUNT_UTS_IPC_PID_NET = 0x00020000 | 0x04000000 | 0x08000000 | 0x20000000 | 0x40000000
_READ_ONLY, _NO_SUID, _NO_DEVICES, _NO_EXEC, _REMOUNT, _BIND = 1, 2, 4, 8, 32, 4096
_RECURSIVE, _PRIVATE, _DETACH = 16384, 1 << 18, 2
_MOUNT_SETATTR, _AT_RECURSIVE = 442, 0x8000
_PIVOT_ROOT = {"x86_64": 155, "aarch64": 41}
_SET_INTERFACE_FLAGS, _UP_AND_RUNNING = 0x8914, 0x41
# Any folder serves as the mount point, since the mount is private and the sources are opened before it.
_STAGE = "/tmp"


def unshare() -> int | None:
    """Make the namespaces, which the next child enters as process 1. Returns the user id to switch to, if any."""
    uid, gid = os.geteuid(), os.getegid()
    if uid == 0:
        with contextlib.suppress(PermissionError):
            kernel.call("unshare", _NEW_MOUNT_UTS_IPC_PID_NET)
            return users.spare_uid()
    kernel.call("unshare", _NEW_USER | _NEW_MOUNT_UTS_IPC_PID_NET)
    _write("/proc/self/setgroups", "deny")
    _write("/proc/self/uid_map", f"{users.NOBODY} {uid} 1")
    _write("/proc/self/gid_map", f"{users.NOBODY} {gid} 1")
    return None


def furnish(readable: list[str], hidden: list[str], devices: list[str], disk: int, uid: int | None) -> None:
    """As process 1 of the new namespaces: raise the loopback, replace the file tree, and stop being root."""
    os.umask(0o022)
    socket.sethostname("sandbox")
    _raise_loopback()
    kernel.call("mount", None, "/", None, _RECURSIVE | _PRIVATE, None)
    _build_tree(readable, hidden, devices, disk, users.NOBODY if uid is None else uid)
    os.chdir(_STAGE)
    kernel.call("syscall", _PIVOT_ROOT[os.uname().machine], ".", ".")
    kernel.call("umount2", ".", _DETACH)
    os.chdir("/")
    if uid is not None:
        users.switch(uid)


def _raise_loopback() -> None:
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _UP_AND_RUNNING))
    # Without this, a closed connection would keep its port from the next run. Some containers make the file read-only.
    with contextlib.suppress(OSError):
        _write("/proc/sys/net/ipv4/tcp_max_tw_buckets", "0")


def _build_tree(readable: list[str], hidden: list[str], devices: list[str], disk: int, uid: int) -> None:
    present = [path for path in readable + devices if os.path.exists(path)]
    links = {path: os.path.realpath(path) for path in present if os.path.realpath(path) != path}
    sources = {path: os.open(path, os.O_PATH) for path in sorted(set(map(os.path.realpath, present)))}
    _mount_tmpfs("", "mode=755")
    for folder in SCRATCH:
        _mount_tmpfs(folder, f"mode=1777,size={disk},nr_inodes=16384")
    # An environment that lives under a scratch folder must not inherit its writability.
    shelves = {
        os.path.join(folder, path[len(folder) + 1 :].split("/")[0])
        for folder in SCRATCH
        for path in [*sources, *links]
        if path.startswith(folder + "/")
    }
    for shelf in shelves:
        _mount_tmpfs(shelf, "mode=755")
    for path, descriptor in sources.items():
        _bind(descriptor, path)
    links.update({"/dev/fd": "/proc/self/fd", "/dev/stdout": "/proc/self/fd/1", "/dev/stderr": "/proc/self/fd/2"})
    for path, real in sorted(links.items()):
        if not os.path.lexists(_STAGE + path):
            os.makedirs(os.path.dirname(_STAGE + path), exist_ok=True)
            os.symlink(real, _STAGE + path)
    for path in hidden:
        if os.path.isdir(_STAGE + path) and not any((source + "/").startswith(path + "/") for source in sources):
            kernel.call("mount", "tmpfs", _STAGE + path, "tmpfs", _READ_ONLY, "mode=755")
    os.makedirs(_STAGE + "/etc", exist_ok=True)
    _write(_STAGE + "/etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n")
    _write(_STAGE + "/etc/passwd", f"sandbox:x:{uid}:{uid}::/tmp:/bin/sh\n")
    os.mkdir(_STAGE + "/proc")
    kernel.call("mount", "proc", _STAGE + "/proc", "proc", _READ_ONLY | _NO_SUID | _NO_DEVICES | _NO_EXEC, None)
    for path in ["", *shelves]:
        kernel.call("mount", None, _STAGE + path, None, _REMOUNT | _BIND | _READ_ONLY | _NO_SUID | _NO_DEVICES, None)


def _mount_tmpfs(path: str, options: str) -> None:
    os.makedirs(_STAGE + path, exist_ok=True)
    kernel.call("mount", "tmpfs", _STAGE + path, "tmpfs", _NO_SUID | _NO_DEVICES, options)


def _bind(descriptor: int, path: str) -> None:
    source, target = f"/proc/self/fd/{descriptor}", _STAGE + path
    if not os.path.exists(target):
        os.makedirs(target if os.path.isdir(source) else os.path.dirname(target), exist_ok=True)
        if not os.path.isdir(source):
            _write(target, "")
        kernel.call("mount", source, target, None, _BIND | _RECURSIVE, None)
        attributes = struct.pack("QQQQ", _READ_ONLY | _NO_SUID, 0, 0, 0)
        kernel.call("syscall", _MOUNT_SETATTR, -1, target, _AT_RECURSIVE, attributes, len(attributes))
    os.close(descriptor)


def _write(path: str, text: str) -> None:
    with open(path, "w") as file:
        file.write(text)
