"""`apigym build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.discover import PackageArgument, ReleaseFlags, report_failures
from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.model_gates import ModelFlags
from apigym.cli.options import JsonFlag, SandboxFlags
from apigym.errors import InputError

if TYPE_CHECKING:
    from apigym.experiments.building import Funnel


def build(
    package: PackageArgument,
    out: Annotated[Path, typer.Option(metavar="SUITE", help="The suite's folder. The same command resumes a build.")],
    releases: ReleaseFlags,
    models: ModelFlags,
    sandbox: SandboxFlags,
    writer: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Have a model write tasks, and missing examples and prose.")
    ] = None,
    repairs: Annotated[int, typer.Option(min=0, help="How often the writer may mend a reply.")] = 2,
    mine: Annotated[bool, typer.Option(help="Mine tasks from examples.")] = True,
    examples: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Docs or client code to take more examples from.")
    ] = None,
    api: Annotated[list[str] | None, typer.Option(help="Only this API, module or class. Repeatable.")] = None,
    max_apis: Annotated[int | None, typer.Option(min=1, help="Keep this many APIs, as unlike as can be.")] = None,
    per_api: Annotated[int, typer.Option(min=1, max=20, help="The most tasks for one API.")] = 3,
    domain: Annotated[str, typer.Option(help="The domain that reports file the library under.")] = "general",
    seed: Annotated[int, typer.Option(help="Decides the hidden scenarios and the splits.")] = 0,
    dates: Annotated[bool, typer.Option(help="Find the release that brought each API.")] = True,
    json: JsonFlag = False,
) -> None:
    """Build a verified suite from what a package gained between two releases, or since a date."""
    from apigym.experiments.building import Miner, Writer, build_suite
    from apigym.experiments.building.targets import TaskSource
    from apigym.tasks import load_suite

    if not (mine or writer):
        raise InputError("With --no-mine, tasks must come from a model. Give --writer MODEL.")
    sources: list[TaskSource] = [Writer(models.load(writer), repairs)] if writer else []
    sources += [Miner()] if mine else []
    # A misspelt model should show now, not after the build.
    models.gates()
    found = releases.discover(package, sandbox.build())
    report_failures(found)
    try:
        funnel = build_suite(
            found,
            out,
            sources=sources,
            examples=examples,
            apis=api or (),
            max_apis=max_apis,
            per_api=per_api,
            domain=domain,
            seed=seed,
            dates=dates,
            concurrency=models.concurrency if writer else None,
            progress=progress,
        )
    except KeyboardInterrupt:
        notice("Stopped. The same command resumes the build.")
        raise
    if json:
        show_json(funnel.model_dump(mode="json"))
    else:
        show_funnel(funnel)
    details = out / "funnels" / f"{funnel.environment}.json"
    if not funnel.tasks:
        raise InputError(
            f"No task passed the gates, so no suite was written. {details} has the reason for each API. "
            "More examples may help: give --examples DIR, or --writer MODEL."
        )
    notice(f"Wrote {funnel.tasks} tasks to {out}. {details} has the reason for each API without tasks.")
    suite = load_suite(out.expanduser().resolve())
    built = [task for task in suite.tasks.values() if task.environment == funnel.environment]
    models.record(suite, built, found.new.sandbox)


def show_funnel(funnel: "Funnel") -> None:
    left, rows = funnel.found, [["found: added or modified", "", funnel.found]]
    for reason, count in funnel.dropped.items():
        left -= count
        rows.append([reason.value, count, left])
    span = f"{funnel.old} to {funnel.new}" if funnel.old else funnel.new
    show_table(["APIs", "dropped", "left"], rows, f"{funnel.environment} {span}")
    kinds = {name: funnel.by_difficulty.get(name, 0) for name in ("easy", "medium", "hard")}
    difficulties, origins = (
        ", ".join(f"{count} {name}" for name, count in counts.items()) for counts in (kinds, funnel.by_origin)
    )
    print(f"{funnel.tasks} tasks on {funnel.kept} APIs" + (f": {difficulties}; {origins}." if funnel.tasks else "."))
