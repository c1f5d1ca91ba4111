"""The job behind the `run` tool: execute code after the context, unwatched, and print as a notebook would."""

from __future__ import annotations

import ast
import contextlib
import os
import re
import sys
import traceback
from typing import Any, Callable, Iterator

from ..program import ANSWER, CONTEXT, compile_step, fresh_namespace, show_as
from .withholding import Guard

_GUEST = os.path.dirname(os.path.dirname(__file__))
_INSTALL_FOLDER = re.compile(r'File "[^"]*/(?:site-packages|python3\.\d+)/')
_LIBRARY_LINES = re.compile(r'(  File "[^"]*/site-packages/.*\n)(?:    .*\n)+')


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    """`earlier` holds code that is run first and unseen, to bring back the state that it made."""
    namespace, earlier = fresh_namespace(), job.get("earlier", [])
    rules = job.get("rules") or {"withheld": [], "hidden": []}
    readings: list[None] = []
    guard = Guard(rules, lambda: readings.append(None))
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    raised = None
    try:
        with _unseen() if earlier else contextlib.nullcontext():
            exec(compile_step(job["context"], CONTEXT), namespace)
            guard.install(namespace, "\n".join([*earlier, job["code"]]))
            # Tracebacks find all the code in one file, whose first lines are this run's.
            whole = job["code"]
            for code in earlier:
                with contextlib.suppress(BaseException):
                    _run_and_echo(code, namespace, guard, whole.count("\n") + 1)
                whole += "\n" + code
        compile_step(job["code"], ANSWER)
        show_as(whole, ANSWER)
        _run_and_echo(job["code"], namespace, guard)
    except BaseException as error:
        _print_traceback(error, rules)
        raised = type(error).__name__
    emit({"event": "finished", "raised": raised, "introspected": bool(readings)})


@contextlib.contextmanager
def _unseen() -> Iterator[None]:
    """By descriptor, since code may keep a stream, as a logging handler does."""
    kept = {number: os.dup(number) for number in (1, 2)}
    with open(os.devnull, "w") as nowhere:
        for number in kept:
            os.dup2(nowhere.fileno(), number)
    try:
        yield
    finally:
        for number, stream in ((1, sys.stdout), (2, sys.stderr)):
            stream.flush()
            os.dup2(kept[number], number)


def _run_and_echo(source: str, namespace: dict[str, Any], guard: Guard, lines_above: int = 0) -> None:
    tree = guard.rewritten(ast.parse("\n" * lines_above + source))
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, ANSWER, "exec", dont_inherit=True), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), ANSWER, "eval", dont_inherit=True), namespace)
        if value is not None:
            print(repr(value))


def _print_traceback(error: BaseException, rules: dict[str, Any]) -> None:
    """From the program's first frame on. What lies beneath a stand-in is left out, as if that were compiled."""
    whole = traceback.TracebackException.from_exception(error)
    shown, hiding = [], True
    for frame in whole.stack:
        hiding = frame.filename.startswith(_GUEST) or (hiding and frame.filename not in (CONTEXT, ANSWER))
        if not hiding:
            shown.append(frame)
    whole.stack[:] = shown
    text = "".join(whole.format())
    if "source" in rules["withheld"] or rules["hidden"]:
        text = _LIBRARY_LINES.sub(r"\1", text)
    if "names" in rules["withheld"] or rules["hidden"]:
        text = re.sub(r"\. Did you mean: .*", "", text)
    print(_INSTALL_FOLDER.sub('File "', text), end="", file=sys.__stderr__)
