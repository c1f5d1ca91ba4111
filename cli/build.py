"""`apigym build`."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from apigym.cli.discover import PackageArgument, ReleaseFlags, report_failures
from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.model_gates import ModelFlags
from apigym.cli.options import JsonFlag, SandboxFlags
from apigym.errors import InputError, unknown
from apigym.plugins import load_callable
from apigym.redaction import redact_urls

if TYPE_CHECKING:
    from apigym.experiments.building import ChangeFunnel, Funnel


def build(
    package: PackageArgument,
    out: Annotated[Path, typer.Option(metavar="SUITE", help="The suite's folder. The same command resumes a build.")],
    releases: ReleaseFlags,
    models: ModelFlags,
    sandbox: SandboxFlags,
    kind: Annotated[
        list[str] | None,
        typer.Option(
            help="Tasks on new APIs: use. On changed APIs: completion, correction, choice, or changed for these "
            "three. Or all. Repeatable. Default: use, or changed if the release gained no API or parameter."
        ),
    ] = None,
    writer: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="Have a model write tasks, missing examples and prose, and updated calls."),
    ] = None,
    repairs: Annotated[int, typer.Option(min=0, help="How often the writer may mend a reply.")] = 2,
    mine: Annotated[bool, typer.Option(help="Mine tasks from examples.")] = True,
    source: Annotated[
        list[str] | None, typer.Option(metavar="FILE.py:NAME", help="A source of tasks of your own. Repeatable.")
    ] = None,
    examples: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Docs or client code to take more examples and calls from.")
    ] = None,
    sdist: Annotated[
        bool | None,
        typer.Option(help="Use the source archive's tests and pages. Default: yes, but not for changed APIs."),
    ] = None,
    wide: Annotated[
        bool,
        typer.Option(
            help="Look for examples in the library's other docstrings, and run its tests, which is the slow part."
        ),
    ] = True,
    strengthen: Annotated[bool, typer.Option(help="Add scenarios that kill a task's surviving mutants.")] = True,
    api: Annotated[list[str] | None, typer.Option(help="Only this API, module or class. Repeatable.")] = None,
    max_apis: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Stop at this many APIs with tasks, taken by maximal marginal relevance (lambda 0.5) on their words.",
        ),
    ] = None,
    max_tried: Annotated[
        int | None,
        typer.Option(
            min=1, help="Try only this many APIs, in the order of --max-apis, which puts those with examples first."
        ),
    ] = None,
    per_api: Annotated[
        int, typer.Option(min=1, max=20, help="The most mined tasks, written tasks, or pairs of calls for one API.")
    ] = 3,
    domain: Annotated[str, typer.Option(help="The domain that reports file the library under.")] = "general",
    seed: Annotated[
        int, typer.Option(help="Decides scenarios, added options and splits. The same seed gives the same suite.")
    ] = 0,
    dates: Annotated[
        bool, typer.Option(help="Find the release that brought each API, which installs up to 16 in between.")
    ] = True,
    held_out: Annotated[
        bool, typer.Option("--held-out", help="Put its tasks in the split held-out-library, not in train or test.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Build a verified suite from what a package gained, or broke, between two releases or since a date."""
    notice(f"Building a suite for {redact_urls(package)}.")
    from apigym.experiments.building import Writer, build_changed_suite, build_suite
    from apigym.tasks import load_suite

    kinds = _kinds(kind or ["use"])
    sources = [load_callable(each, "source")() for each in source or ()]
    if not (mine or writer or sources):
        raise InputError("With --no-mine, tasks must come from a model. Give --writer MODEL.")
    author = Writer(models.load(writer), repairs) if writer else None
    # A misspelt model should show now, not after the build.
    models.gates()
    found = releases.discover(package, sandbox.build(), sdist is not False)
    report_failures(found)
    has_changes = any(each.change != "added" and each.skipped != "private" for each in found.changes)
    if not kind and has_changes and not any(each.change == "added" or each.parameters for each in found.novel):
        notice(f"{found.package.name} gained no API or parameter, so the tasks are on what changed (--kind changed).")
        kinds = _kinds(["changed"])
    settings: dict[str, Any] = {
        "writer": author,
        "examples": examples,
        **({} if sdist is None else {"sdist": sdist}),
        "apis": api or (),
        "max_apis": max_apis,
        "max_tried": max_tried,
        "per_api": per_api,
        "domain": domain,
        "seed": seed,
        "held_out": held_out,
        "concurrency": models.concurrency if writer else None,
        "progress": progress,
    }
    builds: list[Callable[[], Funnel | ChangeFunnel]] = []
    if "use" in kinds:
        own: dict[str, Any] = {"mine": mine, "sources": sources, "wide": wide, "strengthen": strengthen, "dates": dates}
        builds.append(partial(build_suite, found, out, **own, **settings))
    if paired := [each for each in kinds if each != "use"]:
        builds.append(partial(build_changed_suite, found, out, kinds=paired, **settings))
    advice = " --kind changed builds tasks on the calls that the release broke." if has_changes and not paired else ""
    environments = _run(builds, out, json, advice, found.comparison.old_failures)
    suite = load_suite(out.expanduser().resolve())
    models.record(suite, [task for task in suite.tasks.values() if task.environment in environments], found.new.sandbox)


