"""What is kept in the cache about a large suite. Loading works without it, whatever state the cache is in."""

import datetime
import hashlib
import io
import logging
import pickle
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

from pydantic import BaseModel

from apigym.cache import cache_dir, digest, locked
from apigym.errors import ApigymError
from apigym.records import write_atomically

Value = TypeVar("Value")

_log = logging.getLogger(__name__)


class _Records(pickle.Unpickler):
    """Builds only data. Pickles spare the validation of each record, which is most of the time of a load."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("datetime", "date"):
            return datetime.date
        if module.startswith("apigym.tasks."):
            found = super().find_class(module, name)
            if isinstance(found, type) and issubclass(found, BaseModel | tuple):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a suite")


def unpickled(data: bytes) -> Any:
    return _Records(io.BytesIO(data)).load()


def recall(part: Path, version: str) -> Any:
    """What this `version` of the code kept about a part of a suite. None if that is missing or damaged."""
    try:
        with _file(part).open("rb") as file:
            checksum, start = file.readline(100), file.tell()
            if checksum != _checksum(file, version):
                return None
            file.seek(start)
            return _Records(file).load()
    except (OSError, ApigymError, pickle.UnpicklingError):
        return None


def keep(part: Path, version: str, value: object) -> None:
    """Replace what was kept about `part`. Raises ApigymError if the cache can't be written to."""
    data = pickle.dumps(value)
    write_atomically(_file(part), _checksum(io.BytesIO(data), version) + data)


def up_to_date(part: Path, version: str, holds: Callable[[Value], bool], renew: Callable[[Any], Value]) -> Value:
    """What was kept, if it still `holds`, or else what `renew` makes of it. One process renews while others wait."""
    kept: Value | None = recall(part, version)
    if kept is not None and holds(kept):
        return kept
    del kept
    with ExitStack() as stack:
        with suppress(ApigymError):
            stack.enter_context(locked(Path(f"{_file(part)}.lock")))
        latest: Value | None = recall(part, version)
        if latest is not None and holds(latest):
            return latest
        value = renew(latest)
        try:
            keep(part, version, value)
        except ApigymError as error:
            _log.warning("%s will be read in full again at the next load. %s", part, error)
        return value


def _file(part: Path) -> Path:
    return cache_dir("suite-indexes") / f"{digest(str(part.parent))}.{part.name}"


def _checksum(file: IO[bytes], version: str) -> bytes:
    hashed = hashlib.sha256(version.encode())
    while block := file.read(1 << 16):
        hashed.update(block)
    return f"{hashed.hexdigest()}\n".encode()
