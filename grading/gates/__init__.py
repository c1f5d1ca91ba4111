"""Check that a task is worth grading against."""
