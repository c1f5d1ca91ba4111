"""Reword a text for an invented release. The host uses this for documentation, and the guest for messages and help."""

from __future__ import annotations

import re
from typing import Any, Container, Iterable

_DOTTED = re.compile(r"(?<![\w.])\.?[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*|(?<=[)\]])(?:\.[A-Za-z_]\w*)+")


def new_path(change: dict[str, Any], path: str) -> str:
    """Where a change puts the API that was at `path`. The class that holds it may have been renamed besides."""
    if not change.get("name"):
        return path
    return "{}.{}".format(change.get("module") or path.rpartition(".")[0], change["name"])


def is_plain_word(name: str) -> bool:
    """Such a name, as `trace` or `Command`, can be part of any sentence."""
    return name.isalpha() and (len(name) == 1 or name[1:].islower())


class Renaming:
    """Replaces the mentions of renamed APIs in any text."""

    def __init__(self, changes: Iterable[dict[str, Any]]) -> None:
        self.by_name: dict[str, list[dict[str, Any]]] = {}
        for change in changes:
            for name in {path.rpartition(".")[2] for path in change["paths"]}:
                self.by_name.setdefault(name, []).append(change)

    def meant(self, qualifier: list[str], name: str, about: str = "") -> dict[str, Any] | None:
        """The change of the API that `qualifier.name` most likely stands for, in the documentation of `about`."""

        def closeness(path: str) -> tuple[int, bool, int, int]:
            owners = path.split(".")[:-1]
            written = next((n for n, pair in enumerate(zip(qualifier[::-1], owners[::-1])) if len(set(pair)) > 1), None)
            near = sum(mine == theirs for mine, theirs in zip(about.split("."), owners))
            if written is None:
                written = min(len(qualifier), len(owners))
            # An unknown qualifier, such as `np`, most often stands for the library itself.
            return written, path == about and not qualifier, 0 if qualifier else near, -len(owners)

        ranked = []
        for change in self.by_name.get(name, ()):
            ranked += [(closeness(path), True, change) for path in change["paths"] if path.endswith("." + name)]
            ranked += [(closeness(path), False, change) for path in change.get("namesakes", ())]
        best = max(ranked, key=lambda each: each[:2], default=None)
        return best[2] if best and best[1] else None

    def reword(self, text: str, about: str = "", spared: Container[str] = ()) -> str:
        """`text` with the new names. A plain word is replaced only where it is written as code."""

        def replace(match: re.Match[str]) -> str:
            parts = match.group().split(".")
            if not any(part in self.by_name for part in parts):
                return match.group()
            before, after = text[max(0, match.start() - 1) : match.start()], text[match.end() : match.end() + 1]
            is_code = len(parts) > 1 or after == "(" or before in ("`", "~")
            written: list[str] = []
            for index, part in enumerate(parts):
                change = self.meant(parts[:index], part, about) if index or part not in spared else None
                if not change or not change.get("name") or (is_plain_word(part) and not is_code):
                    written.append(part)
                elif change.get("module") and index:
                    written = new_path(change, "").split(".")
                else:
                    written.append(change["name"])
            return ".".join(written)

        return _DOTTED.sub(replace, text)


def reword_parameters(text: str, change: dict[str, Any], everywhere: bool = False, spared: Container[str] = ()) -> str:
    """`text` with an API's new names for parameters and for options' values.

    A plain word is replaced only where it is written as code, unless `everywhere`.
    """
    for parameter in change.get("parameters") or ():
        real = parameter.get("real")
        if real and real not in spared:
            as_code = rf"(?<=[`'\"]){real}(?=[`'\"])|\b{real}(?==)|(?<=\*){real}(?=\*)"
            pattern = as_code if is_plain_word(real) and not everywhere else rf"(?<![\w.]){real}\b"
            text = re.sub(pattern, parameter["name"], text)
        for old, new in parameter.get("options", {}).items():
            quoted = rf"(?<=[`'\"‘“*]){re.escape(old)}(?=[`'\"’”*])|(?<=[-*] ){re.escape(old)}(?= ?:)"
            text = re.sub(rf"\b{re.escape(old)}\b" if "_" in old and old not in spared else quoted, new, text)
    return text
