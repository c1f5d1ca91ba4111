"""The list of commands, and how errors become messages and exit codes."""

import atexit
import io
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from apigym import ApigymError, InputError, __version__
from apigym.cli import (
    adapt,
    build,
    demo,
    discover,
    doctor,
    export,
    grade,
    imports,
    init,
    invent,
    play,
    report,
    run,
    search,
    serve,
    tasks,
    train,
    vary,
    verify,
)
from apigym.cli.display import show_error, show_logs
from apigym.cli.flags import ByTopic, add_command

_EXIT_SECONDS = 5

COMMANDS: dict[str, tuple[Callable[..., None], ...]] = {
    "Start": (demo.demo, play.play, doctor.doctor),
    "Look at a suite": (tasks.tasks, verify.verify, search.search, search.recall),
    "Make a suite": (init.init, discover.discover, build.build, invent.invent, vary.vary, imports.import_, init.schema),
    "Measure": (run.run, grade.grade, run.regrade, report.report),
    "Train": (train.train, export.export, adapt.adapt),
}

app = typer.Typer(
    cls=ByTopic, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
for topic, commands in COMMANDS.items():
    for command in commands:
        add_command(app, command, topic)
app.add_typer(serve.app, name="serve", rich_help_panel="Serve")


@app.callback(invoke_without_command=True)
def _start(version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False) -> None:
    """Measure and train how well LLM agents use library APIs that are newer than their training data."""
    if version:
        print(f"apigym {__version__}")
        raise typer.Exit
    show_logs()


def main() -> None:
    """The `apigym` command."""
    try:
        _run_command()
    except SystemExit as ending:
        if _is_the_program():
            _exit_soon(ending.code if isinstance(ending.code, int) else int(bool(ending.code)))
        raise


def _is_the_program() -> bool:
    """Another program that calls `main` may catch its exit and go on."""
    program = sys.modules["__main__"]
    script = Path(getattr(program, "__file__", ""))
    return script.name == "apigym" or script.parent.name == "apigym.exe" or program.__package__ == "apigym.cli"


def _exit_soon(code: int) -> None:
    """Python's exit waits for every thread, and an agent may have left one that never ends."""

    def leave() -> None:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(code)

    timer = threading.Timer(_EXIT_SECONDS, leave)
    timer.daemon = True
    timer.start()
    # Exit functions are called once the threads have ended, and may then take their time.
    atexit.register(timer.cancel)


def _run_command() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What a terminal's encoding lacks is shown as an escape.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="apigym")
    except ApigymError as error:
        show_error(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except OSError as error:
        # A full disk or a forbidden file can turn up at any write, and says all that there is to say.
        show_error(str(error))
        sys.exit(1)
