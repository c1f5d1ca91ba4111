"""An episode as chat messages, for trainers that do the sampling themselves."""

from typing import Any

from apigym.envs.environment import NovelAPIEnv
from apigym.envs.history import History, Turn
from apigym.envs.lifecycle import begin, call, finish, note_reply

Message = dict[str, Any]


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}


def as_native_call(turn: Turn) -> list[Message]:
    """A turn's call and its result, in the form that chat templates take."""
    made = {"type": "function", "function": {"name": turn.tool, "arguments": turn.arguments}}
    return [{**assistant(""), "tool_calls": [made]}, {"role": "tool", "name": turn.tool, "content": turn.observation}]


class Chat:
    """Begins an episode of `env`. Give it each of the model's replies until it is `done`, and then `finish` it.

    Args:
        seed: Draws the hidden inputs. Give every episode of a group the same.
        tool_calls: Offer the tools as native calls. Otherwise the prompt alone tells of them, which suits any model.
        knowledge: The condition for this episode, in place of the environment's.

    Attributes:
        messages: The conversation so far. The last observation, which no reply follows, is left out.
        tools: What a chat template or a server takes as `tools`. Empty unless the calls are native.
    """

    def __init__(
        self,
        env: NovelAPIEnv,
        task_id: str | None = None,
        seed: int | None = None,
        *,
        tool_calls: bool = False,
        knowledge: str | None = None,
    ) -> None:
        self.env = env
        self.messages = [user(begin(env, task_id, seed, knowledge))]
        offered = env.tools.values() if tool_calls and len(env.tools) > 1 else ()
        self.tools = [{"type": "function", "function": tool.schema} for tool in offered]

    @property
    def done(self) -> bool:
        return self.env.done

    def reply(self, text: str, cut_off: bool = False) -> list[Message]:
        """Act on what the model wrote, tool calls included. Returns the messages that this adds."""
        env = self.env
        if env.done:
            return []
        note_reply(env, text, cut_off)
        # With no other tool, the prompt asks for code alone, which needs no fence.
        observation = call(env, "submit", {"code": text}) if len(env.tools) == 1 else env.step(text)[0]
        turn = env.history.turns[-1]
        is_native = self.tools and turn.arguments not in (None, {"code": turn.action})
        added = as_native_call(turn) if is_native else [assistant(text), user(observation)]
        if env.done:
            added = added[:1]
        self.messages += added
        return added

    def finish(self) -> History:
        """End the episode. Its `reward` must not be trained on if its `status` is `error`, a fault of apigym."""
        return finish(self.env)
