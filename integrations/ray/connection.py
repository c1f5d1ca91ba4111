"""Join a Ray cluster, or start one on this machine."""

import logging
import os
import socket
import threading
from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any
from unittest import mock
from urllib.parse import urlsplit

import ray

from apigym.errors import Fault, InputError

_log = logging.getLogger(__name__)
_CONNECTING = threading.Lock()
# Ray would print workers' output among ours.
_QUIET: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.ERROR}


@dataclass(frozen=True)
class Node:
    """A machine of the cluster."""

    id: str
    address: str
    cpus: int


def nodes() -> list[Node]:
    """The living nodes that offer a CPU."""
    connect()
    found = [
        Node(each["NodeID"], each["NodeManagerAddress"], int(each["Resources"].get("CPU", 0)))
        for each in ray.nodes()
        if each["Alive"]
    ]
    return [node for node in found if node.cpus]


def connect() -> Hashable:
    """Connect unless this process already is. Returns a value that changes if Ray is shut down and started again."""
    with _CONNECTING:
        if not ray.is_initialized():
            _join(os.environ.get("RAY_ADDRESS") or _running_here() or "local")
    context = ray.get_runtime_context()
    return context.get_node_id(), context.get_job_id()


def _join(address: str) -> None:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    # Ray itself retries a wrong address for many minutes.
    if address not in ("auto", "local") and not _listens(address):
        raise InputError(f"Nothing answers at RAY_ADDRESS={address}. Give the HOST:PORT that `ray start` showed.")
    try:
        if address == "local":
            _log.info("Starting a Ray cluster on this machine alone. Set RAY_ADDRESS to use another.")
            _start_here()
        else:
            ray.init(address, **_QUIET)
    # Ray raises a bare Exception for a node that doesn't start.
    except Exception as error:
        raise Fault(f"Can't use the Ray cluster {address!r}: {error}") from error


def _running_here() -> str | None:
    """The address that `ray start` left. Ray's own search also takes any user's cluster from the process list."""
    address: str | None = ray._private.utils.read_ray_address()
    return address if address and _listens(address) else None


def _listens(address: str) -> bool:
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        socket.create_connection((parts.hostname, parts.port or 0), timeout=10).close()
    except (OSError, ValueError):
        return False
    return True


def _start_here() -> None:
    """Start a cluster that listens on loopback alone, and ends with this process."""
    started: Future[None] = Future()

    def host() -> None:
        try:
            # Ray has no setting for either: it looks up the machine's public address unless clusters are off, and its
            # dashboard process asks three clouds' metadata services, even with the dashboard and usage reports off.
            with (
                mock.patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0"),
                mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),
                mock.patch("ray._private.node.Node.start_api_server"),
            ):
                ray.init("local", include_dashboard=False, num_gpus=0, **_QUIET)
        except BaseException as error:
            started.set_exception(error)
            return
        started.set_result(None)
        # The kernel ends Ray's processes when the thread that started them ends.
        threading.Event().wait()

    threading.Thread(target=host, name="apigym-ray-host", daemon=True).start()
    started.result()
