"""Tell whether a library environment still has the files that were installed. The host uses this too."""

from __future__ import annotations

import csv
import glob
import json
import os
import zlib
from typing import Any

INVENTORY = "inventory.json"

# Nothing that an answer runs reads these, and they are most of the files that would have to be looked at.
_IDLE_FOLDERS = ("tests", "include", "bin", "licenses")
_IDLE_FILES = (".pyi", ".h", ".hpp", ".pxd", ".pyx")
_SECOND = 10**9


def write_inventory(folder: str) -> None:
    """Note each file's size, mode, time and checksum, by its path in `folder`."""
    inventory = {}
    for place, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in _IDLE_FOLDERS]
        for path in (os.path.join(place, name) for name in names if not name.endswith(_IDLE_FILES)):
            if not os.path.islink(path) and path != os.path.join(folder, INVENTORY):
                facts = os.stat(path)
                entry = [facts.st_size, facts.st_mode, facts.st_mtime_ns, _checksum(path)]
                inventory[os.path.relpath(path, folder)] = entry
    with open(os.path.join(folder, INVENTORY), "w") as file:
        json.dump(inventory, file)


def read_inventory(folder: str) -> dict[str, Any] | None:
    try:
        with open(os.path.join(folder, INVENTORY)) as file:
            return dict(json.load(file))
    except (OSError, ValueError):
        return None


def damaged_files(folder: str, inventory: dict[str, Any] | None) -> list[str]:
    """The files that are gone or changed. Without an inventory, the packages' own records give the sizes."""
    if inventory is None:
        return _unlike_records(folder)
    try:
        # Most of the time goes on following paths, and those from the root are twice as long.
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError:
        return list(inventory)
    try:
        return [name for name, entry in inventory.items() if not _is_as_listed(folder, descriptor, name, entry)]
    finally:
        os.close(descriptor)


def _is_as_listed(folder: str, descriptor: int, name: str, entry: list[int]) -> bool:
    size, mode, time, checksum = entry
    try:
        facts = os.stat(name, dir_fd=descriptor)
        if facts.st_mtime_ns == time and facts.st_size == size and facts.st_mode == mode:
            return True
        if (facts.st_size, facts.st_mode & mode & 0o444) != (size, mode & 0o444):
            return False
        # An image keeps whole seconds. A copy of the cache has other times, and is read once to be sure.
        if facts.st_mtime_ns not in (time, time - time % _SECOND):
            if _checksum(os.path.join(folder, name)) != checksum:
                return False
            entry[2] = facts.st_mtime_ns
    except FileNotFoundError:
        return name.endswith(".pyc")
    except OSError:
        return False
    return True


def _unlike_records(folder: str) -> list[str]:
    unlike = []
    for info in glob.glob(os.path.join(glob.escape(folder), "lib", "*", "site-packages", "*.dist-info")):
        try:
            with open(os.path.join(info, "RECORD"), encoding="utf-8", newline="") as file:
                listed = [(name, size) for name, _, size in filter(None, csv.reader(file))]
        except (OSError, ValueError):
            unlike.append(info)
            continue
        for name, size in listed:
            path = os.path.join(os.path.dirname(info), name)
            is_checked = not name.startswith("..") and not name.endswith((".pyc", "/"))
            if is_checked and not (os.path.isfile(path) and size in ("", str(os.path.getsize(path)))):
                unlike.append(path)
    return [os.path.relpath(path, folder) for path in unlike]


def _checksum(path: str) -> int:
    checksum = 0
    with open(path, "rb") as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            checksum = zlib.crc32(block, checksum)
    return checksum
