"""System-call filters that close what namespaces and Landlock leave open."""

from __future__ import annotations

import ctypes
import errno
import os
import socket
import struct
from typing import Iterable

from . import kernel

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Each call's number on (x86_64, aarch64).
# fmt: off
_NUMBERS = {
    "add_key": (248, 217), "bpf": (321, 280), "chmod": (90, None), "chown": (92, None), "clone": (56, 220),
    "clone3": (435, 435), "fallocate": (285, 47), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452),
    "fchown": (93, 55), "fchownat": (260, 54), "fcntl": (72, 25), "file_setattr": (469, 469),
    "fremovexattr": (199, 16), "fsetxattr": (190, 7), "futimesat": (261, None), "inotify_add_watch": (254, 27),
    "io_uring_setup": (425, 425), "ioctl": (16, 29), "ioprio_set": (251, 30), "keyctl": (250, 219), "kill": (62, 129),
    "lchown": (94, None), "lremovexattr": (198, 15), "lsetxattr": (189, 6), "memfd_create": (319, 279),
    "memfd_secret": (447, 447), "mq_open": (240, 180), "mq_unlink": (241, 181), "msgctl": (71, 187),
    "msgget": (68, 186), "msgrcv": (70, 188), "msgsnd": (69, 189), "perf_event_open": (298, 241),
    "pidfd_getfd": (438, 438), "pidfd_send_signal": (424, 424), "prlimit64": (302, 261),
    "process_vm_readv": (310, 270), "process_vm_writev": (311, 271), "ptrace": (101, 117), "removexattr": (197, 14),
    "removexattrat": (466, 466), "request_key": (249, 218), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240), "sched_setaffinity": (203, 122), "sched_setattr": (314, 274),
    "sched_setparam": (142, 118), "sched_setscheduler": (144, 119), "semctl": (66, 191), "semget": (64, 190),
    "semop": (65, 193), "semtimedop": (220, 192), "setns": (308, 268), "setpgid": (109, 154),
    "setpriority": (141, 140), "setsid": (112, 157), "setxattr": (188, 5), "setxattrat": (463, 463),
    "shmat": (30, 196), "shmctl": (31, 195), "shmget": (29, 194), "socket": (41, 198), "socketpair": (53, 199),
    "syslog": (103, 116), "tgkill": (234, 131), "tkill": (200, 130), "truncate": (76, 45), "unshare": (272, 97),
    "userfaultfd": (323, 282), "utime": (132, None), "utimensat": (280, 88), "utimes": (235, None),
}
# fmt: on

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_X32_CALLS = 0x40000000
_NEW_NAMESPACE_FLAGS = 0x7E020000
_NETLINK = 16
_SET_OWNER_FCNTLS = (8, 15)
_SET_OWNER_IOCTLS = (0x8901, 0x8902)
_SET_ATTRIBUTE_IOCTLS = (0x40086602, 0x401C5820)
_PRETEND = 0


class Filter:
    """Rules for named calls. A call without a rule is allowed."""

    def __init__(self) -> None:
        machine = os.uname().machine
        if machine not in _ARCHITECTURES:
            raise OSError(errno.ENOSYS, f"no system-call filter for {machine}")
        self._column, architecture = _ARCHITECTURES[machine]
        refuse = (_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)
        self._program = [(_LOAD, 0, 0, 4), (_IF_EQUAL, 1, 0, architecture), refuse]
        self._program += [(_LOAD, 0, 0, 0), (_IF_AT_LEAST, 0, 1, _X32_CALLS), refuse]

    def deny(self, calls: str, error: int = errno.EPERM) -> None:
        """Fail the space-separated `calls` with `error`. With 0 they do nothing and report success."""
        self._add(calls, [(_RETURN, 0, 0, _FAIL_WITH | error)])

    def allow_only(self, calls: str, argument: int, values: Iterable[int], mask: int = 0xFFFFFFFF) -> None:
        self._add(calls, _branch(argument, mask, list(values), _ALLOW, _FAIL_WITH | errno.EPERM))

    def deny_only(self, calls: str, argument: int, values: Iterable[int]) -> None:
        self._add(calls, _branch(argument, 0xFFFFFFFF, list(values), _FAIL_WITH | errno.EPERM, _ALLOW))

    def install(self) -> None:
        """Apply the rules to this process and all its descendants, for good."""
        program = [*self._program, (_RETURN, 0, 0, _ALLOW)]
        code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        kernel.prctl(kernel.PR_SET_SECCOMP, 2, struct.pack("HP", len(program), ctypes.addressof(code)))

    def _add(self, calls: str, steps: list[tuple[int, int, int, int]]) -> None:
        for name in calls.split():
            number = _NUMBERS[name][self._column]
            if number is not None:
                self._program += [(_IF_EQUAL, 0, len(steps), number), *steps]


