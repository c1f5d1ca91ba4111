"""Grading by a task's `test`: a script, or a pytest file."""

from apigym.grading.scripts.grader import ScriptGrader

__all__ = ["ScriptGrader"]
