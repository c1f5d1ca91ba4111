"""Find the tool calls in a reply, in whichever model family's format it writes them."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from apigym.grading.replies.call_arguments import (
    Parameters,
    decode_arguments,
    python_calls_at,
    tagged_arguments_at,
    value_at,
)
from apigym.grading.replies.reasoning import after_reasoning
from apigym.tasks.task import parse
from apigym.text import clean

Tools = Mapping[str, Parameters]
"""For each tool's name, the `properties` of its JSON schema."""

SUBMIT: Tools = {"submit": {"code": {"type": "string"}}}

_NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input", "action_input", "tool_input")
_CALL_KEYS = frozenset({*_NAME_KEYS, *_ARGUMENT_KEYS, "id", "type", "index", "call_id", "tool_call_id", "thought"})
# Each attempt may read to the end of the text, so their number is bounded.
_MOST_ATTEMPTS = 200

_BAR = "[|\uff5c]"
_NAME = r"(?:functions\.)?([\w.-]+)"
# Each of these is followed by the arguments, as an object or as tags.
_HEADS = (
    rf"<{_BAR}tool▁call▁begin{_BAR}>(?:function<{_BAR}tool▁sep{_BAR}>)?{_NAME}(?:<{_BAR}tool▁sep{_BAR}>)?",  # DeepSeek
    rf"\[TOOL_CALLS\] ?{_NAME}(?:\[CALL_ID\]\w+)?(?:\[ARGS\])?",  # Mistral
    rf"<\|tool_call_begin\|>\s*{_NAME}(?::\d+)?\s*<\|tool_call_argument_begin\|>",  # Kimi
    rf"^to={_NAME}<\|message\|>",  # harmony
    rf"<function=[\"']?{_NAME}[\"']?>",  # Qwen, Llama
    rf"<(?:\w+:|{_BAR}DSML{_BAR})?invoke name=[\"']{_NAME}[\"']>",  # DeepSeek, MiniMax, Claude
    rf"<tool_call>\s*{_NAME}\s*(?=<arg_key>|</tool_call>)",  # GLM
    rf"^Action: *{_NAME}\s*\nAction Input:",  # ReAct
)
_MARKER = (
    rf"<{_BAR}?(?:\w+:|DSML{_BAR})?(?:tool[_▁]calls?|function_calls?|python_tag|python_start|START_ACTION)"
    rf"(?:[_▁](?:section|begin|start))*{_BAR}?>|\[TOOL_CALLS\]|<start_function_call>"
)
_START = re.compile(
    rf"(?P<head>{'|'.join(_HEADS)})|(?P<marker>(?<!`)(?:{_MARKER}))"
    r"|(?P<fence>`{3,}|^[ \t]*~{3,})(?P<tag>[\w+-]*)"
    rf"|(?P<object>\{{\s*[\"'](?:{'|'.join(sorted(_CALL_KEYS))})[\"']\s*:)"
    r"|^[ \t]*+(?:Action: *+)?`?(?P<python>\[?[ \t]*+[\w.]++\()"
    r"|^(?P<bare>\w+)(?=\{\s*\")",
    re.MULTILINE,
)
_OPENS_WITH_CALL = re.compile(r"\s*+(?:[\[\s]*+\{|<|\[TOOL_CALLS\]|Action:)")
_BEFORE_OBJECT = re.compile(r"\s*(?:```\w*\s*)?")
_CLOSING_FENCE = re.compile(r"\s*```(?!\w)")
_END_OF_LINE = re.compile(r"`?[ \t]*(?:$|<|```)", re.MULTILINE)
_NAMED = re.compile(rf"[\"'](?:{'|'.join(_NAME_KEYS)})[\"']\s*:\s*[\"']([\w.-]+)")
_CODE_TAG = re.compile(r"(i?python|py)[\d.]*|", re.IGNORECASE)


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


@dataclass
class Calls:
    """A reply's distinct calls, in order. It is `malformed` if it tries to call a tool and no call can be read."""

    calls: list[ToolCall] = field(default_factory=list)
    malformed: bool = False


def find_calls(reply: str, tools: Tools = SUBMIT, free_form: bool = False) -> Calls:
    """The calls outside the reply's reasoning and its Python code.

    `tools` tells a call from data that resembles one, and gives the types of arguments that are written as tags.
    A call in Python's syntax with nothing to mark it, as in `search("split")`, is malformed unless `free_form`.
    """
    text = after_reasoning(reply)
    if _is_program(text):
        return Calls()
    return _Scanner(text, tools, free_form).scan()


def submitted_text(reply: str) -> str:
    """The code of the reply's first `submit` call, or else the reply. An agent may wrap a call in one of its own."""
    while "submit" in reply:
        codes = [_code_of(call) for call in find_calls(reply, free_form=True).calls if call.name == "submit"]
        if not codes or codes[0] is None:
            break
        reply = codes[0]
    return reply


def _code_of(call: ToolCall) -> str | None:
    match call.arguments:
        case {"code": str(code)}:
            return code
    return None


