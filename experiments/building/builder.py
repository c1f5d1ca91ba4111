"""Build a suite from a discovery: choose targets, harvest their tasks, date them, and write the folder."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from packaging.utils import canonicalize_name

from apigym.errors import InputError
from apigym.experiments.building.funnel import Funnel, Harvest, Loss, Reason, account, by_stage
from apigym.experiments.building.harvesting import harvest_each, is_below, require_positive
from apigym.experiments.building.layout import drafting, publish
from apigym.experiments.building.mining import mine_tasks
from apigym.experiments.building.targets import Target, Workshop, by_diversity, targets_of
from apigym.experiments.building.writing import Writer, write_tasks
from apigym.experiments.progress import Progress, quietly
from apigym.grading import Grader
from apigym.tasks import Change, Discovery, Task, find_arrivals
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.releases.archives import archive_files

_SKIPPED = {
    "private": Reason.PRIVATE,
    "deprecated": Reason.DEPRECATED,
    "unconfirmed": Reason.UNCONFIRMED,
    "undocumented": Reason.UNDOCUMENTED,
}


def build_suite(
    found: Discovery,
    out: str | os.PathLike[str],
    *,
    writer: Writer | None = None,
    mine: bool = True,
    examples: str | os.PathLike[str] | None = None,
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
        writer: Writes tasks, and the examples and prose that an API lacks. Its examples are mined too.
        mine: False leaves only the writer's tasks.
        examples: A checkout of documentation or client code to take more examples from.
        sdist: Download the new release's source archive, and take examples from its tests and pages too.
        apis: Only these APIs, and those below these modules or classes.
        max_apis: Stop once this many APIs have tasks, taking them in order of diversity.
        max_tried: Try no more APIs than this, in the same order. It bounds the time that a vast library takes.
        per_api: The most mined tasks, and the most written ones, for an API.
        dates: Find the release that brought each API, which installs some of the releases in between.
        concurrency: APIs at once. By default, one for each of the sandbox's workers.
    """
    require_positive(max_apis=max_apis, max_tried=max_tried, per_api=per_api, concurrency=concurrency)
    if not (mine or writer):
        raise InputError("Without mining, tasks must come from a model. Give a writer.")
    changes = _chosen(found, apis)
    name, folder, sandbox = canonicalize_name(found.package.name), Path(out).expanduser(), found.new.sandbox
    with drafting(folder, name, found, domain) as draft:
        if found.old:
            sandbox.prepare(draft.spec(name, baseline=True))
        archive = archive_files(found.new_pin, found.new.library) if sdist else None
        extractor = Extractor(replace(found.new, spec=draft.spec(name)), folder=examples, archive=archive)
        novel = targets_of([each for each in found.novel if not _unfit(each)], extractor.catalogue)
        workshop = Workshop(Grader(draft, sandbox), name, extractor, novel, seed, per_api)

        def harvest(target: Target) -> Harvest:
            written = write_tasks(writer, target, workshop) if writer else Harvest(api=target.api.path)
            return written + mine_tasks(target, workshop.knowing(written.knowledge)) if mine else written

        chosen = {each.api for each in changes}
        targets = [each for each in novel if each.api.path in chosen]
        targets = by_diversity(targets, max_tried) if max_apis or max_tried else targets
        threads = concurrency or sandbox.workers
        harvests = harvest_each("APIs", harvest, targets[:max_tried], max_apis, threads, progress)
        untried = [Loss(api=each.api, reason=reason) for each in changes if (reason := _unfit(each))]
        untried += [Loss(api=each.api.path, reason=Reason.OVER_THE_CAP) for each in targets[len(harvests) :]]

        distinct = {task.id: task for each in harvests for task in each.tasks}
        tasks = sorted(distinct.values(), key=lambda task: task.api or "")
        tasks = _dated(tasks, found) if dates else tasks
        funnel = Funnel(
            environment=name,
            seed=seed,
            tasks=len(tasks),
            by_difficulty=Counter(task.difficulty for task in tasks),
            by_origin=Counter(task.origin for task in tasks),
            rejected=by_stage(reason for each in harvests for reason, _ in each.dropped),
            **account(found, untried, harvests),
        )
        publish(draft, folder, tasks, [each.knowledge for each in harvests if each.knowledge], funnel)
    return funnel


def _chosen(found: Discovery, apis: Sequence[str]) -> list[Change]:
    if not found.novel:
        since = f" since {found.old_pin.version}. Try an earlier old release" if found.old_pin else ""
        raise InputError(f"{found.package.name} {found.new_pin.version} has no new public, documented API{since}.")
    for prefix in apis:
        if not any(is_below(change.paths, prefix) for change in found.novel):
            raise InputError(f"No new API is at or below {prefix}. `apigym discover` lists the new ones.")
    changes = [each for each in found.changes if each.change in ("added", "modified")]
    return [each for each in changes if not apis or is_below(each.paths, *apis)]


def _unfit(change: Change) -> Reason | None:
    if change.skipped:
        return _SKIPPED[change.skipped]
    return Reason.NO_NEW_PARAMETER if change.change == "modified" and not change.parameters else None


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
