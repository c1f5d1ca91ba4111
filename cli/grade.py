"""`apigym grade`."""

from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.display import plain, show_json, show_table, tracked
from apigym.cli.options import JsonFlag, SandboxFlags, SuiteArgument
from apigym.errors import Fault

if TYPE_CHECKING:
    from apigym.grading import Verdict
    from apigym.grading.kinds.text_metrics import Likeness


def grade(
    suite: SuiteArgument,
    answers: Annotated[Path, typer.Argument(metavar="ANSWERS.jsonl", help="Lines with `task_id` and `answer`.")],
    sandbox: SandboxFlags,
    seed: Annotated[int | None, typer.Option(help="Also try the inputs that tasks' generators draw from it.")] = None,
    json: JsonFlag = False,
) -> None:
    """Grade a file of answers."""
    from apigym.grading import Grader
    from apigym.grading.kinds.text_metrics import likeness
    from apigym.grading.submissions import read_submissions

    grader = Grader(suite, sandbox.build())
    pairs = read_submissions(answers, grader.suite)
    verdicts = []
    samples: Counter[str] = Counter()
    by_kind: defaultdict[str, list[Likeness]] = defaultdict(list)
    graded = tracked("Grading", grader.grade_many(pairs, seed), len(pairs))
    for (task, reply), verdict in zip(pairs, graded, strict=True):
        verdicts.append(verdict)
        if scores := likeness(task, reply):
            by_kind[task.kind].append(scores)
        if json:
            show_json({**verdict.model_dump(), "sample": samples[task.id], **(scores._asdict() if scores else {})})
        else:
            print(plain(f"{verdict.task_id}  {verdict.label or 'error'}  {verdict.evidence}"))
        samples[task.id] += 1
    if not json:
        _show_totals(verdicts, by_kind)
    if faults := [verdict.evidence for verdict in verdicts if verdict.status == "error"]:
        raise Fault(f"{len(faults)} of {len(pairs)} answers couldn't be graded. The first reason: {faults[0]}")


def _show_totals(verdicts: "list[Verdict]", by_kind: "dict[str, list[Likeness]]") -> None:
    show_table(["label", "answers"], Counter(verdict.label or "error" for verdict in verdicts).most_common())
    if by_kind:
        rows = [
            [kind, *("-" if None in column else f"{fmean(column):.3f}" for column in zip(*scores, strict=True))]
            for kind, scores in by_kind.items()
        ]
        show_table(["kind", "BLEU", "ROUGE-L", "edit distance", "CodeBLEU"], rows)
    if stale := sum(verdict.stale for verdict in verdicts):
        print(f"Failures that would have passed on the baseline: {stale}.")
    if weaker := sum(verdict.weaker for verdict in verdicts):
        print(f"Verdicts that rest on a test script, and are weaker: {weaker}.")
