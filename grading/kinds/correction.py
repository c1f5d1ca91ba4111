"""The kind `correction`: update code that was written for an older release."""

import ast

from apigym.grading.kinds.changed_api import ChangedApi
from apigym.grading.kinds.changed_api.call_site import both_codes, call_site
from apigym.grading.kinds.changed_api.gates import GATES, cheats_fail
from apigym.grading.kinds.changed_api.reader import read_call
from apigym.grading.replies.answer import Answer
from apigym.tasks import Task


class Correction(ChangedApi):
    """Update code that was written for an older release."""

    name = "correction"
    gates = (*GATES, cheats_fail)

    def query(self, task: Task) -> str:
        return f"{self.legacy_code(task)}\n{super().query(task)}"

    def read(self, task: Task, reply: str) -> Answer:
        return read_call(task, reply, self.legacy_code(task), callee_may_change=True)

    def scored_text(self, task: Task, code: str) -> str:
        """The whole call if its name changed, since the legacy call would otherwise be perfect."""
        old, new, site = (call_site(task, each) for each in (*both_codes(task), code))
        if new and site and not (old and old.callee == new.callee):
            return ast.unparse(site.node)
        return super().scored_text(task, code)
