"""Read a reply, run it, and say whether it passes and why not."""

from apigym.grading.gates.mutation import MutationReport, check_mutants
from apigym.grading.gates.verification import Check, verify_task
from apigym.grading.grader import Grader
from apigym.grading.verdict import FAILURE_LABELS, Label, Verdict

__all__ = ["FAILURE_LABELS", "Check", "Grader", "Label", "MutationReport", "Verdict", "check_mutants", "verify_task"]
