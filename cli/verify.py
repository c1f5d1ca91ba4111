"""`apigym verify`."""

from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import plain, show_json, tracked
from apigym.cli.model_gates import ModelFlags
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.errors import InputError


def verify(
    suite: SuiteArgument,
    selection: SelectionFlags,
    models: ModelFlags,
    sandbox: SandboxFlags,
    out: Annotated[
        Path | None, typer.Option(metavar="SUITE", help="Record the models' lists in a copy of the suite, made here.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Check that each task is sound: its reference passes, and cheap answers fail. Models can then list tasks."""
    from apigym.grading import Grader, verify_task
    from apigym.threads import map_in_order

    grader = Grader(suite, sandbox.build())
    chosen = selection.build().apply(grader.suite)
    if models.gates():
        from apigym.experiments.building.layout import writable_suite

        grader = Grader(writable_suite(grader.suite, out), grader.sandbox)
    elif out:
        raise InputError("--out is for a model's list of tasks. Give --novel-for MODEL or --solver MODEL too.")
    checks = map_in_order(lambda task: verify_task(grader, task), chosen, grader.sandbox.workers)
    rejected = set()
    for check in tracked("Verifying", checks, len(chosen)):
        rejected |= set() if check.ok else {check.task_id}
        if json:
            show_json(check.model_dump())
        elif not check.ok:
            print(plain(f"{check.task_id}: {check.reason}"))
    if not json:
        print(f"{len(chosen) - len(rejected)} of {len(chosen)} tasks are sound.")
    models.record(grader.suite, [task for task in chosen if task.id not in rejected], grader.sandbox)
    raise typer.Exit(1 if rejected else 0)
