"""The errors that apigym raises on purpose. Their messages are written to be shown without a traceback."""

import difflib
from collections.abc import Iterable

from apigym.redaction import redact

_MOST_CHOICES = 40


class ApigymError(Exception):
    """Base of all of apigym's errors. No key or password is left in a message."""

    def __init__(self, *parts: object) -> None:
        super().__init__(*(redact(part) if isinstance(part, str) else part for part in parts))


class InputError(ApigymError, ValueError):
    """Something the user gave can't be used. The command line exits with 2."""


class Fault(ApigymError):
    """apigym or a service it needs failed. Never scored against a model. The command line exits with 1."""


def unknown(what: str, name: str, choices: Iterable[str], hint: str = "") -> InputError:
    """Build the error for a name that isn't among `choices`. A long list is cut to the nearest names."""
    names = list(choices)
    listed = ", ".join(names) or "none"
    if len(names) > _MOST_CHOICES:
        nearest = difflib.get_close_matches(name, names, n=10, cutoff=0)
        listed = f"{', '.join(nearest)} and {len(names) - len(nearest)} more"
    guess = "".join(f"Did you mean {each!r}? " for each in difflib.get_close_matches(name, names, n=1, cutoff=0.8))
    if "," in name and {part.strip() for part in name.split(",")} <= set(names):
        guess = "Commas don't separate values here: repeat the flag, or give a list. "
    return InputError(f"Unknown {what} {name!r}. Choices: {listed}. {guess}{hint}".rstrip())
