"""The kind `completion`: fill in the arguments of a call whose signature changed."""

from apigym.grading.grader import Grader
from apigym.grading.kinds.base import fenced
from apigym.grading.kinds.changed_api import ChangedApi
from apigym.grading.kinds.changed_api.call_site import both_codes, call_site
from apigym.grading.kinds.changed_api.gates import GATES, cheats_fail
from apigym.grading.kinds.changed_api.reader import read_call
from apigym.grading.replies.answer import Answer
from apigym.tasks import Task


def call_is_found(grader: Grader, task: Task) -> str | None:
    if not all(call_site(task, code) for code in both_codes(task)):
        return f"A completion needs a call of {task.api} by name, in the reference and in the legacy code."
    return None


class Completion(ChangedApi):
    """Fill in the arguments of a call whose signature changed."""

    name = "completion"
    needs = ("api", *ChangedApi.needs)
    gates = (call_is_found, *GATES, cheats_fail)
    shows_call = True
    call_site = staticmethod(call_site)

    def query(self, task: Task) -> str:
        return f"{task.api}\n{super().query(task)}"

    def read(self, task: Task, reply: str) -> Answer:
        return read_call(task, reply, task.reference.strip(), callee_may_change=False)

    def write(self, task: Task, code: str) -> str:
        """The whole line, which is what the prompt asks for, with the arguments that `code` passes."""
        shown, site = call_site(task, task.reference.strip()), call_site(task, code.strip())
        return fenced(shown.with_arguments(site.arguments) if shown and site else code)
