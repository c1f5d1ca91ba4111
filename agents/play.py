"""Load an agent, and have it play an episode to its end."""

import asyncio
import ctypes
import inspect
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial, update_wrapper
from typing import Any

from apigym.agents.episode import Episode, EpisodeOver, NoModel
from apigym.agents.episode_backend import EpisodeBackend
from apigym.agents.models import provider_errors
from apigym.agents.models.backend import OutOfTokens, SpentCredit
from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv
from apigym.envs.environment import CUT_OFF
from apigym.envs.history import History, describe_exception
from apigym.envs.lifecycle import finish
from apigym.errors import Fault, InputError
from apigym.plugins import load_callable
from apigym.threads import in_background, wait_for

Agent = Callable[[Episode], Any]

BUILT_IN = ("direct", "repair", "react", "planner")

_CLONE_FS = 0x200
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def load_agent(name: str, /, **arguments: Any) -> Agent:
    """A built-in agent, an installed plug-in, or your own as `file.py:name` or `module:name`, with its `arguments`."""
    agent: Agent = load_callable(f"apigym.agents.{name}:{name}" if name in BUILT_IN else name, "agent", BUILT_IN)
    try:
        inspect.signature(agent).bind(None, **arguments)
    except TypeError as error:
        problem = f"can't take these `agent_args`: {error}" if arguments else "must take one argument, the episode"
        raise InputError(f"The agent {name} {problem}.") from None
    for key, value in arguments.items():
        kind = getattr(inspect.signature(agent).parameters.get(key), "annotation", None)
        if kind in (int, bool, str) and not isinstance(value, kind):
            raise InputError(f"The agent {name} needs `{key}` in `agent_args` to be of type {kind.__name__}.")
    return update_wrapper(partial(agent, **arguments), agent) if arguments else agent


def play(env: NovelAPIEnv, agent: Agent, model: ChatModel | None = None, timeout: float | None = None) -> History:
    """Let `agent` play the episode that `env` was reset to. Raises InputError if the model can't be used at all.

    With a `timeout`, the agent runs on another thread, and is left behind once it has itself used that many seconds.
    """
    backend = EpisodeBackend(env, model) if model else None
    episode, history = backend.episode if backend else Episode(env), env.history
    env.library.model = env.library.model or model

    def to_the_end() -> None:
        ending = _run(agent, episode)
        # A thread that the agent left may be in the middle of a step.
        with episode.stepping:
            if ending and not episode.done:
                reason, evidence = ending
                # An agent that parses its model's replies may well fail on half of one.
                is_cut_off = reason == "agent_error" and env.last_reply and env.last_reply.cut_off
                env.stop(*(("max_tokens", f"{CUT_OFF} {evidence}") if is_cut_off else ending))
            if backend:
                backend.count_malformed_calls()
            if not episode.done:
                finish(env)

    if timeout is None:
        to_the_end()
    elif overrun := _overrun(thread := _AgentThread(to_the_end), episode, backend, timeout):
        env.stop(*overrun)
        # A step or a request may be doing work that other episodes share.
        if not episode.stepping.locked() and not (backend and backend.is_asking):
            thread.interrupt()
        # The step that is stuck may yet write to the original.
        history = history.model_copy(deep=True)
    if model and backend:
        _settle(history, backend.client, model)
    return history


def _run(agent: Agent, episode: Episode) -> tuple[str, str] | None:
    """The stop reason and the evidence, if the agent didn't return."""
    try:
        wait_for(agent(episode))
    except NoModel:
        name = getattr(agent, "__name__", type(agent).__name__)
        place = f" in {agent.__code__.co_filename}" if inspect.isfunction(agent) else ""
        raise InputError(f"The agent `{name}`{place} uses a model, but none was given. Pass --model.") from None
    except InputError:
        raise
    except OutOfTokens as error:
        return "max_tokens", str(error)
    except Fault as fault:
        return "error", str(fault)
    except (Exception, SystemExit, asyncio.CancelledError, EpisodeOver, BaseExceptionGroup) as error:
        return _of_own_client(error) or ("agent_error", f"The agent raised {describe_exception(error)}")
    return None


def _of_own_client(error: BaseException) -> tuple[str, str] | None:
    """How an episode ends if the agent's own client of a model raised `error`, as it would for `episode.model`."""
    if not (cause := provider_errors.raised_by_client(error)):
        return None
    reason = provider_errors.reason_of(cause)
    if provider_errors.is_spent(cause):
        raise SpentCredit(f"The agent's own model has no credit or quota left: {reason}") from None
    if provider_errors.is_too_long(cause):
        return "max_tokens", f"The conversation outgrew the context of the agent's own model: {reason}"
    if provider_errors.is_unavailable(cause):
        return "error", f"The provider of the agent's own model failed: {reason}"
    return None


class _AgentThread:
    """Does `work` on a thread that can be left behind."""

    def __init__(self, work: Callable[[], None]) -> None:
        # A thread's id is given to another once it ends.
        self._lock, self._ids = threading.Lock(), list[int]()
        self.outcome = in_background(lambda: self._run(work))

    def _run(self, work: Callable[[], None]) -> None:
        if _LIBC:
            # Where the kernel allows it, `os.chdir` then moves only this thread and those that it starts.
            _LIBC.unshare(_CLONE_FS)
        self._ids.append(threading.get_ident())
        try:
            work()
        finally:
            with self._lock:
                self._ids.clear()

    def interrupt(self) -> None:
        """End the work when it next runs Python. Agents left to spin would take the processor from all later ones."""
        with self._lock:
            for each in self._ids:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(each), ctypes.py_object(EpisodeOver))


def _overrun(
    thread: _AgentThread, episode: Episode, backend: EpisodeBackend | None, timeout: float
) -> tuple[str, str] | None:
    """Wait for the agent. Returns the stop reason and the evidence if it had to be left behind.

    A slow provider or a busy sandbox isn't the agent's doing, so each step has a clock of its own, and a request has
    its own time limit.
    """
    running, tick, spent = thread.outcome, min(1, timeout / 20), Counter[int | None]()
    while not wait([running], tick).done:
        if not (backend and backend.is_waiting):
            step = episode.steps_left if episode.stepping.locked() else None
            spent[step] += 1
            if spent[step] * tick >= timeout and step is None:
                return "timeout", f"The agent used up its {timeout:g} seconds."
            if spent[step] * tick >= timeout:
                return "error", f"A tool didn't answer within {timeout:g} seconds."
    running.result()
    return None


def _settle(history: History, client: ChatModel, model: ChatModel) -> None:
    """Charge `model` with what its episode's client used, and take up any fault that the agent swallowed."""
    for reply in client.meter.replies.copy():
        model.meter.record(reply)
    if isinstance(fault := client.meter.fault, InputError):
        raise fault
    if fault and history.status == "fail":
        history.status, history.label, history.stop_reason = "error", None, "error"
        history.evidence, history.reward = str(fault), 0.0
