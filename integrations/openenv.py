"""Serve episodes to OpenEnv clients. Each WebSocket session has an environment of its own."""

import json
import socket
import sys
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import Field

from apigym import __version__
from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import begin, call, note_reply
from apigym.errors import ApigymError, Fault, InputError, unknown
from apigym.grading import Label
from apigym.grading.verdict import Status
from apigym.integrations.access import AccessControl

# OpenEnv does without Gradio if it can't import it. Its web page isn't served, and Gradio is slow and reports usage.
sys.modules.setdefault("gradio", None)  # type: ignore[arg-type]

import uvicorn  # noqa: E402
from fastapi import FastAPI  # noqa: E402
from fastapi.responses import JSONResponse  # noqa: E402
from openenv.core import env_server  # noqa: E402
from openenv.core.env_server.types import EnvironmentMetadata  # noqa: E402

LARGEST_MESSAGE = 1 << 20
_EVERY_TASK = "all"
_ENDING = {"status", "label", "values_correct", "stop_reason", "weaker"}


class Action(env_server.Action):
    """A tool call as `name` and `arguments`, or a model's reply as `text`."""

    name: str | None = Field(None, description="A tool that the prompt offers.")
    arguments: Any = Field(None, description="The tool's arguments.")
    text: str | None = Field(None, description="A JSON tool call, or a reply with a code block to submit.")
    cut_off: bool = Field(False, description="Whether the model's token limit cut its reply off.")


class Observation(env_server.Observation):
    """The fields after `task_id` are set when the episode ends. A fault of the server's leaves `reward` null."""

    text: str = Field(description="The prompt, or the reply to an action.")
    task_id: str
    truncated: bool = False
    status: Status | None = None
    label: Label | None = None
    values_correct: bool | None = None
    stop_reason: str | None = None
    weaker: bool | None = Field(None, description="Whether the verdict rests on a test script.")


class State(env_server.State):
    task_id: str | None = None
    evidence: str | None = Field(None, description="Only once the episode is over. It may reveal hidden values.")


class ServedEnvironment(env_server.Environment):
    """OpenEnv's view of one environment, with its API for listing tasks."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, make_env: Callable[[], NovelAPIEnv]) -> None:
        super().__init__()
        self._env = make_env()
        self._episode_id: str | None = None

    def reset(
        self, seed: int | None = None, episode_id: str | None = None, task_id: str | None = None, **others: Any
    ) -> Observation:
        if others:
            raise unknown("argument", min(others), ("seed", "episode_id", "task_id"))
        if seed is not None and (not isinstance(seed, int) or seed < 0):
            raise InputError(f"The seed must be a whole number, 0 or more, not {seed!r}.")
        # Tasks outside the selection may be held out.
        if task_id is not None and task_id not in (served := [task.id for task in self._env.tasks]):
            raise unknown("task", str(task_id), served)
        self._episode_id = None
        prompt = begin(self._env, task_id, seed)
        self._episode_id = str(episode_id or uuid.uuid4())
        return self._observe(prompt, None)

    def step(self, action: Action, timeout_s: float | None = None, **_: Any) -> Observation:
        if self._episode_id is None:
            raise InputError("No episode: call reset first. An episode ends with its WebSocket, as when that expires.")
        if (action.name is None) == (action.text is None):
            raise InputError('An action has either "name" and "arguments", or "text".')
        was_done = self._env.done
        note_reply(self._env, action.text or "", action.cut_off)
        text = (
            call(self._env, action.name or "", action.arguments)
            if action.text is None
            else self._env.step(action.text)[0]
        )
        return self._observe(text, 0.0 if was_done else self._env.history.reward)

    def _observe(self, text: str, reward: float | None) -> Observation:
        env, history = self._env, self._env.history
        return Observation(
            text=text,
            task_id=env.task.id,
            reward=None if history.status == "error" else reward,
            done=env.done,
            truncated=history.stop_reason is not None,
            **(history.model_dump(include=_ENDING) if env.done else {}),
        )

    @property
    def state(self) -> State:
        if self._episode_id is None:
            return State()
        history = self._env.history
        return State(
            episode_id=self._episode_id,
            step_count=len(history.turns),
            task_id=self._env.task.id,
            evidence=history.evidence if history.status else None,
        )

    def get_metadata(self) -> Any:
        description = f"Tasks on new library APIs, from the suite {self._env.suite.name}, graded by execution."
        return EnvironmentMetadata(name="apigym", description=description, version=__version__)

    def list_splits(self) -> list[str]:
        return [_EVERY_TASK, *self._env.suite.splits]

    def list_tasks(self, split: str) -> list[dict[str, str]]:
        """Each item is what `reset` takes."""
        if split not in self.list_splits():
            raise unknown("split", split, self.list_splits())
        members = self._env.suite.splits.get(split)
        return [{"task_id": task.id} for task in self._env.tasks if members is None or task.id in members]

    def num_tasks(self, split: str) -> int:
        return len(self.list_tasks(split))

    def get_task(self, split: str, index: int) -> dict[str, str]:
        return self.list_tasks(split)[index]

    def get_task_range(self, split: str, start: int | None = None, stop: int | None = None) -> list[dict[str, str]]:
        return self.list_tasks(split)[start:stop]


def serve(
    make_env: Callable[[], NovelAPIEnv], listener: socket.socket, token: str | None, sessions: int, idle_seconds: float
) -> None:
    """Serve on a socket from `access.listen` until the process is told to end."""
    # The documentation pages would load scripts from the internet.
    app = FastAPI(title="apigym", version="1.0.0", docs_url=None, redoc_url=None)
    app.add_exception_handler(ApigymError, _show_error)
    # OpenEnv's expiry leaves a socket open, so AccessControl's comes first. This catches sessions made by HTTP.
    limits = env_server.ConcurrencyConfig(max_concurrent_envs=sessions, session_timeout=idle_seconds + 600)
    env_server.HTTPEnvServer(
        partial(ServedEnvironment, make_env),
        Action,
        Observation,
        concurrency_config=limits,
        env_name="apigym",
        state_cls=State,
    ).register_routes(app)
    expired = {"message": f"The session expired after {idle_seconds:g} idle seconds.", "code": "SESSION_ERROR"}
    controlled = AccessControl(
        app, token, LARGEST_MESSAGE, idle_seconds, json.dumps({"type": "error", "data": expired})
    )
    config = uvicorn.Config(
        controlled,
        log_level="warning",
        ws_max_size=LARGEST_MESSAGE,
        # A trainer that is busy generating answers no pings, and mustn't lose its episodes for that.
        ws_ping_timeout=None,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])


def _show_error(_: object, error: Exception) -> Any:
    return JSONResponse({"detail": str(error)}, 500 if isinstance(error, Fault) else 400)
