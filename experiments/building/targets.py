"""The APIs that a build writes tasks for, and the gate that each of their tasks must pass."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from apigym.cache import digest
from apigym.experiments.building.funnel import Dropped, Reason
from apigym.experiments.building.harvesting import gated, harvest_key
from apigym.experiments.building.splits import family
from apigym.grading import Grader
from apigym.tasks import Change, Task
from apigym.tasks.api import Api
from apigym.tasks.bundles.examples import DOWNLOADS
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.releases.catalogue import Catalogue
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
    """What every source of tasks works with. `targets` are all the new APIs, even those that weren't chosen."""

    grader: Grader
    environment: str
    extractor: Extractor
    targets: Sequence[Target]
    seed: int
    per_api: int

    @property
    def key(self) -> str:
        """Changes whenever a harvest may."""
        return harvest_key(self.grader, self.environment, self.extractor.digest, self.seed, self.per_api)

    def knowing(self, written: Knowledge | None) -> "Workshop":
        return replace(self, extractor=self.extractor.knowing(written)) if written else self

    def admit(self, task: Task) -> Task:
        """The task under its final id, if it passes the gates of `apigym verify`. Raises Dropped if not."""
        content = task.model_dump(include={"api", "description", "context", "reference"})
        task = task.model_copy(update={"id": f"{self.environment}-{digest(content)[:8]}"})
        if not (check := gated(self.grader, task)).ok:
            raise Dropped(_REASONS.get(str(check.gate), Reason.REFERENCE), str(check.reason))
        return task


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


def by_diversity(targets: Sequence[Target], most: int | None) -> list[Target]:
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
