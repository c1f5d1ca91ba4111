"""Hold any agent to the rules that its prompt states, whatever its framework does with the model's replies."""

import json

from apigym.agents.episode import Episode, EpisodeOver
from apigym.agents.models.backend import Completion, Request
from apigym.agents.models.chat import ChatModel
from apigym.envs import NovelAPIEnv
from apigym.envs.actions import BadAction, ToolCall
from apigym.envs.environment import read_action

_QUOTED = 200


class Referee:
    """A back end that stands between one episode's agent and its model.

    Attributes:
        client: The episode's own client, so that no other episode's fault is taken for this one's.
    """

    def __init__(self, env: NovelAPIEnv, model: ChatModel) -> None:
        self._env, self._backend, self.native_tools = env, model.backend, model.backend.native_tools
        self.client = model.fresh(backend=self)
        self.episode = Episode(env, self.client)
        self._malformed: list[ToolCall] = []
        self._turns_at_reply = 0

    def complete(self, request: Request) -> Completion:
        self._count_malformed_calls()
        if self.episode.done:
            raise EpisodeOver
        completion = self._backend.complete(request)
        self._turns_at_reply = len(self._env.history.turns)
        offered, bound = self._env.rules.offered, [tool.get("function", {}).get("name") for tool in request.tools]
        # The agent's own tools are its own affair.
        if any(name in offered for name in bound):
            self._malformed = [
                call
                for call in completion.calls
                if (not isinstance(call.arguments, dict) if call.name in offered else call.name not in bound)
            ]
        return completion

    def finish(self) -> None:
        """End the episode of an agent that has returned. An answer in its model's last reply is submitted for it."""
        env, replies = self._env, self.client.meter.replies
        self._count_malformed_calls()
        if self.episode.done or not replies:
            return
        last = replies[-1]
        if len(env.history.turns) == self._turns_at_reply and not last.tool_calls and self._submits(last.content):
            self.episode.step(last.content)
        said = " ".join(last.text.split())
        was = f"was: {said[:_QUOTED]}{' ...' * (len(said) > _QUOTED)}" if said else "was empty."
        if last.cut_off:
            env.stop("max_tokens", f"The model's last reply was cut off at its token limit. It {was}")
        env.stop("no_submission", f"The agent returned without submitting an answer. Its model's last reply {was}")

    def _count_malformed_calls(self) -> None:
        """LangGraph answers or drops these before they reach a tool, and each must still cost a step."""
        calls, self._malformed = self._malformed, []
        counted = [turn.tool for turn in self._env.history.turns[self._turns_at_reply :] if turn.error]
        for call in calls:
            if call.short_name in counted:
                counted.remove(call.short_name)
            elif not self.episode.done:
                self.episode.step(json.dumps(vars(call), ensure_ascii=False))

    def _submits(self, reply: str) -> bool:
        try:
            return read_action(self._env.task, self._env.rules, reply).name == "submit"
        except BadAction:
            return False
