"""The episode, as an agent sees it."""

import json
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv, Rules
from apigym.envs.tools import tool_schema
from apigym.errors import InputError
from apigym.grading.kinds.registry import code_of

_MOST_LATE_STEPS = 5


class EpisodeOver(BaseException):
    """Ends an agent that goes on after its episode. It isn't an `Exception`, which a tool loop may catch."""


class NoModel(InputError):
    """The agent asked for a model, and the run has none."""


class Episode:
    """One task being played. An agent is a function of this, plain or async, that steps until it is `done`.

    Attributes:
        prompt: The task, any knowledge that is delivered up front, and how to call the tools.
        query: The task's description and context, as a first thing to search for.
        rules: The settings of the environment. `rules.offered` names the tools.
    """

    def __init__(self, env: NovelAPIEnv, model: ChatModel | None = None) -> None:
        self._env, self._model, self._lock = env, model, threading.Lock()
        self._late_steps = 0
        self.prompt: str = env.history.prompt
        self.query: str = env.task.query
        self.rules: Rules = env.rules

    @property
    def model(self) -> ChatModel:
        """The run's model, as a LangChain chat model. Its use is recorded, and a call after the end ends the agent."""
        if self._model is None:
            raise NoModel("This episode has no model.")
        return self._model

    @property
    def done(self) -> bool:
        return self._env.history.status is not None

    @property
    def steps_left(self) -> int:
        return 0 if self.done else self.rules.max_steps - len(self._env.history.turns)

    def step(self, action: str) -> str:
        """Take an action, which is a JSON tool call or a reply with a code block, and return the observation."""
        # LangGraph runs the calls of one reply in parallel.
        with self._lock:
            # An agent with its own client may not look at `done`, and LangGraph lets it pay for thousands of replies.
            self._late_steps += self.done
            if self._late_steps > _MOST_LATE_STEPS:
                raise EpisodeOver
            return self._env.step(action)[0]

    def call(self, tool: str, /, **arguments: Any) -> str:
        """Take a step with one tool, as in `episode.call("search", query="split an array")`."""
        return self.step(json.dumps({"name": tool, "arguments": arguments}, ensure_ascii=False))

    def one_shot_prompt(self, knowledge: str = "") -> str:
        """The prompt with no word of tools, for an agent whose own code calls them. `knowledge` is added to it."""
        return self._env.one_shot_prompt(knowledge)

    def code_of(self, reply: str) -> str:
        """A reply's code, to try with `run`. A letter or bare arguments become the program that they make."""
        return code_of(self._env.task, reply)

    @cached_property
    def tools(self) -> list[BaseTool]:
        """The tools on offer, as LangChain tools. The environment checks their arguments and answers any mistake."""
        return [
            StructuredTool(
                name=schema["name"],
                description=schema["description"],
                args_schema=schema["parameters"],
                func=self._caller(schema["name"]),
            )
            for schema in map(tool_schema, self.rules.offered)
        ]

    def _caller(self, tool: str) -> Callable[..., str]:
        """A plain function, since LangGraph reads a tool's type hints and fails on a `partial`."""
        return lambda **arguments: self.call(tool, **arguments)
