"""Build tasks on the calls that a release broke: find suspects, pair their calls, and write the folder."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.utils import canonicalize_name

from apigym.cache import cached
from apigym.errors import InputError, unknown
from apigym.experiments.building.changed.corpus import Corpus
from apigym.experiments.building.changed.drafts import KINDS, drafts
from apigym.experiments.building.changed.funnel import ChangeFunnel, PairHarvest, ProvenPair
from apigym.experiments.building.changed.pairing import PairFinder, Pairing
from apigym.experiments.building.changed.proofs import Prover, complaint
from apigym.experiments.building.changed.suspects import Suspect, find_suspects
from apigym.experiments.building.changed.writing import Rewriter
from apigym.experiments.building.funnel import Dropped, Loss, Reason, account
from apigym.experiments.building.harvesting import gated, harvest_each, harvest_key, is_below, require_positive
from apigym.experiments.building.layout import drafting, publish
from apigym.experiments.building.targets import Target, by_diversity
from apigym.experiments.building.writing import Writer
from apigym.experiments.progress import Progress, quietly
from apigym.grading import Grader
from apigym.tasks import Discovery, Task
from apigym.tasks.bundles.examples import read_folder
from apigym.tasks.task import Kind

# Up to this many APIs, trying them all costs little, and finds the changes that leave no trace in the source.
_SMALL_LIBRARY = 100


def build_changed_suite(
    found: Discovery,
    out: str | os.PathLike[str],
    *,
    kinds: Sequence[Kind] = KINDS,
    writer: Writer | None = None,
    examples: str | os.PathLike[str] | None = None,
    sdist: bool = False,
    apis: Sequence[str] = (),
    max_apis: int | None = None,
    max_tried: int | None = None,
    per_api: int = 3,
    domain: str = "general",
    seed: int = 0,
    concurrency: int | None = None,
    progress: Progress = quietly,
) -> ChangeFunnel:
    """Write verified tasks on the calls that `found`'s new release broke into the suite at `out`.

    They go in the environment `NAME-changed`, beside any others. With no task, only the funnel is written. Each API's
    tasks are cached as they are finished, so the same call resumes a build that was killed.

    Args:
        kinds: Any of `completion`, `correction` and `choice`.
        writer: Writes the updates that no rule gives.
        examples: A source tree to take calls from, before the library's own.
        sdist: Download both releases' source archives, and take calls from their tests and pages too.
        apis: Only these APIs, and those below these modules or classes, by their old or new paths.
        max_apis: Stop once this many APIs have tasks, taking them in order of diversity.
        max_tried: Try only this many APIs, in that order.
        per_api: The most pairs for an API. A pair makes up to one task of each kind.
        concurrency: APIs at once. By default, one for each of the sandbox's workers.
    """
    require_positive(max_apis=max_apis, max_tried=max_tried, per_api=per_api, concurrency=concurrency)
    if not (found.old and found.old_pin):
        raise InputError(f"Changes need an older release of {found.package.name}. Give --old, or a later --cutoff.")
    for kind in kinds or ("",):
        if kind not in KINDS:
            raise unknown("kind of task on a changed API", kind, KINDS)
    old, new = str(found.old_pin.version), str(found.new_pin.version)
    tree, suspects = read_folder(examples) if examples else {}, _chosen(found, apis)
    name, folder = f"{canonicalize_name(found.package.name)}-changed", Path(out).expanduser()
    sandbox = found.new.sandbox
    with drafting(folder, name, found, domain) as draft:
        shop = _Shop(
            Corpus(found, suspects, tree, sdist),
            Prover(Grader(draft, sandbox), name, seed),
            Rewriter(writer, old, new, seed) if writer else None,
            tuple(kind for kind in KINDS if kind in kinds),
            per_api,
        )
        if max_apis or max_tried:
            by_path = {each.old.path: each for each in suspects}
            ordered = by_diversity([Target(each.old) for each in suspects], max_tried)
            suspects = [by_path[each.api.path] for each in ordered]
        threads = concurrency or sandbox.workers
        harvests = harvest_each("Changed APIs", shop.harvest, suspects[:max_tried], max_apis, threads, progress)
        untried = [Loss(api=each.old.path, reason=Reason.OVER_THE_CAP) for each in suspects[len(harvests) :]]
        harvests.sort(key=lambda each: each.api)
        tasks = list({task.id: task for each in harvests for task in each.tasks}.values())
        pairs = list({pair.tasks[0]: pair for each in harvests for pair in each.pairs}.values())
        funnel = ChangeFunnel(
            environment=name,
            seed=seed,
            tasks=len(tasks),
            by_kind=Counter(task.kind for task in tasks),
            by_change=Counter(pair.change or "other" for pair in pairs),
            pairs=pairs,
            calls={each.api: each.places for each in harvests if each.places},
            **account(found, untried, harvests),
        )
        publish(draft, folder, tasks, [], funnel)
    return funnel


def _chosen(found: Discovery, apis: Sequence[str]) -> list[Suspect]:
    everything = list(find_suspects(found))
    is_small = len(everything) <= _SMALL_LIBRARY
    suspects = [each for each, has_sign in everything if has_sign or is_small or set(apis) & set(each.paths)]
    for prefix in apis:
        if not any(is_below(each.paths, prefix) for each in suspects):
            raise InputError(f"No changed API is at or below {prefix}. `apigym discover --all` lists the changes.")
    return [each for each in suspects if not apis or is_below(each.paths, *apis)]


@dataclass(frozen=True)
class _Shop:
    corpus: Corpus
    prover: Prover
    writer: Rewriter | None
    kinds: tuple[Kind, ...]
    per_api: int

    def harvest(self, suspect: Suspect) -> PairHarvest:
        if self.writer:
            # Its replies are cached, and they are what costs.
            return self._harvest(suspect)
        settings = (self.corpus.digest, self.prover.seed, self.kinds, self.per_api, suspect.old.path)
        key = harvest_key(self.prover.grader, self.prover.environment, *settings)
        return cached("pairs", key, PairHarvest, lambda: self._harvest(suspect))

    def _harvest(self, suspect: Suspect) -> PairHarvest:
        harvest = PairHarvest(api=suspect.old.path)
        for pair in PairFinder(suspect, self.corpus, self.prover, harvest, self.writer).pairs(self.per_api):
            known = {task.id for task in harvest.tasks}
            found = drafts(pair, self.kinds, self.corpus.catalogues[1], self.prover)
            if tasks := [task for task in found if task.id not in known and self._admits(task, harvest)]:
                harvest.tasks += tasks
                harvest.pairs.append(_record(pair, tasks))
            else:
                harvest.drop(Dropped(Reason.REJECTED, f"{pair.legacy.call} makes no task of the kinds asked for."))
        if not (harvest.tasks or harvest.dropped):
            harvest.drop(Dropped(Reason.NO_CALL_FOUND))
        return harvest

    def _admits(self, task: Task, harvest: PairHarvest) -> bool:
        if not (check := gated(self.prover.grader, task)).ok:
            harvest.drop(Dropped(Reason.REJECTED, f"{task.reference.strip()}, as {task.kind}: {check.reason}"))
        return check.ok


def _record(pair: Pairing, tasks: list[Task]) -> ProvenPair:
    return ProvenPair(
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
