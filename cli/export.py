"""`apigym export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import notice, progress, show_json
from apigym.cli.flags import Fields, Flags
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags
from apigym.text import counted


class DataFlags(Flags):
    topic = "The rows"

    @staticmethod
    def fields() -> Fields:
        from apigym.training.settings import OF_ROWS, described

        return {name: field for name, field in described().items() if name in OF_ROWS}


def export(
    suite: Annotated[str, typer.Argument(metavar="SUITE", help="A suite, or a run, which stands for its episodes.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    data: DataFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    format: Annotated[str, typer.Option(help="chat, raft, preference, prompt or verl.")] = "chat",
    held_out: Annotated[
        bool, typer.Option("--held-out", help="For verl's validation: allow any task, and hide no API.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Write the data that `apigym train` learns from, in TRL's formats or verl's."""
    from apigym.experiments import load_run
    from apigym.experiments.store import MANIFEST
    from apigym.records import one_or_many
    from apigym.training import export

    suite = os.path.expanduser(suite)
    if Path(suite, MANIFEST).is_file():
        suite, data["episodes"] = load_run(suite).manifest.source, [Path(suite), *one_or_many(data.get("episodes", []))]
    options = {"select": selection.build(), "sandbox": sandbox.build(), "held_out": held_out, **data}
    written = export(suite, out, format, progress=progress, **options)
    if json:
        show_json(written)
    notice(f"Wrote {counted(written['rows'], 'row')} on {counted(written['tasks'], 'task')} to {out}.")
