"""`apigym vary`."""

from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import notice, plain, progress, show_json
from apigym.cli.model_gates import ModelFlags
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.errors import InputError


def vary(
    suite: SuiteArgument,
    writer: Annotated[str, typer.Option(metavar="MODEL", help="The model that rewrites the tasks.")],
    out: Annotated[Path, typer.Option(metavar="SUITE", help="A new folder for the varied suite.")],
    selection: SelectionFlags,
    models: ModelFlags,
    sandbox: SandboxFlags,
    variant: Annotated[str, typer.Option(help="paraphrase, or constraint to add a requirement.")] = "paraphrase",
    repairs: Annotated[int, typer.Option(min=0, help="How often the writer may mend a reply.")] = 2,
    seed: Annotated[int, typer.Option(help="Another seed asks the writer anew.")] = 0,
    json: JsonFlag = False,
) -> None:
    """Have a model reword a suite's tasks, or add a constraint to each. Variants that pass the gates are kept."""
    from apigym.experiments.building import Writer
    from apigym.experiments.variants import vary_suite
    from apigym.grading import Grader
    from apigym.tasks import load_suite

    grader, out = Grader(suite, sandbox.build()), out.expanduser().resolve()
    chosen = selection.build().apply(grader.suite)
    # A misspelt model should show now, not after the writing.
    models.gates()
    author = Writer(models.load(writer), repairs)
    checks = vary_suite(grader, chosen, variant, author, out, seed, models.concurrency, progress)
    for check in checks:
        if json:
            show_json(check.model_dump())
        elif not check.ok:
            print(plain(f"{check.task_id}: {check.reason}"))
    if not any(check.ok for check in checks):
        raise InputError("No variant passed the gates, so no suite was written. Try a stronger --writer.")
    varied = load_suite(out)
    notice(f"Wrote variants of {len(varied.tasks)} of {len(chosen)} tasks to {out}.")
    models.record(varied, list(varied.tasks.values()), grader.sandbox)
