"""Read an action as a tool call."""

from collections.abc import Callable
from typing import Literal

from apigym.grading.replies.blocks import has_code_block
from apigym.grading.replies.tool_calls import ToolCall, Tools, find_calls

ToolError = Literal["IFE", "IFN", "IAN", "IAT", "IAV", "RAC", "IAC"]


class BadAction(Exception):
    """An action that can't be carried out. Its message lists the valid choices."""

    def __init__(self, code: ToolError, message: str) -> None:
        super().__init__(message)
        self.code = code


class MalformedCall(BadAction):
    """An action that is meant as a tool call, and so is no answer, whatever code it holds."""


def parse_action(
    action: str, tools: Tools, free_form: bool = False, is_answer: Callable[[str], bool] | None = None
) -> list[ToolCall]:
    """The tool calls in `action` or, failing that, the submission of its code block.

    `is_answer` accepts other replies, such as a letter, for the kinds of task that ask for them.
    """
    found = find_calls(action, tools, free_form)
    if found.calls:
        return found.calls
    form = 'tool(argument="value")' if free_form else '{"name": "tool", "arguments": {"argument": "value"}}'
    if found.malformed:
        raise MalformedCall("IFE", f"That tool call can't be read. Call a tool as {form}.")
    if has_code_block(action) or (is_answer and is_answer(action)):
        return [ToolCall("submit", {"code": action})]
    raise BadAction("IFE", f"That is neither a tool call nor a code block. Call a tool as {form}.")


def unmade_calls(calls: list[ToolCall]) -> str:
    """What an observation says of the calls that followed the first."""
    names = ", ".join(call.short_name for call in calls[:10])
    return f"Each step takes one call, so only the first was made. Not made: {names}."
