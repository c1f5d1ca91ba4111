"""Invent releases of a suite's libraries, translate its tasks to them, and keep those that pass the gates."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from pydantic import Field

from apigym.errors import InputError
from apigym.experiments.building.invented_folder import Invention, add_releases, draft, manifest_in, release_name
from apigym.experiments.building.layout import FUNNELS
from apigym.experiments.progress import Progress
from apigym.folders import claim
from apigym.generation.invented.funnel import InventionFunnel, Loss, Lost
from apigym.generation.invented.gates import translate_task, why_unsound
from apigym.generation.invented.planning import Library, Planner
from apigym.generation.invented.sources import SourceTask
from apigym.grading import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.tasks import Suite, Task
from apigym.tasks.bundles.extraction import Extractor
from apigym.tasks.invented.uses import Tracer
from apigym.tasks.releases.release import Release
from apigym.tasks.task import ChangeKind, Record
from apigym.threads import map_in_order

_WRITTEN_AT_ONCE = 50


class Inventing(Record):
    """Which releases to invent. A recipe has it as `invent`."""

    seed: int = Field(ge=0)
    releases: int = Field(1, ge=1, le=10_000)
    changes: tuple[ChangeKind, ...] = ()
    hops: int = Field(1, ge=1, le=10)

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.releases)

    @property
    def kinds(self) -> list[ChangeKind]:
        return [kind for kind in get_args(ChangeKind) if kind in self.changes or not self.changes]


def invent(
    real: Grader, tasks: Sequence[Task], folder: Path, wanted: Inventing, progress: Progress
) -> list[InventionFunnel]:
    """Add releases for these tasks of the grader's suite to `folder`."""
    _require_translatable(real.suite, tasks)
    funnels = []
    with claim(folder, lambda names: FUNNELS in names):
        manifest_in(folder, real.suite)
        for environment in dict.fromkeys(task.environment for task in tasks):
            library, lost = _study(
                real, environment, [task for task in tasks if task.environment == environment], progress
            )
            inventions = []
            with progress(f"Inventing releases of {environment}", wanted.releases * len(library.sources)) as advance:
                for number in wanted.seeds:
                    inventions.append(
                        _invent(Planner(library, number, wanted.kinds, wanted.hops), environment, lost, advance)
                    )
                    funnels.append(inventions[-1].funnel)
                    if len(inventions) == _WRITTEN_AT_ONCE or number == wanted.seeds[-1]:
                        add_releases(folder, real.suite, environment, inventions)
                        inventions = []
    return funnels


def _invent(planner: Planner, environment: str, lost: list[Lost], advance: Callable[[str], None]) -> Invention:
    library, name, changes = planner.library, release_name(environment, planner.seed), planner.plan()
    invented = Grader(draft(library.grader.suite, environment, name, changes), library.grader.sandbox)
    translate = partial(translate_task, planner=planner, changes=changes, invented=invented)
    kept, dropped = [], [*lost]
    for outcome in map_in_order(translate, library.sources, invented.sandbox.workers):
        if isinstance(outcome, Lost):
            dropped.append(outcome)
        else:
            kept.append(outcome)
        advance("")
    funnel = InventionFunnel(
        environment=name,
        invented_from=environment,
        seed=planner.seed,
        selected=len(kept) + len(dropped),
        kept={kind: sum(task.change == kind for task in kept) for kind in planner.kinds},
        changed_apis=len(changes.changes),
        dropped=dropped,
    )
    return Invention(name, changes, kept, funnel)


def _is_translatable(task: Task) -> bool:
    return kind_of(task).may_be_invented and bool(task.api) and not task.invented_from


def _require_translatable(suite: Suite, tasks: Sequence[Task]) -> None:
    if any(map(_is_translatable, tasks)):
        return
    if tasks[0].invented_from:
        raise InputError(f"{suite.name} is invented already. Give the real suite that it came from.")
    found = "have no target API" if kind_of(tasks[0]).may_be_invented else f"are {kind_of(tasks[0]).name} tasks"
    raise InputError(
        f"{suite.name} can't be translated to an invented release: its tasks {found}. "
        "That takes tasks of the kind `use`, each with an `api` and values to compare."
    )


def _study(real: Grader, environment: str, tasks: Sequence[Task], progress: Progress) -> tuple[Library, list[Lost]]:
    """Trace each task in the real release."""
    lost = [Lost(task_id=task.id, reason=Loss.KIND) for task in tasks if not _is_translatable(task)]
    tasks = list(filter(_is_translatable, tasks))
    release = Release(real.suite.environments[environment].library, real.suite.spec(environment), real.sandbox)
    apis = Extractor(release).public_with(api for task in tasks for api in task.targets)
    tracer = Tracer(release, apis)

    def trace(task: Task) -> SourceTask | Lost:
        if reason := why_unsound(real, task):
            return Lost(task_id=task.id, reason=Loss.BROKEN, detail=reason)
        source = SourceTask.of(task, tracer)
        is_traced = task.api in tracer.documented and set(source.targets) & set(source.called)
        return source if is_traced else Lost(task_id=task.id, reason=Loss.UNTRACED)

    sources = []
    with progress(f"Reading the tasks of {environment}", len(tasks)) as advance:
        for found in map_in_order(trace, tasks, real.sandbox.workers):
            if isinstance(found, Lost):
                lost.append(found)
            else:
                sources.append(found)
            advance("")
    return Library(release.library, {api.path: api for api in apis}, sources, real), lost
