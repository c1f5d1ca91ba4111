"""Keep a model's replies in the cache, so that repeating or resuming a build pays for none of them again."""

from dataclasses import dataclass

from apigym.agents import ChatModel
from apigym.agents.models.backend import Backend, Completion, Request
from apigym.cache import cached, digest
from apigym.experiments.provenance import weights_digest


def remembering(model: ChatModel, draw: object, **settings: object) -> ChatModel:
    """A client of `model` whose replies are cached. Equal requests get different replies only if `draw` differs."""
    backend = _Remembered(model.backend, [_identity(model), draw], model.backend.native_tools)
    return model.fresh(backend=backend, **settings)


@dataclass
class _Remembered:
    backend: Backend
    owner: object
    native_tools: bool

    def complete(self, request: Request) -> Completion:
        key = digest(self.owner, request.model_dump(mode="json"))
        return cached("replies", key, Completion, lambda: self.backend.complete(request))


def _identity(model: ChatModel) -> object:
    """A folder of weights may be trained again under its name, and two servers may give their models the same one."""
    return [model.name, weights_digest(str(model.name)), getattr(model.backend, "api_base", None)]
