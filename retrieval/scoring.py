"""Score retrieval alone: where does a task's own text rank its target?"""

from collections.abc import Sequence
from dataclasses import dataclass

from apigym.retrieval.knowledge import KnowledgeBase
from apigym.tasks import Task

# A target below this rank counts as not found.
DEPTH = 100


@dataclass(frozen=True)
class Scores:
    """Of a list of ranks, in which None stands for a target that wasn't found."""

    ranks: Sequence[int | None]

    def hit_at(self, k: int) -> float:
        return sum(rank is not None and rank <= k for rank in self.ranks) / len(self.ranks)

    @property
    def mean_reciprocal_rank(self) -> float:
        return sum(1 / rank for rank in self.ranks if rank) / len(self.ranks)


def target_rank(base: KnowledgeBase, task: Task) -> int | None:
    """The rank, from 1, of the target or its best twin, for the query that `retrieved` delivery uses.

    Where a task has several hops, it is the rank by which all the APIs that it needs have come.
    """
    hits = [base.canonical(hit.api) for hit in base.search(task.query, DEPTH)]
    ranks = []
    for apis in (task.targets, *([api] for api in task.lookups)):
        wanted = set(map(base.canonical, apis))
        if (rank := next((rank for rank, hit in enumerate(hits, 1) if hit in wanted), None)) is None:
            return None
        ranks.append(rank)
    return max(ranks)
