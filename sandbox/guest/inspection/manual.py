"""Let a library's documentation pages settle what its code leaves open: which APIs are meant for users."""

from __future__ import annotations

import re
from typing import Any, Iterable, Sequence

from .facts import attribute, is_class, underlying

_FEWEST_LISTED = 5


class Manual:
    """What the host has read in the pages.

    Attributes:
        listed: The paths that have an entry or a description, with the classes and modules that they are in.
    """

    def __init__(self, pages: dict[str, list[str]]) -> None:
        self.listed = {path.rsplit(".", up)[0] for path in pages["listed"] for up in range(3)}
        self._whole, self._mentioned = set(pages["modules"]), set(pages["mentioned"])

    def covers(self, paths: Iterable[str]) -> bool:
        """Whether the API reference has an object that goes by these paths."""
        return any(path in self.listed or path.rpartition(".")[0] in self._whole for path in paths)

    def mentions(self, paths: Sequence[str], value: Any) -> bool:
        """A function's bare name is too often a common word, or a method's, so only a class's counts."""
        names = [path.rpartition(".")[2] for path in paths] if is_class(value) else []
        return self.covers(paths) or not self._mentioned.isdisjoint([*paths, *names])

    def is_reference_of(self, advertised: Sequence[Sequence[str]]) -> bool:
        """Whether the pages list most of what the code advertises, so that their silence on the rest tells."""
        count = sum(map(self.covers, advertised))
        return count >= _FEWEST_LISTED and 2 * count >= len(advertised)


def functions_of(value: Any) -> list[Any]:
    """A function, or a class with its public methods and properties."""
    bases = value.__mro__[:-1] if is_class(value) else ()
    members = [(base, name, each) for base in bases for name, each in list(vars(base).items())]
    return [value, *(underlying(*each) for each in members if isinstance(each[1], str) and each[1][:1] != "_")]


def returned_by(values: Iterable[Any]) -> set[str]:
    """The names in return annotations. Users get such a class without ever naming it."""
    hints = (attribute(function, "__annotations__") for value in values for function in functions_of(value))
    return {name for each in hints if isinstance(each, dict) for name in re.findall(r"\w+", str(each.get("return")))}
