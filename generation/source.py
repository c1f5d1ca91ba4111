"""What a source of tasks is, and what a build gives it to work with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Protocol

from apigym.cache import digest
from apigym.errors import Fault
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.targets import Target
from apigym.grading import Check, Grader, verify_task
from apigym.records import from_settings
from apigym.tasks import Task
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.suite import Knowledge

_DRAFT = "draft"
_REASONS = {
    "name_is_hidden": Reason.LEAK,
    "empty_answer_fails": Reason.EMPTY,
    "constant_fails": Reason.CONSTANT,
    "decoy_fails": Reason.DECOY,
    "baseline_fails": Reason.BASELINE,
}

Candidate = Task | Dropped | Knowledge | dict[str, Any]
"""A task to gate, why an attempt failed, knowledge for the suite and for later sources, or a note for the funnel."""


class Source(Protocol):
    """Offers candidate tasks for an API. The build driver caches, gates, dates and splits them."""

    @property
    def settings(self) -> object:
        """As JSON values, all that its candidates depend on besides its code and the build. None turns caching off."""

    def candidates(self, target: Target, build: "Build") -> Iterable[Candidate]:
        """Called once for each API, from several threads."""


@dataclass(frozen=True)
class Build:
    """One library's build. `targets` are all of its APIs that may get tasks, even those that weren't chosen."""

    grader: Grader
    environment: str
    extractor: Extractor
    targets: Sequence[Target]
    seed: int
    per_api: int
    strengthen: bool = False

    def knowing(self, written: Knowledge | None) -> "Build":
        return replace(self, extractor=self.extractor.knowing(written)) if written else self

    def draft(self, target: Target, **fields: Any) -> Task:
        """A task on `target` with these fields. It gets its id when it is admitted."""
        known = {"api": target.api.path, "parameters": target.parameters, "also": target.twins}
        return from_settings(Task, **{"id": _DRAFT, "environment": self.environment, **known, **fields})

    def admit(self, task: Task) -> Task:
        """The task under its final id, if it passes the gates of `apigym verify`. Raises Dropped if not.

        The driver does this to every candidate. A source that does it first, to try something else, pays only once.
        """
        if task.id == _DRAFT:
            task = task.model_copy(update={"id": content_id(task)})
        if not (check := _verified(self.grader, task)).ok:
            raise Dropped(_REASONS.get(str(check.gate), Reason.REFERENCE), str(check.reason))
        return task


def content_id(task: Task) -> str:
    return f"{task.environment}-{digest(task.model_dump(include={'api', 'description', 'context', 'reference'}))[:8]}"


@lru_cache(maxsize=1024)
def _verified(grader: Grader, task: Task) -> Check:
    """A fault of the machine's stops the build, or it would be cached as the task's."""
    if (check := verify_task(grader, task)).fault:
        raise Fault(str(check.reason))
    return check
