"""Make text from outside fit to store and send on."""

from collections.abc import Callable
from typing import Any


def clean(value: Any, then: Callable[[str], str] = str) -> Any:
    """Text, or a decoded JSON value, with `?` for each lone surrogate, since UTF-8 has no bytes for one.

    `then` is applied to each text too.
    """
    if isinstance(value, dict):
        return {clean(key): clean(each, then) for key, each in value.items()}
    if isinstance(value, list):
        return [clean(each, then) for each in value]
    return then(value.encode(errors="replace").decode()) if isinstance(value, str) else value
