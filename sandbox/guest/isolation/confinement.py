"""The ways to confine a server and its runs. Each knows how to find and end all the processes of a run."""

from __future__ import annotations

import contextlib
import os
import re
import resource
import signal
import sys
import tempfile
from typing import Any, Callable, Sequence

from . import kernel, landlock, namespaces, seccomp, users
from .processes import Process, processes
from .scratch import Scratch

_DEVICES = ["/dev/null", "/dev/zero", "/dev/urandom", "/dev/random"]
_MACHINE_FACTS = ["/proc/cpuinfo", "/proc/meminfo", "/proc/stat"]
# Where processes are counted per user, the hard limit must leave room for the user's other programs.
_ROOM_FOR_OTHERS = 4096
_ROOM_FOR_THE_SERVER = 8


class Unconfined:
    """No isolation: a temporary folder, a process group and the limits."""

    # Whether the scratch folder lacks a size of its own, so that the watchdog must measure it.
    measures_disk = True

    def __init__(self, settings: dict[str, Any]) -> None:
        folder = os.path.realpath(tempfile.mkdtemp(prefix="apigym-"))
        self.scratch = [Scratch(folder)]
        self.other_tasks = _ROOM_FOR_OTHERS + sum(process.threads for process in processes())
        _fork_server(lambda: self._sweep(folder))

    def confine_child(self) -> None:
        os.setpgid(0, 0)

    def processes(self, child: int) -> list[Process]:
        return [process for process in processes() if process.group == child]

    def kill(self, child: int) -> None:
        for send in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                send(child, signal.SIGKILL)

    def _sweep(self, folder: str) -> None:
        """In the supervisor, once the server is gone: end the run that it may have left, and remove its folder."""
        session = os.getpid()
        left = [process for process in processes() if process.session == session and process.pid != session]
        # What an import started shares the supervisor's group, and is ended by its own id.
        for target in {process.pid if process.group == session else process.group for process in left}:
            self.kill(target)
        _reap()
        self.scratch[0].wipe()
        os.rmdir(folder)


class Landlocked(Unconfined):
    """Landlock and seccomp, for hosts that deny namespaces."""

    def __init__(self, settings: dict[str, Any]) -> None:
        landlock.version()
        super().__init__(settings)
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
        readable, writable = settings["readable"] + _MACHINE_FACTS, [self.scratch[0].path, *_DEVICES]
        self._run_rules = landlock.Ruleset(readable, settings["hidden"], writable)
        landlock.Ruleset([*readable, "/proc"], settings["hidden"], writable).enter()
        uid = users.spare_uid()
        _lock_down(shares_host=True, keep=users.switch_in_place(uid))
        if os.getuid() == uid:
            self.other_tasks = _ROOM_FOR_THE_SERVER

    def confine_child(self) -> None:
        super().confine_child()
        self._run_rules.enter()
        seccomp.child_filter(self._run_rules.scopes_signals).install()
        kernel.prctl(kernel.PR_SET_DUMPABLE, 1)


class Contained(Unconfined):
    """The server is process 1 of a container. Runs can't signal it, and it can end all of them with one call."""

    measures_disk = False

    def __init__(self, settings: dict[str, Any]) -> None:
        if os.getpid() != 1:
            raise OSError("the server must be process 1 of its container")
        self.scratch = [Scratch(folder) for folder in namespaces.SCRATCH]
        self.other_tasks = _ROOM_FOR_OTHERS
        self._make_dumpable = kernel.prepared_prctl(kernel.PR_SET_DUMPABLE, 1)
        _lock_down(shares_host=False)

    def confine_child(self) -> None:
        os.setsid()
        self._make_dumpable()

    def processes(self, child: int) -> list[Process]:
        return [process for process in processes() if process.pid != 1]

    def kill(self, child: int) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)


class Namespaced(Contained):
    """A container that the server builds for itself."""

    def __init__(self, settings: dict[str, Any]) -> None:
        uid = namespaces.unshare()
        _fork_server(lambda: None)
        namespaces.furnish(settings["readable"], settings["hidden"], _DEVICES, settings["disk"], uid)
        super().__init__(settings)
        if os.getuid() == uid or (uid is None and _counts_by_namespace()):
            self.other_tasks = _ROOM_FOR_THE_SERVER


KINDS = {"namespaces": Namespaced, "landlock": Landlocked, "container": Contained, "none": Unconfined}


def finish(isolation: Unconfined, child: int) -> tuple[int, float]:
    """End every process of a run. Returns the child's wait status and the CPU time that it took."""
    isolation.kill(child)
    _, status, usage = os.wait4(child, 0)
    _reap()
    return status, usage.ru_utime + usage.ru_stime


def _reap() -> None:
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()


def _counts_by_namespace() -> bool:
    """Whether a user namespace has a count of processes of its own."""
    return [int(part) for part in re.findall(r"\d+", os.uname().release)[:2]] >= [5, 14]


def _lock_down(shares_host: bool, keep: Sequence[int] = ()) -> None:
    kernel.drop_capabilities(keep)
    # A change of user clears the parent-death signal.
    kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
    kernel.prctl(kernel.PR_SET_DUMPABLE, 0)
    seccomp.server_filter(shares_host).install()


def _fork_server(clean_up: Callable[[], None]) -> None:
    """Return in a child. The parent stays outside the confinement, to clean up however the server ends."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    linux = sys.platform.startswith("linux")
    if linux:
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
    server = os.fork()
    if server == 0:
        if linux:
            kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
        return

    def end_server(*_: object) -> None:
        # The host closes the server's input first, so it may have ended by itself.
        with contextlib.suppress(ProcessLookupError):
            os.kill(server, signal.SIGKILL)

    try:
        signal.signal(signal.SIGTERM, end_server)
        while os.wait()[0] != server:
            pass
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        clean_up()
    finally:
        os._exit(0)
