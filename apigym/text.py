"""Make text from outside fit to store and send on."""

import re
from collections.abc import Callable
from typing import Any

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def clean(value: Any, then: Callable[[str], str] = str) -> Any:
    """Text, or a decoded JSON value, with `?` for each lone surrogate, since UTF-8 has no bytes for one.

    `then` is applied to each text too.
    """
    if isinstance(value, dict):
        return {clean(key): clean(each, then) for key, each in value.items()}
    if isinstance(value, list):
        return [clean(each, then) for each in value]
    return then(value.encode(errors="replace").decode()) if isinstance(value, str) else value


def printable(text: str, keep: str = "\t\r\n") -> str:
    """Text to show, with its lone surrogates spelt out, and its control characters too, less those in `keep`."""
    spelt = _CONTROL.sub(lambda found: found[0] if found[0] in keep else f"\\x{ord(found[0]):02x}", text)
    return spelt.encode(errors="backslashreplace").decode()


def counted(count: int, noun: str) -> str:
    """Such as `1 task` or `1,200 tasks`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
