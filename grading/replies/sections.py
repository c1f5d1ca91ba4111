"""Cut a reply's blocks into sections, each of which is solution or presentation as a whole."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass, field
from types import EllipsisType

from apigym.grading.replies.blocks import Block
from apigym.grading.replies.cues import Cue, cue_of_comment, cue_of_prose, is_ruled_out
from apigym.grading.replies.request import Request
from apigym.grading.replies.restatements import repeats_in
from apigym.grading.replies.statements import Statement, describe, dotted, follow_calls, in_scope, is_main_guard
from apigym.tasks.task import parse

_BINDING = re.compile(r"^(?:(?:async +)?def +(\w+)|class +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)
_EMPTY = re.compile(r"(\w+\.)*(list|dict|set|Counter|defaultdict|OrderedDict|deque|(empty|zeros|full)(_like)?)")


@dataclass(eq=False)
class Section:
    """Statements of one block. A block that doesn't compile is `broken`: one statement, known by its words alone."""

    block: Block
    cue: Cue
    statements: list[Statement] = field(default_factory=list)
    guard: ast.stmt | None = None
    broken: bool = False


def sections_of(blocks: list[Block], request: Request) -> list[Section]:
    """A section starts at a block, at a main guard, at a comment such as `# Example`, and at new example data."""
    sections = [section for block in blocks for section in _split(block, request)]
    statements = statements_in(sections)
    follow_calls(statements)
    with suppress(RecursionError):
        for repeat in repeats_in(statements, request) if request.objects or len(sections) > 1 else ():
            repeat.is_repeat = True
    return sections


def statements_in(sections: list[Section]) -> list[Statement]:
    return [statement for section in sections for statement in section.statements]


def is_placeholder(node: ast.stmt) -> bool:
    """Whether a statement only stands in for code."""
    match node:
        case ast.Pass() | ast.Expr(ast.Constant() | ast.Name()) | ast.Assign(value=ast.Constant(EllipsisType())):
            return True
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
        case ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[]):
            return all(map(is_placeholder, node.body))
        case ast.ClassDef(bases=[], keywords=[], decorator_list=[]):
            return all(map(is_placeholder, node.body))
    return False


def is_empty_start(node: ast.stmt) -> bool:
    """Whether it binds a value that is yet to be filled, as `result = []` does."""
    match node:
        case ast.Assign(value=value) | ast.AnnAssign(value=value):
            match value:
                case ast.Constant(None | 0 | "") | ast.List([]) | ast.Tuple([]) | ast.Dict([]):
                    return True
                case ast.Call(function, arguments):
                    name = dotted(function)
                    return bool(_EMPTY.fullmatch(name)) and (not arguments or "." in name or name == "defaultdict")
    return False


def sets_input(statement: Statement, request: Request) -> bool:
    """Whether it gives one of the context's inputs a value that doesn't come from the context's data."""
    is_assignment = isinstance(statement.node, ast.Assign | ast.AnnAssign)
    return is_assignment and bool(statement.replaces & request.inputs) and not statement.reads & statement.binds


def _split(block: Block, request: Request) -> list[Section]:
    cue = cue_of_prose(block.lead) if block.lead else Cue.NONE
    if is_ruled_out(block.code):
        cue = Cue.ALTERNATIVE
    if (body := _compiled(block.code)) is None:
        binds = {"".join(names) for names in _BINDING.findall(block.code)}
        words = set(re.findall(r"(?<![\w.])\w+", block.code))
        return [Section(block, cue, [Statement(ast.stmt(), binds, words - binds)], broken=True)]
    lines = block.code.split("\n")
    sections, done, end = [Section(block, cue)], False, 0
    for node in body:
        comments = [line for line in lines[end : node.lineno - 1] if line.startswith("#")]
        cues = (cue_of_comment(comment, sections[-1].cue) for comment in comments)
        titled = next((each for each in cues if each is not Cue.NONE), None)
        end = node.end_lineno or node.lineno
        if isinstance(node, ast.If) and is_main_guard(node):
            sections += [Section(block, Cue.EXAMPLE, list(map(describe, node.body)), node), Section(block, Cue.NONE)]
            continue
        statement = describe(node)
        if titled and (sections[-1].statements or sections[-1].cue in (Cue.NONE, Cue.REMARK, Cue.VARIANT)):
            sections.append(Section(block, titled))
        elif done and sets_input(statement, request):
            sections.append(Section(block, sections[-1].cue))
        elif done and _repeats_on_other_data(statement, request):
            sections.append(Section(block, Cue.EXAMPLE))
        done = (done and bool(sections[-1].statements)) or bool(statement.binds & request.observed)
        sections[-1].statements.append(statement)
    return [section for section in sections if section.statements]


def _repeats_on_other_data(statement: Statement, request: Request) -> bool:
    """Whether it is a loop that gives an input values of its own, and binds what is asked afresh for each."""
    is_loop = isinstance(statement.node, ast.For) and not statement.reads & (request.inputs | request.observed)
    return is_loop and bool(statement.binds & request.inputs and statement.binds & request.observed)


def _compiled(code: str) -> list[ast.stmt] | None:
    """A fragment of a function's body parses, but for its `return` or `await`."""
    try:
        body = parse(code).body
    except SyntaxError:
        return None
    if re.search(r"\b(return|await|yield)\b", code):
        return None if any(isinstance(node, ast.Return | ast.Await | ast.Yield) for node in in_scope(body)) else body
    return body
