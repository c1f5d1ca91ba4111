"""Build the Docker image of a library environment: the base, a layer of packages, and a layer with the guest.

A layer is made by running commands in a container and committing it. A Dockerfile would record its build arguments,
and with them an index's password, in the image's history. The variables of one command are recorded nowhere.
"""

import contextlib
import io
import logging
import os
import re
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from docker import APIClient
from docker.errors import APIError, DockerException, NotFound
from filelock import FileLock

from apigym.cache import cache_dir, digest
from apigym.errors import Fault, InputError
from apigym.sandbox.downloads import announce
from apigym.sandbox.engine import OWNER_LABEL, Attachment, image_facts, remove
from apigym.sandbox.installer import InstallError, index_settings
from apigym.sandbox.locks import EnvironmentSpec, Lock, install_failure, restore_wheels
from apigym.sandbox.server import GUEST, guest_digest

_ENVIRONMENT, _GUEST, _CONTEXT = "/opt/apigym/environment", "/opt/apigym/guest", "/opt/apigym/context"
PYTHON, BOOT = f"{_ENVIRONMENT}/bin/python", f"{_GUEST}/boot.py"

_INTEGRITY = (GUEST / "integrity.py").read_text("utf-8")
# Run in a container, it prints `[]` if the environment is whole.
LIST_DAMAGE = f"{_INTEGRITY}\nprint(damaged_files({_ENVIRONMENT!r}, read_inventory({_ENVIRONMENT!r}))[:1])"

_PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy")
_ADVICE = "Choose another with `--image`, where {python} stands for the version."

_log = logging.getLogger(__name__)


def build_image(engine: APIClient, base: str, spec: EnvironmentSpec, lock: Lock, damaged: str | None = None) -> str:
    """Return the name of the image for `lock`, building what the engine lacks. Safe from many processes at once.

    If the image still has the id `damaged`, it is built anew.
    """
    base = base.replace("{python}", lock.python)
    key = digest(_base_id(engine, base), lock.key)
    packages, whole = f"apigym-packages:{key}", f"apigym:{digest(key, guest_digest())}"

    def install(container: _Container) -> None:
        _check_base(container, base, spec, lock)
        _install(container, spec, lock)
        container.run(PYTHON, "-c", f"{_INTEGRITY}\nwrite_inventory({_ENVIRONMENT!r})")

    if damaged or not _exists(engine, whole):
        with FileLock(cache_dir("images") / f"{key}.lock"):
            if _exists(engine, whole) and image_facts(engine, whole)["Id"] == damaged:
                _log.warning("The image of %s is damaged. Rebuilding it.", spec)
                for name in filter(partial(_exists, engine), (whole, packages)):
                    engine.remove_image(name, force=True)
            _add_layer(engine, base, packages, install)
            _add_layer(engine, packages, whole, _copy_guest)
    return whole


class _Container:
    """A running container, whose files become a layer."""

    def __init__(self, engine: APIClient, container: str) -> None:
        self._engine, self._container = engine, container

    def copy(self, folder: str, files: dict[str, Path | bytes]) -> None:
        """Put files in `folder`, readable by all and owned by root, whatever they are on this machine."""
        with tempfile.TemporaryFile() as archive:
            with tarfile.open(fileobj=archive, mode="w") as tar:
                for name, source in files.items():
                    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as content:
                        entry = tarfile.TarInfo(f"{folder[1:]}/{name}")
                        entry.size = content.seek(0, os.SEEK_END)
                        content.seek(0)
                        tar.addfile(entry, content)
            archive.seek(0)
            self._engine.put_archive(self._container, "/", archive)

    def run(self, *command: str, variables: dict[str, str] | None = None) -> str:
        """Run a command and return what it printed. Raises InstallError if it fails."""
        process = self._engine.exec_create(self._container, list(command), environment=variables)["Id"]
        # The SDK sets no timeout on a stream, and an install may be silent for long.
        output = b"".join(self._engine.exec_start(process, stream=True)).decode(errors="replace").strip()
        # The stream can end before the process does, and there is no exit code until then.
        while (state := self._engine.exec_inspect(process))["Running"]:
            time.sleep(0.05)
        if state["ExitCode"] != 0:
            raise InstallError(output)
        return output


def _add_layer(engine: APIClient, parent: str, name: str, fill: Callable[[_Container], None]) -> None:
    if not _exists(engine, name):
        with _idle_container(engine, parent) as container:
            fill(_Container(engine, container))
            repository, tag = name.split(":")
            engine.commit(container, repository, tag, conf={"Labels": {OWNER_LABEL: ""}})


@contextlib.contextmanager
def _idle_container(engine: APIClient, image: str) -> Iterator[str]:
    # The engine's own network reaches an index on loopback or behind a VPN. Engines that remap users forbid it.
    remaps = "name=userns" in (engine.info().get("SecurityOptions") or [])
    host = {"network_mode": "default" if remaps else "host"}
    try:
        attachment = Attachment(engine, image, ["cat"], host, user="0:0", working_dir="/")
    except APIError as error:
        raise Fault(f"Can't start a container of the image {image}: {error.explanation}") from None
    try:
        yield attachment.container
    finally:
        remove(engine, attachment.container)
        attachment.detach()


