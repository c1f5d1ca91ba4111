"""Make text from outside fit to store and send on."""

from typing import Any


def clean(value: Any) -> Any:
    """Text, or a decoded JSON value, with `?` for each lone surrogate, since UTF-8 has no bytes for one."""
    if isinstance(value, dict):
        return {clean(key): clean(each) for key, each in value.items()}
    if isinstance(value, list):
        return [clean(each) for each in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
