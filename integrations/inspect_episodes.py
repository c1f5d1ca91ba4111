"""Play an Inspect sample as an episode."""

import json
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
from apigym.envs import NovelAPIEnv
from apigym.envs.history import History
from apigym.envs.tools import tool_schema
from apigym.errors import Fault
from apigym.grading.kinds.registry import kind_of
from apigym.grading.replies.blocks import has_code_block
from apigym.records import from_settings
from apigym.sandbox import Limits, Sandbox
from apigym.tasks import Selection, load_suite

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
        try:
            state.user_prompt.text = (await run_sync(env.reset))[0]
            # A broken task is found before a model is paid to answer it.
            await run_sync(env.grader.reference, env.task)
        except Fault as fault:
            env.stop("error", str(fault))
            state.completed = True
        # The prompt that offers `submit` alone asks for a code block, and mentions no tool.
        state.tools = [_tool(env, name) for name in env.rules.offered if len(env.rules.offered) > 1]
        return state

    return solve


async def take_turn(state: TaskState, generate: Generate) -> TaskState:
    """One reply of the model, and the steps that it asks for."""
    env = _LIVE[state.uuid]
    state = await generate(state, tool_calls="single")
    calls = {call.id: call for call in (not state.output.empty and state.output.message.tool_calls) or []}
    if state.output.stop_reason == "model_length":
        env.stop("max_tokens", "The conversation outgrew the model's context.")
    elif state.output.stop_reason == "content_filter":
        env.stop("error", "The provider's content filter stopped the reply.")
    elif not calls:
        reply = state.output.completion
        observation = await _step(env, reply if state.tools else _call("submit", {"code": reply}))
        state.messages.append(ChatMessageUser(content=observation))
    # Inspect refuses a malformed call before it reaches a tool, and it must still cost a step.
    for message in state.messages[len(state.messages) - len(calls) :]:
        if isinstance(message, ChatMessageTool) and message.error and (call := calls.get(message.tool_call_id)):
            arguments = call.parse_error or call.arguments
            message.error.message = await _step(env, _call(call.function, arguments))
    state.completed = state.completed or env.history.status is not None
    return state


async def finish(state: TaskState) -> Score:
    """End the episode and score it. Its history goes into the log, from which it can be scored again."""
    if env := _LIVE.get(state.uuid):
        reply = state.output.completion
        may_be_bare = not state.tools or kind_of(env.task).bare
        if not env.history.submissions and (has_code_block(reply) or (may_be_bare and reply.strip())):
            await _step(env, _call("submit", {"code": reply}))
        env.stop("no_submission", "The solver returned without submitting an answer.")
        if env.history.label == "WrongSyntax" and state.output.stop_reason == "max_tokens":
            env.history.label, env.history.stop_reason = None, "max_tokens"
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


def _tool(env: NovelAPIEnv, name: str) -> ToolDef:
    async def execute(**kwargs: Any) -> str:
        return await _step(env, _call(name, kwargs))

    schema = tool_schema(name)
    parameters = ToolParams.model_validate(schema["parameters"])
    return ToolDef(execute, name=name, description=schema["description"], parameters=parameters, parallel=False)


def _call(name: str, arguments: object) -> str:
    return json.dumps({"name": name, "arguments": arguments})


async def _step(env: NovelAPIEnv, action: str) -> str:
    observation: str = (await run_sync(env.step, action))[0]
    return observation
