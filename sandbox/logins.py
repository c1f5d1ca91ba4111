"""A password in a requirement's URL is taken out of all that is stored, and put back only for the installer."""

import re
from collections.abc import Iterable

from apigym.redaction import HIDDEN, redact_urls

_URL = re.compile(r"[\w+]+://\S+")
_ORIGIN = re.compile(r"://[^/\s]*")
# Installers read these from the environment, so the text itself holds no secret.
_VARIABLE_LOGIN = re.compile(r"://([^/\s:]*:)?\$\{\w+\}@")


def without_login(text: str) -> str:
    """A requirement as it may be stored. Where the login was, an installer now looks in `.netrc`."""
    return text if _VARIABLE_LOGIN.search(text) else redact_urls(text).replace(f"://{HIDDEN}@", "://")


def with_login(pin: str, given: Iterable[str]) -> str:
    """A stored pin, with the login that one of the `given` requirements has for its URL, or else for its server."""
    urls = [url for text in given for url in _URL.findall(text) if without_login(url) != url]
    for whole in (*urls, *(_ORIGIN.findall(url)[0] + "/" for url in urls)):
        if without_login(whole) != whole and without_login(whole) in pin:
            return pin.replace(without_login(whole), whole)
    return pin
