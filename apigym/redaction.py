"""Keep keys and passwords out of what is stored or shown."""

import base64
import json
import os
import re
from urllib.parse import quote, unquote

HIDDEN = "***"

_SECRET_NAME = re.compile(
    r"(?:^|[_.-]|api|access)(?:key|token|secret|password|passwd|sig|signature|auth|authorization)$|api_key|bearer_token",
    re.IGNORECASE,
)
# A token is often given as the user, with no password. A password may hold an `@` or a `/` that nobody escaped.
_LOGIN = re.compile(r"(?<=://)(?!git@)(?:[^\s/:]*:(?!\d+/)(?:[^\s/]*|[^\s@]*)|[^\s/?#:]+)(?=@)")
_PARAMETER = re.compile(r"(?<=[?&])([\w.-]+)=([^\s&#'\"]+)")
# Shorter values, such as the `EMPTY` that local servers are given, would match ordinary words.
_SHORTEST_SECRET = 6

_kept: set[str] = set()


def redact(text: str) -> str:
    """`text` without the logins and keys in its URLs, the environment's keys, or any value given to `keep_secret`.

    Redact before cutting a text short, since half a key isn't recognised.
    """
    from_environment = (value for name, value in os.environ.items() if is_secret_name(name))
    secrets = {form for value in (*_kept.copy(), *from_environment) for form in _spellings(value)}
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, HIDDEN)
    return redact_urls(text)


def redact_urls(text: str) -> str:
    """`text` without the logins and keys in its URLs. The result depends on the text alone, so it can be compared."""
    text = _LOGIN.sub(HIDDEN, text)
    return _PARAMETER.sub(lambda found: f"{found[1]}={HIDDEN}" if is_secret_name(found[1]) else found[0], text)


def keep_secret(value: str) -> None:
    """Have `redact` hide `value` from now on. Of a URL, that is its login and its keys, wherever they turn up."""
    if "://" not in value:
        # What follows a scheme such as `Bearer` may be echoed alone.
        _kept.update([value, *value.split(maxsplit=1)[1:]])
        return
    for login in map(unquote, _LOGIN.findall(value)):
        user, _, password = login.partition(":")
        _kept.update([password or user, base64.b64encode(f"{user}:{password}".encode()).decode()])
    _kept.update(unquote(found) for name, found in _PARAMETER.findall(value) if is_secret_name(name))


def is_secret_name(name: str) -> bool:
    """Whether a variable, parameter or field of this name holds a secret."""
    return bool(_SECRET_NAME.search(name))


def _spellings(secret: str) -> list[str]:
    secret = secret.strip()
    if len(secret) < _SHORTEST_SECRET:
        return []
    return [secret, quote(secret, safe="", errors="replace"), json.dumps(secret)[1:-1]]
