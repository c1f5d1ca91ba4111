"""What an edit did: whether the facts come back, and how much else has moved. Replies are decoded as in a run."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

import torch
from pydantic import BaseModel

from apigym.agents.models.decoding import generate
from apigym.agents.models.edits import Tensor
from apigym.cache import cached, code_digest, digest
from apigym.training.editing.facts import Fact
from apigym.training.editing.questions import PARAPHRASES, UNRELATED, Exchange, as_prompt, encode, exchange
from apigym.training.editing.result import Measures
from apigym.training.editing.storage import fingerprint

_BATCH = 16
_REPLY_TOKENS = 16


class _Replies(BaseModel):
    texts: list[str]


class Probe:
    """Made before a model is edited, since drift is measured from the replies that it gives then."""

    def __init__(self, model: Any, tokenizer: Any, facts: Sequence[Fact]) -> None:
        self._model, self._tokenizer, self._facts = model, tokenizer, facts
        self._questions = [exchange(tokenizer, fact) for fact in facts]
        self._questions += [exchange(tokenizer, *pair) for pair in zip(facts, cycle(PARAPHRASES))]
        prompts = [encode(tokenizer, as_prompt(tokenizer, text)) for text in UNRELATED]
        replies = generate(model, tokenizer, prompts, 0, _REPLY_TOKENS, ())
        # The last token only holds the place of the prediction that follows the reply.
        self._unrelated = [
            Exchange([*prompt, *reply[: _REPLY_TOKENS - 1], 0], 0, len(prompt) - 1)
            for prompt, reply in zip(prompts, replies, strict=True)
        ]
        self._predictions = [*map(self._predict, self._unrelated)]
        key = digest(fingerprint(model), [each.tokens for each in self._questions], code_digest(__name__))
        self.before = self._scored(cached("recall", key, _Replies, self._ask).texts, 0, 0)

    def after(self) -> Measures:
        divergences, changes = [], []
        for text, before in zip(self._unrelated, self._predictions, strict=True):
            now = self._predict(text)
            divergences.append((before.exp() * (before - now)).sum(dim=-1))
            changes.append(now.argmax(dim=-1) != before.argmax(dim=-1))
        drift, changed = (float(torch.cat(each).float().mean()) for each in (divergences, changes))
        return self._scored(self._ask().texts, max(drift, 0), changed)

    def _scored(self, replies: list[str], drift: float, changed: float) -> Measures:
        count = len(self._facts)
        right = [reply == fact.answer for reply, fact in zip(replies, cycle(self._facts))]
        return Measures(
            recall=sum(right[:count]) / count,
            paraphrase_recall=sum(right[count:]) / count,
            drift=drift,
            tokens_changed=changed,
            replies=replies[:count],
            paraphrase_replies=replies[count:],
        )

    def _ask(self) -> _Replies:
        """A reply has room for the answer and one token more, which shows whether it stops there."""
        order = sorted(range(len(self._questions)), key=lambda number: len(self._questions[number].answer))
        texts = [""] * len(order)
        for first in range(0, len(order), _BATCH):
            batch = {number: self._questions[number] for number in order[first : first + _BATCH]}
            room = max(len(each.answer) for each in batch.values())
            replies = generate(self._model, self._tokenizer, [each.prompt for each in batch.values()], 0, room, ())
            for number, reply in zip(batch, replies, strict=True):
                texts[number] = self._tokenizer.decode(reply, skip_special_tokens=True).strip()
        return _Replies(texts=texts)

    def _predict(self, text: Exchange) -> Tensor:
        """The log-probabilities of every token, at each position of the reply."""
        tokens = torch.tensor([text.inputs], device=self._model.device)
        with torch.no_grad():
            logits = self._model(input_ids=tokens, use_cache=False, logits_to_keep=len(text.answer)).logits
        return logits[0].float().log_softmax(dim=-1).cpu()
