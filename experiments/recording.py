"""Record what an episode's agent sends to its model."""

from itertools import takewhile

from apigym.agents.models.backend import Backend, Completion, Request
from apigym.experiments.store import ModelCall
from apigym.redaction import redact
from apigym.text import clean


class Recorded:
    """A back end that keeps each request with its reply."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self.native_tools = backend, backend.native_tools
        self._exchanges: list[tuple[Request, Completion]] = []

    def complete(self, request: Request) -> Completion:
        completion = self._backend.complete(request)
        self._exchanges.append((request, completion))
        return completion

    def so_far(self) -> tuple[list[ModelCall], list[str]]:
        """The calls and the text of their replies. A conversation's earlier messages are stored only once."""
        exchanges, calls, previous = self._exchanges.copy(), [], Request(messages=[])
        for request, completion in exchanges:
            pairs = zip(previous.messages, request.messages, strict=False)
            repeated = len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])
            calls.append(
                ModelCall(
                    repeated=repeated,
                    messages=clean(request.messages[repeated:], redact),
                    tools=None if request.tools and request.tools == previous.tools else clean(request.tools, redact),
                    **completion.model_dump(include={"sent", "model", "cut_off", "usage"}),
                )
            )
            previous = request
        return calls, [completion.text for _, completion in exchanges]
