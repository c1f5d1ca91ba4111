"""Find runs of Python statements in docstrings, Markdown, reST, notebooks and source files."""

import ast
import copy
import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from apigym.tasks.bundles.testcases import Function, plain_bodies
from apigym.tasks.task import parse

SUFFIXES = (".py", ".md", ".mdx", ".rst", ".txt", ".ipynb")

_BLOCK = re.compile(
    r"^ *(?P<fence>```+|~~~+)(?P<language>.*)\n(?P<fenced>(?:.*\n)*?) *(?P=fence) *$"
    r"|^(?P<indent> *)(?:\.\. (?:code-block|code|sourcecode|testcode|testsetup|ipython|plot)::.*"
    r"|(?! |\.\. ).*::|Examples?:) *\n"
    r"(?P<indented>(?:\n*(?P=indent) +(?!```)\S.*)+)"
    r"|(?P<session>^ *>>>.*(?:\n *(?!```)\S.*)*)",
    re.MULTILINE,
)
_PYTHON = re.compile(r"\W*($|py|ipython|code-cell)", re.IGNORECASE)
_PROMPTED = re.compile(r"^ *>>> ?(.*(?:\n *\.\.\.(?: .*|$))*)((?:\n(?! *>>>) *\S.*)*)", re.MULTILINE)
_TEST = re.compile(r"^( *)(?:async )?def test.*\n(?:(?:\1[ )].*| *)\n)*", re.MULTILINE)
_NO_SETTING = re.compile(r"((async )?def|class) [Tt]est|if __name__|@pytest\.")
_MOST_OUTPUT_LINES = 8


@dataclass(frozen=True)
class Statement:
    """One top-level statement. `output` is what a doctest says that it shows."""

    node: ast.stmt
    code: str
    output: str = ""

    def __str__(self) -> str:
        lines = self.output.split("\n") if self.output else []
        if len(lines) == 1 and len(self.code.rpartition("\n")[2]) + len(lines[0]) < 100:
            return f"{self.code}  # {lines[0]}"
        return "\n".join([self.code, *(f"# {line}".rstrip() for line in lines if len(lines) <= _MOST_OUTPUT_LINES)])


def from_prose(text: str) -> list[Statement]:
    """The code of a page or docstring as one run, since later blocks often continue earlier ones."""
    statements: list[Statement] = []
    for match in _BLOCK.finditer(text):
        if not match["fence"] or _PYTHON.match(match["language"]):
            block = textwrap.dedent(match["fenced"] or match["indented"] or match["session"] or "")
            if re.search(r"(?m)^ *>>>", block):
                statements += _from_session(block)
            elif "```" in block:
                statements += from_prose(block)
            else:
                statements += _statements(re.sub(r"(?m)\A(\s*:[\w-]+:.*\n)+|^@savefig.*", "", block))
    return statements


def from_file(name: str, text: str, mention: re.Pattern[str]) -> Iterator[list[Statement]]:
    """The runs of a file. In source, each function that has `mention` continues the file's top level."""
    if name.endswith(".ipynb"):
        yield [each for cell in _cells(text) for each in _statements(re.sub(r"(?m)^[%!].*", "", cell))]
    elif not name.endswith(".py"):
        yield from_prose(text)
    else:
        yield from _from_source(text, mention)


def _from_source(text: str, mention: re.Pattern[str]) -> Iterator[list[Statement]]:
    # Parsing a library's tests is most of the search, so those that can't hold an example are emptied first.
    lean = _TEST.sub(lambda test: test[0] if mention.search(test[0]) else f"{test[1]}def test(): ...\n", text)
    text, body = (lean, body) if (body := body_of(lean)) else (text, body_of(text))
    lines = text.split("\n")
    top = [each for each in _with_text(body, lines) if not _NO_SETTING.match(each.code)]
    yield top
    setting = [
        each for each in top if isinstance(each.node, ast.Import | ast.ImportFrom) or not mention.search(each.code)
    ]
    for outer in body:
        owner = outer if isinstance(outer, ast.ClassDef) else None
        for node in owner.body if owner else [outer]:
            if isinstance(node, Function | ast.If) and mention.search("\n".join(lines[node.lineno : node.end_lineno])):
                for steps in [node.body] if isinstance(node, ast.If) else plain_bodies(node, owner, body):
                    yield setting + [statement_of(each, ast.unparse(each)) for each in steps]


def _from_session(text: str) -> Iterator[Statement]:
    for match in _PROMPTED.finditer(text):
        output = textwrap.dedent(match[2]).strip("\n").replace("<BLANKLINE>", "")
        if not output.startswith("Traceback"):
            code = re.sub(r" *# *doctest:.*", "", re.sub(r"\n *\.\.\. ?", "\n", match[1]))
            found = _statements(textwrap.dedent(code))
            yield from found[:-1]
            yield from (Statement(each.node, each.code, output) for each in found[-1:])


def _statements(source: str) -> list[Statement]:
    return _with_text(body_of(source), source.split("\n"))


def first_statement(source: str) -> ast.stmt | None:
    """Of source that may be indented. Dedenting would break a method that holds a string with lines at the margin."""
    body = body_of(f"if 1:\n{source}" if source[:1].isspace() else source)
    if body and source[:1].isspace():
        return cast(ast.If, body[0]).body[0]
    return body[0] if body else None


def body_of(source: str) -> list[ast.stmt]:
    """What isn't Python has no statements."""
    try:
        return parse(source).body
    except SyntaxError:
        return []


def _with_text(body: list[ast.stmt], lines: list[str]) -> list[Statement]:
    statements = []
    for index, node in enumerate(body):
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        shares_line = node.col_offset or any(each.lineno == node.end_lineno for each in body[index + 1 : index + 2])
        code = ast.unparse(node) if shares_line else "\n".join(lines[first - 1 : node.end_lineno]).rstrip()
        statements.append(statement_of(node, code))
    return statements


def statement_of(node: ast.stmt, code: str) -> Statement:
    """A program can't `await` at its top level, as a notebook or an asynchronous test does."""
    if "await " not in code or not isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr | ast.Assert):
        return Statement(node, code)

    class Runner(ast.NodeTransformer):
        def visit_Await(self, each: ast.Await) -> ast.expr:
            run = ast.Attribute(ast.Name("asyncio", ast.Load()), "run", ast.Load())
            return ast.Call(run, [self.visit(each.value)], [])

    plain = Runner().visit(copy.deepcopy(node))
    return Statement(plain, ast.unparse(plain))


def _cells(text: str) -> list[str]:
    try:
        return ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        return []
