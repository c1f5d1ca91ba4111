"""Fork a server without the standard library's fork hooks, for which each child would copy many pages.

They recover from the loss of other threads, of which a server has none, and reseed `random`, as every job does. They
still run when an answer forks, and a library's own hooks always do.
"""

from __future__ import annotations

import importlib
import os
from functools import partial
from typing import Callable

_is_server = False


def import_hooked_modules() -> None:
    """Call it before anything else imports them."""
    register = os.register_at_fork

    def register_for_answers(**hooks: Callable[[], object]) -> None:
        register(**{when: partial(_unless_server, hook) for when, hook in hooks.items()})

    os.register_at_fork = register_for_answers  # type: ignore[assignment]
    for name in ("random", "threading", "logging"):
        importlib.import_module(name)
    os.register_at_fork = register


def fork() -> int:
    global _is_server
    _is_server = True
    try:
        return os.fork()
    finally:
        _is_server = False


def _unless_server(hook: Callable[[], object]) -> None:
    if not _is_server:
        hook()
