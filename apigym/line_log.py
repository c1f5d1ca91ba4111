"""A JSON Lines file that is only added to, and that survives a kill or a full disk in the middle of a line."""

import json
import math
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import Generic

from apigym.errors import Fault
from apigym.records import Model, parse_lines, read_text, write_atomically


class LineLog(Generic[Model]):
    """Any thread may append. The caller sees to it that only one process does."""

    def __init__(self, path: Path, model: type[Model]) -> None:
        self.path, self._model = path, model
        self._lock = threading.Lock()
        self._file: FileIO | None = None

    def read(self) -> list[Model]:
        """The records, less a last line that was cut short."""
        whole, _, last = read_text(self.path, math.inf).rpartition("\n") if self.path.exists() else ("", "", "")
        with suppress(ValueError):
            json.loads(last)
            whole = f"{whole}\n{last}"
        return [record for _, record in parse_lines(whole, self.path, self._model)]

    @contextmanager
    def restart(self, records: Iterable[Model]) -> Iterator[None]:
        """Make `records` the whole file, and keep it open for `append`."""
        data = b"".join(map(_line, records))
        if not self.path.exists() or self.path.read_bytes() != data:
            write_atomically(self.path, data)
        self._file = FileIO(self.path, "a")
        try:
            yield
        finally:
            with self._lock:
                self._file.close()

    def append(self, record: Model) -> None:
        data = memoryview(_line(record))
        with self._lock:
            if self._file is None or self._file.closed:
                raise Fault(f"{self.path} is closed.")
            size = self._file.seek(0, 2)
            try:
                while data:
                    data = data[self._file.write(data) :]
            except OSError as error:
                with suppress(OSError):
                    self._file.truncate(size)
                raise Fault(f"Can't write {self.path}: {error.strerror}. Make room, and repeat the command.") from None


def _line(record: Model) -> bytes:
    """ASCII only, so that a cut can't fall inside a character."""
    return json.dumps(record.model_dump(mode="json")).encode() + b"\n"
