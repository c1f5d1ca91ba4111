"""An episode as the tokens that a model saw and sampled, for policy gradients.

Tokens are only ever appended. Rendering the conversation anew for each turn would re-tokenise the replies, and some
templates also rewrite earlier turns, so the trainer would learn from tokens that the model never produced.
"""

from collections.abc import Sequence
from typing import Any

from apigym.agents.models.chat_templates import takes_tools, with_call_ids
from apigym.envs.chat import Chat, Message, user
from apigym.errors import InputError
from apigym.grading.replies.reasoning import opened_reasoning

_REPLY, _OBSERVATION = "@@reply@@", "@@observation@@"


class Rollout:
    """Sample a reply of at most `room` tokens to `tokens`, and `add` it, until the chat is done.

    Args:
        most_tokens: The longest response: the replies and the observations between them.
        **template_options: For the chat template, such as `enable_thinking`.

    Attributes:
        response_mask: For each of `response_ids`, 1 if it was sampled, and 0 if it came from a tool or the template.
    """

    def __init__(self, chat: Chat, tokenizer: Any, most_tokens: int, **template_options: Any) -> None:
        if chat.tools and not takes_tools(tokenizer):
            raise InputError(
                "This model's chat template has no tool calls. Leave out `tool_calls`, to have them as text."
            )
        self.chat, self._tokenizer, self._most, self._options = chat, tokenizer, most_tokens, template_options
        marked = (token.content for token in tokenizer.added_tokens_decoder.values() if token.special)
        self._special = {*tokenizer.all_special_tokens, *marked}
        prompt = self._render(chat.messages)
        self._opened = opened_reasoning(prompt)
        self.prompt_ids = self._encode(prompt)
        self.response_ids: list[int] = []
        self.response_mask: list[int] = []

    @property
    def tokens(self) -> list[int]:
        """What the model continues."""
        return self.prompt_ids + self.response_ids

    @property
    def room(self) -> int:
        """How many more tokens the response may have."""
        return self._most - len(self.response_ids)

    def add(self, sampled: Sequence[int], cut_off: bool | None = None) -> None:
        """Play a reply. `sampled` holds its end token, if it has one; by default it was `cut_off` if it has none."""
        last = self._tokenizer.decode(list(sampled[-1:]))
        end = last if last in self._special and not cut_off else ""
        self._extend(sampled, 1)
        text = self._opened + self._tokenizer.decode(list(sampled[:-1] if end else sampled))
        added = self.chat.reply(text, not end if cut_off is None else cut_off)
        if self.chat.done:
            return
        between = self._between(added[0], added[1], end)
        if len(tokens := self._encode(between)) >= self.room:
            self.chat.env.stop("max_tokens", f"The episode used up its {self._most} tokens.")
            return
        self._opened = opened_reasoning(between)
        self._extend(tokens, 0)

    def _between(self, reply: Message, observation: Message, end: str) -> str:
        """What the template writes from a reply's `end` token to the start of the next reply."""
        stand_in: Message = {"role": "assistant", "content": _REPLY}
        if calls := reply.get("tool_calls"):
            function = {"name": calls[0]["function"]["name"], "arguments": {"text": _REPLY}}
            stand_in |= {"content": "", "tool_calls": [{**calls[0], "function": function}]}

        def after_reply(content: str) -> str:
            return self._render([user("?"), stand_in, {**observation, "content": content}]).partition(_REPLY)[2]

        text, seam = after_reply(observation["content"]), after_reply(_OBSERVATION).partition(_OBSERVATION)[0]
        if end and end in seam:
            return text.partition(end)[2]
        # The template ends a turn with another token than the model did, or the reply was cut off.
        start, own_end = min(((seam.find(each), each) for each in self._special if each in seam), default=(0, ""))
        return text[start + len(own_end) if end else start :]

    def _render(self, messages: list[Message]) -> str:
        options = {"tools": self.chat.tools or None, "tokenize": False, "add_generation_prompt": True, **self._options}
        return str(self._tokenizer.apply_chat_template(with_call_ids(messages), **options))

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer(text, add_special_tokens=False)["input_ids"])

    def _extend(self, tokens: Sequence[int], mask: int) -> None:
        self.response_ids += tokens
        self.response_mask += [mask] * len(tokens)
