"""The kind `choice`: pick the version of a call that works. A reply is a letter, or an option's own code."""

import ast
import re

from apigym.grading.execution.baseline import on_release
from apigym.grading.gates.mutation_rules import called_name
from apigym.grading.grader import Grader
from apigym.grading.kinds.base import fenced
from apigym.grading.kinds.changed_api import ChangedApi
from apigym.grading.kinds.changed_api.call_site import both_codes
from apigym.grading.kinds.changed_api.gates import GATES
from apigym.grading.kinds.changed_api.reader import read_call
from apigym.grading.replies.answer import Answer, read_code
from apigym.grading.replies.reasoning import after_reasoning
from apigym.grading.replies.request import request_of
from apigym.grading.replies.tool_calls import submitted_text
from apigym.tasks.task import LETTERS, Task, parse

_LONGEST = 50_000
_LETTER = rf"(?<![\w.'-])([{LETTERS}])(?![\w'(=-]|\.\w)"
_MARKS = r"[\s*_`\"'(\[{<>$]*"
_NOUN = r"(?:answer|option|choice|letter|call|one)"
_ALONE = re.compile(rf"\W*(?:python\W+)?(?:{_NOUN}(?: is)?\W+)?([{LETTERS}])\W*", re.IGNORECASE)
_DECLARED = re.compile(
    rf"(?:\\boxed|(?i:answer(?: is| would be)?|(?:correct|right|best) {_NOUN}(?: is)?|choose|pick|select|go with))"
    rf"[\s*:=\"]*(?:\\text|(?i:option|choice))?{_MARKS}{_LETTER}"
    rf"|{_LETTER}[*`)\]]* is (?:the )?(?:only )?(?:correct|right|answer|best)\b"
)
_HEDGE = re.compile(rf"[*`)\]]*\s*(?:,|/|or|and)\s*[*`(\[]*{_LETTER}(?! (?:is|are|would|fails?|uses?)\b)")
_HEADING = re.compile(rf"^[ *#(\[]*(?:Option )?{_LETTER}(?:[*\]]*[.):]|\**$)", re.MULTILINE)
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`", re.DOTALL)
_ARTICLE = re.compile(r"(?:^|(?<=[.!?:] ))A(?= (?!is\b|or\b|and\b|because\b|works\b|uses\b)[a-z])", re.MULTILINE)
_RULED_OUT = re.compile(
    rf"(?i:not) (?:option )?{_LETTER}|{_LETTER}\)? (?:is (?:wrong|incorrect|not|deprecated|outdated)|fails|raises)"
)


def wrong_options_fail(grader: Grader, task: Task) -> str | None:
    for letter, option in zip(LETTERS, task.options, strict=False):
        if option != task.reference.strip() and not on_release(grader.harness(task), grader.reference(task), option):
            return f"Option {letter} is right too: it gives the reference's values with no warning."
    return None


class Choice(ChangedApi):
    """Pick the version of a call that works in the new release."""

    name = "choice"
    needs = (*ChangedApi.needs, "options")
    gates = (*GATES, wrong_options_fail)
    has_mutants = False
    has_text_metrics = False
    syntax_hint = "Reply with the letter of one option."
    letters = LETTERS

    def problems(self, task: Task) -> dict[str, str]:
        if missing := super().problems(task):
            return missing
        if not set(both_codes(task)) <= set(task.options):
            return {"options": "must include the reference and the pair's legacy code"}
        if not 2 <= len(task.options) <= len(LETTERS):
            return {"options": f"expected 2 to {len(LETTERS)}, found {len(task.options)}"}
        return {}

    def query(self, task: Task) -> str:
        return "\n".join([*task.options, super().query(task)])

    def read(self, task: Task, reply: str) -> Answer:
        """The code of the chosen option, which is then run as any answer is."""
        if (index := self.chosen_option(task, reply)) is None:
            last = LETTERS[len(task.options) - 1]
            return Answer.lacking(f"The reply doesn't choose exactly one of the options A to {last}.")
        return read_code(task.options[index], (), request_of(task))

    def write(self, task: Task, code: str) -> str:
        return LETTERS[task.options.index(code.strip())]

    def chosen_option(self, task: Task, reply: str) -> int | None:
        text = after_reasoning(submitted_text(reply)).strip()[-_LONGEST:]
        if not (letters := _letters(text)):
            try:
                return _by_code(task, text)
            except RecursionError:
                return None
        index = LETTERS.index(min(letters))
        return index if len(letters) == 1 and index < len(task.options) else None

    def exhibits(self, task: Task) -> tuple[dict[str, str], dict[str, str]]:
        return {"Options": "\n".join(f"{LETTERS[place]}. {option}" for place, option in enumerate(task.options))}, {}


def _letters(text: str) -> set[str]:
    """From the firmest kind of mention that there is. Of several declarations, the last stands."""
    if alone := _ALONE.fullmatch(text):
        return {alone[1].upper()}
    if _is_python(text):
        return set()
    text = _ARTICLE.sub("a", _CODE.sub(_only_a_letter, text))
    if declared := list(_DECLARED.finditer(text)):
        last = declared[-1]
        hedge = _HEDGE.match(text, last.end())
        return {last[1] or last[2], *([hedge[1]] if hedge else [])}
    prose = _RULED_OUT.sub("", text)
    if len(headings := set(_HEADING.findall(prose))) == 1:
        return headings
    # Past an opening letter, a list of the options is an explanation or an echo.
    if (opening := _ALONE.fullmatch(prose.partition("\n")[0])) and not prose.startswith("A.\n"):
        return {opening[1].upper()}
    return set(re.findall(_LETTER, prose))


def _only_a_letter(code: re.Match[str]) -> str:
    """Code says nothing of the choice, unless an option's letter heads it."""
    heading = _HEADING.match(re.sub(r"^```\w*\n|^`+", "", code[0]).strip("`\n "))
    return heading[1] if heading else ""


def _by_code(task: Task, text: str) -> int | None:
    def tree(reply: str) -> ast.Module:
        return read_call(task, reply, both_codes(task)[0], callee_may_change=False).tree

    def program(reply: str) -> str:
        return "".join(ast.dump(each) for each in tree(reply).body if not _is_incidental(each))

    if not (written := program(text)):
        return None
    same = [index for index, option in enumerate(task.options) if program(fenced(option)) == written]
    if len(same) > 1:
        # These differ only in their imports.
        exact = ast.dump(tree(text))
        same = [index for index in same if ast.dump(parse(task.options[index])) == exact]
    return same[0] if len(same) == 1 else None


def _is_incidental(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False


def _is_python(text: str) -> bool:
    """In code, a capital letter is a variable. `B (correct)` is a call, but no code."""
    try:
        return any(len(called_name(node)) > 1 for node in ast.walk(parse(text)))
    except SyntaxError:
        return False
