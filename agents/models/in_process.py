"""`hf:` models, run in this process. Requests from concurrent episodes are answered in batches."""

import ctypes
import sys
import threading
import time
from dataclasses import dataclass
from typing import Any

from apigym.agents.models.backend import Completion, OutOfTokens, Request, Usage
from apigym.agents.models.chat_templates import opening_of, reasons, render_prompt, template_options
from apigym.agents.models.decoding import SAMPLING_OPTIONS, generate
from apigym.agents.models.loops import loops
from apigym.agents.models.text_tools import with_calls_read
from apigym.agents.models.weights import context_length, load_weights
from apigym.errors import Fault, InputError
from apigym.grading.replies.reasoning import after_reasoning, opened_reasoning
from apigym.model_settings import REASONING_TOKENS, REPLY_TOKENS

_LARGEST_BATCH = 16
_GATHERING_SECONDS = 0.1
# Padding is computed like any other token, so a batch holds prompts of similar length.
_MOST_PADDING = 1.3
_FREE_PADDING = 64
# glibc keeps what is freed in a pool for each thread. Batches run on many, which would hold gigabytes between them.
_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


@dataclass(eq=False)
class _Job:
    request: Request
    prompt: str
    tokens: list[int]
    temperature: float
    sampling: dict[str, Any]
    room: int
    result: Completion | Exception | None = None

    @property
    def settings(self) -> tuple[object, ...]:
        return self.temperature, self.sampling, self.request.stop, self.room, self.request.request_timeout


class InProcessModel:
    """There is no thread of its own: whichever caller finds the model free runs a batch for all who wait."""

    native_tools = False
    server: str | None = None

    def __init__(self, name: str) -> None:
        self._model, self._tokenizer = load_weights(name)
        from apigym.agents.models.attention_cache import Prefixes

        self._name, self._prefixes = f"hf:{name}", Prefixes(self._model)
        self._context = context_length(self._model)
        self._waiting: list[_Job] = []
        self._changed = threading.Condition()
        self._busy = False

    def check(self, request: Request) -> None:
        self._sampling(request)
        template_options(self._tokenizer, request)

    def complete(self, request: Request) -> Completion:
        with self._changed:
            self._waiting.append(job := self._job(request))
        while self._take_turn(job):
            self._run_batch()
        if not isinstance(job.result, Completion):
            raise Fault(f"The model failed: {type(job.result).__name__}: {job.result}") from job.result
        return job.result

    def _job(self, request: Request) -> _Job:
        prompt = render_prompt(self._tokenizer, request)
        tokens = self._tokenizer(prompt, add_special_tokens=not self._tokenizer.chat_template)["input_ids"]
        if len(tokens) >= self._context:
            raise OutOfTokens(f"The conversation has {len(tokens)} tokens, and the model takes {self._context}.")
        limit = request.max_tokens or (REASONING_TOKENS if reasons(self._tokenizer, request) else REPLY_TOKENS)
        temperature = request.default_temperature if request.temperature is None else request.temperature
        room = min(limit, self._context - len(tokens))
        return _Job(request, prompt, tokens, temperature, self._sampling(request), room)

    def _sampling(self, request: Request) -> dict[str, Any]:
        given = {"top_p": request.top_p, **request.extra_body, **request.options, "parallel_tool_calls": None}
        sampling = {name: value for name, value in given.items() if value is not None}
        for name, value in sampling.items():
            if name not in SAMPLING_OPTIONS or not isinstance(value, int | float):
                raise InputError(
                    f"The model {self._name} can't honour this {name}. It takes numbers for "
                    f"{', '.join(SAMPLING_OPTIONS)}. For more, serve it with vLLM or llama.cpp, and use --api-base."
                )
        return sampling

    def _take_turn(self, job: _Job) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: job.result is not None or not self._busy)
            self._busy |= job.result is None
            return job.result is None

    def _run_batch(self) -> None:
        try:
            time.sleep(_GATHERING_SECONDS)
            with self._changed:
                batch = _choose(self._waiting)
            try:
                results: list[Completion | Exception] = [*self._generate(batch)]
            except Exception as error:
                results = [error] * len(batch)
            if _TRIM:
                _TRIM(0)
            with self._changed:
                for job, result in zip(batch, results, strict=True):
                    job.result = result
                    self._waiting.remove(job)
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()

    def _generate(self, batch: list[_Job]) -> list[Completion]:
        first = batch[0]
        replies = generate(
            self._model,
            self._tokenizer,
            [job.tokens for job in batch],
            first.temperature,
            first.room,
            first.request.stop,
            sampling=first.sampling,
            seeds=[job.request.seed for job in batch],
            seconds=first.request.request_timeout,
            prefixes=self._prefixes,
        )
        return [self._read(job, tokens) for job, tokens in zip(batch, replies, strict=True)]

    def _read(self, job: _Job, tokens: list[int]) -> Completion:
        request = job.request
        # Special tokens mark reasoning and tool calls, so they are part of the reply.
        whole = text = self._tokenizer.decode(tokens)
        for stop in request.stop:
            text = text.partition(stop)[0]
        cut_off = text == whole and (len(tokens) >= job.room or loops(text))
        # Some templates open the reasoning themselves.
        text = (opened_reasoning(job.prompt) or opening_of(request)) + text
        said = after_reasoning(text)
        usage = Usage(
            calls=1,
            input_tokens=len(job.tokens),
            output_tokens=len(tokens),
            reasoning_tokens=0 if said == text else max(0, len(tokens) - len(self._tokenizer.tokenize(said))),
        )
        sent = request.model_dump(mode="json", include={"seed", "stop", "prefill", "tool_choice"})
        sent |= {"chat_template_kwargs": template_options(self._tokenizer, request), **job.sampling}
        sent = {name: value for name, value in sent.items() if value not in (None, "", [], {})}
        sent |= {"temperature": job.temperature, "max_tokens": job.room}
        revision = getattr(self._model.config, "_commit_hash", None)
        model = f"{self._name}@{revision}" if revision else self._name
        return with_calls_read(Completion(content=text, cut_off=cut_off, usage=usage, model=model, sent=sent), request)


def _choose(waiting: list[_Job]) -> list[_Job]:
    """The oldest job, and those nearest to it in length that have its settings."""
    oldest = waiting[0]
    batch: list[_Job] = []
    for job in sorted(waiting, key=lambda job: abs(len(job.tokens) - len(oldest.tokens))):
        lengths = [len(each.tokens) for each in [*batch, job]]
        fits = max(lengths) <= _MOST_PADDING * min(lengths) + _FREE_PADDING
        if job.settings == oldest.settings and fits and len(batch) < _LARGEST_BATCH:
            batch.append(job)
    return batch
