"""The APIs that a build writes tasks for, and the gate that each of their tasks must pass."""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Protocol

from apigym.cache import digest, source_digest
from apigym.experiments.building.funnel import Dropped, Harvest, Reason
from apigym.experiments.building.splits import family
from apigym.grading import Grader
from apigym.grading.gates import GATES
from apigym.grading.reference import BrokenTask
from apigym.grading.trials import SetupFailed
from apigym.tasks import Api, Change, Extractor, Task
from apigym.tasks.catalogue import Catalogue
from apigym.tasks.examples import DOWNLOADS
from apigym.tasks.suite import Knowledge

_REASONS = {
    "name_is_hidden": Reason.LEAK,
    "empty_answer_fails": Reason.EMPTY,
    "constant_fails": Reason.CONSTANT,
    "decoy_fails": Reason.DECOY,
    "baseline_fails": Reason.BASELINE,
}
_RELEVANCE = 0.5


@dataclass(frozen=True)
class Target:
    """A new API, or an old one with the new `parameters`. `twins` are equally new, and do nearly the same."""

    api: Api
    parameters: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()

    @property
    def names(self) -> set[str]:
        """What a prompt must not say."""
        return self.api.names | {twin.rpartition(".")[2] for twin in self.twins}


@dataclass(frozen=True)
class Workshop:
    """What every source of tasks works with."""

    grader: Grader
    environment: str
    extractor: Extractor
    seed: int
    per_api: int

    @property
    def key(self) -> str:
        """Changes whenever a harvest may."""
        suite, sandbox = self.grader.suite, self.grader.sandbox
        has_baseline = suite.environments[self.environment].baseline
        baseline = sandbox.identity(suite.spec(self.environment, baseline=True)) if has_baseline else None
        settings = [self.environment, self.seed, self.per_api, sandbox.limits.cpu]
        return digest(self.extractor.digest, baseline, settings, _code_digest())

    def knowing(self, written: Knowledge | None) -> "Workshop":
        return replace(self, extractor=self.extractor.knowing(written)) if written else self

    def admit(self, task: Task) -> Task:
        """The task under its final id, if it passes the gates of `apigym verify`. Raises Dropped if not."""
        content = task.model_dump(include={"api", "description", "context", "reference"})
        task = task.model_copy(update={"id": f"{self.environment}-{digest(content)[:8]}"})
        # Any other fault is the machine's, and must stop the build rather than pass for a verdict on the task.
        try:
            self.grader.reference(task)
        except (BrokenTask, SetupFailed) as error:
            raise Dropped(Reason.REFERENCE, str(error)) from None
        for gate in GATES:
            if reason := gate(self.grader, task):
                raise Dropped(_REASONS.get(gate.__name__, Reason.REFERENCE), reason)
        return task


class TaskSource(Protocol):
    """A way to get tasks: mining, or a writer."""

    def harvest(self, target: Target, workshop: Workshop) -> Harvest:
        """Only tasks that `workshop.admit` returned. With none, `dropped` must say why."""


def targets_of(changes: Sequence[Change], catalogue: Catalogue) -> list[Target]:
    families: dict[tuple[str, str, frozenset[str]], list[str]] = {}
    for change in changes:
        families.setdefault(_kin(change), []).append(change.api)
    return [
        Target(api, change.parameters, tuple(path for path in families[_kin(change)] if path != change.api))
        for change in changes
        if (api := catalogue.get(change.api))
    ]


def _kin(change: Change) -> tuple[str, str, frozenset[str]]:
    """A method of another class is no stand-in for the target, whatever its name."""
    owner = change.api.rpartition(".")[0] if change.kind in ("method", "property") else ""
    return family(change.api), owner, frozenset(change.parameters)


def by_diversity(targets: Sequence[Target], most: int | None = None) -> list[Target]:
    """In order of maximal marginal relevance: well documented, and unlike those before in path, summary and news.

    After the first `most`, the order is as given.
    """
    words = [
        set(re.findall(r"[a-z]+", " ".join([each.api.path, each.api.doc[:150], *each.parameters]).lower()))
        for each in targets
    ]
    docs = [each.api.doc for each in targets]
    shows_use = [(">>>" in doc or "```" in doc) and not DOWNLOADS.search(doc) for doc in docs]
    relevance = [(min(len(doc), 1000) / 1000 + shown) / 2 for doc, shown in zip(docs, shows_use, strict=True)]
    nearest, ordered = dict.fromkeys(range(len(targets)), 0.0), list[Target]()
    while nearest and len(ordered) != most:
        best = max(nearest, key=lambda index: _RELEVANCE * relevance[index] - (1 - _RELEVANCE) * nearest[index])
        ordered.append(targets[best])
        del nearest[best]
        for index in nearest:
            nearest[index] = max(nearest[index], len(words[index] & words[best]) / len(words[index] | words[best]))
    return ordered + [targets[index] for index in nearest]


@cache
def _code_digest() -> str:
    here = Path(__file__).parent
    modules = ("borrowing", "drafts", "funnel", "goals", "mining", "sites", "targets", "variation")
    templates = (here / "templates" / f"{name}.jinja" for name in ("batch", "mined"))
    return source_digest(*(here / f"{name}.py" for name in modules), *templates, Path(inspect.getfile(Grader)).parent)
