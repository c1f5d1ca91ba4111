"""Build library environments on this machine, on demand, into the cache."""

import logging
import shutil
import subprocess
from functools import cache
from pathlib import Path

from filelock import FileLock

from apigym.cache import cache_dir
from apigym.errors import Fault, InputError
from apigym.sandbox.installer import InstallError, find_python, run_uv
from apigym.sandbox.locks import EnvironmentSpec, install_failure, lock_for

_log = logging.getLogger(__name__)


def build_environment(spec: EnvironmentSpec) -> Path:
    """Return the folder of the environment for `spec`, building it if need be. Safe from many processes at once."""
    lock = lock_for(spec)
    folder = cache_dir("environments") / lock.key
    if _is_whole(folder):
        return folder
    with FileLock(folder.with_suffix(".lock")):
        if _is_whole(folder):
            return folder
        if spec.requirements:
            _log.info("Installing %s", spec)
        shutil.rmtree(folder, ignore_errors=True)
        try:
            run_uv("venv", "--no-project", "--python", find_python(lock.python), folder)
        except InstallError as error:
            raise InputError(f"{spec} needs Python {lock.python}. Install it and try again.\n{error}") from None
        try:
            if packages := lock.pins + lock.wheels:
                # Without bytecode, imports from a read-only environment take twice as long.
                run_uv("pip", "install", "--python", folder, "--no-deps", "--compile-bytecode", *packages)
        except InstallError as error:
            raise install_failure(spec, error) from None
        (folder / "lock.json").write_text(lock.model_dump_json(), "utf-8")
    return folder


def interpreter(folder: Path) -> Path:
    return folder / "bin" / "python"


@cache
def base_prefix(folder: Path) -> Path:
    """The installation that an environment's interpreter and standard library come from."""
    code = "import sys; print(sys.base_prefix)"
    done = subprocess.run([interpreter(folder), "-I", "-c", code], capture_output=True, text=True)
    if done.returncode:
        raise Fault(f"The interpreter of {folder} doesn't start. Delete that folder to rebuild it.\n{done.stderr}")
    return Path(done.stdout.strip())


def _is_whole(folder: Path) -> bool:
    """The lock is written last. The interpreter is a link, which breaks when its Python is uninstalled."""
    return (folder / "lock.json").exists() and interpreter(folder).exists()
