"""Find a task's kind, and read and write replies through it."""

from typing import cast

from apigym.grading.kinds import Kind
from apigym.grading.replies.answer import Answer
from apigym.grading.replies.tool_calls import submitted_text
from apigym.tasks import Task


def kind_of(task: Task) -> Kind:
    return cast(Kind, task.stored_kind)


def read_reply(task: Task, reply: str) -> Answer:
    return kind_of(task).read(task, submitted_text(reply))


def code_of(task: Task, reply: str) -> str:
    return kind_of(task).shown_code(task, submitted_text(reply))


def write_reply(task: Task, code: str) -> str:
    return kind_of(task).write(task, code)
