"""Turn a reply into the program that is run."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from apigym.grading.replies.edits import edited, notes_on
from apigym.grading.replies.reasoning import after_reasoning, is_cut_off_thinking
from apigym.grading.replies.request import Request
from apigym.grading.replies.restatements import Compare, restatements
from apigym.grading.replies.sections import is_placeholder
from apigym.grading.replies.solution import MOST_CODE, solution_code
from apigym.grading.replies.statements import IMPORTS
from apigym.grading.replies.tool_calls import find_calls
from apigym.tasks.task import parse

MOST_CHARACTERS = 1_000_000

_RESTATED = "a restatement of the context"


@dataclass(frozen=True)
class Answer:
    """The code of a reply's solution.

    Attributes:
        problem: Why it isn't a program, if it isn't.
        set_aside: What the reply also held, each as its kind and its first line.
        settle: There if the code may restate an input in other words. That matters only to the hidden scenarios.
    """

    code: str
    tree: ast.Module
    problem: str | None = None
    parses: bool = True
    set_aside: tuple[str, ...] = ()
    settle: "Callable[[Compare], Answer] | None" = field(default=None, compare=False)

    @classmethod
    def lacking(cls, problem: str) -> "Answer":
        return cls("", ast.Module([], []), problem)


def read_answer(reply: str, request: Request) -> Answer:
    """The one reading of a reply: its solution, less its reasoning, its presentation and what restates the context."""
    text = after_reasoning(reply)
    if len(text) > MOST_CHARACTERS:
        return Answer.lacking(f"The reply is longer than {MOST_CHARACTERS:,} characters.")
    if is_cut_off_thinking(reply):
        return Answer.lacking("The reply ends inside its reasoning, so it holds no code.")
    answer = read_code(*solution_code(text, request), request)
    is_data = all(isinstance(getattr(each, "value", None), ast.Dict | ast.List) for each in answer.tree.body)
    if is_data and not any(isinstance(each, ast.Assign) for each in answer.tree.body):
        found = find_calls(text)
        if found.calls or found.malformed:
            return Answer.lacking("The reply holds a tool call, and no code to submit.")
    return answer


def read_code(code: str, set_aside: tuple[str, ...], request: Request, compare: Compare | None = None) -> Answer:
    """The answer that a solution's code makes, once what restates the context is left out."""
    if not code:
        return Answer.lacking("The reply holds no code.")
    try:
        tree = parse(code)
        found = restatements(tree.body if len(code) <= MOST_CODE else [], request, compare)
    except (SyntaxError, RecursionError) as error:
        reason = str(error).replace("<unknown>, ", "") if isinstance(error, SyntaxError) else "it is nested too deeply"
        return Answer(code, ast.Module([], []), f"The code doesn't compile: {reason}.", False, set_aside)
    settle = partial(read_code, code, set_aside, request) if found.in_doubt else None
    edits: dict[ast.AST, str] = {**dict.fromkeys(found.statements, "pass"), **dict.fromkeys(found.targets, "_")}
    if edits:
        set_aside += tuple(notes_on(code, dict.fromkeys(edits, _RESTATED)))
        code = edited(code, edits)
        tree = parse(code)
    problem = None
    if _is_stub(tree.body):
        problem = "The code only repeats the context." if edits else "The code is only a stub."
    return Answer(code, tree, problem, set_aside=set_aside, settle=settle)


def _is_stub(body: list[ast.stmt]) -> bool:
    """Imports alone can be an answer, as in `from library import target as solve`. Beside a stub they aren't."""
    rest = [statement for statement in body if not isinstance(statement, IMPORTS)]
    renames = any(alias.asname for node in body if isinstance(node, ast.ImportFrom) for alias in node.names)
    return all(map(is_placeholder, rest)) and (bool(rest) or not body) and not renames
