"""Tools for a model that has no native calls: described in its prompt, and read from its text."""

import json
import uuid
from typing import Any

from apigym.agents.models.backend import Completion, Request
from apigym.grading.replies.call_arguments import decode_arguments
from apigym.grading.replies.tool_calls import find_calls
from apigym.templates import renderer
from apigym.text import clean

_render = renderer(__file__)


def offered_tools(request: Request) -> list[dict[str, Any]]:
    return [] if request.tool_choice == "none" else request.tools


def in_plain_text(request: Request, has_system: bool = True) -> list[dict[str, Any]]:
    """The conversation with its tools and calls written out, in turns that alternate as some templates demand."""
    tools = offered_tools(request)
    described = [{"role": "system", "content": _render("tools", tools=tools)}] if tools else []
    system = "system" if has_system else "user"
    roles = {"tool": "user", "system": system, "developer": system}
    plain: list[dict[str, Any]] = []
    for message in [*described, *request.messages]:
        calls = [json.dumps(decoded(call)["function"], ensure_ascii=False) for call in message.get("tool_calls") or []]
        text = "\n".join(filter(None, [text_of(message.get("content")), *calls]))
        role = roles.get(message["role"], message["role"])
        if plain and plain[-1]["role"] == role:
            plain[-1]["content"] += f"\n\n{text}"
        else:
            plain.append({"role": role, "content": text})
    return plain


def with_calls_read(completion: Completion, request: Request) -> Completion:
    """`completion`, with the tool calls that its text makes as native ones."""
    functions = [tool["function"] for tool in offered_tools(request)]
    tools = {function["name"]: function.get("parameters", {}).get("properties", {}) for function in functions}
    if not (found := find_calls(completion.content, tools).calls if tools else []):
        return completion
    if request.options.get("parallel_tool_calls") is False:
        found = found[:1]
    calls = [new_call(call.name, json.dumps(clean(call.arguments))) for call in found]
    return completion.model_copy(update={"content": "", "tool_calls": calls})


def new_call(name: str, arguments: str) -> dict[str, Any]:
    # Mistral's models and templates take only ids of nine letters and digits.
    return {"id": uuid.uuid4().hex[:9], "type": "function", "function": {"name": name, "arguments": arguments}}


def decoded(call: dict[str, Any]) -> dict[str, Any]:
    """A call whose arguments are an object, not the text that OpenAI's format makes of them."""
    function = call["function"]
    arguments = decode_arguments(function.get("arguments"))
    arguments = arguments if isinstance(arguments, dict) else {}
    return {**call, "function": {"name": function["name"], "arguments": arguments}}


def text_of(content: Any) -> str:
    """The text of a message's content, which may be a list of parts. Reasoning is no part of it."""
    if not isinstance(content, list):
        return str(content or "")
    parts = [{"text": part} if isinstance(part, str) else part for part in content]
    return "".join(part.get("text") or "" for part in parts if part.get("type", "text") in ("text", "output_text"))
