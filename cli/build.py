"""`apigym build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.discover import PackageArgument, ReleaseFlags, report_failures
from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags
from apigym.errors import InputError

if TYPE_CHECKING:
    from apigym.experiments.building import Funnel


def build(
    package: PackageArgument,
    out: Annotated[Path, typer.Option(metavar="SUITE", help="The suite's folder. The same command resumes a build.")],
    releases: ReleaseFlags,
    sandbox: SandboxFlags,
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
    from apigym.experiments.building import build_suite

    found = releases.discover(package, sandbox.build())
    report_failures(found)
    settings = {"max_apis": max_apis, "per_api": per_api, "domain": domain, "seed": seed, "dates": dates}
    try:
        funnel = build_suite(found, out, examples=examples, apis=api or (), progress=progress, **settings)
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
