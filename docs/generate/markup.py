"""The Markdown that both pages are made of."""

import re
from collections.abc import Iterable, Sequence


def page(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def prose(text: str) -> str:
    """Outside backticks, `<` would open a tag and `*` an emphasis."""
    return re.sub(r"(`+).*?\1|[<*]", lambda found: found[0] if found[1] else f"\\{found[0]}", text, flags=re.DOTALL)


def link(heading: str, text: str = "") -> str:
    anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    return f"[{text or heading}](#{anchor})"


def table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A column with nothing in it is left out, and so is a table with no rows."""
    used = [index for index in range(len(titles)) if any(row[index] for row in rows)]
    lines = [titles, ["---"] * len(titles), *rows] if rows else []
    cells = [[" ".join(line[index].split()).replace("|", "\\|") for index in used] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