def _kinds(names: list[str]) -> list[str]:
    from apigym.generation.changed.drafts import KINDS

    kinds = ["use", *KINDS]
    groups = {each: [each] for each in kinds}
    groups.update(changed=list(KINDS), all=kinds)
    for name in names:
        if name not in groups:
            raise unknown("kind", name, groups)
    return [each for each in kinds if any(each in groups[name] for name in names)]


def _run(
    builds: Sequence[Callable[[], "Funnel | ChangeFunnel"]],
    out: Path,
    json: bool,
    advice: str,
    failures: dict[str, str],
) -> list[str]:
    """The environments that got tasks. Of two builds, one may come to nothing."""
    environments, problems = [], []
    for each in builds:
        try:
            funnel = each()
        except InputError as error:
            problems.append(str(error))
            continue
        except KeyboardInterrupt:
            notice("Stopped. The same command resumes the build.")
            raise
        if json:
            show_json(funnel.model_dump(mode="json"))
        else:
            show_funnel(funnel)
        details = out / "funnels" / f"{funnel.environment}.json"
        causes = _causes(funnel, failures)
        if funnel.tasks:
            environments.append(funnel.environment)
            notice(f"Wrote {funnel.tasks} tasks to {out}. {details} has the reason for each API without tasks.{advice}")
            if causes:
                notice(f"Most APIs got no task.{causes}")
        else:
            problems.append(
                f"No task passed the gates, so {'none was added' if environments else 'no suite was written'}. "
                f"{details} has the reason for each API.{advice}{causes}"
            )
    if not environments:
        raise InputError("\n".join(dict.fromkeys(problems)))
    for problem in problems:
        notice(problem)
    return environments


def _causes(funnel: "Funnel | ChangeFunnel", old_failures: dict[str, str]) -> str:
    """Why a build was poor. Empty if it wasn't."""
    from apigym.experiments.building import Funnel
    from apigym.experiments.building.advice import advice_on

    if isinstance(funnel, Funnel):
        return "".join(f"\n  {line}" for line in advice_on(funnel, old_failures))
    return "" if funnel.tasks else " More calls may help: give --sdist, --examples DIR, or --writer MODEL."


def show_funnel(funnel: "Funnel | ChangeFunnel") -> None:
    from apigym.experiments.building import Funnel

    if isinstance(funnel, Funnel):
        difficulties = {name: funnel.by_difficulty.get(name, 0) for name in ("easy", "medium", "hard")}
        start, tallies = "found: added or modified", [_tally(difficulties), _tally(funnel.by_origin)]
    else:
        start = "found: may have changed"
        tallies = [_tally(funnel.by_kind), f"from {len(funnel.pairs)} pairs: {_tally(funnel.by_change)}"]
    left, rows = funnel.found, [[start, "", funnel.found]]
    for reason, count in funnel.dropped.items():
        left -= count
        rows.append([reason.value, count, left])
    span = f"{funnel.old} to {funnel.new}" if funnel.old else funnel.new
    show_table(["APIs", "dropped", "left"], rows, f"{funnel.environment} {span}")
    print(f"{funnel.tasks} tasks on {funnel.kept} APIs" + (f": {'; '.join(tallies)}." if funnel.tasks else "."))


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())
