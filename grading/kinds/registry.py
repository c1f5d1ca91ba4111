"""The kinds of task. All that differs from one kind to the next is in this table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from apigym.grading.gates import changed_apis as pair_gates
from apigym.grading.gates import common as gates
from apigym.grading.kinds.call_replies import read_completion, read_correction, write_code, write_completion
from apigym.grading.kinds.choices import read_choice, write_choice
from apigym.grading.kinds.script.answer import read_program
from apigym.grading.replies.answer import Answer, read_answer
from apigym.grading.replies.blocks import extract_code
from apigym.tasks import Task


@dataclass(frozen=True)
class Kind:
    """How a kind of task is asked, answered and verified.

    Attributes:
        prompt: The name of its template, in `envs/templates`.
        read: Turns a reply into the code that is run.
        write: Turns the reference, the legacy code or an option into the reply that the prompt asks for.
        bare: Whether an action with no code block can be an answer.
    """

    prompt: str
    read: Callable[[Task, str], Answer]
    write: Callable[[Task, str], str]
    gates: Sequence[gates.Gate]
    bare: bool = False


def _read_code(task: Task, reply: str) -> Answer:
    return read_answer(reply, task.context)


_OF_PAIRS = (
    gates.reference_passes,
    pair_gates.answer_is_hidden,
    gates.empty_answer_fails,
    pair_gates.legacy_fails,
    pair_gates.legacy_ran,
)

KINDS = {
    "use": Kind("use", _read_code, write_code, gates.GATES),
    "completion": Kind(
        "completion",
        read_completion,
        write_completion,
        (pair_gates.call_is_found, *_OF_PAIRS, pair_gates.cheats_fail),
        bare=True,
    ),
    "correction": Kind("correction", read_correction, write_code, (*_OF_PAIRS, pair_gates.cheats_fail), bare=True),
    "choice": Kind("choice", read_choice, write_choice, (*_OF_PAIRS, pair_gates.wrong_options_fail), bare=True),
}
_SCRIPTED = Kind("script", read_program, write_code, (gates.reference_passes, gates.empty_program_fails))


def kind_of(task: Task) -> Kind:
    """A `use` task with a `test` is asked and verified as the benchmark that it came from would."""
    return _SCRIPTED if task.test else KINDS[task.kind]


def read_reply(task: Task, reply: str) -> Answer:
    """The code that a reply stands for."""
    return kind_of(task).read(task, reply)


def code_of(task: Task, reply: str) -> str:
    """A reply's code, to show or to try out. A letter or bare arguments become the program that they make."""
    return ("" if kind_of(task).read is _read_code else read_reply(task, reply).code) or extract_code(reply)


def write_reply(task: Task, code: str) -> str:
    """The reply that stands for `code`, which is the task's reference, its legacy code or one of its options."""
    return kind_of(task).write(task, code)
