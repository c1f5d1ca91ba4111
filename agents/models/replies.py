"""Keep a model's replies, so that resuming a run or repeating a build pays for none of them again."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from pydantic import BaseModel

from apigym.agents.models.backend import Backend, Completion, Request
from apigym.agents.models.chat import ChatModel
from apigym.cache import cache_dir, digest, locked
from apigym.errors import InputError
from apigym.line_log import LineLog

_SAMPLES, _SAMPLE_BYTES = 256, 4096


class _Entry(BaseModel):
    key: str
    completion: Completion


class Journal:
    """Replies, in one file. While it is open each is given out once, since an agent may ask again to get another."""

    def __init__(self, path: Path) -> None:
        self.log = LineLog(path, _Entry)
        self._unused: defaultdict[str, deque[Completion]] = defaultdict(deque)

    @contextmanager
    def opened(self) -> Iterator[None]:
        entries = self.log.read()
        for entry in entries:
            self._unused[entry.key].append(entry.completion)
        with self.log.restart(entries):
            yield

    def recall(self, key: str, ask: Callable[[], Completion]) -> Completion:
        if self._unused.get(key):
            return self._unused[key].popleft()
        self.log.append(entry := _Entry(key=key, completion=ask()))
        return entry.completion


class Remembered:
    """A back end whose replies are kept for equal requests of one `owner`: in a run's `journal`, or the cache's."""

    def __init__(self, backend: Backend, owner: object, journal: Journal | None = None) -> None:
        self.backend, self.owner, self.journal, self.native_tools = backend, owner, journal, backend.native_tools

    def complete(self, request: Request) -> Completion:
        key = digest(self.owner, request.model_dump(mode="json", exclude={"request_timeout"}))
        with nullcontext(self.journal) if self.journal else _journal_in_cache(key) as journal:
            return journal.recall(key, lambda: self.backend.complete(request))


@contextmanager
def _journal_in_cache(key: str) -> Iterator[Journal]:
    """One for each request, so that processes share the cache, and only equal requests wait for one another."""
    journal = Journal(path := cache_dir("replies") / f"{key}.jsonl")
    with locked(path.with_suffix(".lock")):
        try:
            journal.log.read()
        except InputError:
            # A damaged entry of the cache is made again.
            path.unlink()
        with journal.opened():
            yield journal


def remembering(model: ChatModel, draw: object, **settings: object) -> ChatModel:
    """A client of `model` whose replies are cached. Equal requests get different replies only if `draw` differs."""
    # A folder of weights may be trained again under its name, and two servers may give their models the same one.
    identity = [model.name, weights_digest(str(model.name)), model.server]
    return model.fresh(backend=Remembered(model.backend, [identity, draw]), **settings)


def weights_digest(model: str) -> str | None:
    """Tell apart the versions of an `hf:` folder, which may be trained again under its name. None for other models."""
    folder = Path(model.removeprefix("hf:")).expanduser()
    if not (model.startswith("hf:") and folder.is_dir()):
        return None
    # Weights are too large to read whole, so they are sampled.
    found = hashlib.sha256()
    for path in sorted([*folder.glob("*.safetensors"), *folder.glob("*.bin")]):
        size = path.stat().st_size
        with path.open("rb") as file:
            for offset in range(0, size, max(_SAMPLE_BYTES, size // _SAMPLES)):
                file.seek(offset)
                found.update(file.read(_SAMPLE_BYTES))
    return digest(found.hexdigest())
