"""Take statements out of source code, and name them."""

import ast
from collections.abc import Mapping


def _span(node: ast.AST) -> tuple[int, int, int, int]:
    """The first line and column, and the last, of a statement with its decorators or of a name."""
    assert isinstance(node, ast.stmt | ast.expr)
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return first - 1, node.col_offset, (node.end_lineno or first) - 1, node.end_col_offset or 0


def _outermost(nodes: Mapping[ast.AST, str]) -> list[ast.AST]:
    found: list[ast.AST] = []
    for node in sorted(nodes, key=_span):
        if not found or _span(node)[:2] >= _span(found[-1])[2:]:
            found.append(node)
    return found


def edited(code: str, edits: Mapping[ast.AST, str]) -> str:
    """Put text in the place of nodes. A line in the place of several keeps every other line's number."""
    lines = code.encode(errors="surrogatepass").split(b"\n")
    for node in reversed(_outermost(edits)):
        first, start, last, end = _span(node)
        joined = lines[first][:start] + edits[node].encode(errors="surrogatepass") + lines[last][end:]
        lines[first : last + 1] = [joined] + [b""] * (last - first)
    return b"\n".join(lines).decode(errors="surrogatepass")


def notes_on(code: str, reasons: Mapping[ast.AST, str]) -> list[str]:
    lines = code.split("\n")
    return [f"{reasons[node]}: {first_line(lines[_span(node)[0]])}" for node in _outermost(reasons)]


def first_line(code: str) -> str:
    line = code.strip().partition("\n")[0]
    return line if len(line) <= 60 else f"{line[:57]}..."
