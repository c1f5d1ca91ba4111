"""`apigym grade`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import plain, show_json, show_table, tracked
from apigym.cli.options import JsonFlag, SandboxFlags, SuiteArgument
from apigym.errors import Fault


def grade(
    suite: SuiteArgument,
    answers: Annotated[Path, typer.Argument(metavar="ANSWERS.jsonl", help="Lines with `task_id` and `answer`.")],
    sandbox: SandboxFlags,
    json: JsonFlag = False,
) -> None:
    """Grade a file of answers."""
    from apigym.grading import Grader
    from apigym.grading.submissions import read_submissions

    grader = Grader(suite, sandbox.build())
    pairs = read_submissions(answers, grader.suite)
    labels: Counter[str] = Counter()
    faults = []
    for verdict in tracked("Grading", grader.grade_many(pairs), len(pairs)):
        labels[verdict.label or "error"] += 1
        faults += [verdict.evidence] if verdict.status == "error" else []
        if json:
            show_json(verdict.model_dump())
        else:
            print(plain(f"{verdict.task_id}  {verdict.label or 'error'}  {verdict.evidence}"))
    if not json:
        show_table(["label", "answers"], labels.most_common())
    if faults:
        raise Fault(f"{len(faults)} of {len(pairs)} answers couldn't be graded. The first reason: {faults[0]}")
