"""`apigym init` and `apigym schema`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import plain


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="FOLDER", help="Where to start it. Default: here.", show_default=False)
    ] = Path(),
) -> None:
    """Start a suite of your own, with two commented tasks that verify.

    No file is ever replaced. To have the tasks made for you from a library's new APIs, use `apigym build`.
    """
    from apigym.experiments.new_suite import start_suite

    files = start_suite(folder)
    # A name that starts with a dash would be read as a flag.
    suite = shlex.quote(os.path.join(".", folder) if str(folder).startswith("-") else str(folder))
    lines = [
        "Wrote:",
        *(f"  {file}" for file in files),
        "",
        "The comments in suite.yaml and tasks/ explain the format.",
    ]
    lines += ["Check its tasks, and play one:", f"  apigym verify {suite} --strict", f"  apigym play {suite}"]
    print(plain("\n".join(lines)))


def schema(name: Annotated[str, typer.Argument(metavar="NAME", help="suite, task, knowledge or experiment.")]) -> None:
    """Print the JSON Schema of a suite, task, knowledge or experiment file.

    Save it, and point your editor at it with a first line such as `# yaml-language-server: $schema=task.json`.
    """
    from apigym.experiments.schemas import schema_text

    print(schema_text(name), end="")
