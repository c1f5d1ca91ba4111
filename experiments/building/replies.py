"""Keep a model's replies in the cache, so that repeating or resuming a build pays for none of them again."""

from dataclasses import dataclass
from pathlib import Path

from apigym.agents import ChatModel
from apigym.agents.backend import Backend, Completion, Request
from apigym.cache import cached, digest


def remembering(model: ChatModel, draw: object, **settings: object) -> ChatModel:
    """A client of `model` whose replies are cached. Equal requests get different replies only if `draw` differs."""
    backend = _Remembered(model.backend, [_identity(str(model.name)), draw], model.backend.native_tools)
    return model.fresh(backend=backend, **settings)


@dataclass
class _Remembered:
    backend: Backend
    owner: object
    native_tools: bool

    def complete(self, request: Request) -> Completion:
        key = digest(self.owner, request.model_dump(mode="json"))
        return cached("replies", key, Completion, lambda: self.backend.complete(request))


def _identity(name: str) -> object:
    """A folder of weights may be trained again under the same name."""
    folder = Path(name.removeprefix("hf:")).expanduser()
    if not (name.startswith("hf:") and folder.is_dir()):
        return name
    return [str(folder.resolve()), sorted((file.name, file.stat().st_mtime_ns) for file in folder.iterdir())]
