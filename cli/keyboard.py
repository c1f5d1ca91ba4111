"""Read what a person types, pastes or pipes in: lines, code of several lines, and a model's forms of reply."""

import codecs
import codeop
import io
import json
import re
import sys
from contextlib import suppress
from typing import Literal

from apigym.cli.display import console, plain
from apigym.errors import InputError
from apigym.tasks.task import parsing

END_OF_CODE = "."

_FENCE = re.compile(r"\s*(`{3,}|~{3,})")
_JSON = re.compile(r"\s*(\{|\[\s*(\{|$))")
_TAG = re.compile(r"\s*<(think|tool_call)>")
_MORE = "... "


class Keyboard:
    """Standard input. What doesn't come from a terminal is echoed, so that the output reads as a dialogue."""

    def __init__(self, echo_to_stderr: bool = False) -> None:
        self.is_terminal = bool(sys.stdin) and sys.stdin.isatty()
        self._out = console(stderr=echo_to_stderr)
        self._held: list[str] = []
        if self.is_terminal:
            # Importing it gives `input` line editing and a history. Windows has its own.
            with suppress(ImportError):
                import readline  # noqa: F401
        elif isinstance(sys.stdin, io.TextIOWrapper):
            start = sys.stdin.buffer.peek(2)[:2] if isinstance(sys.stdin.buffer, io.BufferedReader) else b""
            is_wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            sys.stdin.reconfigure(encoding="utf-16" if is_wide else "utf-8-sig", errors="strict", newline=None)

    def line(self, prompt: str) -> str | None:
        """The next line, or None at the end of input."""
        if self._held:
            return self._held.pop()
        try:
            return self._typed(prompt) if self.is_terminal else self._piped(prompt)
        except UnicodeError:
            raise InputError("The input isn't valid UTF-8. Save it as UTF-8.") from None

    def reply(self, first: str) -> str | None:
        """All of the fenced block, JSON or tag that the line `first` opens, or None if it opens none."""
        if fence := _FENCE.match(first):
            return self._until(first, re.compile(rf"{fence[1]}\s*$"), fence.end())
        if tag := _TAG.match(first):
            return self._until(first, re.compile(f"</{tag[1]}>"), tag.end())
        return self._json(first) if _JSON.match(first) else None

    def code(self, first: str) -> str:
        """`first` if it is whole. Otherwise the lines up to a lone dot or the end of input, or one fenced block."""
        if _FENCE.match(first):
            return self.reply(first) or ""
        if first and not _is_unfinished(first):
            return first
        if self.is_terminal:
            self._out.print(f"End the code with a line that has only `{END_OF_CODE}`. Ctrl-C drops it.", style="dim")
        lines = [first] if first else []
        while (line := self._more()) is not None:
            if _FENCE.match(line) and not "".join(lines).strip():
                return self.reply(line) or ""
            lines.append(line)
        return "\n".join(lines)

    def _typed(self, prompt: str) -> str | None:
        # `input` edits a line well only if it writes the prompt itself, which it does to standard output.
        if self._out.stderr:
            self._out.print(prompt, end="")
        try:
            return input("" if self._out.stderr else prompt)
        except EOFError:
            self._out.print()
            return None

    def _piped(self, prompt: str) -> str | None:
        if not (sys.stdin and (line := sys.stdin.readline())):
            return None
        line = line.rstrip("\r\n")
        self._out.print(plain(prompt + line), soft_wrap=True)
        return line

    def _until(self, first: str, end: re.Pattern[str], opened_at: int) -> str:
        """An end that lies in one of Python's long strings is none."""
        lines, line = [first], first[opened_at:]
        while (not end.search(line) or _is_in_a_string(lines)) and (more := self._more()) is not None:
            lines.append(more)
            line = more
        return "\n".join(lines)

    def _json(self, text: str) -> str:
        """A line that neither continues the JSON nor looks like a part of it is left for the next step."""
        while _state_of(text) == "open" and (more := self._more()) is not None:
            if _state_of(f"{text}\n{more}") == "broken" and not more.startswith((" ", "\t", "}", "]", '"')):
                self._held.append(more)
                break
            text = f"{text}\n{more}"
        return text

    def _more(self) -> str | None:
        line = self.line(_MORE)
        return None if line is None or line.strip() == END_OF_CODE else line


def _state_of(text: str) -> Literal["whole", "open", "broken"]:
    """As JSON, in whose strings a model may leave line ends."""
    try:
        json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        return "open" if error.pos == len(text) or error.msg.startswith("Unterminated string") else "broken"
    except (ValueError, RecursionError):
        return "broken"
    return "whole"


def _is_in_a_string(lines: list[str]) -> bool:
    text = "\n".join(lines)
    return not _TAG.match(text) and any(text.count(quotes) % 2 for quotes in ('"""', "'''"))


def _is_unfinished(code: str) -> bool:
    try:
        with parsing():
            return codeop.compile_command(code, symbol="exec") is None
    except (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError):
        return False
