"""`hf:` models, run in this process. Requests from concurrent episodes are answered in batches."""

import json
import threading
import time
import uuid
from dataclasses import dataclass
from typing import Any

import jinja2

from apigym.agents.models.backend import Completion, OutOfTokens, Request, Usage
from apigym.agents.models.decoding import generate
from apigym.agents.models.weights import load_weights
from apigym.envs.actions import find_tool_call
from apigym.errors import Fault
from apigym.templates import renderer

_render = renderer(__file__)

_LARGEST_BATCH = 16
_GATHERING_SECONDS = 0.1
# Padding is computed like any other token, so a batch holds prompts of similar length.
_MOST_PADDING = 1.3
_FREE_PADDING = 64


@dataclass(eq=False)
class _Job:
    request: Request
    tokens: list[int]
    room: int
    result: Completion | Exception | None = None

    @property
    def settings(self) -> tuple[object, ...]:
        return self.request.temperature, self.request.stop, self.room


class InProcessModel:
    """There is no thread of its own: whichever caller finds the model free runs a batch for all who wait."""

    native_tools = False

    def __init__(self, name: str) -> None:
        self._model, self._tokenizer = load_weights(name)
        self._context = getattr(self._model.config, "max_position_embeddings", None) or 1 << 30
        self._waiting: list[_Job] = []
        self._changed = threading.Condition()
        self._busy = False

    def complete(self, request: Request) -> Completion:
        with self._changed:
            tokens = self._encode(request)
            if len(tokens) >= self._context:
                raise OutOfTokens(f"The conversation has {len(tokens)} tokens, and the model takes {self._context}.")
            job = _Job(request, tokens, min(request.max_tokens, self._context - len(tokens)))
            self._waiting.append(job)
        while self._take_turn(job):
            self._run_batch()
        if not isinstance(job.result, Completion):
            raise Fault(f"The model failed: {type(job.result).__name__}: {job.result}") from job.result
        return job.result

    def _encode(self, request: Request) -> list[int]:
        try:
            prompt = self._prompt(request)
        except jinja2.TemplateError as error:
            raise Fault(f"The model's chat template refuses the conversation: {error}") from error
        tokens: list[int] = self._tokenizer(prompt, add_special_tokens=not self._tokenizer.chat_template)["input_ids"]
        return tokens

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
            with self._changed:
                for job, result in zip(batch, results, strict=True):
                    job.result = result
                    self._waiting.remove(job)
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()

    def _prompt(self, request: Request) -> str:
        if len(request.messages) > 1 and (last := request.messages[-1])["role"] == "assistant":
            # A reply that is begun is continued.
            return self._prompt(request.model_copy(update={"messages": request.messages[:-1]})) + str(last["content"])
        template = self._tokenizer.chat_template
        if template and "tools" in str(template):
            options = {"tools": request.tools or None, "tokenize": False, "add_generation_prompt": True}
            return str(self._tokenizer.apply_chat_template(request.messages, **options))
        messages = [_as_plain_text(message) for message in request.messages]
        if request.tools:
            messages.insert(0, {"role": "system", "content": _render("tools", tools=request.tools)})
        if template:
            return str(self._tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))
        return "".join(f"{message['content']}\n\n" for message in messages)

    def _generate(self, batch: list[_Job]) -> list[Completion]:
        request = batch[0].request
        prompts = [job.tokens for job in batch]
        replies = generate(self._model, self._tokenizer, prompts, request.temperature, batch[0].room, request.stop)
        return [self._read(job, tokens) for job, tokens in zip(batch, replies, strict=True)]

    def _read(self, job: _Job, tokens: list[int]) -> Completion:
        whole = text = self._tokenizer.decode(tokens, skip_special_tokens=True)
        for stop in job.request.stop:
            text = text.partition(stop)[0]
        call = find_tool_call(text) if job.request.tools else None
        function = call and {"name": call.name, "arguments": json.dumps(call.arguments)}
        return Completion(
            content="" if function else text,
            tool_calls=[{"id": f"call_{uuid.uuid4().hex[:12]}", "type": "function", "function": function}]
            if function
            else [],
            cut_off=len(tokens) >= job.room and text == whole,
            usage=Usage(calls=1, input_tokens=len(job.tokens), output_tokens=len(tokens)),
        )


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


def _as_plain_text(message: dict[str, Any]) -> dict[str, str]:
    """For a chat template that knows nothing of tools."""
    calls = [json.dumps(call["function"]) for call in message.get("tool_calls", [])]
    content = "\n".join(filter(None, [str(message.get("content") or ""), *calls]))
    return {"role": "user" if message["role"] == "tool" else message["role"], "content": content}
