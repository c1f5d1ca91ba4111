"""The job that finds restatements: report the context's inputs, and then the values that an answer gives them."""

from __future__ import annotations

import contextlib
from typing import Any, Callable

from ..program import ANSWER, CONTEXT, compile_step, fresh_namespace
from ..seeding import seed_all
from ..values.encoder import Encoder

_MOST_ITEMS = 200_000


def perform(job: dict[str, Any], emit: Callable[[dict[str, Any]], None]) -> None:
    namespace = fresh_namespace()

    def report(step: int | None, names: list[str]) -> None:
        for name in names:
            with contextlib.suppress(Exception):
                value = Encoder(_MOST_ITEMS).encode(namespace[name])
                emit({"event": "input", "step": step, "name": name, "value": value})

    exec(compile_step(job["context"], CONTEXT), namespace)
    report(None, sorted({name for _, names in job["steps"] for name in names}))
    # The context has drawn random numbers, which an answer that restates it draws again.
    seed_all()
    for step, (code, names) in enumerate(job["steps"]):
        with contextlib.suppress(Exception):
            exec(compile_step(code, ANSWER), namespace)
            report(step, names)
