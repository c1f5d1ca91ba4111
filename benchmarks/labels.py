"""Measure the labels: grade faulty answers whose label is known by construction, and print the confusion matrix.

python benchmarks/labels.py starter tests/grading/cases tests/grading/kit
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from apigym.errors import ApigymError
from apigym.grading import FAILURE_LABELS, Grader, Label, Verdict
from apigym.grading.execution.compare import run_difference
from apigym.tasks import Task
from apigym.threads import map_in_order
from mutations import MUTATIONS, Mutant, Subject

REQUIRED_AGREEMENT = 0.97


@dataclass(frozen=True)
class Case:
    grader: Grader
    task: Task
    kind: str
    label: Label
    mutant: Mutant


@dataclass(frozen=True)
class Graded:
    case: Case
    expected: Label
    verdict: Verdict


def cases(grader: Grader) -> Iterator[Case]:
    tasks = list(grader.suite.tasks.values())
    references = dict(zip(tasks, map_in_order(grader.reference, tasks, grader.sandbox.workers), strict=True))
    functions = [task for task in tasks if references[task].plans[0].kind == "function"]
    for task in tasks:
        names = {name for plan in references[task].plans for name in plan.names}
        others = {each.targets[0] for each in functions if each.environment == task.environment}
        subject = Subject(task, references[task], sorted(api for api in others if api.split(".")[-1] not in names))
        for label, kinds in MUTATIONS.items():
            for kind, mutate in kinds.items():
                yield from (Case(grader, task, kind, label, mutant) for mutant in mutate(subject))


def expected_label(case: Case) -> Label | None:
    """None if the mutant's values are right. This runs it with no monitor, and uses none of the taxonomy."""
    harness = case.grader.harness(case.task)
    for run in case.grader.reference(case.task).runs:
        if run_difference(run, harness.alone(case.mutant.code, run.run), case.task.tolerance):
            if case.mutant.marked is None:
                return case.label
            error = harness.alone(case.mutant.marked, run.run).error
            return case.label if error and error.name == "Rejected" else "WrongLogic"
    return None


def grade(case: Case) -> Graded | None:
    expected = expected_label(case)
    return Graded(case, expected, case.grader.grade(case.task, case.mutant.code)) if expected else None


def matrix(results: list[Graded]) -> str:
    counts: Counter[tuple[str, str]] = Counter((each.expected, each.verdict.label or "error") for each in results)
    columns = [*FAILURE_LABELS, "Pass", "error"]
    rows = [["Built as \\ graded as", *columns], ["---"] + ["--:"] * len(columns)]
    rows += [[label, *(str(counts[label, column]) for column in columns)] for label in FAILURE_LABELS]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suites", nargs="+", metavar="SUITE")
    parser.add_argument("--disagreements", action="store_true", help="also print each mutant that got another label")
    options = parser.parse_args()
    try:
        graders = [Grader(suite) for suite in options.suites]
        made = [case for grader in graders for case in cases(grader)]
        results = [each for each in map_in_order(grade, made, graders[0].sandbox.workers) if each]
    except ApigymError as error:
        parser.exit(2, f"{error}\n")
    wrong = [each for each in results if each.verdict.label != each.expected]
    for each in wrong if options.disagreements else ():
        print(f"{each.case.task.id}, {each.case.kind}: built as {each.expected}, graded as {each.verdict.label}")
        print(f"{each.verdict.evidence}\n{each.case.mutant.code.strip()}\n")
    agreement = 1 - len(wrong) / len(results)
    print(matrix(results))
    print(f"\n{len(made)} mutants of {len({case.task for case in made})} references.", end=" ")
    print(f"{len(made) - len(results)} dropped because their values are right.", end=" ")
    print(f"{len(results) - len(wrong)} of {len(results)} agree ({agreement:.1%}).")
    return int(agreement < REQUIRED_AGREEMENT)


if __name__ == "__main__":
    sys.exit(main())
