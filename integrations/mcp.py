"""Serve a run to an MCP agent over standard input and output. It works with both lines of the SDK, 1 and 2."""

import logging
import os
import signal
import threading
from typing import Any

import anyio
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from apigym import __version__
from apigym.errors import ApigymError, InputError
from apigym.integrations.served_run import ServedRun
from apigym.streams import reserve_output

_log = logging.getLogger(__name__)
_INSTRUCTIONS = (
    "These tools run a benchmark of coding tasks. Call start_episode to get a task, solve it with this server's tools "
    "alone, and submit. Repeat until every episode has been played."
)
_TASK_ID = {"type": "string", "description": "A task from list_tasks. By default, the next one."}
_OWN_TOOLS = [
    {
        "name": "start_episode",
        "description": "Start a task and get its prompt, or get the prompt of the episode under way. "
        "Naming another task gives that episode up, as a failure.",
        "parameters": {"type": "object", "properties": {"task_id": _TASK_ID}},
    },
    {
        "name": "list_tasks",
        "description": "List the tasks that are left to play.",
        "parameters": {"type": "object", "properties": {}},
    },
]


def serve(served: ServedRun) -> None:
    """Serve until the client closes standard input, or the process is told to end."""

    def leave(*_: object) -> None:
        served.close()
        # The SDK's reader can't be cancelled while it waits for input.
        os._exit(0)

    async def run() -> None:
        server = _server(served)
        async with (
            await anyio.open_file(reserve_output(), "w", encoding="utf-8") as output,
            stdio_server(stdout=output) as streams,
        ):
            await server.run(*streams, server.create_initialization_options())

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: threading.Thread(target=leave).start())
    try:
        anyio.run(run)
    finally:
        served.close()


def _server(served: ServedRun) -> Any:
    if taken := [each["name"] for each in _OWN_TOOLS if each["name"] in served.tools]:
        raise InputError(f"The server has its own tool named {taken[0]}. Give yours another name.")
    tools = [
        types.Tool.model_validate(
            {"name": each["name"], "description": each["description"], "inputSchema": each["parameters"]}
        )
        for each in [*_OWN_TOOLS, *(tool.schema for tool in served.tools.values())]
    ]
    # It is first come, first served, so calls that an agent sends together keep their order.
    turn = anyio.Lock()

    async def list_tools(*_: object) -> Any:
        return types.ListToolsResult(tools=tools)

    async def call_tool(name: str, arguments: dict[str, Any] | None) -> Any:
        async with turn:
            return types.CallToolResult.model_validate(
                await anyio.to_thread.run_sync(_answer, served, name, arguments or {})
            )

    about: dict[str, Any] = {"version": __version__, "instructions": _INSTRUCTIONS}
    if not hasattr(Server, "call_tool"):
        return Server(
            "apigym",
            on_list_tools=list_tools,
            on_call_tool=lambda _, call: call_tool(call.name, call.arguments),
            **about,
        )
    server = Server("apigym", **about)
    server.list_tools()(list_tools)
    # The environment checks the arguments itself, so that a malformed call costs a step here as it does elsewhere.
    server.call_tool(validate_input=False)(call_tool)
    return server


def _answer(served: ServedRun, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    try:
        if name == "list_tasks":
            text = served.listing()
        elif name == "start_episode":
            if set(arguments) - {"task_id"} or not isinstance(arguments.get("task_id"), str | None):
                raise InputError("start_episode takes one optional argument, task_id, which is text.")
            text = served.start(arguments.get("task_id") or None)
        else:
            text, facts = served.step(name, arguments)
            # Some clients show a model the structured result alone.
            result["structuredContent"] = {"text": text, **facts}
    except ApigymError as error:
        _log.warning("%s", error)
        text, result["isError"] = str(error), True
    return {"content": [{"type": "text", "text": text}], **result}
