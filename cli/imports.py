"""`apigym import`."""

from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import plain, show_json
from apigym.cli.options import JsonFlag
from apigym.errors import InputError, unknown

_BENCHMARKS = ("gitchameleon", "novelapibench")


def import_(
    benchmark: Annotated[str, typer.Argument(metavar="BENCHMARK", help="gitchameleon or novelapibench.")],
    path: Annotated[Path, typer.Argument(metavar="PATH", help="A checkout of it, or GitChameleon's dataset file.")],
    out: Annotated[Path, typer.Option(metavar="SUITE", help="A new or empty folder for the suite.")],
    beside: Annotated[
        list[str] | None, typer.Option("--with", metavar="PIN", help="Add a package to every environment. Repeatable.")
    ] = None,
    bind_target: Annotated[
        bool, typer.Option("--bind-target", help="novelapibench: import the target's bare name for the answer.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Make a suite of another benchmark's tasks, under their own ids. Nothing is installed until a task is used."""
    from apigym.tasks.importers import import_gitchameleon, import_novelapibench

    if benchmark.lower() not in _BENCHMARKS:
        raise unknown("benchmark", benchmark, _BENCHMARKS)
    if benchmark.lower() == "novelapibench":
        suite = import_novelapibench(path, out, beside=beside or (), bind_target=bind_target)
    elif bind_target:
        raise InputError("--bind-target is for novelapibench. GitChameleon's tasks have no target.")
    else:
        suite = import_gitchameleon(path, out, beside=beside or ())
    counts = {
        "tasks": len(suite.tasks),
        "environments": len(suite.environments),
        "hidden_tests": sum(bool(task.test_module) for task in suite.tasks.values()),
        "bundles": len(suite.knowledge),
        "splits": len(suite.splits),
    }
    if json:
        show_json({"suite": str(out), **counts})
    else:
        summary = ", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in counts.items() if count)
        print(plain(f"Wrote {out} ({summary}). `apigym verify {out}` runs its references."))
