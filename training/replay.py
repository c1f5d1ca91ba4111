"""Keep a model's other skills: each step also holds it to its base model's answers to general prompts."""

import random
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from apigym.agents.models.decoding import generate
from apigym.cache import cached, code_digest, digest
from apigym.envs import Rules
from apigym.envs.chat import user
from apigym.envs.prompts import write_prompt
from apigym.experiments.progress import Progress
from apigym.records import read_text
from apigym.tasks import load_suite
from apigym.training.settings import Settings

PROMPTS = Path(__file__).with_name("templates") / "general.txt"

_ANSWER_TOKENS = 128
_AT_ONCE = 16


class _Answers(BaseModel):
    tokens: list[list[int]]


def general_prompts() -> Iterator[str]:
    """Every other request for a function is put as a task is, so that the wording alone doesn't call for a library."""
    suite, rules = load_suite("control"), Rules(knowledge="none", tools=("submit",))
    pattern, is_framed = next(iter(suite.tasks.values())), cycle([True, False])
    for line in read_text(PROMPTS).splitlines():
        if line.startswith("Write a function") and next(is_framed):
            line = write_prompt(suite, pattern.model_copy(update={"description": line}), rules)
        yield line


class Replay:
    """`model` has the adapter that is trained, and `base` identifies what lies beneath it."""

    def __init__(
        self, settings: Settings, steps: int, model: Any, tokenizer: Any, base: object, progress: Progress
    ) -> None:
        self._settings, self._model, self._tokenizer = settings, model, tokenizer
        self._each_step = max(1, settings.batch_size // 2)
        chats = [[user(text)] for text in islice(general_prompts(), steps * self._each_step)]
        prompts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, return_dict=True)["input_ids"]
        self._rows: list[tuple[list[int], list[int]]] = []
        with progress("Answering general prompts", -(-len(prompts) // _AT_ONCE)) as advance:
            for batch in (prompts[start : start + _AT_ONCE] for start in range(0, len(prompts), _AT_ONCE)):
                key = digest(base, batch, code_digest(generate.__module__), _ANSWER_TOKENS)
                answers = cached("general-answers", key, _Answers, partial(self._answer, batch))
                self._rows += zip(batch, answers.tokens, strict=True)
                advance("")
        random.Random(settings.seed).shuffle(self._rows)

    def add_gradients(self, step: int) -> float:
        """Add those of this step's answers to the adapter's. Returns their loss."""
        total = 0.0
        for number in range(step * self._each_step, (step + 1) * self._each_step):
            loss = self._loss(*self._rows[number % len(self._rows)]) / self._each_step
            loss.backward()
            total += loss.item()
        return total

    def _answer(self, prompts: list[list[int]]) -> _Answers:
        model = self._model.eval()
        with model.disable_adapter():
            replies = generate(model.get_base_model(), self._tokenizer, prompts, 0, _ANSWER_TOKENS, (), keep_end=True)
        return _Answers(tokens=replies)

    def _loss(self, prompt: list[int], answer: list[int]) -> Any:
        import torch

        tokens = torch.tensor([prompt + answer[:-1]], device=self._model.device)

        def log_chances(of_base: bool) -> Any:
            with self._model.disable_adapter() if of_base else nullcontext(), torch.set_grad_enabled(not of_base):
                logits = self._model(input_ids=tokens, use_cache=False).logits[0, -len(answer) :]
            return logits.float().log_softmax(dim=-1)

        if self._settings.replay == "answers":
            return torch.nn.functional.nll_loss(log_chances(False), tokens.new_tensor(answer))
        before = log_chances(True)
        return torch.nn.functional.kl_div(log_chances(False), before, reduction="batchmean", log_target=True)
