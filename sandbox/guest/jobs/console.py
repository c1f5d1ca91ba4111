"""The job behind the `run` tool: execute code after the context, unwatched, and print as a notebook would."""

from __future__ import annotations

import ast
import os
import re
import sys
import traceback
from typing import Any, Callable

from ..program import ANSWER, CONTEXT, compile_step, fresh_namespace

_GUEST = os.path.dirname(os.path.dirname(__file__))
_INSTALL_FOLDER = re.compile(r'File "[^"]*/(?:site-packages|python3\.\d+)/')


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    namespace = fresh_namespace()
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    try:
        exec(compile_step(job["context"], CONTEXT), namespace)
        _run_and_echo(job["code"], namespace)
    except BaseException as error:
        _print_traceback(error)
        emit({"event": "finished", "raised": type(error).__name__})
    else:
        emit({"event": "finished", "raised": None})


def _run_and_echo(source: str, namespace: dict[str, Any]) -> None:
    whole = compile_step(source, ANSWER)
    tree = ast.parse(source)
    last = tree.body.pop() if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(whole, namespace)
        return
    exec(compile(tree, ANSWER, "exec", dont_inherit=True), namespace)
    value = eval(compile(ast.Expression(last.value), ANSWER, "eval", dont_inherit=True), namespace)
    if value is not None:
        print(repr(value))


def _print_traceback(error: BaseException) -> None:
    """From the program's first frame on. What lies beneath a stand-in is left out, as if that were compiled."""
    whole = traceback.TracebackException.from_exception(error)
    shown, hiding = [], True
    for frame in whole.stack:
        hiding = frame.filename.startswith(_GUEST) or (hiding and frame.filename not in (CONTEXT, ANSWER))
        if not hiding:
            shown.append(frame)
    whole.stack[:] = shown
    print(_INSTALL_FOLDER.sub('File "', "".join(whole.format())), end="", file=sys.__stderr__)
