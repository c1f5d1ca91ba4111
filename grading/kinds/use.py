"""The kind `use`: continue the context with a new API that the prompt doesn't name."""

from apigym.grading.gates.cheats import constant_fails, decoy_fails, empty_answer_fails
from apigym.grading.gates.common import name_is_hidden
from apigym.grading.gates.reference import baseline_fails, reference_passes
from apigym.grading.kinds.base import Kind
from apigym.grading.replies.blocks import extract_code
from apigym.tasks import Task


class Use(Kind):
    name = "use"
    gates = (reference_passes, name_is_hidden, empty_answer_fails, constant_fails, decoy_fails, baseline_fails)
    may_vary = True

    def problems(self, task: Task) -> dict[str, str]:
        lacks_target = not task.api and task.origin != "imported"
        return ({"api": "missing"} if lacks_target else {}) | super().problems(task)

    def shown_code(self, task: Task, reply: str) -> str:
        return extract_code(reply)
