"""Write a request as the prompt of a Hugging Face model."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import jinja2

from apigym.agents.models.backend import Request
from apigym.agents.models.text_tools import decoded, in_plain_text, offered_tools, text_of
from apigym.errors import Fault, InputError


def render_prompt(tokenizer: Any, request: Request) -> str:
    """The prompt, in the first form of the conversation that the model's chat template takes whole."""
    options, opening = template_options(tokenizer, request), opening_of(request)
    if len(request.messages) > 1 and (last := request.messages[-1])["role"] == "assistant":
        # A reply that the agent has begun is continued.
        opening = text_of(last["content"]) + opening
        request = request.model_copy(update={"messages": request.messages[:-1]})
    if not tokenizer.chat_template:
        return "".join(f"{message['content']}\n\n" for message in in_plain_text(request)) + opening
    reason = "it leaves out the system message"
    for messages, tools in _forms(request, takes_tools(tokenizer)):
        try:
            prompt: str = tokenizer.apply_chat_template(
                messages, tools=tools or None, tokenize=False, add_generation_prompt=True, **options
            )
        except (jinja2.TemplateError, TypeError) as error:
            reason = str(error)
            continue
        if all(message["content"].strip() in prompt for message in messages if message["role"] == "system"):
            return prompt + opening
    raise Fault(f"The model's chat template refuses the conversation: {reason}")


def opening_of(request: Request) -> str:
    """What the reply is made to start with: the start of a call if one is required, or else the prefill."""
    if not request.forces_a_call:
        return request.prefill
    tools = [request.tool_choice] if isinstance(request.tool_choice, dict) else request.tools
    return f'{{"name": "{tools[0]["function"]["name"]}", "arguments": {{' if len(tools) == 1 else '{"name": "'


def template_options(tokenizer: Any, request: Request) -> dict[str, Any]:
    """Raises InputError for an option that the template would ignore."""
    effort = {"reasoning_effort": request.reasoning_effort} if request.reasoning_effort else {}
    options = {**effort, **request.chat_template_kwargs}
    if ignored := [name for name in options if not _uses(tokenizer, name)]:
        raise InputError(f"The model's chat template has no option {ignored[0]}, and would ignore it. Leave it out.")
    return options


def reasons(tokenizer: Any, request: Request) -> bool:
    """Whether the model may reason before it answers."""
    if request.chat_template_kwargs.get("enable_thinking") is False or request.reasoning_effort == "none":
        return False
    return any(_uses(tokenizer, word) for word in ("<think>", "</think>", "thinking", "enable_thinking", "THINK"))


def takes_tools(tokenizer: Any) -> bool:
    """Whether the chat template has native tool calls."""
    return _uses(tokenizer, "tools")


def with_call_ids(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Give each call and its result the id that some templates demand. Mistral's take nine letters and digits."""
    named = []
    for number, message in enumerate(messages):
        calls = [{"id": f"call{number:05}", **call} for call in message.get("tool_calls") or ()]
        answered = {"tool_call_id": f"call{number - 1:05}"} if message["role"] == "tool" else {}
        named.append({**answered, **message, **({"tool_calls": calls} if calls else {})})
    return named


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    """How many tokens two texts begin with alike."""
    differences = (place for place, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differences, min(len(first), len(second)))


def _uses(tokenizer: Any, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", str(tokenizer.chat_template or "")))


def _forms(request: Request, knows_tools: bool) -> Iterator[tuple[list[dict[str, Any]], list[dict[str, Any]]]]:
    if knows_tools:
        yield [*map(_native, request.messages)], offered_tools(request)
    yield in_plain_text(request), []
    yield in_plain_text(request, has_system=False), []


def _native(message: dict[str, Any]) -> dict[str, Any]:
    """Templates write the arguments out themselves, so they would encode a text of them a second time."""
    calls = {"tool_calls": [*map(decoded, message["tool_calls"])]} if message.get("tool_calls") else {}
    return {**message, "content": text_of(message.get("content")), **calls}
