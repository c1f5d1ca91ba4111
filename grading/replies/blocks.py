"""Find the code in a reply, as models write them."""

import ast
import re
import textwrap
from collections import Counter
from typing import NamedTuple

from apigym.grading.replies.reasoning import after_reasoning
from apigym.tasks.task import parse

_PYTHON_TAGS = re.compile(r"(i?python|py)[\d.]*|pycon|python-repl", re.IGNORECASE)
_OPENING = re.compile(r"(?:[^`]*?(`{3,})|\s*(~{3,}))[ \t]*\{?\.?([\w+#.-]*)(.*)")
_REPRS = re.compile(r"\w*array|tensor|matrix|[A-Z]\w*")
_PRINTED_ARRAY = re.compile(r"[\[(][^=]*[\])]")
_WRAPPED = re.compile(r"`([^`]+)`|<(answer|code)>(.*)</\2>", re.DOTALL)
_TRIPLE_QUOTE = re.compile(r"'{3}|\"{3}")
_PROMPT = re.compile(r"(>>>|\.\.\.)( |$)")


class _Block(NamedTuple):
    tag: str
    code: str


def extract_code(reply: str) -> str:
    """The reply's Python and untagged blocks joined in order, or the whole reply if it has no fence."""
    text = after_reasoning(reply)
    blocks = _blocks(text)
    # Backticks in a reply that is Python as a whole lie in its strings or comments.
    if not blocks and (wrapped := _WRAPPED.fullmatch(text.strip())):
        return _tidy(wrapped[1] or wrapped[3])
    if not blocks or _parses(_tidy(text)):
        return _tidy(text)
    before, fence, after = text.partition("```")
    if fence not in after and not blocks[0].tag and "=" in before and _parses(_tidy(before)):
        # The reply closes a fence that its prompt opened.
        return _tidy(before)
    kept = [block for block in blocks if _is_code(block)]
    if any(block.tag or _does_something(block.code) for block in kept):
        # Beside real code, an untagged block that isn't a program shows output or a shell command.
        kept = [block for block in kept if block.tag or _does_something(block.code)]
    if any(_does_something(block.code) for block in kept[:-1]):
        # NumPy prints `[1 2]`, which models tag as Python although it doesn't parse.
        kept = [block for block in kept if not _PRINTED_ARRAY.fullmatch(block.code) or _parses(block.code)]
    return "\n".join(block.code for block in kept)


def has_code_block(reply: str) -> bool:
    """Whether the reply has a fenced block that counts as code."""
    return any(_is_code(block) for block in _blocks(after_reasoning(reply)))


def _blocks(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    fence, tag = "", ""
    lines: list[str] = []
    quotes: Counter[str] = Counter()
    for line in text.split("\n"):
        if fence:
            bare = line.strip()
            in_string = fence in line and any(count % 2 for count in quotes.values())
            if in_string or not (bare.startswith(fence) or bare.endswith(fence)):
                lines.append(line)
                quotes.update(_TRIPLE_QUOTE.findall(line))
                continue
            last = [] if bare.startswith(fence) else [line.rstrip().rstrip(fence[0])]
            blocks.append(_Block(tag, _tidy("\n".join(lines + last))))
            # A fence with a tag opens the next block, even if the model forgot to close this one.
            fence, reopens = "", re.fullmatch(r"(`{3,}|~{3,})\w+", bare)
            if not reopens:
                continue
        if opening := _OPENING.fullmatch(line):
            fence, tag, rest, lines = opening[1] or opening[2], opening[3], opening[4], []
            quotes.clear()
            if fence in rest:
                inline = rest.partition(fence)[0]
                tag, inline = (tag, inline) if _PYTHON_TAGS.fullmatch(tag) else ("", tag + inline)
                blocks.append(_Block(tag, inline.strip()))
                fence = ""
    return [*blocks, _Block(tag, _tidy("\n".join(lines)))] if fence else blocks


def _is_code(block: _Block) -> bool:
    return not block.tag or bool(_PYTHON_TAGS.fullmatch(block.tag))


def _tidy(code: str) -> str:
    """Remove uniform indentation, and an interactive session's prompts and output."""
    if code.startswith((" ", "\t", "\n")):
        code = _dedent(code)
    lines = code.strip("\n").split("\n")
    if any(line.startswith(">>> ") for line in lines) and not _parses(code):
        lines = [line[4:] for line in lines if _PROMPT.match(line)]
    return "\n".join(lines).rstrip()


def _dedent(code: str) -> str:
    """Lines of a string or a comment may lie left of the code, which would stop `textwrap.dedent`."""
    lines = code.split("\n")
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    margin = first[: len(first) - len(first.lstrip())]
    shifted = "\n".join(line.removeprefix(margin) for line in lines)
    return shifted if _parses(shifted) else textwrap.dedent(code)


def _parses(code: str) -> bool:
    try:
        parse(code)
    except SyntaxError:
        return False
    return True


def _does_something(code: str) -> bool:
    """Printed output such as `(array([0, 3]),)` parses too, but only as displays and constructors."""
    try:
        statements = parse(code).body
    except SyntaxError:
        return False
    return any(not _looks_printed(statement) for statement in statements)


def _looks_printed(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.AnnAssign):
        return statement.value is None
    if not isinstance(statement, ast.Expr):
        return False
    call = statement.value
    return not isinstance(call, ast.Call) or (isinstance(call.func, ast.Name) and bool(_REPRS.fullmatch(call.func.id)))
