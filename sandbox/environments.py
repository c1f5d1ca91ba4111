"""Build library environments on this machine, on demand, into the cache."""

import logging
import os
import secrets
import shutil
import subprocess
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from apigym.cache import cache_dir
from apigym.errors import Fault, InputError
from apigym.sandbox.downloads import announce
from apigym.sandbox.guest import integrity
from apigym.sandbox.installer import InstallError, find_python, run_uv
from apigym.sandbox.locks import EnvironmentSpec, Lock, install_failure, lock_for, restore_wheels


def build_environment(spec: EnvironmentSpec) -> Path:
    """Return the folder of the environment for `spec`, building it if it is absent or damaged.

    It is safe from many processes at once.
    """
    lock = lock_for(spec)
    folder = cache_dir("environments") / lock.key
    if _is_whole(folder):
        return folder
    with FileLock(folder.with_suffix(".lock")):
        if not _is_whole(folder) and not _adopt(folder, lock):
            _replace(spec, lock, folder)
    return folder


def build_stamp(folder: Path) -> tuple[int, int] | None:
    """What tells one build of an environment from the next, or None if there is none."""
    try:
        facts = os.stat(f"{folder}/{integrity.INVENTORY}")
    except OSError:
        return None
    return facts.st_ino, facts.st_mtime_ns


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


def _replace(spec: EnvironmentSpec, lock: Lock, folder: Path) -> None:
    for stale in filter(Path.is_dir, folder.parent.glob(f"{lock.key}.*")):
        shutil.rmtree(stale, ignore_errors=True)
    damaged = integrity.damaged_files(str(folder), integrity.read_inventory(str(folder)))
    if damaged:
        logging.getLogger(__name__).warning("The environment of %s is damaged, at %s. Rebuilding it.", spec, damaged[0])
    if spec.requirements:
        announce(spec, lock)
    restore_wheels(spec, lock)
    # The installer of a build that was killed may still be writing, so no two builds share a folder.
    new, old = (folder.with_suffix(f".{secrets.token_hex(4)}") for _ in range(2))
    try:
        _install(spec, lock, new)
        # The files are hard links into the installer's cache, so writing to one has damaged that too.
        if integrity.damaged_files(str(new), None) or any(_same_file(folder / name, new / name) for name in damaged):
            shutil.rmtree(new)
            _install(spec, lock, new, "--no-cache")
        integrity.write_inventory(str(new))
        with suppress(FileNotFoundError):
            folder.rename(old)
        new.rename(folder)
    finally:
        for each in (new, old):
            shutil.rmtree(each, ignore_errors=True)


def _install(spec: EnvironmentSpec, lock: Lock, folder: Path, *extra: str) -> None:
    try:
        run_uv("venv", "--no-project", "--relocatable", "--python", find_python(lock.python), folder)
    except InstallError as error:
        raise InputError(f"{spec} needs Python {lock.python}. Install it and try again.\n{error}") from None
    try:
        if lock.pins or lock.wheels:
            # Without bytecode, imports from a read-only environment take twice as long. Symbolic links, which a user's
            # settings may ask for, would lead out of what the sandbox sees.
            options = ["--no-deps", "--compile-bytecode", "--link-mode=hardlink", *extra]
            # Other users can read a command's arguments, and a pin may hold a password.
            pins = spec.for_installer(lock.pins)
            run_uv("pip", "install", "--python", folder, *options, "-r-", *lock.wheels, text=pins)
    except InstallError as error:
        raise install_failure(spec, error) from None
    (folder / "lock.json").write_text(lock.model_dump_json(), "utf-8")


def _is_whole(folder: Path) -> bool:
    """The interpreter is a link, which breaks when its Python is uninstalled."""
    inventory = _inventory(folder, build_stamp(folder))
    return bool(inventory) and interpreter(folder).exists() and not integrity.damaged_files(str(folder), inventory)


@lru_cache(maxsize=64)
def _inventory(folder: Path, stamp: object) -> dict[str, Any] | None:
    return integrity.read_inventory(str(folder)) if stamp else None


def _adopt(folder: Path, lock: Lock) -> bool:
    """Take the inventory of an environment that has none, if every package is as its own record says."""
    packages = [*folder.glob("lib/*/site-packages/*-info")]
    is_there = all(path.exists() for path in (folder / "lock.json", folder / "pyvenv.cfg", interpreter(folder)))
    if build_stamp(folder) or not is_there or len(packages) < len(lock.pins + lock.wheels):
        return False
    if integrity.damaged_files(str(folder), None):
        return False
    integrity.write_inventory(str(folder))
    return True


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
