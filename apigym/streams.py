"""Standard output, for a command whose reader is a program."""

import os


def reserve_output() -> int:
    """A private descriptor of standard output. Whatever else is written there goes to standard error from now on.

    A user's agent or retriever may print, as may the programs that it starts, and Ray reports dead nodes at any time.
    """
    reserved = os.dup(1)
    os.dup2(2, 1)
    return reserved
