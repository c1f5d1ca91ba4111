"""Turn a reply to a task with a `test` into the code that is run."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from apigym.grading.replies.answer import Answer, read_answer
from apigym.grading.replies.reasoning import after_reasoning
from apigym.grading.replies.request import Request, request_for
from apigym.tasks.task import Task, parse

_DEFINITION = re.compile(r"^(?:async def|def|class)\s+(\w+)", re.MULTILINE)
_BLOCK = re.compile(r"^[ \t]*```[ \t]*(?:py\w*)?[ \t]*\n(.*?)(?:```|\Z)", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def is_unfinished(task: Task) -> bool:
    """Whether the context is starting code that an answer completes or rewrites, instead of a program of its own."""
    return _is_unfinished(task.context, task.reference)


def read_program(task: Task, reply: str) -> Answer:
    """For an unfinished context the code is the whole program. Otherwise it continues the context, as usual."""
    if not is_unfinished(task):
        return read_answer(reply, request_for(task.context, task.reference, task.test or "", task.description))
    answer = _completed(task, reply)
    # A stub is a right answer where the task is about a signature or a decorator.
    if answer.problem and answer.parses and answer.code and _completed(task, task.reference).problem:
        return replace(answer, problem=None)
    return answer


@lru_cache(maxsize=4096)
def _is_unfinished(context: str, reference: str) -> bool:
    restated = bool(context.strip()) and reference.startswith(context)
    return restated or _program(context) is None or _program(reference) is None


def _completed(task: Task, reply: str) -> Answer:
    alone = read_answer(reply, _request(task))
    if not alone.code:
        return alone
    start, reference = (text.replace("\r\n", "\n") for text in (task.context, task.reference))
    if _starts_over(start, alone.code):
        programs = [alone.code]
    else:
        programs = [*_continuations(start, reference, _as_written(reply, alone.code), alone.code), alone.code]
    for code in programs:
        if (tree := _program(code)) is not None:
            return Answer(code, tree, _stub_problem(start, code), set_aside=alone.set_aside)
    # The reason comes from the likeliest reading. If that parses, the sandbox says why it doesn't compile.
    try:
        return Answer(programs[0], parse(programs[0]))
    except SyntaxError as error:
        problem = f"The code doesn't compile: {str(error).replace('<unknown>, ', '')}."
        return Answer(programs[0], ast.Module([], []), problem, parses=False)


def _request(task: Task) -> Request:
    """The answer is the whole program, so there is no context for it to restate."""
    whole = task.reference if _program(task.reference) else task.context + task.reference
    return request_for("", whole, task.test or "", task.description)


def _starts_over(start: str, code: str) -> bool:
    """A whole program defines what the starting code defines, or opens as it does."""
    redefines = set(_DEFINITION.findall(start)) & set(_DEFINITION.findall(code))
    return bool(redefines) or not start.strip() or _lines(code)[:1] == _lines(start)[:1]


def _continuations(start: str, reference: str, written: str, code: str) -> Iterator[str]:
    """The ways in which `code` may go on from `start`, likeliest first. `written` keeps the reply's own margins."""
    # The reference shows whether the starting code stops within a line, and how far in the next statement stands.
    rest = reference.removeprefix(start)
    head, newline, last = (start + rest[: len(rest) - len(rest.lstrip())]).rpartition("\n")
    head, begun = head + newline, last.strip()
    margin = last[: len(last) - len(last.lstrip())]
    as_lines = [head + written] if written.lstrip("\n").startswith((" ", "\t")) else []
    as_lines += filter(None, [_indented(code, head, margin)])
    if not begun or re.match(rf"{re.escape(begun)}(?!(?<=\w)\w)", code):
        yield from as_lines
    first, _, others = code.partition("\n")
    for text in (written.lstrip("\n") if begun else written, code, f"{first}\n{textwrap.indent(others, margin)}"):
        yield head + last + text
        yield start + text
    yield from as_lines


def _indented(code: str, head: str, margin: str) -> str | None:
    """Whole statements, moved in by `margin` and put after `head`. Lines that begin inside a string stay put."""
    try:
        strings = [node for node in ast.walk(parse(code)) if isinstance(node, (ast.Constant, ast.JoinedStr))]
    except SyntaxError:
        return None
    inside = {line for node in strings for line in range(node.lineno + 1, (node.end_lineno or 0) + 1)}
    lines = enumerate(code.split("\n"), 1)
    return head + "\n".join(line if number in inside else margin + line for number, line in lines)


def _as_written(reply: str, code: str) -> str:
    text = after_reasoning(reply)
    if "```" not in text:
        return text
    # Of several blocks, the first may be a draft or only a part of the answer.
    blocks = [block for block in _BLOCK.findall(text) if text.count("```") <= 2 or _lines(block) == _lines(code)]
    return blocks[-1] if blocks else code


def _stub_problem(start: str, code: str) -> str | None:
    added = list(Counter(_lines(code)) - Counter(_lines(start)))
    if not added:
        return "The code only repeats the starting code."
    # A line that the answer only finishes is a stub if the rest of it is.
    last = "".join(_lines(start)[-1:])
    added = [line.removeprefix(last).strip() if last in ("return", "raise") else line for line in added]
    is_stub = all(re.fullmatch(r"(pass|\.\.\.|(raise )?NotImplementedError(\(.*\))?)\s*(#.*)?", line) for line in added)
    return "The code is only a stub." if is_stub else None


def _lines(code: str) -> list[str]:
    return [line for line in map(str.strip, code.split("\n")) if line and not line.startswith("#")]


def _program(code: str) -> ast.Module | None:
    """The tree of code that could run alone. A function's body parses too, but for its `return`."""
    try:
        tree = parse(code)
    except SyntaxError:
        return None
    pending: list[ast.AST] = [tree]
    while pending:
        if isinstance(node := pending.pop(), (ast.Return, ast.Yield, ast.YieldFrom, ast.Await)):
            return None
        pending += [] if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)
    return tree
