"""Read a source file with its tests left unparsed. They are most of a library's text, and few hold a wanted call."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache

from apigym.tasks.task import parse

_TEST = re.compile(r"^( *)(?:@.*\n(?:\1[ )\]].*\n|\n)*\1)*def test.*\n(?:(?:\1[ )].*| *)\n)*", re.MULTILINE)


@dataclass(frozen=True)
class Test:
    """A test function's text, with its decorators, and the line that it starts on."""

    line: int
    text: str

    def parsed(self) -> ast.FunctionDef | None:
        is_indented = self.text.startswith(" ")
        try:
            above = "\n" * (self.line - 2) + "if 1:\n" if is_indented else "\n" * (self.line - 1)
            node = parse(above + self.text).body[0]
        except SyntaxError:
            return None
        node = node.body[0] if isinstance(node, ast.If) else node
        return node if isinstance(node, ast.FunctionDef) else None


@dataclass(frozen=True)
class Module:
    """`text` and `body` have a `pass` in place of each test, and their lines keep their numbers."""

    text: str
    body: list[ast.stmt]
    tests: list[Test]

    def lines_with(self, pattern: re.Pattern[str]) -> list[int]:
        return [self.text.count("\n", 0, match.start()) + 1 for match in pattern.finditer(self.text)]

    def holder(self, test: Test) -> ast.ClassDef | None:
        classes = (each for each in self.body if isinstance(each, ast.ClassDef))
        return next((each for each in classes if each.lineno < test.line <= (each.end_lineno or 0)), None)


@lru_cache(maxsize=256)
def read_module(text: str) -> Module:
    """A file that isn't Python has no statements."""
    tests: list[Test] = []

    def set_aside(test: re.Match[str]) -> str:
        tests.append(Test(text.count("\n", 0, test.start()) + 1, test[0]))
        return f"{test[1]}pass" + "\n" * test[0].count("\n")

    # A string that spans lines can make a test seem to end early, and then the file is parsed whole.
    for source, left_out in ((_TEST.sub(set_aside, f"{text}\n"), tests), (text, [])):
        try:
            return Module(source, parse(source).body, left_out)
        except SyntaxError:
            continue
    return Module("", [], [])
