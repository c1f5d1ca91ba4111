"""Turn a reply into the program that is run."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import EllipsisType

from apigym.grading.replies.blocks import extract_code
from apigym.tasks.task import parse

MOST_CHARACTERS = 1_000_000

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


@dataclass(frozen=True)
class Answer:
    """A reply's code, less what repeats the context. `problem` says why it isn't a program, if it isn't."""

    code: str
    tree: ast.Module
    problem: str | None = None
    parses: bool = True


def read_answer(reply: str, context: str) -> Answer:
    empty = ast.Module([], [])
    if len(reply) > MOST_CHARACTERS:
        reply = reply.rpartition("</think>")[2]
    if len(reply) > MOST_CHARACTERS:
        return Answer("", empty, f"The reply is longer than {MOST_CHARACTERS:,} characters.")
    if not (code := extract_code(reply)):
        return Answer("", empty, "The reply holds no code.")
    try:
        tree = parse(code)
        if repeats := list(_repeats(tree.body, _statements_of(context))):
            code = _blank_out(code, repeats)
            tree = parse(code)
    except (SyntaxError, RecursionError) as error:
        reason = str(error).replace("<unknown>, ", "") if isinstance(error, SyntaxError) else "it is nested too deeply"
        return Answer(code, empty, f"The code doesn't compile: {reason}.", parses=False)
    if _is_stub(tree.body):
        return Answer(code, tree, "The code only repeats the context." if repeats else "The code is only a stub.")
    return Answer(code, tree)


@lru_cache(maxsize=4096)
def _statements_of(context: str) -> dict[type, set[str]]:
    found: dict[type, set[str]] = {}
    for statement in parse(context).body:
        found.setdefault(type(statement), set()).add(_fingerprint(statement))
    return found


def _fingerprint(statement: ast.stmt) -> str:
    """Equal for statements that differ only in layout, comments or a docstring."""
    if isinstance(statement, _DEFINITIONS) and ast.get_docstring(statement) is not None:
        statement = type(statement)(**{**dict(ast.iter_fields(statement)), "body": statement.body[1:]})
    return ast.dump(statement)


def _repeats(body: list[ast.stmt], context: dict[type, set[str]]) -> Iterator[ast.stmt]:
    """In a loop or a function the same statement has another meaning, so those are not searched."""
    for statement in body:
        if type(statement) in context and _fingerprint(statement) in context[type(statement)]:
            # A repeated import undoes nothing, and may be the one that a `from __future__` line must precede.
            if not isinstance(statement, _IMPORTS):
                yield statement
        elif isinstance(statement, (ast.If, ast.With, ast.Try)):
            for part in ("body", "orelse", "finalbody"):
                yield from _repeats(getattr(statement, part, []), context)


def _blank_out(code: str, statements: list[ast.stmt]) -> str:
    """Replace statements with `pass`, keeping every other line's number."""
    lines = code.encode(errors="surrogatepass").split(b"\n")
    for statement in reversed(statements):
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]) - 1
        last = (statement.end_lineno or statement.lineno) - 1
        joined = lines[first][: statement.col_offset] + b"pass" + lines[last][statement.end_col_offset :]
        lines[first : last + 1] = [joined] + [b""] * (last - first)
    return b"\n".join(lines).decode(errors="surrogatepass")


def _is_stub(body: list[ast.stmt]) -> bool:
    """Imports alone can be an answer, as in `from library import target as solve`. Beside a stub they aren't."""
    rest = [statement for statement in body if not isinstance(statement, _IMPORTS)]
    return all(map(_is_placeholder, rest)) and (bool(rest) or not body) and not _renames(body)


def _renames(body: list[ast.stmt]) -> bool:
    return any(alias.asname for node in body if isinstance(node, ast.ImportFrom) for alias in node.names)


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant() | ast.Name()) | ast.Assign(value=ast.Constant(EllipsisType())):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
        case ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[]):
            return all(map(_is_placeholder, statement.body))
        case ast.ClassDef(bases=[], keywords=[], decorator_list=[]):
            return all(map(_is_placeholder, statement.body))
    return False
