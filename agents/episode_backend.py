"""Hold any agent to the rules that its prompt states, whatever its framework does with the model's replies."""

from apigym.agents.episode import Episode, EpisodeOver
from apigym.agents.models.backend import Completion, Request
from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv
from apigym.envs.lifecycle import call, note_reply
from apigym.grading.replies.tool_calls import ToolCall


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

    def complete(self, request: Request) -> Completion:
        self.count_malformed_calls()
        if self.episode.done:
            raise EpisodeOver
        completion = self._backend.complete(request)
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
            else:
                call(env, each.name, each.arguments)
