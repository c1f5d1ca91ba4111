"""A release that is given as the URL of a wheel or a source archive."""

import hashlib
import re
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from apigym.cache import cache_dir
from apigym.errors import Fault, InputError
from apigym.records import write_atomically
from apigym.redaction import keep_secret
from apigym.sandbox.logins import without_login
from apigym.tasks.releases.history import fetch

_FILE = re.compile(r"(https?|file)://([^/\s]*@)?[^/:@\s]*(:\d+)?/[^?#]*\.(whl|tar\.gz|zip)([?#].*)?")


def is_download(text: str) -> bool:
    return bool(_FILE.fullmatch(text))


def download(url: str) -> Path:
    """The file, kept in the cache under its content's digest. The address, which may hold a password, isn't kept."""
    keep_secret(url)
    parts, shown = urlsplit(url), without_login(url)
    if parts.scheme == "file":
        return Path(unquote(parts.path))
    try:
        reply = fetch(url)
    except (OSError, ValueError) as error:
        raise Fault(f"Can't fetch {shown} ({type(error).__name__}). Check the network and try again.") from None
    if not reply.ok:
        raise InputError(f"Can't fetch {shown} (HTTP {reply.status_code}). Check the address and your access to it.")
    found = hashlib.sha256(reply.content).hexdigest()
    if (wanted := parse_qs(parts.fragment).get("sha256", [found])[0]) != found:
        raise InputError(f"Expected {shown} to have the SHA-256 digest {wanted}, found {found}.")
    path = cache_dir("downloads", found[:24]) / Path(unquote(parts.path)).name
    write_atomically(path, reply.content)
    return path