def _branch(argument: int, mask: int, values: list[int], hit: int, miss: int) -> list[tuple[int, int, int, int]]:
    tests = [(_IF_EQUAL, len(values) - index, 0, value & 0xFFFFFFFF) for index, value in enumerate(values)]
    return [(_LOAD, 0, 0, 16 + 8 * argument), (_AND, 0, 0, mask), *tests, (_RETURN, 0, 0, miss), (_RETURN, 0, 0, hit)]


def server_filter(shares_host: bool) -> Filter:
    """The rules for a server. `shares_host` means that it has no namespaces of its own."""
    rules = Filter()
    # Reaching into other processes, and making namespaces. The C library falls back from clone3 to clone.
    rules.deny("ptrace process_vm_readv process_vm_writev pidfd_getfd unshare setns ioprio_set")
    rules.allow_only("prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr", 0, [0])
    rules.allow_only("clone", 0, [0], mask=_NEW_NAMESPACE_FLAGS)
    rules.deny("setpriority", _PRETEND)
    rules.deny("clone3 bpf perf_event_open userfaultfd io_uring_setup syslog", errno.ENOSYS)
    # State that would outlive a run, or take memory or disk where the limits can't see it.
    rules.deny("add_key request_key keyctl memfd_create memfd_secret mq_open mq_unlink", errno.ENOSYS)
    rules.deny("shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl", errno.ENOSYS)
    rules.deny("setxattr lsetxattr fsetxattr setxattrat file_setattr fallocate", errno.EOPNOTSUPP)
    rules.deny("removexattr lremovexattr fremovexattr removexattrat", errno.EOPNOTSUPP)
    if not shares_host:
        rules.allow_only("socket", 0, [socket.AF_UNIX, socket.AF_INET, socket.AF_INET6, _NETLINK])
        return rules
    # The host's loopback can't be told from the answer's own. A stream pair, which asyncio needs, can't be redirected.
    rules.deny("socket truncate inotify_add_watch")
    rules.allow_only("socketpair", 1, [socket.SOCK_STREAM], mask=0xF)
    # Landlock doesn't cover a file's metadata. Pretending keeps shutil.copy working.
    rules.deny("chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat", _PRETEND)
    rules.deny("utime utimes utimensat futimesat", _PRETEND)
    rules.deny_only("ioctl", 1, _SET_ATTRIBUTE_IOCTLS)
    return rules


def child_filter(signals_are_scoped: bool) -> Filter:
    """The further rules for a run that shares the host's process table: stay in the group, and signal only that."""
    rules = Filter()
    rules.deny("setsid setpgid", _PRETEND)
    if not signals_are_scoped:
        pid = os.getpid()
        rules.allow_only("kill", 0, [0, pid, -pid])
        rules.allow_only("tgkill", 0, [pid])
        rules.deny("tkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal")
        rules.deny_only("fcntl", 1, _SET_OWNER_FCNTLS)
        rules.deny_only("ioctl", 1, _SET_OWNER_IOCTLS)
    return rules
