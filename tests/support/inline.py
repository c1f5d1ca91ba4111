"""Run the command line in the test's own process, which spares the seconds that a new one spends on imports."""

import io
import logging
from contextlib import redirect_stderr, redirect_stdout

import pytest

from apigym.cli import display, main
from command import Result


def apigym(*arguments, env=None, stdin=b""):
    """As `command.apigym`. What would be a traceback is raised."""
    logger, out, err = logging.getLogger("apigym"), io.StringIO(), io.StringIO()
    level = logger.level
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.setattr("sys.argv", ["apigym", *map(str, arguments)])
        patch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        for name, value in (env or {}).items():
            patch.setenv(name, str(value))
        # The command sets up logging and its consoles for good, so they are put back.
        for name in ("handlers", "propagate"):
            patch.setattr(logger, name, getattr(logger, name))
        display.console.cache_clear()
        try:
            with pytest.raises(SystemExit) as ending:
                main()
        finally:
            logger.setLevel(level)
            display.console.cache_clear()
    return Result(ending.value.code, out.getvalue(), err.getvalue())
