"""The folder that a long job writes to: one writer at a time, and only the same job may resume there."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from apigym.errors import InputError

LOCK = ".lock"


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
            raise InputError(
                f"{folder} holds {what} with other settings ({name}: {_difference(before.get(name), now.get(name))}). "
                f"Repeat its command to resume it, or give --out another folder. {hint}".rstrip()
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
