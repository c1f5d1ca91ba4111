"""Read an action as a tool call."""

import ast
import json
import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from apigym.grading.replies.blocks import has_code_block
from apigym.tasks.task import parse
from apigym.text import clean

ToolError = Literal["IFE", "IFN", "IAN", "IAT", "IAV", "RAC", "IAC"]
# The names of each known tool's arguments, in order.
Signatures = Mapping[str, Sequence[str]]

_DECODER = json.JSONDecoder(strict=False)
_CALL_START = re.compile(r'\{\s*"(?:name|arguments|function|type|id)"\s*:')
_FREE_START = re.compile(r"^(?:Action: *)?`?(\w+\()", re.MULTILINE)
_ARGUMENT_KEYS = ("arguments", "parameters", "args")
# Each attempt may read to the end of the text, so their number is bounded.
_MOST_ATTEMPTS = 20


@dataclass
class ToolCall:
    name: str
    arguments: Any

    def __post_init__(self) -> None:
        """An escape in a call can spell a lone surrogate, however clean the text that it was read from."""
        self.name = clean(self.name)
        try:
            self.arguments = clean(self.arguments)
        except RecursionError:
            self.arguments = None

    @property
    def short_name(self) -> str:
        """As much of the name as is stored and shown."""
        return self.name[:60]


class BadAction(Exception):
    """An action that can't be carried out. Its message lists the valid choices."""

    def __init__(self, code: ToolError, message: str) -> None:
        super().__init__(message)
        self.code = code


def parse_action(
    action: str, tools: Signatures, free_form: bool = False, is_answer: Callable[[str], bool] | None = None
) -> ToolCall:
    """The JSON tool call in `action` or, failing that, the submission of its code block.

    `is_answer` accepts other replies, such as a letter, for the kinds of task that ask for them.
    """
    if call := find_tool_call(action, tools):
        return call
    text = action.rpartition("</think>")[2]
    if free_form and (call := _free_call(text, tools)):
        return call
    if has_code_block(action) and not any(_fills_block(text, match.start()) for match in _starts(text)):
        return ToolCall("submit", {"code": action})
    names_tool = any(start[1][:-1] in tools for start in _FREE_START.finditer(text))
    if is_answer and not _starts(text) and not names_tool and is_answer(action):
        return ToolCall("submit", {"code": action})
    form = 'tool(argument="value")' if free_form else '{"name": "tool", "arguments": {"argument": "value"}}'
    raise BadAction("IFE", f"That is neither a tool call nor a code block. Call a tool as {form}.")


def find_tool_call(text: str, names: Container[str] = ()) -> ToolCall | None:
    """The first JSON tool call outside the reasoning and outside Python code."""
    if text.lstrip().startswith("{") and (call := _call_at(text.lstrip(), 0, names, loose=True)):
        return call
    text = text.rpartition("</think>")[2]
    for match in _starts(text):
        in_code = text.count("```", 0, match.start()) % 2 and not _fills_block(text, match.start())
        if not in_code and (call := _call_at(text, match.start(), names, loose=False)):
            return call
    return None


def decode_arguments(arguments: Any) -> Any:
    """Providers encode a call's arguments as a string, and some do it twice. What isn't JSON comes back as it is."""
    while isinstance(arguments, str):
        try:
            arguments = _DECODER.decode(arguments)
        except (ValueError, RecursionError):
            break
    return arguments


def _starts(text: str) -> list[re.Match[str]]:
    return list(islice(_CALL_START.finditer(text), _MOST_ATTEMPTS))


def _fills_block(text: str, position: int) -> bool:
    """Whether `position` is the start of an untagged or JSON block."""
    opener = text[:position].rpartition("```")[2].strip().lower()
    return bool(text.count("```", 0, position) % 2) and opener in ("", "json", "tool_call")


def _call_at(text: str, position: int, names: Container[str], loose: bool) -> ToolCall | None:
    """Unless `loose`, an object with a name is data if it has neither arguments nor a tool's name."""
    try:
        found = _DECODER.raw_decode(text, position)[0]
    except (ValueError, RecursionError):
        return None
    found = found["function"] if isinstance(found.get("function"), dict) else found
    name, key = found.get("name"), next((key for key in _ARGUMENT_KEYS if key in found), None)
    if not isinstance(name, str) or not (loose or key or name in names):
        return None
    arguments = decode_arguments(found[key]) if key else None
    return ToolCall(name, {} if arguments is None else arguments)


def _free_call(text: str, tools: Signatures) -> ToolCall | None:
    for start in islice(_FREE_START.finditer(text), _MOST_ATTEMPTS):
        if text.count("```", 0, start.start()) % 2 and start[1][:-1] not in tools:
            continue
        rest = text[start.start(1) :]
        for end in islice(re.finditer(r"\)(?=`?[ \t]*$)", rest, re.MULTILINE), 10 * _MOST_ATTEMPTS):
            if call := _literal_call(rest[: end.end()], tools):
                return call
    return None


def _literal_call(source: str, tools: Signatures) -> ToolCall | None:
    try:
        match parse(source).body:
            case [ast.Expr(ast.Call(ast.Name(name), values, keywords))]:
                fields = tools.get(name, ())
                named = {
                    fields[index] if index < len(fields) else f"#{index + 1}": value
                    for index, value in enumerate(values)
                }
                named |= {keyword.arg or "**": keyword.value for keyword in keywords}
                return ToolCall(name, {key: ast.literal_eval(value) for key, value in named.items()})
    except (SyntaxError, ValueError, TypeError, RecursionError):
        return None
    return None
