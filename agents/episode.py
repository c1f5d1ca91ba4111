"""The episode, as an agent sees it."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from langchain_core.runnables.config import ensure_config, get_callback_manager_for_config
from langchain_core.tools import BaseTool, StructuredTool

from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv, Rules
from apigym.envs.actions import BadAction, MalformedCall
from apigym.envs.environment import OVER
from apigym.envs.lifecycle import call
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
        stepping: Held during a step, since LangGraph runs the calls of one reply in parallel.
    """

    def __init__(self, env: NovelAPIEnv, model: ChatModel | None = None) -> None:
        self._env, self._model, self._history = env, model, env.history
        self.stepping = threading.Lock()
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
        # A thread that the agent left must not take the environment's next episode for its own.
        return self._history.status is not None

    @property
    def steps_left(self) -> int:
        return 0 if self.done else self.rules.max_steps - len(self._history.turns)

    @property
    def searches_left(self) -> int:
        """How many more searches the budgets of steps and of searches allow."""
        most = self.rules.max_searches
        return self.steps_left if most is None else min(self.steps_left, most - self._env.searches)

    def step(self, action: str) -> str:
        """Take an action, which is a JSON tool call or a reply with a code block, and return the observation."""
        return self._traced(*self._called_by(action), lambda: self._env.step(action)[0])

    def call(self, tool: str, /, **arguments: Any) -> str:
        """Take a step with one tool, as in `episode.call("search", query="split an array")`."""
        return self._traced(tool, arguments, lambda: call(self._env, tool, arguments))

    def one_shot_prompt(self, knowledge: str = "", tools: Sequence[str] = ()) -> str:
        """The prompt with more `knowledge` and no word of tools but these, for an agent whose code calls the rest."""
        return self._env.one_shot_prompt(knowledge, tools)

    def is_tool_call(self, reply: str) -> bool:
        """Whether a reply calls a tool in text, well or badly, and so isn't itself an answer."""
        try:
            found = self._env.read_action(reply)[0]
        except BadAction as problem:
            return isinstance(problem, MalformedCall)
        return (found.name, found.arguments) != ("submit", {"code": reply})

    def code_of(self, reply: str) -> str:
        """A reply's code, to try with `run`. A letter or bare arguments become the program that they make."""
        return code_of(self._env.task, reply)

    @cached_property
    def tools(self) -> list[BaseTool]:
        """The tools on offer, as LangChain tools. The environment checks their arguments and answers any mistake."""
        return [
            StructuredTool(
                name=name, description=tool.description, args_schema=tool.parameters, func=self._caller(name)
            )
            for name, tool in self._env.tools.items()
        ]

    def _called_by(self, action: str) -> tuple[str, Any]:
        try:
            found = self._env.read_action(str(action))[0]
        except BadAction:
            return "unreadable_action", action
        return found.short_name, found.arguments

    def _traced(self, tool: str, arguments: Any, step: Callable[[], str]) -> str:
        """Take a step, and tell LangChain's callbacks of it as its own tools do."""
        inputs = arguments if isinstance(arguments, dict) else None
        manager = get_callback_manager_for_config(ensure_config())
        trace = manager.on_tool_start({"name": tool}, str(arguments), name=tool, inputs=inputs)
        try:
            observation = self._take(step)
        except BaseException as error:
            trace.on_tool_error(error)
            raise
        trace.on_tool_end(observation, name=tool)
        return observation

    def _take(self, step: Callable[[], str]) -> str:
        with self.stepping:
            if not self.done:
                return step()
            # An agent with its own client may not look at `done`, and LangGraph lets it pay for thousands of replies.
            self._late_steps += 1
            if self._late_steps > _MOST_LATE_STEPS:
                raise EpisodeOver
            return OVER

    def _caller(self, tool: str) -> Callable[..., str]:
        """A plain function, since LangGraph reads a tool's type hints and fails on a `partial`."""
        return lambda **arguments: self._take(lambda: call(self._env, tool, arguments))
