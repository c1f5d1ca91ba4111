"""What the kinds about an API that a release changed share: completion, correction and choice."""

import ast

from apigym.grading.kinds.base import Kind
from apigym.grading.kinds.changed_api.call_site import both_codes, call_site
from apigym.tasks.task import Task, parse


class ChangedApi(Kind):
    needs: tuple[str, ...] = (*Kind.needs, "pair")
    uses_baseline = bare = has_text_metrics = True
    hides_target = False
    shows_call = False  # Whether the prompt shows the updated code, less the call's arguments.

    def legacy_code(self, task: Task) -> str:
        return both_codes(task)[0]

    def change(self, task: Task) -> str | None:
        return task.pair.change if task.pair else None

    def exhibits(self, task: Task) -> tuple[dict[str, str], dict[str, str]]:
        return {"Legacy code": self.legacy_code(task)}, {}

    def scored_text(self, task: Task, code: str) -> str:
        """The call's arguments, in one layout, so that spaces and quotes count for nothing."""
        if call_site(task, task.reference.strip()) and (site := call_site(task, code)):
            return ", ".join(map(ast.unparse, [*site.node.args, *site.node.keywords]))
        last = parse(code).body[-1:]
        return ast.unparse(getattr(last[0], "value", None) or last[0]) if last else ""