def _exists(engine: APIClient, image: str) -> bool:
    try:
        image_facts(engine, image)
    except NotFound:
        return False
    return True


def _base_id(engine: APIClient, base: str) -> str:
    try:
        if not _exists(engine, base):
            _log.info("Pulling %s", base)
            for step in engine.pull(base, stream=True, decode=True):
                # A pull that fails midway raises nothing. Newer engines deprecate the field `error`.
                if problem := step.get("errorDetail", {}).get("message") or step.get("error"):
                    raise DockerException(problem)
    except DockerException as error:
        reason = getattr(error, "explanation", error)
        raise InputError(f"Can't get the base image {base}: {reason}\nPull or load it yourself. {_ADVICE}") from None
    return str(image_facts(engine, base)["Id"])


def _check_base(container: _Container, base: str, spec: EnvironmentSpec, lock: Lock) -> None:
    try:
        found = container.run("python3", "--version").removeprefix("Python ")
        if found.split(".")[:2] != lock.python.split(".")[:2]:
            raise InputError(f"The base image {base} has Python {found}, and {spec} needs {lock.python}. {_ADVICE}")
        container.run("python3", "-m", "venv", "--without-pip", _ENVIRONMENT)
        if lock.pins or lock.wheels:
            container.run("python3", "-m", "pip", "--python", PYTHON, "--version")
    except InstallError as error:
        needs = "python3 with venv, and pip 22.3 or later"
        raise InputError(f"The base image {base} must have {needs}. {_ADVICE}\n{error}") from None


def _install(container: _Container, spec: EnvironmentSpec, lock: Lock) -> None:
    if not lock.pins and not lock.wheels:
        return
    announce(spec, lock, " in a Docker image")
    restore_wheels(spec, lock)
    files, variables = _pip_settings(lock)
    wheels = {f"wheels/{wheel.name}": wheel for wheel in map(Path, lock.wheels)}
    requirements = spec.for_installer([*lock.pins, *(f"{_CONTEXT}/{name}" for name in wheels)])
    container.copy(_CONTEXT, {**files, **wheels, "requirements.txt": requirements.encode()})
    options = ["--quiet", "--no-deps", "--no-cache-dir", "--no-input", "--requirement", f"{_CONTEXT}/requirements.txt"]
    try:
        container.run("python3", "-m", "pip", "--python", PYTHON, "install", *options, variables=variables)
    except InstallError as error:
        raise install_failure(spec, error) from None
    container.run("rm", "-r", _CONTEXT)


def _pip_settings(lock: Lock) -> tuple[dict[str, Path], dict[str, str]]:
    """The files and variables that let pip in the container see the packages that uv saw on this machine."""
    settings = index_settings()
    variables = {name: os.environ[name] for name in _PROXIES if name in os.environ}
    variables.update(PIP_DISABLE_PIP_VERSION_CHECK="1", PIP_DEFAULT_TIMEOUT="180")
    if index := settings.get("UV_DEFAULT_INDEX"):
        variables["PIP_INDEX_URL"] = _without_name(index)
    if extras := f"{os.environ.get('UV_INDEX', '')} {settings.get('UV_EXTRA_INDEX_URL', '')}".split():
        variables["PIP_EXTRA_INDEX_URL"] = " ".join(map(_without_name, extras))

    places = [place for place in settings.get("UV_FIND_LINKS", "").split(",") if place]
    pinned = tuple(_file_prefix(pin.replace("==", "-")) for pin in lock.pins)
    offered = [file for place in places if os.path.isdir(place) for file in Path(place).iterdir()]
    files = {f"links/{file.name}": file for file in offered if _file_prefix(file.name).startswith(pinned)}
    links = [*([f"{_CONTEXT}/links"] if files else []), *(place for place in places if "://" in place)]
    if links:
        variables["PIP_FIND_LINKS"] = " ".join(links)

    if os.path.isfile(certificate := settings.get("SSL_CERT_FILE", "")):
        files["certificate.pem"] = Path(certificate)
        variables["PIP_CERT"] = f"{_CONTEXT}/certificate.pem"
    return files, variables


def _without_name(index: str) -> str:
    """uv lets an index be written as `name=URL`."""
    return re.sub(r"^[\w.-]+=", "", index)


def _file_prefix(text: str) -> str:
    return re.sub(r"[-_.]+", "-", text).lower() + "-"


def _copy_guest(container: _Container) -> None:
    container.copy(_GUEST, {file.relative_to(GUEST).as_posix(): file for file in GUEST.rglob("*.py")})
    # The official images ship the standard library without bytecode, and a read-only root can't add it later.
    library = container.run(PYTHON, "-c", "import os; print(os.path.dirname(os.__file__))")
    with contextlib.suppress(InstallError):
        container.run(PYTHON, "-m", "compileall", "-qq", "-x", "/(tests?|site-packages)/", _GUEST, library)
