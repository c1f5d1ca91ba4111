"""Invent a release of a real library from a seed, and translate tasks to it."""
