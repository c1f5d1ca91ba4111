"""Keep each model reply as it arrives, so that an episode that is played again doesn't pay for it again."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from apigym.agents.models.backend import Backend, Completion, Request
from apigym.cache import digest
from apigym.line_log import LineLog


class _Entry(BaseModel):
    key: str
    completion: Completion


class Journal:
    """The replies in one file. Each is given out once, to a request like the one that got it."""

    def __init__(self, path: Path) -> None:
        self.log = LineLog(path, _Entry)
        self._unused: defaultdict[str, deque[Completion]] = defaultdict(deque)

    @contextmanager
    def opened(self) -> Iterator["Journal"]:
        entries = self.log.read()
        for entry in entries:
            self._unused[entry.key].append(entry.completion)
        with self.log.restart(entries):
            yield self

    def wrap(self, backend: Backend, *owner: object) -> Backend:
        """`backend`, remembered. Replies are shared only between requests with the same `owner`."""
        return _Remembered(self, backend, owner, backend.native_tools)

    def complete(self, backend: Backend, owner: object, request: Request) -> Completion:
        key = digest(owner, request.model_dump(mode="json"))
        if self._unused.get(key):
            return self._unused[key].popleft()
        completion = backend.complete(request)
        self.log.append(_Entry(key=key, completion=completion))
        return completion


@dataclass
class _Remembered:
    journal: Journal
    backend: Backend
    owner: object
    native_tools: bool

    def complete(self, request: Request) -> Completion:
        return self.journal.complete(self.backend, self.owner, request)
