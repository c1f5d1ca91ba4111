"""Read a file of answers to grade."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, model_validator

from apigym.errors import InputError
from apigym.records import read_records
from apigym.tasks import Suite, Task
from apigym.tasks.task import TaskId

_ANSWER_FIELDS = ("answer", "completion", "solution")


class Submission(BaseModel):
    """One line. Other fields are ignored, so that files from other tools grade as they are."""

    task_id: TaskId
    answer: str
    samples: list[str] = Field([], description="Several replies, on a line that has no answer.")

    @model_validator(mode="before")
    @classmethod
    def _accept_other_names(cls, line: dict[str, Any]) -> dict[str, Any]:
        line = dict(line)
        given = {name: line[name] for name in _ANSWER_FIELDS if name in line}
        samples = line.get("samples")
        if "example_id" in line:
            # GitChameleon's files often carry the dataset's own solution beside the answer.
            line.setdefault("task_id", line["example_id"])
            if isinstance(samples, list):
                given.pop("solution", None)
            given = dict(list(given.items())[:1]) or ({"output": line["output"]} if "output" in line else {})
        if isinstance(samples, list) and samples:
            if other := next((name for name, value in given.items() if value and [value] != samples), None):
                raise ValueError(f"the fields {other} and samples differ, and either could be the answer. Keep one")
            return {**line, "answer": ""}
        if any(value != next(iter(given.values())) for value in given.values()):
            raise ValueError(f"the fields {' and '.join(given)} differ, and either could be the answer. Keep one")
        if samples == [] and not any(given.values()):
            raise ValueError('`samples` is empty, so there is nothing to grade. Give a reply, if only "", or no line')
        if any(given.values()) or (given and not samples):
            return {**line, "samples": [], "answer": given.popitem()[1]}
        return {**line, "answer": ""} if "samples" in line else line


def read_submissions(path: Path, suite: Suite) -> list[tuple[Task, str]]:
    """The tasks and replies of JSON Lines or a JSON array. One bad line stops it before anything is graded."""
    pairs = []
    for line, submission in read_records(path, Submission):
        try:
            pairs += [(suite.task(submission.task_id), reply) for reply in submission.samples or [submission.answer]]
        except InputError as error:
            raise InputError(f"{path}, line {line}, field 'task_id': {error}") from None
    if not pairs:
        raise InputError(f'{path} has no answers. Each line is like {{"task_id": "...", "answer": "..."}}.')
    return pairs
