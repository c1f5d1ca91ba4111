"""Hold any agent to the rules that its prompt states, whatever its framework does with the model's replies."""

import itertools

from apigym.agents.episode import Episode, EpisodeOver
from apigym.agents.models.backend import Completion, Request
from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import call, note_reply
from apigym.errors import InputError
from apigym.grading.replies.tool_calls import ToolCall

# So many requests for each step wait with the agent's clock stopped. An agent that asks without end must still run out.
_FREE_REQUESTS = 10


class EpisodeBackend:
    """A back end that stands between one episode's agent and its model, and tells the episode of each reply.

    Attributes:
        client: The episode's own client, so that no other episode's fault is taken for this one's.
    """

    def __init__(self, env: NovelAPIEnv, model: ChatModel) -> None:
        self._env, self._backend, self.native_tools = env, model.backend, model.backend.native_tools
        self.client = model.fresh(backend=self)
        self.episode = Episode(env, self.client)
        self._malformed: list[ToolCall] = []
        self._requests = itertools.count()
        self._waiting: set[int] = set()

    @property
    def is_asking(self) -> bool:
        return bool(self._waiting)

    @property
    def is_waiting(self) -> bool:
        """Whether the time that passes now is the model's."""
        return any(number < _FREE_REQUESTS * self._env.rules.max_steps for number in self._waiting.copy())

    def complete(self, request: Request) -> Completion:
        with self.episode.stepping:
            self.count_malformed_calls()
        # Spent credit ends the run, however often the agent would try again.
        if self.episode.done or isinstance(self.client.meter.fault, InputError):
            raise EpisodeOver
        self._waiting.add(number := next(self._requests))
        try:
            completion = self._backend.complete(request)
        finally:
            self._waiting.remove(number)
        if self.episode.done:
            return completion
        note_reply(self._env, completion.text, completion.cut_off)
        offered, bound = self._env.tools, [tool.get("function", {}).get("name") for tool in request.tools]
        # The agent's own tools are its own affair.
        if any(name in offered for name in bound):
            self._malformed = [
                each
                for each in completion.calls
                if (not isinstance(each.arguments, dict) if each.name in offered else each.name not in bound)
            ]
        return completion

    def count_malformed_calls(self) -> None:
        """LangGraph answers or drops these before they reach a tool, and each must still cost a step."""
        env, calls, self._malformed = self._env, self._malformed, []
        since = env.history.turns[env.last_reply.turns :] if env.last_reply else []
        counted = [turn.tool for turn in since if turn.error]
        for each in calls:
            if each.short_name in counted:
                counted.remove(each.short_name)
            elif not self.episode.done:
                call(env, each.name, each.arguments)
