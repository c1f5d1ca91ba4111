"""`apigym verify`."""

import typer

from apigym.cli.display import plain, show_json, tracked
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument


def verify(suite: SuiteArgument, selection: SelectionFlags, sandbox: SandboxFlags, json: JsonFlag = False) -> None:
    """Check that each task is sound: its reference passes, and cheap answers fail."""
    from apigym.grading import Grader, verify_task
    from apigym.threads import map_in_order

    grader = Grader(suite, sandbox.build())
    chosen = selection.build().apply(grader.suite)
    checks = map_in_order(lambda task: verify_task(grader, task), chosen, grader.sandbox.workers)
    rejected = 0
    for check in tracked("Verifying", checks, len(chosen)):
        rejected += not check.ok
        if json:
            show_json(check.model_dump())
        elif not check.ok:
            print(plain(f"{check.task_id}: {check.reason}"))
    if not json:
        print(f"{len(chosen) - rejected} of {len(chosen)} tasks are sound.")
    raise typer.Exit(1 if rejected else 0)
