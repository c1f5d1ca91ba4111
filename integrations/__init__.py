"""Thin adapters over the environment and the grader, each behind its own extra."""
