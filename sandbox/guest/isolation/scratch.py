"""Measure and empty the folders that a run may write to."""

from __future__ import annotations

import contextlib
import os

_MOST_ENTRIES = 16384


class Scratch:
    """A writable folder. What it holds at the start, such as mount points, is kept."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._kept = set(os.listdir(path))
        self._mode = os.stat(path).st_mode

    def wipe(self) -> None:
        """Undo what a run did here. Raises OSError if something stays."""
        if os.stat(self.path).st_mode != self._mode:
            os.chmod(self.path, self._mode)
        pending = [os.path.join(self.path, name) for name in os.listdir(self.path) if name not in self._kept]
        while pending:
            path = pending.pop()
            if os.path.islink(path) or not os.path.isdir(path):
                os.unlink(path)
                continue
            os.chmod(path, 0o700)
            for entry in list(os.scandir(path)):
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry.path)
                    continue
                # Lifting each folder to the top copes with trees too deep for a path or for recursion.
                os.chmod(entry.path, 0o700)
                pending.append(os.path.join(self.path, os.urandom(8).hex()))
                os.rename(entry.path, pending[-1])
            os.rmdir(path)

    def exceeds(self, limit: int) -> bool:
        """Whether the folder holds more than `limit` bytes, too many entries, or something that can't be measured."""
        size, entries, pending = 0, 0, [self.path]
        while pending and size <= limit and entries <= _MOST_ENTRIES:
            try:
                with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                    for entry in os.scandir(pending.pop()):
                        entries += 1
                        size += entry.stat(follow_symlinks=False).st_blocks * 512
                        if entry.is_dir(follow_symlinks=False):
                            pending.append(entry.path)
            except OSError:
                return True
        return size > limit or entries > _MOST_ENTRIES
