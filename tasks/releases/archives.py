"""The tests, examples and pages in a release's source archive or local project, which its wheel leaves out."""

import hashlib
import logging
import os
import re
import tarfile
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.errors import Fault, InputError
from apigym.records import decode
from apigym.sandbox.downloads import in_units
from apigym.tasks.bundles.snippets import SUFFIXES
from apigym.tasks.releases.history import Archive, fetch
from apigym.tasks.releases.packages import Pin

_log = logging.getLogger(__name__)

_USAGE = re.compile(
    r"(?i)(^|/)((\w+[_-])?(tests?|testing|examples?|samples?|demos?)|docs?|docs_src|documentation|tutorials?|guides?)/"
    r"|(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.py$|^README"
)
_SETTINGS = re.compile(
    r"(?i)(PKG-INFO|pyproject\.toml|pytest\.(ini|toml)|tox\.ini|setup\.cfg|[^/]*requirements[^/]*(/[^/]*)?\.(txt|in))"
)
_NOT_ITS_OWN = re.compile(r"(^|/)(\.[^/]*|site-packages|node_modules|third_party|external)/|^(build|dist|venv)/")
_LARGEST_FILE = 1 << 20
_MOST_TEXT = 256 << 20

Entry = tuple[str, int, Callable[[], bytes]]
"""A file's path, its size, and what reads it."""


class _Files(BaseModel):
    files: dict[str, str]


def archive_files(pin: Pin, library: str) -> dict[str, str]:
    """The text of the tests, examples and pages in the index's archive, by path. Nothing in it is unpacked or built."""
    return usage_files(_published(pin, library))


def project_files(pin: Pin, library: str) -> dict[str, str]:
    """Those of the index's archive or of a local project, with the files that say how its tests are run."""
    path = Path(pin.requirement)
    if not path.is_absolute():
        return _published(pin, library)
    try:
        if path.is_dir():
            return _chosen(_in_folder(path), library)
        if path.name.endswith(".tar.gz"):
            with path.open("rb") as file:
                return _read(file, library)
    except (OSError, EOFError, tarfile.TarError) as error:
        raise InputError(f"Can't read the tests and pages of {path}: {error}") from None
    return {}


def usage_files(files: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in files.items() if not _SETTINGS.fullmatch(name)}


def _published(pin: Pin, library: str) -> dict[str, str]:
    archive = pin.published and pin.published.archive
    if not archive:
        _log.info("The package index has no source archive of %s to take examples from", pin.requirement)
        return {}
    key = digest(archive.name, archive.sha256, library, code_digest(__name__))
    return cached("archives", key, _Files, lambda: _Files(files=_download(archive, library))).files


def _download(archive: Archive, library: str) -> dict[str, str]:
    _log.info("Fetching %s%s for its examples", archive.name, f" ({in_units(archive.size)})" if archive.size else "")
    with tempfile.TemporaryFile() as file:
        try:
            with fetch(archive.url, stream=True) as reply:
                reply.raise_for_status()
                file.writelines(reply.iter_content(1 << 20))
            file.seek(0)
            if archive.sha256 and hashlib.file_digest(file, "sha256").hexdigest() != archive.sha256:
                raise Fault(f"{archive.name} doesn't have the digest that the package index lists. Try again.")
            file.seek(0)
            return _read(file, library)
        except (OSError, EOFError, tarfile.TarError) as error:
            # The error's own text may hold the index's password.
            raise Fault(
                f"Can't read {archive.name} ({type(error).__name__}). Check the network and try again."
            ) from None


def _read(file: IO[bytes], library: str) -> dict[str, str]:
    with tarfile.open(fileobj=file, mode="r:gz") as archive:

        def read(member: tarfile.TarInfo) -> bytes:
            content = archive.extractfile(member)
            return content.read() if content else b""

        members = (each for each in archive if each.isfile())
        return _chosen(((each.name.partition("/")[2], each.size, partial(read, each)) for each in members), library)


def _in_folder(top: Path) -> Iterator[Entry]:
    for folder, below, names in os.walk(top):
        place = Path(folder).relative_to(top)
        below[:] = sorted(each for each in below if not _NOT_ITS_OWN.search(f"{(place / each).as_posix()}/"))
        for path in (Path(folder, name) for name in sorted(names)):
            if path.is_file() and not path.is_symlink():
                yield (place / path.name).as_posix(), path.stat().st_size, path.read_bytes


def _chosen(entries: Iterable[Entry], library: str) -> dict[str, str]:
    # What lies inside the package is installed with it, and is searched there.
    installed = re.compile(rf"((src|lib)/)?{re.escape(library.partition('.')[0])}/")
    files, room = {}, _MOST_TEXT
    for path, size, read in entries:
        is_usage = path.endswith(SUFFIXES) and _USAGE.search(path) and not installed.match(path)
        is_wanted = (is_usage or _SETTINGS.fullmatch(path)) and not _NOT_ITS_OWN.search(path)
        if is_wanted and not path.startswith("/") and size < min(_LARGEST_FILE, room):
            files[path] = decode(read(), "replace")
            room -= size
    return dict(sorted(files.items()))
