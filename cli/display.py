"""Tables on standard output; progress, notices and errors on standard error. Text is never read as markup."""

import json
import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from apigym.redaction import redact
from apigym.streams import reserve_output
from apigym.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Item = TypeVar("Item")

_SECONDS_BETWEEN_LINES = 15

_json_descriptor: int | None = None


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=None if stream.isatty() else 200)


def plain(text: object) -> str:
    """Text that a model wrote, made unable to drive the terminal."""
    return printable(str(text), keep="\n\t")


def reserve_output_for_json() -> None:
    """Keep standard output for records, unless it is a terminal or a caller has replaced it."""
    global _json_descriptor
    if _json_descriptor is None and not sys.stdout.isatty() and sys.stdout is sys.__stdout__:
        _json_descriptor = reserve_output()


def show_json(record: Mapping[str, object]) -> None:
    if _json_descriptor is None:
        print(json.dumps(record), flush=True)
        return
    with open(_json_descriptor, "w", encoding="ascii", closefd=False) as output:
        print(json.dumps(record), file=output)


def show_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    from rich import box
    from rich.table import Column, Table

    table = Table(
        *(Column(name, overflow="fold") for name in columns), title=title, box=box.SIMPLE_HEAD, title_justify="left"
    )
    for row in rows:
        table.add_row(*("" if cell is None else plain(cell) for cell in row))
    console().print(table)


def notice(text: str) -> None:
    console(stderr=True).print(plain(redact(text)), soft_wrap=True)


def show_error(text: str) -> None:
    notice(f"Error: {text}")


def show_logs() -> None:
    """Show what the library logs, such as the start of a long install."""

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            notice(record.getMessage())

    logger = logging.getLogger("apigym")
    logger.handlers, logger.propagate = [Notices()], False
    logger.setLevel(logging.INFO)


@contextmanager
def progress(title: str, total: int, done: int = 0) -> Iterator[Callable[[str], None]]:
    """Yield `advance(note)`. A terminal gets a live bar, and a log gets a line now and then."""
    from rich import progress as bars

    errors = console(stderr=True)
    columns = (
        bars.TextColumn(title, markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    notes = bars.TextColumn("{task.description}", markup=False)
    bar = bars.Progress(
        *columns,
        notes,
        console=errors,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not errors.is_terminal,
    )
    task = bar.add_task("", total=total, completed=done)
    started = last_line = time.monotonic()

    def advance(note: str = "") -> None:
        nonlocal last_line
        count, now = int(bar.tasks[0].completed) + 1, time.monotonic()
        rate = (count - done) / max(now - started, 1e-9)
        bar.update(task, advance=1, description=f"{rate:.3g}/s  {note}")
        if bar.disable and now - last_line > _SECONDS_BETWEEN_LINES:
            last_line = now
            notice(f"{title} {count}/{total}  {rate:.3g}/s  {(total - count) / rate:.0f} s left  {note}")

    with bar:
        yield advance


def tracked(title: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    with progress(title, total) as advance:
        for item in items:
            advance("")
            yield item
