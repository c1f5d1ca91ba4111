"""Confine a server and its runs, and hold them to their limits."""
