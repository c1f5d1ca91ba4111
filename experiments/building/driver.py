"""The one driver of a build: it caches, gates, dates, splits and counts what the sources yield for each API."""

import inspect
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from apigym.cache import cached, code_digest, digest, source_digest
from apigym.errors import InputError
from apigym.experiments.building.funnel import ApiResult, BaseFunnel, Loss, by_stage
from apigym.experiments.building.layout import drafting, publish
from apigym.experiments.progress import Progress
from apigym.generation import Build, Candidate, Dropped, Reason, Source, Target
from apigym.generation.strengthening import strengthened
from apigym.generation.targets import by_diversity
from apigym.grading import Grader
from apigym.tasks import Discovery, Task, find_arrivals
from apigym.tasks.bundles.docstrings import plain_text
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.bundles.recorded.project import Project
from apigym.tasks.suite import Knowledge
from apigym.threads import map_in_order

F = TypeVar("F", bound=BaseFunnel)


@dataclass(frozen=True)
class Options:
    """The arguments that every build takes, as `build_suite` describes them."""

    max_apis: int | None
    max_tried: int | None
    per_api: int
    domain: str
    seed: int
    concurrency: int | None
    progress: Progress
    dates: bool = False
    held_out: bool = False
    strengthen: bool = False

    def __post_init__(self) -> None:
        for name in ("max_apis", "max_tried", "per_api", "concurrency"):
            if (count := getattr(self, name)) is not None and count < 1:
                raise InputError(f"{name} must be at least 1, not {count}.")


@dataclass(frozen=True)
class Plan:
    """What to build.

    Attributes:
        chosen: Those of the `targets` to try.
        unfit: The APIs that were ruled out before.
        examples: With `project`, where else the extractor looks for examples.
    """

    environment: str
    sources: Sequence[Source]
    targets: Sequence[Target]
    chosen: Sequence[Target]
    unfit: Sequence[Loss] = ()
    examples: str | os.PathLike[str] | None = None
    project: Project | None = None


def drive(found: Discovery, out: str | os.PathLike[str], plan: Plan, options: Options, funnel_type: type[F]) -> F:
    """Write the plan's tasks and funnel into the suite at `out`."""
    name, folder, sandbox = plan.environment, Path(out).expanduser(), found.new.sandbox
    with drafting(folder, name, found, options.domain) as draft:
        specs = [draft.spec(name), draft.spec(name, baseline=True)] if found.old else [draft.spec(name)]
        sandbox.prepare(specs[-1])
        extractor = Extractor(replace(found.new, spec=specs[0]), folder=plan.examples, project=plan.project)
        grader = Grader(draft, sandbox)
        build = Build(grader, name, extractor, plan.targets, options.seed, options.per_api, options.strengthen)
        key = [
            name,
            *map(sandbox.identity, specs),
            sandbox.limits.cpu,
            options.seed,
            options.per_api,
            options.strengthen,
        ]
        sources = [(source, _cache_key(source, key)) for source in plan.sources]
        is_capped = options.max_apis or options.max_tried
        targets = by_diversity(plan.chosen, options.max_tried) if is_capped else plan.chosen
        results = sorted(_results(targets[: options.max_tried], sources, build, options), key=lambda each: each.api)

        tasks = list({task.id: task for each in results for task in each.tasks}.values())
        tasks = _dated(tasks, found) if options.dates else tasks
        untried = [Loss(api=each.api.path, reason=Reason.OVER_THE_CAP) for each in targets[len(results) :]]
        losses = [*plan.unfit, *untried, *(each.loss() for each in results if not each.tasks)]
        funnel = funnel_type.of(
            tasks,
            results,
            environment=name,
            old=found.old_pin and str(found.old_pin.version),
            new=str(found.new_pin.version),
            seed=options.seed,
            held_out=options.held_out,
            found=len(plan.unfit) + len(targets),
            dropped=by_stage(each.reason for each in losses),
            kept=sum(bool(each.tasks) for each in results),
            tasks=len(tasks),
            losses=losses,
        )
        knowledge = [entry for each in results for entry in each.knowledge]
        publish(draft, folder, tasks, knowledge + _from_pages(extractor), funnel)
    return funnel


def _from_pages(extractor: Extractor) -> list[Knowledge]:
    """The pages aren't installed, so the suite keeps what only they say of an API."""
    return [Knowledge(api=api.path, mechanism=plain_text(api.doc)) for api in extractor.catalogue.public if api.paged]


