"""Load an agent, and have it play an episode to its end."""

import asyncio
import inspect
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

from apigym.agents.backend import OutOfTokens
from apigym.agents.chat import ChatModel
from apigym.agents.episode import Episode
from apigym.envs import NovelAPIEnv
from apigym.envs.history import History
from apigym.errors import Fault, InputError
from apigym.plugins import load_callable

Agent = Callable[[Episode], Any]

BUILT_IN = ("direct", "repair", "react")


def load_agent(name: str) -> Agent:
    """`direct`, `repair`, `react`, an installed plug-in, or your own as `file.py:name` or `module:name`."""
    agent: Agent = load_callable(f"apigym.agents.{name}:{name}" if name in BUILT_IN else name, "agent", BUILT_IN)
    try:
        inspect.signature(agent).bind(None)
    except TypeError:
        raise InputError(f"The agent {name} must take one argument, the episode.") from None
    return agent


def play(env: NovelAPIEnv, agent: Agent, model: ChatModel | None = None) -> History:
    """Let `agent` play the episode that `env` was reset to. Raises InputError if the model can't be used at all."""
    try:
        if inspect.isawaitable(result := agent(Episode(env, model))):
            asyncio.run(_wait_for(result))
    except InputError:
        raise
    except OutOfTokens as error:
        env.stop("max_tokens", str(error))
    except Fault as fault:
        env.stop("error", str(fault))
    except (Exception, SystemExit, asyncio.CancelledError) as error:
        env.stop("agent_error", _describe(error))
    env.stop("no_submission", "The agent returned without submitting an answer.")
    if model:
        _blame_model(env.history, model)
    return env.history


def _blame_model(history: History, model: ChatModel) -> None:
    """Correct a failure that came of the provider's fault, or of a reply that was cut off."""
    fault, replies = model.meter.fault, model.meter.replies
    if isinstance(fault, InputError):
        raise fault
    if fault and history.status == "fail":
        history.status, history.label, history.stop_reason, history.evidence = "error", None, "error", str(fault)
        history.reward = 0.0
    elif history.label == "WrongSyntax" and replies and replies[-1].cut_off:
        history.label, history.stop_reason = None, "max_tokens"
        history.evidence = f"The reply was cut off at its token limit. {history.evidence}"


async def _wait_for(result: Awaitable[Any]) -> None:
    await result


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = f"The agent raised {type(error).__name__}: {str(error)[:500]} ({place.filename}, line {place.lineno})"
    return text.encode(errors="replace").decode()
