"""Check that a task is worth grading against. Each kind lists its `gates`, and holds those that only it needs."""
