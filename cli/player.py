"""A person as the agent: each command that they type is a step of the episode."""

import json
import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.console import Console

from apigym.cli.display import notice, plain
from apigym.cli.keyboard import END_OF_CODE, Keyboard
from apigym.envs import NovelAPIEnv, lifecycle
from apigym.envs.toolbox import OPTIONAL, TOOLS
from apigym.envs.tools import Tool
from apigym.errors import InputError
from apigym.grading.replies.tool_calls import find_calls
from apigym.records import read_text

_TAKE_CODE = ("run", "submit")
_QUIT = ("quit", "exit")
# No Python that is worth running looks like these.
_PATH = re.compile(r"[^=(#]+\.py|(~|\.\.?)?/.*")


class Player:
    """Reads commands until the episode is over. A slip that is caught here, such as a typo, costs no step."""

    def __init__(self, env: NovelAPIEnv, out: Console) -> None:
        self.env, self._out = env, out
        self._last_run = ""
        # Piped lines that are no command, as a model writes before its call.
        self._prose: list[str] = []

    def play(self) -> str:
        """Returns why the person stopped, in case that was before the episode's end."""
        self._show(self.env.history.prompt)
        self._show_help()
        # Only now, since it waits for a pipe's first bytes.
        self._keyboard = Keyboard(self._out.stderr)
        while not self.env.done:
            line = self._keyboard.line(f"step {len(self.env.history.turns) + 1}/{self.env.rules.max_steps}> ")
            if line is None:
                if self._prose:
                    lifecycle.note_reply(self.env, self._take_prose())
                return "The input ended before an answer was submitted."
            if line.strip() in _QUIT and line.strip() not in self.env.tools:
                self._skip_prose()
                return "You quit before submitting an answer."
            if action := self._action(line):
                self._show(self.env.step(action)[0] if isinstance(action, str) else lifecycle.call(self.env, *action))
        return ""

    def _action(self, line: str) -> tuple[str, dict[str, Any]] | str | None:
        """A tool and its arguments, or a reply in a model's form, or None if the line takes no step."""
        word, rest = [*line.strip().split(maxsplit=1), "", ""][:2]
        try:
            if word in ("help", "?", "task", *TOOLS, *OPTIONAL, *self.env.tools) and not rest.startswith("="):
                return self._command(word, rest)
            return self._reply(line)
        except KeyboardInterrupt:
            if not self._keyboard.is_terminal:
                raise
            self._out.print("\nDropped. Ctrl-C again ends the episode.")
            return None

    def _command(self, word: str, rest: str) -> tuple[str, dict[str, Any]] | None:
        self._skip_prose()
        if tool := self.env.tools.get(word):
            arguments = self._code(tool, rest) if word in _TAKE_CODE else _arguments(tool, rest)
            return None if arguments is None else (word, arguments)
        if word == "task":
            self._show(self.env.history.prompt)
        elif word in ("help", "?"):
            self._show_help()
        else:
            notice(f"This episode has no `{word}`. Its tools: {', '.join(self.env.tools)}.")
        return None

    def _reply(self, line: str) -> str | None:
        text = self._keyboard.reply(line)
        is_thought = bool(text and text.rstrip().endswith("</think>"))
        tools = {name: tool.parameters["properties"] for name, tool in self.env.tools.items()}
        if (text and not is_thought) or find_calls(line, tools, self.env.rules.actions == "free").calls:
            self._prose.append(text or line)
            return self._take_prose()
        if not self._keyboard.is_terminal:
            self._prose.append(text or line)
        elif line.strip():
            notice("That is no command, and took no step. Put `run` or `submit` before code, or type `help`.")
        return None

    def _code(self, tool: Tool, rest: str) -> dict[str, Any] | None:
        if tool.name == "submit" and rest == "last":
            code = self._last_run
        elif path := _path_in(rest):
            try:
                code = read_text(path)
            except InputError as error:
                notice(str(error))
                return None
        else:
            code = self._keyboard.code(rest)
        if not code.strip():
            notice(f"There is no code to {tool.name}, so no step was taken.")
            return None
        if tool.name == "run":
            self._last_run = code
        return {"code": code}

    def _skip_prose(self) -> None:
        if skipped := self._take_prose():
            notice(f"Skipped, as it is no command: {skipped.splitlines()[0][:100]}")

    def _take_prose(self) -> str:
        text, self._prose = "\n".join(self._prose).strip("\n").rstrip(), []
        return text

    def _show(self, text: str) -> None:
        self._out.print(plain(f"{text}\n"), soft_wrap=True)

    def _show_help(self) -> None:
        rows = [(_usage(tool), tool.description) for tool in self.env.tools.values()]
        rows += [("submit last", "Submit the code of your last run.")] if "run" in self.env.tools else []
        rows += [("task, help, quit", "Show the task again, show this, or give up. These take no step.")]
        width = max(len(usage) for usage, _ in rows)
        self._out.print("Commands", style="bold")
        self._show(
            "".join(f"  {usage:{width}}  {description}\n" for usage, description in rows)
            + f"For several lines of code, type the command alone, then the lines, then `{END_OF_CODE}` on its own.\n"
            + "A JSON tool call or a fenced block is taken as it is from a model, so a block alone is submitted."
        )


def _usage(tool: Tool) -> str:
    if tool.name in _TAKE_CODE:
        return f"{tool.name} CODE|FILE"
    words = [tool.name]
    for place, name in enumerate(tool.parameters["properties"]):
        word = f"{name}=..." if place else name.upper()
        words.append(word if name in tool.parameters["required"] else f"[{word}]")
    return " ".join(words)


def _arguments(tool: Tool, text: str) -> dict[str, Any] | None:
    """`text` is the first argument, up to any `name=value` that names one of the tool's."""
    parameters = tool.parameters["properties"]
    names = "|".join(map(re.escape, parameters))
    first, *named = re.split(rf"(?:^|\s+)({names})=", text) if names else [text]
    given = dict(zip(named[::2], named[1::2], strict=True))
    unnamed = next(iter(parameters), None)
    is_misplaced = bool(first) and (unnamed is None or unnamed in given)
    if first and unnamed:
        given[unnamed] = first
    if is_misplaced or not set(tool.parameters["required"]) <= set(given):
        notice(f"Type it as: {_usage(tool)}")
        return None
    return {name: _value(value.strip(), parameters[name]) for name, value in given.items()}


def _value(text: str, schema: dict[str, Any]) -> Any:
    """Text needs no quotes, and anything else is JSON. The environment says what is wrong with a value."""
    if not any(each.get("type") == "string" for each in schema.get("anyOf", [schema])):
        with suppress(ValueError, RecursionError):
            return json.loads(text.lower() if text in ("True", "False") else text)
    return quoted[2] if (quoted := re.fullmatch(r"([\"'])((?:(?!\1).)*)\1", text)) else text


def _path_in(text: str) -> Path | None:
    """The file that `text` names, perhaps with the quotes or backslashes that a terminal adds to a dragged one."""
    spellings = [text]
    with suppress(ValueError):
        spellings += words if len(words := shlex.split(text)) == 1 else []
    for spelling in spellings:
        # A bare word is a name or an option's letter, whatever files there are.
        if re.search(r"[./\\]", spelling) and os.path.isfile(os.path.expanduser(spelling)):
            return Path(spelling)
    return Path(spellings[-1]) if _PATH.fullmatch(spellings[-1]) else None
