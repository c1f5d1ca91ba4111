"""The gate that keeps out a task whose text gives its target away."""

import re
from typing import TYPE_CHECKING

from apigym.tasks import Task

if TYPE_CHECKING:
    from apigym.grading.grader import Grader


def name_is_hidden(grader: "Grader", task: Task) -> str | None:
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
