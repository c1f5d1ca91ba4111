"""The source of tasks on the calls that a release broke."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from apigym.generation import Build, Candidate, Dropped, Reason, Target
from apigym.generation.changed.corpus import Corpus
from apigym.generation.changed.drafts import drafts
from apigym.generation.changed.pairing import PairFinder, Proof
from apigym.generation.changed.proofs import Prover, complaint
from apigym.generation.changed.writing import Rewriter
from apigym.generation.written.writer import Writer
from apigym.tasks import Task


class Provenance(BaseModel):
    """Where a pair came from, and what proves it."""

    api: str = Field(description="What the legacy call calls.")
    change: str | None
    legacy: str
    updated: str
    objection: str = Field(description="The legacy call's error or warning on the new release.")
    only_warns: bool
    source: str
    place: str
    derivation: str = Field(description="How the legacy call differs from the one at `place`.")
    made_by: str = Field(description="`rule` or `writer`.")
    tasks: list[str]


@dataclass(frozen=True)
class ChangedSource:
    """Its note on an API has the `places` where calls were found, and the provenance of its `pairs`."""

    corpus: Corpus
    kinds: Sequence[str]
    writer: Writer | None

    @property
    def settings(self) -> object:
        # A writer's replies are cached, and they are what costs.
        return None if self.writer else [self.corpus.digest, self.kinds]

    def candidates(self, target: Target, build: Build) -> Iterator[Candidate]:
        prover = Prover(build.grader, build.environment, build.seed)
        rewriter = Rewriter(self.writer, *self.corpus.versions, build.seed) if self.writer else None
        finder = PairFinder(self.corpus.suspects[target.api.path], self.corpus, prover, rewriter)
        known, pairs = set[str](), []
        for pair in finder.pairs(build.per_api):
            tasks = []
            for task in drafts(pair, self.kinds, self.corpus.catalogues[1], prover):
                try:
                    if task.id not in known:
                        tasks.append(build.admit(task))
                except Dropped as dropped:
                    yield Dropped(Reason.REJECTED, f"{task.reference.strip()}, as {task.kind}: {dropped}")
            if tasks:
                finder.kept += 1
                known.update(task.id for task in tasks)
                pairs.append(_provenance(pair, tasks).model_dump())
                yield from tasks
            else:
                yield Dropped(Reason.REJECTED, f"{pair.legacy.call} makes no task of the kinds asked for.")
        yield from finder.dropped or [Dropped(Reason.NO_CALL_FOUND)]
        yield {"places": finder.places, "pairs": pairs}


def _provenance(pair: Proof, tasks: list[Task]) -> Provenance:
    return Provenance(
        api=pair.legacy.path,
        change=pair.update.change,
        legacy=pair.legacy.call,
        updated=pair.update.spelling.call,
        objection=complaint(pair.broken),
        only_warns=pair.broken.gave_value,
        source=pair.call.document.source,
        place=pair.call.place,
        derivation=pair.derivation,
        made_by="writer" if pair.is_written else "rule",
        tasks=[task.id for task in tasks],
    )