def _is_program(text: str) -> bool:
    try:
        return any(not isinstance(statement, ast.Expr | ast.AnnAssign) for statement in parse(text).body)
    except SyntaxError:
        return False


class _Scanner:
    """Reads from left to right, so that a fence inside a call and a call inside code are both passed over."""

    def __init__(self, text: str, tools: Tools, free_form: bool) -> None:
        self._text, self._tools, self._free_form = text, tools, free_form
        # Each call, and whether it would be printed output or a usage example if the reply also had code.
        self._found: list[tuple[ToolCall | None, bool]] = []
        self._marked = self._has_code = self._in_fence = False

    def scan(self) -> Calls:
        position = 0
        for _ in range(_MOST_ATTEMPTS):
            if not (start := _START.search(self._text, position)):
                break
            position = max(self._read(start), start.end())
        meant = [call for call, doubtful in self._found if not (doubtful and self._has_code)]
        calls = [call for index, call in enumerate(meant) if call and call not in meant[:index]]
        return Calls(calls, malformed=not calls and (self._marked or bool(meant)))

    def _read(self, start: re.Match[str]) -> int:
        """Note what begins at `start`, and return where it ends."""
        if start["head"]:
            return self._named_call(next(filter(None, start.groups()[1:])), start.end())
        if start["marker"]:
            self._marked = True
            return self._python_call(start.end(), marked=True)
        if start["fence"]:
            return self._fence(start)
        if start["object"]:
            return self._object(start.start())
        if start["python"]:
            return self._python_call(start.start("python"), marked=False)
        return self._named_call(start["bare"], start.end()) if start["bare"] in self._tools else 0

    def _named_call(self, name: str, position: int) -> int:
        self._marked = True
        opening = _BEFORE_OBJECT.match(self._text, position)
        assert opening
        if found := value_at(self._text, opening.end()):
            closing = "```" in opening[0] and _CLOSING_FENCE.match(self._text, found[1])
            self._found.append((ToolCall(name, decode_arguments(found[0])), False))
            return closing.end() if closing else found[1]
        if found := tagged_arguments_at(self._text, position, self._tools.get(name, {})):
            self._found.append((ToolCall(name, found[0]), False))
            return found[1]
        return position

    def _fence(self, start: re.Match[str]) -> int:
        if self._in_fence:
            self._in_fence = False
            return start.end("fence")
        text, fence = self._text, start["fence"].strip()
        end = text.find(fence, start.end())
        end = len(text) if end < 0 else end
        if start["tag"] in ("tool_code", "tool_call", "tool_calls", "tool"):
            self._marked = self._in_fence = True
            return self._python_call(start.end(), marked=True)
        content = text[start.end() : end].strip()
        called = re.match(r"(?:\[\s*)?(\w+)\(", content)
        if not _is_program(content) and (_OPENS_WITH_CALL.match(content) or (called and called[1] in self._tools)):
            self._in_fence = True
            return start.end()
        self._has_code |= bool(_CODE_TAG.fullmatch(start["tag"]))
        if self._free_form and (last := content.rpartition("\n")[2]).partition("(")[0] in self._tools:
            self._python_call(text.rindex(last, 0, end), marked=False)
        return end + len(fence)

    def _object(self, position: int) -> int:
        text = self._text
        if not (found := value_at(text, position)):
            named = _NAMED.search(text, position, position + 200)
            if named and (named[1] in self._tools or "arguments" in text[position : position + 200]):
                self._found.append((None, named[1] not in self._tools))
            return position
        value, end = found
        if isinstance(value.get("function"), dict):
            value = value["function"]
        name = next((value[key] for key in _NAME_KEYS if isinstance(value.get(key), str)), None)
        key = next((key for key in _ARGUMENT_KEYS if key in value), None)
        alone = not text[:position].strip()
        if name is None or not (key or name in self._tools or self._marked or alone):
            return position
        arguments = decode_arguments(value[key]) if key else {k: v for k, v in value.items() if k not in _CALL_KEYS}
        certain = self._marked or (name in self._tools and key is not None and value.keys() <= _CALL_KEYS)
        call = ToolCall(name, {} if arguments is None else arguments)
        self._found.append((call, not certain))
        return end

    def _python_call(self, position: int, marked: bool) -> int:
        text = self._text
        found = python_calls_at(text, position, self._tools)
        if not found:
            begun = re.match(r"\[?\s*(\w*)", text[position : position + 100])
            if begun and begun[1] in self._tools:
                self._found.append((None, True))
            return position
        calls, listed, end = found
        if not marked and not _END_OF_LINE.match(text, end):
            return position
        for name, arguments in calls:
            is_tool = name in self._tools and not re.search(rf"\bdef {re.escape(name)}\(", text)
            if marked or (is_tool and (listed or self._free_form)):
                self._found.append((ToolCall(name, arguments), False))
            elif is_tool:
                self._found.append((None, True))
            elif self._free_form:
                self._found.append((ToolCall(name, arguments), True))
        return end
