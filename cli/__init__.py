"""The command line: argument parsing and display only.

A command imports what it needs inside its function, so that `apigym --help` answers at once.
"""

from apigym.cli.app import main

__all__ = ["main"]
