"""Read a reply to a multiple choice: a letter, alone or in prose, or an option's own code."""

import ast
import re

from apigym.grading.kinds.call_replies import read_correction, write_code
from apigym.grading.kinds.call_site import called_name
from apigym.grading.replies.answer import Answer, read_answer
from apigym.grading.replies.blocks import after_reasoning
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


def read_choice(task: Task, reply: str) -> Answer:
    """The code of the chosen option, which is then run as any answer is."""
    if (index := chosen_option(task, reply)) is None:
        last = LETTERS[len(task.options) - 1]
        return Answer("", ast.Module([], []), f"The reply doesn't choose exactly one of the options A to {last}.")
    return read_answer(task.options[index], task.context)


def write_choice(task: Task, code: str) -> str:
    return LETTERS[task.options.index(code.strip())]


def chosen_option(task: Task, reply: str) -> int | None:
    """The index of the option that a reply settles on. None if it names none, or several alike."""
    text = after_reasoning(reply).strip()[-_LONGEST:]
    if not (letters := _letters(text)):
        try:
            return _by_code(task, text)
        except RecursionError:
            return None
    index = LETTERS.index(min(letters))
    return index if len(letters) == 1 and index < len(task.options) else None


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
    def program(reply: str) -> str:
        body = read_correction(task, reply).tree.body
        return "".join(ast.dump(each) for each in body if not _is_incidental(each))

    if not (written := program(text)):
        return None
    same = [index for index, option in enumerate(task.options) if program(write_code(task, option)) == written]
    if len(same) > 1:
        # These differ only in their imports.
        exact = ast.dump(read_correction(task, text).tree)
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
        return any(len(called_name(node) or "") > 1 for node in ast.walk(parse(text)))
    except SyntaxError:
        return False