def _results(
    targets: Sequence[Target], sources: Sequence[tuple[Source, str | None]], build: Build, options: Options
) -> Iterator[ApiResult]:
    """The targets' results in order, until `max_apis` of them have tasks."""
    done = kept = tasks = 0
    most, threads = options.max_apis or len(targets), options.concurrency or build.grader.sandbox.workers
    with options.progress(build.environment, len(targets)) as advance:
        # No more APIs are started than could still be kept, since a writer's replies cost money.
        while batch := targets[done : done + most - kept]:
            for each in map_in_order(partial(_result_for, sources, build, options), batch, threads):
                done, kept, tasks = done + 1, kept + (1 if each.tasks else 0), tasks + len(each.tasks)
                advance(f"{tasks} tasks on {kept} APIs")
                yield each


def _result_for(
    sources: Sequence[tuple[Source, str | None]], build: Build, options: Options, target: Target
) -> ApiResult:
    whole = ApiResult(api=target.api.path)
    for source, key in sources:
        gather = partial(_gather, source, target, build, options)
        facts = (build.extractor.digest, target.api.path, target.parameters, target.twins)
        part = cached("candidates", digest(key, facts), ApiResult, gather) if key else gather()
        for field in ("tasks", "dropped", "knowledge", "notes", "faults"):
            getattr(whole, field).extend(getattr(part, field))
        for entry in part.knowledge:
            build = build.knowing(entry)
    return whole


def _gather(source: Source, target: Target, build: Build, options: Options) -> ApiResult:
    """Sort what one source yields for one API, and gate its tasks."""
    result = ApiResult(api=target.api.path)
    for candidate in _candidates(source, target, build):
        try:
            match candidate:
                case Task():
                    task = build.admit(candidate)
                    result.tasks.append(strengthened(task, build) if options.strengthen else task)
                case Knowledge():
                    result.knowledge.append(candidate)
                case Dropped():
                    raise candidate
                case dict():
                    result.notes.append(candidate)
                case _:
                    raise InputError(f"{type(source).__name__} yielded a {type(candidate).__name__}, not a Task.")
        except Dropped as dropped:
            result.dropped.append((dropped.reason, str(dropped)))
    result.faults = build.extractor.faults(target.api.path)
    return result


def _candidates(source: Source, target: Target, build: Build) -> Iterator[Candidate]:
    """A source may also give up on an API by raising."""
    try:
        yield from source.candidates(target, build)
    except Dropped as dropped:
        yield dropped


def _cache_key(source: Source, build_key: object) -> str | None:
    """Changes with the code that makes and grades the source's tasks. None if they can't be cached."""
    kinds = type(source).__mro__
    own = [kind for kind in kinds if kind.__module__.partition(".")[0] not in ("apigym", *sys.stdlib_module_names)]
    files = [getattr(inspect.getmodule(kind), "__file__", None) for kind in own]
    # A class from a notebook has no file to follow.
    if source.settings is None or not all(files):
        return None
    code = source_digest(*(each for file in files for each in _with_neighbours(Path(str(file)))))
    return digest(build_key, kinds[0].__qualname__, source.settings, code_digest("apigym.experiments.building"), code)


def _with_neighbours(file: Path) -> list[Path]:
    """A user's module, with the rest of its package, or else with the modules beside it that it names."""
    if packages := list(takewhile(lambda folder: (folder / "__init__.py").exists(), file.parents)):
        return sorted(packages[-1].rglob("*.py"))
    found = [file]
    for each in found:
        words = set(re.findall(r"\w+", each.read_text("utf-8")))
        found += [other for other in sorted(file.parent.glob("*.py")) if other.stem in words and other not in found]
    return found


def _dated(tasks: list[Task], found: Discovery) -> list[Task]:
    """The parameters of one API may have come with different releases, so it takes a round for each set of them."""
    changes = {each.api: each for each in found.novel}
    waiting, dated = dict.fromkeys((task.api or "", task.parameters) for task in tasks if task.api in changes), {}
    while waiting:
        turn = dict(list(waiting))
        narrowed = [changes[api].model_copy(update={"parameters": parameters}) for api, parameters in turn.items()]
        for api, arrival in find_arrivals(found, narrowed).items():
            dated[api, turn[api]] = {"release": arrival.version, "release_date": arrival.date}
            del waiting[api, turn[api]]
    return [task.model_copy(update=dated.get((task.api or "", task.parameters))) for task in tasks]
