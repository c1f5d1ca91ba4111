"""Build a suite from a discovery: choose targets, harvest their tasks, date them, and write the folder."""

import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from pathlib import Path

from packaging.utils import canonicalize_name

from apigym.errors import InputError
from apigym.experiments.building.funnel import Funnel, Harvest, Loss, Reason, by_stage, losses_of
from apigym.experiments.building.layout import claim, empty_suite, publish
from apigym.experiments.building.mining import Miner
from apigym.experiments.building.targets import Target, TaskSource, Workshop, by_diversity, targets_of
from apigym.grading import Grader
from apigym.tasks import Change, Discovery, Extractor, Task, find_arrivals
from apigym.tasks.archives import archive_files
from apigym.threads import map_in_order

Progress = Callable[[str, int], AbstractContextManager[Callable[[str], None]]]
"""Given a stage's title and its number of steps, gives a function to call with a note after each step."""

_SKIPPED = {
    "private": Reason.PRIVATE,
    "deprecated": Reason.DEPRECATED,
    "unconfirmed": Reason.UNCONFIRMED,
    "undocumented": Reason.UNDOCUMENTED,
}


def quietly(title: str, steps: int) -> AbstractContextManager[Callable[[str], None]]:
    return nullcontext(lambda note: None)


def build_suite(
    found: Discovery,
    out: str | os.PathLike[str],
    *,
    sources: Sequence[TaskSource] = (Miner(),),
    examples: Path | None = None,
    sdist: bool = False,
    apis: Sequence[str] = (),
    max_apis: int | None = None,
    max_tried: int | None = None,
    per_api: int = 3,
    domain: str = "general",
    seed: int = 0,
    dates: bool = True,
    concurrency: int | None = None,
    progress: Progress = quietly,
) -> Funnel:
    """Write verified tasks for what `found` has new into the suite at `out`. With no task, only the funnel is written.

    Each API's tasks are cached as they are finished, so the same call resumes a build that was killed.

    Args:
        sources: Where tasks come from, in order. A later source sees the knowledge that an earlier one wrote.
        examples: A checkout of documentation or client code to take more examples from.
        sdist: Download the new release's source archive, and take examples from its tests and pages too.
        apis: Only these APIs, and those below these modules or classes.
        max_apis: Stop once this many APIs have tasks, taking them in order of diversity.
        max_tried: Try no more APIs than this, in the same order. It bounds the time that a vast library takes.
        per_api: The most tasks for an API from each source.
        dates: Find the release that brought each API, which installs some of the releases in between.
        concurrency: APIs at once. By default, one for each of the sandbox's workers.
    """
    changes = _chosen(found, apis)
    name, folder = canonicalize_name(found.package.name), Path(out).expanduser()
    with claim(folder), tempfile.TemporaryDirectory() as work:
        draft = empty_suite(Path(work), name, found, domain)
        sandbox = found.new.sandbox
        if found.old:
            sandbox.prepare(draft.spec(name, baseline=True))
        archive = archive_files(found.new_pin, found.new.library) if sdist else None
        extractor = Extractor(replace(found.new, spec=draft.spec(name)), folder=examples, archive=archive)
        workshop = Workshop(Grader(draft, sandbox), name, extractor, seed, per_api)

        losses = [Loss(api=each.api, reason=reason, detail="") for each in changes if (reason := _unfit(each))]
        fit = {each.api for each in changes if not _unfit(each)}
        targets = targets_of([each for each in found.novel if not _unfit(each)], extractor.catalogue)
        targets = [each for each in targets if each.api.path in fit]
        targets = by_diversity(targets, max_tried) if max_apis or max_tried else targets
        threads = concurrency or sandbox.workers
        harvests = list(_harvests(targets[:max_tried], sources, workshop, max_apis, threads, progress))
        losses += [Loss(api=each.api.path, reason=Reason.OVER_THE_CAP, detail="") for each in targets[len(harvests) :]]
        losses += losses_of(harvests)

        distinct = {task.id: task for each in harvests for task in each.tasks}
        tasks = sorted(distinct.values(), key=lambda task: task.api or "")
        tasks = _dated(tasks, found) if dates else tasks
        funnel = Funnel(
            environment=name,
            old=found.old_pin and str(found.old_pin.version),
            new=str(found.new_pin.version),
            seed=seed,
            found=len(changes),
            dropped=by_stage(each.reason for each in losses),
            kept=len({task.api for task in tasks}),
            tasks=len(tasks),
            by_difficulty=Counter(task.difficulty for task in tasks),
            by_origin=Counter(task.origin for task in tasks),
            rejected=by_stage(reason for each in harvests for reason, _ in each.dropped),
            losses=losses,
        )
        publish(draft, folder, tasks, [each.knowledge for each in harvests if each.knowledge], funnel)
    return funnel


def _chosen(found: Discovery, apis: Sequence[str]) -> list[Change]:
    def is_below(change: Change, prefix: str) -> bool:
        return any(f"{path}.".startswith(f"{prefix}.") for path in (change.api, *change.aliases))

    if not found.novel:
        since = f" since {found.old_pin.version}. Try an earlier old release" if found.old_pin else ""
        raise InputError(f"{found.package.name} {found.new_pin.version} has no new public, documented API{since}.")
    for prefix in apis:
        if not any(is_below(change, prefix) for change in found.novel):
            raise InputError(f"No new API is at or below {prefix}. `apigym discover` lists the new ones.")
    changes = [each for each in found.changes if each.change in ("added", "modified")]
    return [each for each in changes if not apis or any(is_below(each, prefix) for prefix in apis)]


def _unfit(change: Change) -> Reason | None:
    if change.skipped:
        return _SKIPPED[change.skipped]
    return Reason.NO_NEW_PARAMETER if change.change == "modified" and not change.parameters else None


def _harvests(
    targets: list[Target],
    sources: Sequence[TaskSource],
    workshop: Workshop,
    most: int | None,
    threads: int,
    progress: Progress,
) -> Iterator[Harvest]:
    def harvest(target: Target) -> Harvest:
        total = Harvest(api=target.api.path)
        for source in sources:
            total += source.harvest(target, workshop.knowing(total.knowledge))
        return total

    apis = tasks = done = 0
    with progress("APIs", len(targets)) as advance:
        # Under a cap, no more APIs are started than could still be kept, since a writer's replies cost money.
        while batch := targets[done : done + most - apis if most else None]:
            with closing(map_in_order(harvest, batch, threads)) as results:  # type: ignore[type-var]
                for each in results:
                    apis, tasks, done = apis + bool(each.tasks), tasks + len(each.tasks), done + 1
                    advance(f"{tasks} tasks on {apis} APIs")
                    yield each


def _dated(tasks: list[Task], found: Discovery) -> list[Task]:
    """The parameters of one API may have come with different releases, so it takes a round for each set of them."""
    changes = {each.api: each for each in found.novel}
    waiting, dated = dict.fromkeys((task.api or "", task.parameters) for task in tasks), {}
    while waiting:
        turn = dict(list(waiting))
        narrowed = [changes[api].model_copy(update={"parameters": parameters}) for api, parameters in turn.items()]
        for api, arrival in find_arrivals(found, narrowed).items():
            dated[api, turn[api]] = {"release": arrival.version, "release_date": arrival.date}
            del waiting[api, turn[api]]
    return [task.model_copy(update=dated[task.api or "", task.parameters]) for task in tasks]
