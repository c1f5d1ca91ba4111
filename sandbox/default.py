"""Choose the back end that this machine has."""

import logging
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from apigym.cache import cache_dir, digest
from apigym.errors import ApigymError
from apigym.sandbox.local import refuses_namespaces

_PRIVILEGES = re.compile(r"^(?:Uid|CapEff|NoNewPrivs|Seccomp\w*):.*", re.MULTILINE)


def default_backend() -> str:
    """`local` where it isolates, and otherwise `docker` if an engine answers.

    With neither it is `local`, which says why it can't isolate once there is code to run.
    """
    try:
        return "local" if _isolates_locally() else _docker()
    except ApigymError:
        return "local"


@cache
def _docker() -> str:
    """Raises if no engine answers. That isn't remembered, since one may be started later."""
    # The Docker SDK is slow to import.
    from apigym.sandbox.containers import engine_version

    message = "Code runs in Docker %s, since the local sandbox can't isolate it here."
    logging.getLogger(__name__).info(message, engine_version())
    return "docker"


@cache
def _isolates_locally() -> bool:
    return sys.platform == "linux" and (_has_landlock() or _has_namespaces())


def _has_landlock() -> bool:
    from apigym.sandbox.guest.isolation import landlock

    try:
        return bool(landlock.version())
    except OSError:
        return False


def _has_namespaces() -> bool:
    """Only starting a server tells, so a success is kept in the cache for later processes."""
    mark = None
    with suppress(ApigymError, OSError):
        mark = cache_dir("namespaces") / _circumstances()
        if mark.exists():
            return True
    if refuses_namespaces():
        return False
    if mark:
        with suppress(OSError):
            mark.touch()
    return True


def _circumstances() -> str:
    """This boot of this machine, and what this process is allowed."""
    facts = _PRIVILEGES.findall(Path("/proc/self/status").read_text(errors="replace"))
    facts.append(Path("/proc/sys/kernel/random/boot_id").read_text())
    for name in ("self/uid_map", "self/attr/current", "sys/user/max_user_namespaces"):
        with suppress(OSError):
            facts.append(Path("/proc", name).read_text(errors="replace"))
    return digest(facts)
