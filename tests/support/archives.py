"""Source archives for a package index on loopback."""

import io
import tarfile
from pathlib import Path


def write_archive(folder, name, files):
    """`name` is the package's with its version, and `files` has the texts by their paths."""
    path = Path(folder, f"{name}.tar.gz")
    with tarfile.open(path, "w:gz") as archive:
        for member, text in files.items():
            entry = tarfile.TarInfo(f"{name}/{member}")
            entry.size = len(text.encode())
            archive.addfile(entry, io.BytesIO(text.encode()))
    return path
