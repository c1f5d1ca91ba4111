"""The tests, examples and pages in a release's source archive, which its wheel usually leaves out."""

import hashlib
import logging
import re
import tarfile
import tempfile
from typing import IO

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.errors import Fault
from apigym.records import decode
from apigym.sandbox.downloads import in_units
from apigym.tasks.bundles.snippets import SUFFIXES
from apigym.tasks.releases.history import Archive, fetch
from apigym.tasks.releases.packages import Pin

_log = logging.getLogger(__name__)

_USAGE = re.compile(r"(^|/)(tests?|examples?|docs?|docs_src|tutorials?)/|^README")
_LARGEST_FILE = 1 << 20
_MOST_TEXT = 256 << 20


class _Files(BaseModel):
    files: dict[str, str]


def archive_files(pin: Pin, library: str) -> dict[str, str]:
    """Their text by path. Empty if the index has no archive of the release. Nothing in it is unpacked or built."""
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
    # What lies inside the package is installed with it, and is searched there.
    installed = re.compile(rf"((src|lib)/)?{re.escape(library.partition('.')[0])}/")
    files, room = {}, _MOST_TEXT
    with tarfile.open(fileobj=file, mode="r:gz") as archive:
        for member in archive:
            path = member.name.partition("/")[2]
            is_wanted = path.endswith(SUFFIXES) and _USAGE.search(path) and not installed.match(path)
            if is_wanted and member.isfile() and member.size < min(_LARGEST_FILE, room):
                content = archive.extractfile(member)
                assert content
                files[path] = decode(content.read(), "replace")
                room -= member.size
    return dict(sorted(files.items()))
