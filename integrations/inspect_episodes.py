"""Play an Inspect sample as an episode."""

from collections.abc import Callable
from functools import partial
from typing import Any

from anyio.to_thread import run_sync
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageTool, ChatMessageUser
from inspect_ai.scorer import CORRECT, INCORRECT, Score
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolDef, ToolParams

from apigym.cache import digest
from apigym.envs import NovelAPIEnv, lifecycle
from apigym.envs.history import History
from apigym.envs.tools import Tool
from apigym.records import from_settings
from apigym.sandbox import Limits, Sandbox
from apigym.tasks import Selection, load_suite
from apigym.text import clean

_HISTORY = "apigym:history"
# Solvers can read a sample's state, so the environment, which knows the target, is kept out of it.
_LIVE: dict[str, NovelAPIEnv] = {}


def environment_factory(
    suite: str, timeout: float | None, sandbox: str, settings: dict[str, Any]
) -> Callable[..., NovelAPIEnv]:
    select = from_settings(Selection, **{name: settings[name] for name in settings if name in Selection.model_fields})
    others = {name: value for name, value in settings.items() if name not in Selection.model_fields}
    where = Sandbox(sandbox, Limits.from_timeout(timeout))
    return partial(NovelAPIEnv, load_suite(suite, select, where), select=select, sandbox=where, **others)


def dataset(env: NovelAPIEnv) -> MemoryDataset:
    """A sample's input is a stand-in: its prompt may need an install and a search, so it is written when it starts."""
    samples = []
    for task in env.tasks:
        place = env.suite.environments[task.environment]
        facts = {"library": place.library, "domain": place.domain, "difficulty": task.difficulty}
        facts["api_cluster"] = digest(task.subject or task.id)[:8]
        samples.append(Sample(task.description.strip(), id=task.id, metadata=facts))
    return MemoryDataset(samples, name=env.suite.name)


@solver
def begin(make_env: Callable[..., NovelAPIEnv]) -> Solver:
    """Give a sample its prompt and tools, whichever solver goes on to play it."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        env = _LIVE[state.uuid] = make_env(task_id=str(state.sample_id))
        state.user_prompt.text = await run_sync(lifecycle.begin, env)
        state.completed = env.done
        # The prompt that offers `submit` alone asks for a code block, and mentions no tool.
        state.tools = [_tool(env, tool) for tool in env.tools.values() if len(env.tools) > 1]
        return state

    return solve


async def take_turn(state: TaskState, generate: Generate) -> TaskState:
    """One reply of the model, and the steps that it asks for."""
    env = _LIVE[state.uuid]
    state = await generate(state, tool_calls="single")
    calls = {call.id: call for call in (not state.output.empty and state.output.message.tool_calls) or []}
    reply = _note_output(env, state)
    if not calls and not env.done:
        observation = (
            (await run_sync(env.step, reply))[0] if state.tools else await _call(env, "submit", {"code": reply})
        )
        state.messages.append(ChatMessageUser(content=observation))
    # Inspect refuses a malformed call before it reaches a tool, and it must still cost a step.
    for message in state.messages[len(state.messages) - len(calls) :]:
        if isinstance(message, ChatMessageTool) and message.error and (call := calls.get(message.tool_call_id)):
            arguments = call.parse_error or call.arguments
            message.error.message = await _call(env, call.function, arguments)
    state.completed = state.completed or env.done
    return state


async def finish(state: TaskState) -> Score:
    """End the episode and score it. Its history goes into the log, from which it can be scored again."""
    if env := _LIVE.get(state.uuid):
        if env.last_reply is None or env.last_reply.text != _text(state):
            _note_output(env, state)
        await run_sync(lifecycle.finish, env, "The solver returned without submitting an answer.")
        state.store.set(_HISTORY, {**env.history.model_dump(mode="json"), "api": env.task.api})
    stored = state.store.get(_HISTORY)
    history = History.model_validate(stored)
    facts = {name: value for name, value in stored.items() if name not in ("prompt", "turns", "evidence")}
    if history.status == "error":
        return Score.unscored(explanation=history.evidence, metadata=facts)
    return Score(
        value=CORRECT if history.status == "pass" else INCORRECT,
        answer=next(((turn.arguments or {}).get("code") for turn in reversed(history.submissions)), None),
        explanation=f"{history.label or history.stop_reason}: {history.evidence}",
        metadata=facts,
    )


async def forget(state: TaskState) -> None:
    _LIVE.pop(state.uuid, None)


def _text(state: TaskState) -> str:
    """What the model wrote last, unless it called a tool, which Inspect has then run."""
    return "" if state.output.choices and state.output.message.tool_calls else clean(state.output.completion)


def _note_output(env: NovelAPIEnv, state: TaskState) -> str:
    reason = state.output.stop_reason if state.output.choices else None
    lifecycle.note_reply(env, text := _text(state), reason == "max_tokens")
    if reason == "model_length":
        env.stop("max_tokens", "The conversation outgrew the model's context.")
    elif reason == "content_filter":
        env.stop("error", "The provider's content filter stopped the reply.")
    return text


def _tool(env: NovelAPIEnv, tool: Tool) -> ToolDef:
    async def execute(**kwargs: Any) -> str:
        return await _call(env, tool.name, kwargs)

    parameters = ToolParams.model_validate(tool.parameters)
    # Inspect refuses an argument that has no description.
    for name, each in parameters.properties.items():
        each.description = each.description or name
    return ToolDef(execute, name=tool.name, description=tool.description, parameters=parameters, parallel=False)


async def _call(env: NovelAPIEnv, tool: str, arguments: object) -> str:
    return await run_sync(lifecycle.call, env, tool, arguments)
