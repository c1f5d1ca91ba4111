"""Optional dependencies."""

import importlib.util

from apigym.errors import InputError


def require_extra(extra: str, *modules: str) -> None:
    """Raise an error that says how to install `extra` unless all of its top-level `modules` are there."""
    if missing := [name for name in modules if importlib.util.find_spec(name) is None]:
        raise InputError(
            f"This needs the {extra} extra, as {missing[0]} isn't installed. "
            f"In a clone of apigym, run: pip install '.[{extra}]'"
        )
