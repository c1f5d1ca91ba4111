"""Tell whether a suite's files have changed, without reading those that haven't."""

import hashlib
import os
import stat
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from apigym.errors import ApigymError
from apigym.records import MOST_BYTES
from apigym.tasks.files import paths_under, yaml_names
from apigym.tasks.kept import keep, recall

# Fewer bytes than this are parsed in about half a second, and the cache would gain little.
LARGE = 1 << 20

_PARSED = ("manifest", "tasks", "knowledge")
_FOLDERS = ("tasks", "knowledge", "locks", "releases", "splits")
# Some file systems count time in steps of two seconds. Until a file's step is over, an edit may leave its times alone.
_SETTLED_NS = 3 * 10**9
_VERSION = "sha256 by stamp"

Digests = dict[str, bytes]
Loaded = TypeVar("Loaded")


class Contents(NamedTuple):
    """The digest of each file, by part and path. A suite `is_large` by the size of what a load parses."""

    parts: dict[str, Digests]
    is_large: bool


@dataclass
class _LastLoad:
    known: dict[int, bytes] = field(default_factory=dict)
    result: tuple[Contents, Any] | None = None


def unless_unchanged(folder: Path, load: Callable[[Path, Contents], Loaded]) -> Loaded:
    """Load the folder, or give what this process last loaded from it if every file is as it was then."""
    last = _last_load(folder)
    contents, last.known = _contents(folder, last.known)
    if (result := last.result) is None or result[0] != contents:
        result = last.result = contents, load(folder, contents)
    loaded: Loaded = result[1]
    return loaded


@lru_cache(maxsize=32)
def _last_load(_folder: Path) -> _LastLoad:
    return _LastLoad()


def _contents(folder: Path, known: dict[int, bytes]) -> tuple[Contents, dict[int, bytes]]:
    """The folder as it is now, and what to give as `known` the next time: the digests of files, by their stamps."""
    settled = time.time_ns() - _SETTLED_NS
    paths = {"manifest": [str(folder / name) for name in yaml_names() if os.path.exists(folder / name)]}
    paths |= {part: paths_under(folder / part) for part in _FOLDERS}
    stamps = {part: [_stamp(path, settled) for path in each] for part, each in paths.items()}
    sizes = {part: sum(size for _, size in each) for part, each in stamps.items()}
    if (is_kept := sum(sizes.values()) >= LARGE) and not known:
        known = recall(folder / "stamps", _VERSION) or {}

    parts: dict[str, Digests] = {part: {} for part in paths}
    learnt: dict[int, bytes] = {}
    for part, digests in parts.items():
        for path, (stamp, _) in zip(paths[part], stamps[part], strict=True):
            digests[path] = known[stamp] if stamp is not None and stamp in known else file_digest(path)
            if stamp is not None and digests[path]:
                learnt[stamp] = digests[path]
    if is_kept and learnt != known:
        with suppress(ApigymError):
            keep(folder / "stamps", _VERSION, learnt)
    return Contents(parts, sum(sizes[part] for part in _PARSED) >= LARGE), learnt


def file_digest(path: str) -> bytes:
    """Empty for what can't be read as a file. Whatever needs that will say so."""
    with suppress(OSError):
        if stat.S_ISREG((status := os.stat(path)).st_mode) and status.st_size <= MOST_BYTES:
            hashed = hashlib.sha256()
            with open(path, "rb", buffering=0) as file:
                while block := file.read(1 << 16):
                    hashed.update(block)
            return hashed.digest()[:12]
    return b""


def _stamp(path: str, settled: int) -> tuple[int | None, int]:
    """A number that any later edit of the file will change, if there is one yet, and the file's size."""
    try:
        status = os.stat(path)
    except OSError:
        return None, 0
    # A program can set the time of modification back, but not that of the last change.
    times = status.st_mtime_ns, status.st_ctime_ns
    stamp = hash((zlib.crc32(os.fsencode(path)), status.st_ino, status.st_size, *times))
    return stamp if max(times) < settled else None, status.st_size
