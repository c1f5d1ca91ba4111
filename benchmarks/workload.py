"""The answers that the speed and soak benchmarks grade."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import yaml

from apigym.errors import Fault
from apigym.grading import Grader
from apigym.tasks import Task, load_suite

SUITE = load_suite(Path(__file__).with_name("mix"))


class Sample(NamedTuple):
    task: Task
    reply: str
    label: str


def _read(file: str) -> list[Sample]:
    return [
        Sample(SUITE.task(task), reply, label)
        for task, labels in yaml.safe_load((SUITE.folder / file).read_text("utf-8")).items()
        for label, replies in labels.items()
        for reply in replies
    ]


SAMPLES, CHATTY = _read("answers.yaml"), _read("chatty.yaml")


def samples_of(library: str, mix: list[Sample] = SAMPLES) -> list[Sample]:
    return [sample for sample in mix if sample.task.environment == library]


def grade(grader: Grader, samples: Iterable[Sample]) -> None:
    """Grade on all of the grader's workers. A wrong verdict raises Fault, since its speed would mean nothing."""
    samples = list(samples)
    for sample, verdict in zip(samples, grader.grade_many(sample[:2] for sample in samples), strict=True):
        if verdict.label != sample.label:
            raise Fault(f"Expected {sample.label} for {sample.reply!r}, got {verdict.label}: {verdict.evidence}")
