"""Discover what a library's releases hold, and what changed between them."""
