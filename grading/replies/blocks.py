"""Find the code in a reply, as models write them."""

import ast
import re
import textwrap
from collections import Counter
from dataclasses import dataclass

from apigym.grading.replies.reasoning import after_reasoning
from apigym.tasks.task import parse

_PYTHON_TAGS = re.compile(r"(i?python|py)[\d.]*|pycon|python-repl", re.IGNORECASE)
_OPENING = re.compile(r"(?:[^`]*?(`{3,})|\s*(~{3,}))[ \t]*\{?\.?([\w+#.-]*)(.*)")
_REPRS = re.compile(r"\w*array|tensor|matrix|[A-Z]\w*")
_PRINTED_ARRAY = re.compile(r"[\[(][^=]*[\])]")
_WRAPPED = re.compile(r"`([^`]+)`|<(answer|code)>(.*)</\2>", re.DOTALL)
_TRIPLE_QUOTE = re.compile(r"'{3}|\"{3}")
_FIRST_PROMPT = re.compile(r">>> |In \[\d+\]: ")
_PROMPT = re.compile(r"(>>>|\.\.\.|In \[\d+\]:| +\.\.\.:)( |$)")
_QUOTE_MARK = re.compile(r"^ *> ?")
_STARTS_CODE = re.compile(r"(def|class|import|from|async|for|with) \w|[\w.]+(, \w+)* = |[\w.]+\(|@\w")


@dataclass(frozen=True, eq=False)
class Block:
    """A piece of code. `lead` is the prose before it. That of a session is its input, without the prompts."""

    code: str
    tag: str = ""
    lead: str = ""
    is_session: bool = False


def extract_code(reply: str) -> str:
    """All of the reply's code, joined in order. A session counts only where there is nothing else."""
    blocks = code_blocks(after_reasoning(reply))[0]
    return "\n".join(block.code for block in [each for each in blocks if not each.is_session] or blocks)


def has_code_block(reply: str) -> bool:
    """Whether the reply has a fenced block that counts as code."""
    return any(_is_code(block) for block in _blocks(after_reasoning(reply)))


def code_blocks(text: str) -> tuple[list[Block], list[Block]]:
    """The Python and untagged blocks, or the whole text if it has no fence, and those that show output instead."""
    blocks = _blocks(text)
    if not blocks and (wrapped := _WRAPPED.fullmatch(text.strip())):
        return _tidy(wrapped[1] or wrapped[3]), []
    # Backticks in a reply that is Python as a whole lie in its strings or comments.
    if not blocks or _parses(_dedent(text)):
        return _tidy(text), []
    before, fence, after = text.partition("```")
    if fence not in after and not blocks[0].tag and "=" in before and _parses(_dedent(before)):
        # The reply closes a fence that its prompt opened.
        return _tidy(before), []
    kept = candidates = [block for block in blocks if _is_code(block) and block.code]
    if len(kept) > 1 and any(block.tag or _does_something(block.code) for block in kept):
        # Beside real code, an untagged block that isn't a program shows output or a shell command.
        kept = [block for block in kept if block.tag or _does_something(block.code)]
    if any(_does_something(block.code) for block in kept[:-1]):
        # NumPy prints `[1 2]`, which models tag as Python although it doesn't parse.
        kept = [block for block in kept if not _PRINTED_ARRAY.fullmatch(block.code) or _parses(block.code)]
    code = set(kept)
    return kept, [block for block in candidates if block not in code]


def _blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    fence, tag, lead, quoted = "", "", "", False
    lines: list[str] = []
    quotes: Counter[str] = Counter()
    for written in text.split("\n"):
        line = _QUOTE_MARK.sub("", written) if fence and quoted else written
        if fence:
            bare = line.strip()
            if not _closes(bare, fence, quotes):
                lines.append(line)
                quotes.update(_TRIPLE_QUOTE.findall(line))
                continue
            last = [] if bare.startswith(fence) else [line.rstrip().rstrip(fence[0])]
            blocks += _tidy("\n".join(lines + last), tag, lead)
            # A fence with a tag opens the next block, even if the model forgot to close this one.
            fence, lines = "", []
            if not re.fullmatch(r"(`{3,}|~{3,})\w+", bare):
                continue
        if not (opening := _OPENING.fullmatch(line)):
            lines.append(line)
            continue
        fence, tag, rest = opening[1] or opening[2], opening[3], opening[4]
        before = line.partition(fence)[0]
        lead, lines, quoted = "\n".join([*lines, before]), [], before.strip() == ">"
        quotes.clear()
        if fence in rest:
            inline = rest.partition(fence)[0]
            tag, inline = (tag, inline) if _PYTHON_TAGS.fullmatch(tag) else ("", tag + inline)
            blocks.append(Block(inline.strip(), tag, lead))
            fence = ""
        elif _is_first_line(tag + rest):
            tag, lines = "", [tag + rest]
        elif _PYTHON_TAGS.fullmatch(tag) and _is_first_line(rest.strip()) and " = " in rest:
            lines = [rest.strip()]
    return [*blocks, *_tidy("\n".join(lines), tag, lead)] if fence else blocks


def _closes(line: str, fence: str, quotes: Counter[str]) -> bool:
    """A fence may end a line of code, but not one that lies in a string or is a comment."""
    if fence not in line or any(count % 2 for count in quotes.values()):
        return False
    in_comment = (line.startswith("#") or " #" in line) and line.rstrip(fence[0]).endswith(" ")
    return line.startswith(fence) or (line.endswith(fence) and not in_comment)


def _is_first_line(info: str) -> bool:
    """Whether what follows an opening fence is code, in the place of a language's name."""
    return bool(_STARTS_CODE.match(info))


def _is_code(block: Block) -> bool:
    return not block.tag or bool(_PYTHON_TAGS.fullmatch(block.tag))


def _tidy(code: str, tag: str = "", lead: str = "") -> list[Block]:
    """Remove uniform indentation, and a session's prompts and output. Code before a session is a block of its own."""
    code = _dedent(code).strip("\n").rstrip()
    lines = code.split("\n")
    first = next((number for number, line in enumerate(lines) if _FIRST_PROMPT.match(line)), None)
    if first is None or (lines[first].startswith(">") and _parses(code)):
        return [Block(code, tag, lead)]
    typed = [line[prompt.end() :] for line in lines[first:] if (prompt := _PROMPT.match(line))]
    session = Block("\n".join(typed).rstrip(), tag, lead, is_session=True)
    before = "\n".join(lines[:first]).rstrip()
    return [Block(before, tag, lead), session] if _does_something(before) else [session]


def _dedent(code: str) -> str:
    """Lines of a string or a comment may lie left of the code, which would stop `textwrap.dedent`."""
    if not code.startswith((" ", "\t", "\n")):
        return code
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
