"""Load an agent, and have it play an episode to its end."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from apigym.agents.episode import Episode, EpisodeOver, NoModel
from apigym.agents.episode_backend import EpisodeBackend
from apigym.agents.models.backend import OutOfTokens
from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv
from apigym.envs.history import History, describe_exception
from apigym.envs.lifecycle import finish
from apigym.errors import Fault, InputError
from apigym.plugins import load_callable
from apigym.threads import wait_for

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
    if model is None:
        _run(env, agent, Episode(env))
        return finish(env)
    backend = EpisodeBackend(env, model)
    _run(env, agent, backend.episode)
    backend.count_malformed_calls()
    history, meter = finish(env), backend.client.meter
    for reply in meter.replies:
        model.meter.record(reply)
    if isinstance(meter.fault, InputError):
        raise meter.fault
    if meter.fault and history.status == "fail":
        # The agent swallowed the provider's fault.
        history.status, history.label, history.stop_reason = "error", None, "error"
        history.evidence, history.reward = str(meter.fault), 0.0
    return history


def _run(env: NovelAPIEnv, agent: Agent, episode: Episode) -> None:
    try:
        wait_for(agent(episode))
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
