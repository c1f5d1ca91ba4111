"""The two builds, of new and of changed APIs: each hands its targets and its sources to the driver."""

import os
from collections.abc import Iterable, Sequence

from packaging.utils import canonicalize_name

from apigym.errors import InputError, unknown
from apigym.experiments.building.driver import Options, Plan, drive
from apigym.experiments.building.funnel import ChangeFunnel, Funnel, Loss
from apigym.experiments.progress import Progress, quietly
from apigym.generation import Reason, Source, Target
from apigym.generation.changed.corpus import Corpus
from apigym.generation.changed.drafts import KINDS
from apigym.generation.changed.source import ChangedSource
from apigym.generation.changed.suspects import Suspect, find_suspects
from apigym.generation.mined.source import MinedSource
from apigym.generation.targets import targets_of
from apigym.generation.written.source import WrittenSource
from apigym.generation.written.writer import Writer
from apigym.tasks import Change, Discovery
from apigym.tasks.bundles.examples import read_folder
from apigym.tasks.bundles.recorded.project import project_of
from apigym.tasks.releases.catalogue import catalogue_of

# Up to this many APIs, trying them all costs little, and finds the changes that leave no trace in the source.
_SMALL_LIBRARY = 100


def build_suite(
    found: Discovery,
    out: str | os.PathLike[str],
    *,
    writer: Writer | None = None,
    mine: bool = True,
    sources: Sequence[Source] = (),
    examples: str | os.PathLike[str] | None = None,
    sdist: bool = True,
    wide: bool = True,
    strengthen: bool = True,
    apis: Sequence[str] = (),
    max_apis: int | None = None,
    max_tried: int | None = None,
    per_api: int = 3,
    domain: str = "general",
    seed: int = 0,
    dates: bool = True,
    held_out: bool = False,
    concurrency: int | None = None,
    progress: Progress = quietly,
) -> Funnel:
    """Write verified tasks for what `found` has new into the suite at `out`. With no task, only the funnel is written.

    Each API's tasks are cached as they are finished, so the same call resumes a build that was killed.

    Args:
        writer: Writes tasks, and the examples and prose that an API lacks. Its examples are mined too.
        mine: False leaves only the other sources' tasks.
        sources: Your own sources of tasks, which are asked last.
        examples: A checkout of documentation or client code to take more examples from.
        sdist: Run the tests and read the pages of the new release's source archive, or of its local project.
        wide: False mines only an API's own examples. No test is run, and no optional package is installed.
        strengthen: Add scenarios that kill the mutants which a task's own let through.
        apis: Only these APIs, and those below these modules or classes.
        max_apis: Stop once this many APIs have tasks, taking them in order of diversity.
        max_tried: Try no more APIs than this, in the same order. It bounds the time that a vast library takes.
        per_api: The most mined tasks, and the most written ones, for an API.
        dates: Find the release that brought each API, which installs some of the releases in between.
        held_out: Put the library's tasks in the split `held-out-library`, and not in `train` and `test`.
        concurrency: APIs at once. By default, one for each of the sandbox's workers.
    """
    options = Options(max_apis, max_tried, per_api, domain, seed, concurrency, progress, dates, held_out, strengthen)
    built_in: list[Source | None] = [WrittenSource(writer) if writer else None, MinedSource(wide) if mine else None]
    if not (sources := [*filter(None, built_in), *sources]):
        raise InputError("Without mining, tasks must come from a model. Give a writer, or a source of your own.")
    changes = {each.api: each for each in _changes(found, apis)}
    targets = targets_of([each for each in found.novel if not _unfit(each)], catalogue_of(found.new))
    found, project = project_of(found, [each.api for each in targets], sdist) if wide else (found, None)
    plan = Plan(
        canonicalize_name(found.package.name),
        sources,
        targets,
        chosen=[each for each in targets if each.api.path in changes],
        unfit=[Loss(api=api, reason=reason) for api, each in changes.items() if (reason := _unfit(each))],
        examples=examples,
        project=project,
    )
    return drive(found, out, plan, options, Funnel)


def build_changed_suite(
    found: Discovery,
    out: str | os.PathLike[str],
    *,
    kinds: Sequence[str] = KINDS,
    writer: Writer | None = None,
    examples: str | os.PathLike[str] | None = None,
    sdist: bool = False,
    apis: Sequence[str] = (),
    max_apis: int | None = None,
    max_tried: int | None = None,
    per_api: int = 3,
    domain: str = "general",
    seed: int = 0,
    held_out: bool = False,
    concurrency: int | None = None,
    progress: Progress = quietly,
) -> ChangeFunnel:
    """Write verified tasks on the calls that `found`'s new release broke into the suite at `out`.

    They go in the environment `NAME-changed`, beside any others. Other arguments are as for `build_suite`.

    Args:
        kinds: Any of `completion`, `correction` and `choice`.
        writer: Writes the updates that no rule gives.
        examples: A source tree to take calls from, before the library's own.
        sdist: Download both releases' source archives, and take calls from their tests and pages too.
        apis: By their old or new paths.
        per_api: The most pairs for an API. A pair makes up to one task of each kind.
    """
    options = Options(max_apis, max_tried, per_api, domain, seed, concurrency, progress, held_out=held_out)
    if not (found.old and found.old_pin):
        raise InputError(f"Changes need an older release of {found.package.name}. Give --old, or a later --cutoff.")
    for kind in kinds or ("",):
        if kind not in KINDS:
            raise unknown("kind of task on a changed API", kind, KINDS)
    tree, suspects = read_folder(examples) if examples else {}, _suspects(found, apis)
    source = ChangedSource(Corpus(found, suspects, tree, sdist), [kind for kind in KINDS if kind in kinds], writer)
    targets = [Target(each.old) for each in suspects]
    plan = Plan(f"{canonicalize_name(found.package.name)}-changed", [source], targets, chosen=targets)
    return drive(found, out, plan, options, ChangeFunnel)


def _changes(found: Discovery, apis: Sequence[str]) -> list[Change]:
    if not found.novel:
        since = f" since {found.old_pin.version}. Try an earlier old release" if found.old_pin else ""
        raise InputError(f"{found.package.name} {found.new_pin.version} has no new public, documented API{since}.")
    for prefix in apis:
        if not any(_is_below(change.paths, prefix) for change in found.novel):
            raise InputError(f"No new API is at or below {prefix}. `apigym discover` lists the new ones.")
    changes = [each for each in found.changes if each.change in ("added", "modified")]
    return [each for each in changes if not apis or _is_below(each.paths, *apis)]


def _unfit(change: Change) -> Reason | None:
    if change.skipped:
        return Reason[change.skipped.upper()]
    return Reason.NO_NEW_PARAMETER if change.change == "modified" and not change.parameters else None


def _suspects(found: Discovery, apis: Sequence[str]) -> list[Suspect]:
    everything = list(find_suspects(found))
    is_small = len(everything) <= _SMALL_LIBRARY
    suspects = [each for each, has_sign in everything if has_sign or is_small or set(apis) & set(each.paths)]
    for prefix in apis:
        if not any(_is_below(each.paths, prefix) for each in suspects):
            raise InputError(f"No changed API is at or below {prefix}. `apigym discover --all` lists the changes.")
    return [each for each in suspects if not apis or _is_below(each.paths, *apis)]


def _is_below(paths: Iterable[str], *prefixes: str) -> bool:
    """Whether one of an API's paths is one of the prefixes, or lies in a module or class that is."""
    return any(f"{path}.".startswith(f"{prefix}.") for path in paths for prefix in prefixes)
