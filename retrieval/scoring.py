"""Score retrieval alone: where does a task's own text rank its target?"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from apigym.errors import InputError, unknown
from apigym.records import one_or_many, read_records
from apigym.retrieval.knowledge import KnowledgeBase
from apigym.retrieval.needs import Needs, rank_of_all
from apigym.tasks import Suite, Task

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


class _Query(BaseModel):
    task_id: str
    query: Annotated[list[Annotated[str, Field(pattern=r"\S")]], BeforeValidator(one_or_many), Field(min_length=1)]


def read_queries(path: Path, suite: Suite) -> dict[str, list[str]]:
    """Each task's queries. A task may be on several lines, and a line may list several queries."""
    queries: dict[str, list[str]] = {}
    for line, record in read_records(path, _Query):
        if record.task_id not in suite.tasks:
            raise InputError(f"{path}, line {line}: {unknown('task', record.task_id, suite.tasks)}")
        queries.setdefault(record.task_id, []).extend(record.query)
    return queries


def target_rank(base: KnowledgeBase, task: Task, queries: Sequence[str] = ()) -> int | None:
    """The best rank, from 1, of the target or a twin. By default the one query is that of `retrieved` delivery.

    Where a task has several hops, it is the rank by which all the APIs that it needs have come.
    """
    needs = Needs(base, task)
    each_search = [needs.ranks(base.search(query, DEPTH)) for query in queries or [task.query]]
    return rank_of_all([min(filter(None, ranks), default=None) for ranks in zip(*each_search, strict=True)])
