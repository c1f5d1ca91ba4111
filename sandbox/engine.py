"""Reach the Docker engine, and keep track of which process each of our containers belongs to."""

import contextlib
import os
import socket
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from docker import APIClient
from docker.context import ContextAPI
from docker.context.config import get_current_context_name
from docker.errors import APIError, DockerException
from docker.types import LogConfig
from docker.utils import kwargs_from_env

from apigym.cache import digest
from apigym.errors import Fault, InputError

OWNER_LABEL = "apigym.owner"

# The errors of `requests` are OSErrors. Those of a Windows named pipe are not.
CONNECTION_ERRORS: tuple[type[Exception], ...] = (OSError, DockerException)
if sys.platform == "win32":
    import _winapi

    import pywintypes

    CONNECTION_ERRORS += (pywintypes.error,)

# An engine that is starting or stuck accepts a connection and says nothing.
_GREETING_SECONDS = 30
# Committing an image of several gigabytes is one request.
_REQUEST_SECONDS = 900
_QUERY_PROCESS, _NO_SUCH_PROCESS = 0x1000, 87


def endpoint() -> dict[str, Any]:
    """Where the `docker` command would connect: DOCKER_HOST, or else the chosen context, or else the default socket."""
    name = os.environ.get("DOCKER_CONTEXT") or get_current_context_name()
    if os.environ.get("DOCKER_HOST") or name == "default":
        try:
            return dict(kwargs_from_env())
        except DockerException as error:
            raise InputError(f"Docker's TLS settings can't be used: {error}") from None
    try:
        context = ContextAPI.get_context(name)
    except Exception as error:
        # The SDK raises a bare Exception for a file that it can't read.
        raise InputError(f"The Docker context {name!r} can't be used: {error}") from None
    if context is None:
        raise InputError(f"There is no Docker context named {name!r}. See `docker context ls`, or set DOCKER_HOST.")
    return {"base_url": context.Host, "tls": context.TLSConfig or False}


@contextlib.contextmanager
def connect(place: dict[str, Any]) -> Iterator[APIClient]:
    """A client of its own for one piece of work, so that threads and forked processes share no connection."""
    where = place.get("base_url", "its default socket")
    try:
        engine = APIClient(**place, version="auto", timeout=_GREETING_SECONDS)
    except CONNECTION_ERRORS as error:
        raise Fault(
            f"Can't reach a Docker engine at {where}: {_first_cause(error)}. Start Docker, check that this user may "
            "use it, or set DOCKER_HOST. On Linux, `--sandbox local` needs no engine."
        ) from None
    engine.timeout = _REQUEST_SECONDS
    try:
        yield engine
    except APIError as error:
        raise Fault(f"The Docker engine refused: {error.explanation}") from None
    except CONNECTION_ERRORS as error:
        raise Fault(f"Lost the Docker engine at {where}: {_first_cause(error)}") from None
    finally:
        engine.close()


class Attachment:
    """A started container, and the stream of its standard input and output.

    The engine closes the container's input when the stream breaks, and removes the container once it has exited.
    So a program that ends with its input leaves nothing behind, however this process ends.
    """

    def __init__(self, engine: APIClient, image: str, command: list[str], host: dict[str, Any], **config: Any) -> None:
        self.container: str = engine.create_container(
            image,
            entrypoint=command,
            stdin_open=True,
            labels={OWNER_LABEL: f"{_machine()}:{os.getpid()}"},
            healthcheck={"test": ["NONE"]},
            # The proxies of Docker's own settings can hold passwords, and a log would keep every result on disk.
            use_config_proxy=False,
            host_config=engine.create_host_config(
                auto_remove=True, init=False, log_config=LogConfig(type="none"), **host
            ),
            **config,
        )["Id"]
        try:
            streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
            self._stream: Any = engine.attach_socket(self.container, streams)
            # Over a Unix socket or plain TCP, the SDK returns a read-only file around the socket.
            self.socket: Any = getattr(self._stream, "_sock", self._stream)
            engine.start(self.container)
        except BaseException:
            remove(engine, self.container)
            raise

    def detach(self) -> None:
        """Close this process's copy of the stream."""
        for part in filter(None, (getattr(self._stream, "_response", None), self._stream, self.socket)):
            with contextlib.suppress(*CONNECTION_ERRORS):
                part.close()


def image_facts(engine: APIClient, image: str) -> dict[str, Any]:
    """Raises the SDK's NotFound if the engine lacks the image."""
    return dict(engine.inspect_image(image))  # type: ignore[no-untyped-call]


def remove(engine: APIClient, container: str) -> None:
    """Kill and remove a container, unless the engine is doing so already or has gone."""
    with contextlib.suppress(*CONNECTION_ERRORS):
        engine.remove_container(container, v=True, force=True)


def reap(engine: APIClient) -> None:
    """Remove the containers of this machine's dead processes: those that never started, or that are stuck."""
    for container in engine.containers(all=True, filters={"label": OWNER_LABEL}):
        machine, _, pid = container["Labels"][OWNER_LABEL].partition(":")
        if machine == _machine() and not _is_alive(int(pid)):
            remove(engine, container["Id"])


@cache
def _machine() -> str:
    """A name for the processes whose ids this one can check. Other machines and containers may share the engine."""
    facts = [sys.platform, socket.gethostname()]
    with contextlib.suppress(OSError):
        facts += [os.readlink("/proc/self/ns/pid"), Path("/proc/sys/kernel/random/boot_id").read_text()]
    return digest(facts)


def _is_alive(pid: int) -> bool:
    try:
        if sys.platform == "win32":
            _winapi.CloseHandle(_winapi.OpenProcess(_QUERY_PROCESS, False, pid))
        else:
            os.kill(pid, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError) and getattr(error, "winerror", None) != _NO_SUCH_PROCESS
    return True


def _first_cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error)
