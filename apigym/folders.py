"""The folders that apigym writes to: one writer at a time, only the same job may resume, and no one's file is lost."""

import hashlib
import json
import logging
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from apigym.errors import InputError
from apigym.records import write_atomically

LOCK = ".lock"
# A line for each version of each file that apigym wrote in the folder: its SHA-256, a space, and its path from there.
WRITTEN = ".apigym-written"


def write_own(folder: Path, files: Mapping[str, bytes | None]) -> None:
    """Write files by their paths from `folder`, and delete those given as None. Each appears whole or not at all.

    Raises InputError, with nothing done, if that would lose a file that apigym didn't write, or that was changed since.
    """
    try:
        before = {name: _entry_of(folder, name) for name in files}
        after = {name: _entry(name, data) for name, data in files.items() if data is not None}
        require_own(folder, [name for name in files if before[name] != after.get(name)])
        folder.mkdir(parents=True, exist_ok=True)
        # Noted first, so that a kill leaves no file of ours that seems to be someone else's.
        known = _entries(folder)
        with (folder / WRITTEN).open("ab") as written:
            written.write(b"".join(b"\n" + entry for entry in after.values() if entry not in known))
        for name, data in files.items():
            if data is None:
                (folder / name).unlink(missing_ok=True)
            elif before[name] != after[name]:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                write_atomically(folder / name, data)
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {error.strerror}. Give --out another place.") from None


def require_own(folder: Path, names: Iterable[str]) -> None:
    """Raise InputError unless each of these files is absent, empty, or as apigym wrote it."""
    known = _entries(folder)
    for name in names:
        if _entry_of(folder, name) not in (None, _entry(name, b""), *known):
            reason = "was changed after apigym wrote it" if name in written_in(folder) else "isn't known to be apigym's"
            raise InputError(f"{folder / name} {reason}, so it is left alone. Move it, or give --out another place.")


def set_aside(folder: Path, names: Iterable[str], marked: str, mark: bytes) -> None:
    """Make room where the file `marked` shows that apigym wrote these files, but no digest tells of edits."""
    if written_in(folder) or not (os.path.isfile(folder / marked) and mark in (folder / marked).read_bytes()):
        return
    try:
        aside = Path(tempfile.mkdtemp(prefix="earlier-", dir=folder))
        for name in (name for name in names if os.path.lexists(folder / name)):
            (folder / name).rename(aside / name)
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {error.strerror}. Give --out another place.") from None
    logging.getLogger(__name__).warning("The earlier %s is now in %s.", marked, aside)


def written_in(folder: Path) -> set[str]:
    """The paths of the files that apigym has written in `folder`, whether or not they are still there and unchanged."""
    return {os.fsdecode(entry.partition(b" ")[2]) for entry in _entries(folder)}


def _entries(folder: Path) -> set[bytes]:
    return (
        set(filter(None, (folder / WRITTEN).read_bytes().splitlines())) if os.path.isfile(folder / WRITTEN) else set()
    )


def _entry(name: str, data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode() + b" " + os.fsencode(name)


def _entry_of(folder: Path, name: str) -> bytes | None:
    """None if nothing is there. What isn't a readable file matches no entry."""
    path = folder / name
    if os.path.isfile(path) and os.access(path, os.R_OK):
        return _entry(name, path.read_bytes())
    return b"" if os.path.lexists(path) else None


@contextmanager
def claim(folder: Path, is_ours: Callable[[set[str]], bool]) -> Iterator[None]:
    """Create `folder` and be its only writer. One that holds files is refused unless `is_ours` accepts their names."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir()}
        visible = sorted(name for name in names if not name.startswith("."))
        if visible and not is_ours(names):
            raise InputError(f"{folder} holds other files, such as {visible[0]}. Give --out a new or empty folder.")
        lock = FileLock(folder / LOCK, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another process is writing to {folder}. Wait for it, or give --out another folder."
        ) from None
    except OSError as error:
        raise InputError(f"Can't write to {folder}: {error.strerror}.") from None
    with lock:
        yield


def require_same(
    folder: Path, what: str, before: Mapping[str, object], now: Mapping[str, object], hint: str = ""
) -> None:
    """Refuse to resume `what`, such as "a run", if a setting differs from the one that the folder records."""
    for name in {**before, **now}:
        if before.get(name) != now.get(name):
            is_edit = name.startswith("digest of")
            advice = (
                "A file or code behind that has changed. Restore it" if is_edit else "Repeat its command to resume it"
            )
            raise InputError(
                f"{folder} holds {what} with other settings ({name}: {_difference(before.get(name), now.get(name))}). "
                f"{advice}, or give --out another folder. {hint}".rstrip()
            )


def _difference(before: object, now: object) -> str:
    if isinstance(before, list) and isinstance(now, list):
        sides = {
            "new": [each for each in now if each not in before],
            "gone": [each for each in before if each not in now],
        }
        if changes := [f"{len(items)} {side}, such as {items[0]!r}" for side, items in sides.items() if items]:
            return "; ".join(changes)
    return ", and now ".join(json.dumps(each, default=str) for each in (before, now))
