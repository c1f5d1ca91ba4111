"""`apigym verify`."""

from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.display import notice, plain, show_json, tracked
from apigym.cli.model_gates import ModelFlags
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.errors import ApigymError, InputError

if TYPE_CHECKING:
    from apigym.grading import Check, Grader, MutationReport
    from apigym.tasks import Task


def verify(
    suite: SuiteArgument,
    selection: SelectionFlags,
    models: ModelFlags,
    sandbox: SandboxFlags,
    out: Annotated[
        Path | None, typer.Option(metavar="SUITE", help="Record the models' lists in a copy of the suite, made here.")
    ] = None,
    mutants: Annotated[bool, typer.Option(help="Name the mutants of each reference that no scenario kills.")] = True,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 1 if a mutant survives, or is wrongly listed as equivalent.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Check that each task is sound: its reference passes, and cheap answers fail. Models can then list tasks."""
    from apigym.grading import Grader
    from apigym.threads import map_in_order

    if strict and not mutants:
        raise InputError("--strict is about mutants, so it can't go with --no-mutants.")
    grader = Grader(suite, sandbox.build())
    chosen = selection.build().apply(grader.suite)
    if models.gates():
        from apigym.experiments.building.layout import writable_suite

        grader = Grader(writable_suite(grader.suite, out), grader.sandbox)
    elif out:
        raise InputError("--out is for a model's list of tasks. Give --novel-for MODEL or --solver MODEL too.")
    checks = map_in_order(lambda task: _check(grader, task, mutants), chosen, grader.sandbox.workers)
    rejected, reports = set(), []
    for check, report in tracked("Verifying", checks, len(chosen)):
        if not check.ok:
            rejected.add(check.task_id)
        if report:
            reports.append(report)
        if json:
            show_json({**check.model_dump(), "mutants": report.model_dump() if report else None})
        else:
            _show_problems(check, report)
    if reports:
        (notice if json else print)(_totals(reports))
    if not json:
        print(f"{len(chosen) - len(rejected)} of {len(chosen)} tasks are sound.")
    models.record(grader.suite, [task for task in chosen if task.id not in rejected], grader.sandbox)
    weak = strict and not all(report.clean for report in reports)
    raise typer.Exit(1 if rejected or weak else 0)


def _check(grader: "Grader", task: "Task", mutants: bool) -> tuple["Check", "MutationReport | None"]:
    from apigym.grading import Check, check_mutants, verify_task

    check = verify_task(grader, task)
    try:
        return check, check_mutants(grader, task) if mutants and check.ok else None
    except ApigymError as error:
        return Check(task_id=task.id, ok=False, reason=str(error), gate="check_mutants", fault=True), None


def _show_problems(check: "Check", report: "MutationReport | None") -> None:
    """A mutant's name is quoted so that it can be pasted into a task's `equivalent_mutants`."""
    problems = [] if check.ok else [check.reason]
    if report:
        problems += [f"survives in line {each.line}: {dumps(each.name)}" for each in report.surviving]
        problems += [f"listed as equivalent, but {why}: {dumps(name)}" for name, why in report.wrongly_listed.items()]
    for problem in problems:
        print(plain(f"{check.task_id}: {problem}"))


def _totals(reports: list["MutationReport"]) -> str:
    killed, equivalent = sum(each.killed for each in reports), sum(each.equivalent for each in reports)
    surviving = sum(len(each.surviving) for each in reports)
    totals = f"Mutants: {killed} killed, {equivalent} equivalent, {surviving} surviving."
    if not killed + surviving:
        return totals
    # Rounded down, so that 100% means all.
    return f"{totals} {1000 * killed // (killed + surviving) / 10:g}% of those that aren't equivalent are killed."
