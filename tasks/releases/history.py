"""A package's releases and their dates, from the package index that uv is set up to use."""

import datetime
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from apigym.errors import Fault, InputError
from apigym.redaction import redact_urls
from apigym.sandbox.installer import HOST_PYTHON, find_python, index_folder, index_settings, run_uv

if TYPE_CHECKING:
    import requests
    from pypi_simple import DistributionPackage

_SECONDS = 60
_PASSING = (408, 429, 500, 502, 503, 504)
# Wheels, and dependencies released in step with the package, can follow its first file by some days.
_LATE_FILES = datetime.timedelta(days=7)


@dataclass(frozen=True)
class Archive:
    """A source distribution. Its address may hold the index's password."""

    name: str
    url: str = field(repr=False)
    size: int | None
    sha256: str | None


@dataclass(frozen=True)
class Published:
    """One release on the index.

    Attributes:
        date: The day of its first file, in UTC.
        as_of: The moment up to which its dependencies are resolved.
    """

    version: Version
    date: datetime.date
    as_of: str
    yanked: bool
    has_wheel: bool
    archive: Archive | None = None


def history(package: str) -> list[Published] | None:
    """The releases by rising version, from the first index that has the package.

    None if an index that may have it gives no dates, as with a plain folder of wheels.
    """
    settings = sorted((key, value) for key, value in os.environ.items() if key.startswith(("UV_", "PIP_")))
    is_certain = True
    for index in _indexes(tuple(settings)):
        if (folder := index_folder(index)) and not (folder / canonicalize_name(package)).exists():
            continue
        files = _files(index, canonicalize_name(package)) if index.startswith("http") else None
        if files is None:
            is_certain = False
        elif files:
            # uv looks no further, so a namesake on a later index mustn't lend its dates.
            return _releases(files) or None
    if is_certain and not _may_be_linked(package):
        raise InputError(
            f"The package index has no package {package!r}. Give the name that pip installs, which may differ from the "
            "import name, or the path of a project or wheel."
        )
    return None


def stable(releases: list[Published]) -> list[Published]:
    """The releases that an installer picks by itself: pre-releases only if there is nothing else."""
    offered = [each for each in releases if not each.yanked]
    return [each for each in offered if not each.version.is_prerelease] or offered


def fetch(url: str, accept: str = "*/*", stream: bool = False) -> "requests.Response":
    """Ask the package index for a page or a file, with the installer's certificate and as many retries."""
    # Slow to import, and most commands never get here.
    import requests
    from requests.adapters import HTTPAdapter
    from urllib3 import Retry

    retries = Retry(3, backoff_factor=0.5, status_forcelist=_PASSING, respect_retry_after_header=False)
    certificate = index_settings().get("SSL_CERT_FILE", True)
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retries))
        return session.get(url, headers={"Accept": accept}, timeout=_SECONDS, verify=certificate, stream=stream)


def _may_be_linked(package: str) -> bool:
    """Whether a folder or page of wheels may have the package."""
    own = canonicalize_name(package) + "-"
    places = index_settings().get("UV_FIND_LINKS", "").split(",")
    names = (name for folder in filter(os.path.isdir, places) for name in os.listdir(folder))
    return any("://" in each for each in places) or any(canonicalize_name(name).startswith(own) for name in names)


@cache
def _indexes(_settings: object) -> list[str]:
    """uv knows its settings files and its default, and searches extra indexes first."""
    text = run_uv("pip", "compile", "-", "--emit-index-url", "--no-header", "--python", find_python(HOST_PYTHON))
    listed = re.findall(r"(?m)^--(extra-)?index-url (\S+)", text)
    return [url.rstrip("/") for extra, url in sorted(listed, key=lambda each: not each[0])]


@cache
def _files(index: str, package: str) -> list["DistributionPackage"] | None:
    """The package's files: none if the index lacks it, and None if the index won't say."""
    from pypi_simple import ACCEPT_JSON_PREFERRED, DistributionPackage, ProjectPage

    try:
        reply = fetch(f"{index}/{package}/", ACCEPT_JSON_PREFERRED)
        if reply.status_code == 404:
            return []
        # uv may hold credentials that we don't.
        if reply.status_code in (401, 403, 406):
            return None
        reply.raise_for_status()
        if "json" not in reply.headers.get("Content-Type", ""):
            return ProjectPage.from_html(package, reply.content, reply.url).packages or None
        return [DistributionPackage.from_json_data(file, package, reply.url) for file in reply.json()["files"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Fault(
            f"Can't read the releases of {package} from {redact_urls(index)} ({type(error).__name__}). "
            "Check the network and try again."
        ) from None


def _releases(files: list["DistributionPackage"]) -> list[Published]:
    by_version: dict[Version, list[DistributionPackage]] = {}
    # A plain page gives no dates, and uv can't install eggs or installers.
    for file in (file for file in files if file.upload_time and file.package_type in ("wheel", "sdist")):
        with suppress(InvalidVersion):
            by_version.setdefault(Version(str(file.version)), []).append(file)
    releases = []
    for version, own in sorted(by_version.items()):
        times = sorted(file.upload_time for file in own if file.upload_time)
        last = max(time for time in times if time - times[0] < _LATE_FILES) + datetime.timedelta(days=1)
        yanked, has_wheel = all(file.is_yanked for file in own), any(file.package_type == "wheel" for file in own)
        sources = (file for file in own if file.filename.endswith(".tar.gz"))
        archive = next(
            (Archive(file.filename, file.url, file.size, file.digests.get("sha256")) for file in sources), None
        )
        releases.append(Published(version, times[0].date(), f"{last:%Y-%m-%dT%H:%M:%SZ}", yanked, has_wheel, archive))
    return releases
