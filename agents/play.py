"""Load an agent, and have it play an episode to its end."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from apigym.agents.episode import Episode, EpisodeOver, NoModel
from apigym.agents.models.backend import OutOfTokens
from apigym.agents.models.chat import ChatModel
from apigym.agents.referee import Referee
from apigym.envs import NovelAPIEnv
from apigym.envs.history import History, describe_exception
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
    referee = Referee(env, model) if model else None
    _run(env, agent, referee.episode if referee else Episode(env))
    if referee:
        referee.finish()
    env.stop("no_submission", "The agent returned without submitting an answer.")
    if model and referee:
        for reply in referee.client.meter.replies:
            model.meter.record(reply)
        _blame_model(env.history, referee.client)
    return env.history


def _run(env: NovelAPIEnv, agent: Agent, episode: Episode) -> None:
    try:
        if inspect.isawaitable(result := agent(episode)):
            _wait_for(result)
    except NoModel:
        name = getattr(agent, "__name__", type(agent).__name__)
        place = f" in {agent.__code__.co_filename}" if inspect.isfunction(agent) else ""
        raise InputError(f"The agent `{name}`{place} uses a model, but none was given. Pass --model.") from None
    except InputError:
        raise
    except OutOfTokens as error:
        env.stop("max_tokens", str(error))
    except Fault as fault:
        env.stop("error", str(fault))
    except (Exception, SystemExit, asyncio.CancelledError, EpisodeOver, BaseExceptionGroup) as error:
        env.stop("agent_error", f"The agent raised {describe_exception(error)}")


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


def _wait_for(result: Awaitable[Any]) -> None:
    async def finish() -> None:
        await result

    if _has_loop():
        # As in a notebook. Two loops can't share a thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, finish()).result()
    else:
        asyncio.run(finish())


def _has_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
