"""`apigym export`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from apigym.cli.display import notice, progress, show_json
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags
from apigym.cli.train import DataFlags, EpisodesOption


def export(
    suite: Annotated[str, typer.Argument(metavar="SUITE", help="A suite, or a run, which stands for its episodes.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The JSON Lines file to write.")],
    data: DataFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    format: Annotated[str, typer.Option(help="chat, raft, preference or prompt.")] = "chat",
    episodes: EpisodesOption = None,
    tool_calls: Annotated[
        bool, typer.Option("--tool-calls", help="Write episodes' actions as native tool calls, not as text.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Write the data that `apigym train` learns from, in TRL's formats."""
    from apigym.experiments import load_run
    from apigym.experiments.store import MANIFEST
    from apigym.training import export

    if Path(suite, MANIFEST).is_file():
        suite, episodes = load_run(suite).manifest.source, [Path(suite), *(episodes or [])]
    options: dict[str, Any] = {
        "select": selection.build(),
        "sandbox": sandbox.build(),
        "tool_calls": tool_calls,
        "episodes": episodes,
    }
    written = export(suite, out, format, progress=progress, **options, **vars(data))
    if json:
        show_json(written)
    notice(f"Wrote {written['rows']} rows on {written['tasks']} tasks to {out}.")
