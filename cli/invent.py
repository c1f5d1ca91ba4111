"""`apigym invent`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.errors import InputError


def invent(
    suite: SuiteArgument,
    seed: Annotated[int, typer.Option(help="The same seed gives the same release.")],
    out: Annotated[Path, typer.Option(metavar="SUITE", help="A new folder, or one to add releases to.")],
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    releases: Annotated[
        int, typer.Option(help="How many of each library, with the seeds from --seed on. At most 10,000.")
    ] = 1,
    change: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="rename, parameters or behaviour. Repeat it for several. Default: all."),
    ] = None,
    hops: Annotated[int, typer.Option(help="How many changed APIs each task needs. At most 10.")] = 1,
    json: JsonFlag = False,
) -> None:
    """Invent releases of a suite's libraries, which no model can know, and translate its tasks to them."""
    from apigym.experiments.building.inventing import invent_suite
    from apigym.generation.invented.funnel import Loss

    funnels = invent_suite(
        suite,
        out,
        seed,
        releases=releases,
        changes=change or (),
        hops=hops,
        select=selection.build(),
        sandbox=sandbox.build(),
        progress=progress,
    )
    kept = sum((Counter(funnel.kept) for funnel in funnels), Counter())
    dropped = Counter(lost.reason for funnel in funnels for lost in funnel.dropped)
    if json:
        for funnel in funnels:
            show_json(funnel.model_dump(mode="json"))
    else:
        rows = [["selected", sum(funnel.selected for funnel in funnels)]]
        rows += [[f"dropped: {reason}", dropped[reason]] for reason in Loss if dropped[reason]]
        rows += [[f"kept: {kind}", count] for kind, count in kept.items()]
        show_table(["stage", "tasks"], [[stage, f"{count:,}"] for stage, count in rows], "Invented releases")
    if not kept:
        reason = dropped.most_common(1)[0][0]
        advice = {Loss.NO_CHANGE: " Try another --change.", Loss.TOO_FEW_HOPS: " Try fewer --hops."}.get(reason, "")
        raise InputError(f"No task could be translated. For most, {reason}.{advice} {out / 'funnels'} has each reason.")
    notice(f"Wrote {kept.total():,} tasks to {out}. Its funnels/ has the reason for each one that was dropped.")
