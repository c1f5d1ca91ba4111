"""Build library environments on this machine, on demand, into the cache."""

import secrets
import shutil
import subprocess
from functools import cache
from pathlib import Path

from filelock import FileLock

from apigym.cache import cache_dir
from apigym.errors import Fault, InputError
from apigym.sandbox.downloads import announce
from apigym.sandbox.installer import InstallError, find_python, run_uv
from apigym.sandbox.locks import EnvironmentSpec, Lock, install_failure, lock_for


def build_environment(spec: EnvironmentSpec) -> Path:
    """Return the folder of the environment for `spec`, building it if need be. Safe from many processes at once."""
    lock = lock_for(spec)
    folder = cache_dir("environments") / lock.key
    if _is_whole(folder):
        return folder
    with FileLock(folder.with_suffix(".lock")):
        if not _is_whole(folder):
            for stale in filter(Path.is_dir, folder.parent.glob(f"{lock.key}*")):
                shutil.rmtree(stale, ignore_errors=True)
            # The installer of a build that was killed may still be writing, so no two builds share a folder.
            partial = folder.with_suffix(f".{secrets.token_hex(4)}")
            try:
                _install(spec, lock, partial)
                partial.rename(folder)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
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


def _install(spec: EnvironmentSpec, lock: Lock, folder: Path) -> None:
    if spec.requirements:
        announce(spec, lock)
    try:
        run_uv("venv", "--no-project", "--relocatable", "--python", find_python(lock.python), folder)
    except InstallError as error:
        raise InputError(f"{spec} needs Python {lock.python}. Install it and try again.\n{error}") from None
    try:
        if packages := lock.pins + lock.wheels:
            # Without bytecode, imports from a read-only environment take twice as long. Symbolic links, which a user's
            # settings may ask for, would lead out of what the sandbox sees.
            options = ["--no-deps", "--compile-bytecode", "--link-mode=hardlink"]
            run_uv("pip", "install", "--python", folder, *options, *packages)
    except InstallError as error:
        raise install_failure(spec, error) from None
    (folder / "lock.json").write_text(lock.model_dump_json(), "utf-8")


def _is_whole(folder: Path) -> bool:
    """The interpreter is a link, which breaks when its Python is uninstalled."""
    return (folder / "lock.json").exists() and interpreter(folder).exists()
