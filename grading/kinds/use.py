"""The kind `use`: continue the context with a new API that the prompt doesn't name."""

import re

from apigym.grading.gates.cheats import constant_fails, decoy_fails, empty_answer_fails
from apigym.grading.gates.reference import baseline_fails, reference_passes
from apigym.grading.grader import Grader
from apigym.grading.kinds.base import Kind
from apigym.tasks import Task


def name_is_hidden(grader: Grader, task: Task) -> str | None:
    for api in task.targets:
        name = api.rpartition(".")[2]
        spellings = "|".join(map(re.escape, {name, name[0].upper() + name[1:]}))
        for part, text in (("description", task.description), ("context", task.context)):
            if re.search(rf"(?<!\w)({spellings})(?!\w)", text):
                return f"The {part} gives away the target's name, {name}."
        words = re.findall(r"[A-Z]?[a-z\d]+|[A-Z]+(?![a-z])", name)
        if words and re.search(rf"(?<![a-z\d]){'[-_ .]?'.join(words).lower()}(?![a-z\d])", task.id.lower()):
            return f"The id gives away the target's name, {name}."
    return None


class Use(Kind):
    """Continue the context with a new API that the prompt doesn't name."""

    name = "use"
    gates = (reference_passes, name_is_hidden, empty_answer_fails, constant_fails, decoy_fails, baseline_fails)
    may_vary = may_be_invented = True

    def problems(self, task: Task) -> dict[str, str]:
        lacks_target = not task.api and task.origin != "imported"
        return ({"api": "missing"} if lacks_target else {}) | super().problems(task)
