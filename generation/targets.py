"""The APIs that a build writes tasks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from apigym.tasks import Change
from apigym.tasks.api import Api
from apigym.tasks.bundles.examples import DOWNLOADS
from apigym.tasks.releases.catalogue import Catalogue

# Names that differ only by one of these are one idea: `nanquantile`, `percentile` and `quantile`.
_VARIANT = re.compile(r"^(nan|async_?)(?=\w{3})|_(async|sync|iter)$|(?<=[a-z])_?[123n]d$|_$")
_SYNONYMS = {"percentile": "quantile"}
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


def family(api: str) -> str:
    """What near twins have in common. A method that many classes of a library offer is one family."""
    name = _VARIANT.sub("", api.rpartition(".")[2].lower())
    return f"{api.partition('.')[0]}.{_SYNONYMS.get(name, name)}"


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
    relevance = [min(len(doc), 1000) / 2000 + (0.5 if shown else 0) for doc, shown in zip(docs, shows_use, strict=True)]
    nearest, ordered = dict.fromkeys(range(len(targets)), 0.0), list[Target]()
    while nearest and len(ordered) != most:
        best = max(nearest, key=lambda index: _RELEVANCE * relevance[index] - (1 - _RELEVANCE) * nearest[index])
        ordered.append(targets[best])
        del nearest[best]
        for index in nearest:
            nearest[index] = max(nearest[index], len(words[index] & words[best]) / len(words[index] | words[best]))
    return ordered + [targets[index] for index in nearest]
