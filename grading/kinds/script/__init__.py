"""Grading by a task's `test`: a script, or a pytest file."""
