"""Run trivial trials in the server, so that children inherit warm caches instead of each filling its own.

They use nothing of any task or answer, which the server never sees.
"""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from ..wire import to_json
from . import trial

_MODULE = "_rehearsal"
_REPEATS = 10
_ALTERATION = {"how": "shift", "returns": "value", "returned": None, "spare": ["echo"], "constants": []}
# Values that the encoder has code for. Text is left out, since a library may start threads to handle it.
_CONTEXTS = {
    "builtins": "data = [1.5, 2, {'a': (None, True)}]",
    "numpy": "import numpy\ndata = [numpy.arange(4).reshape(2, 2) + 1, numpy.array([0.5, 1.5]), numpy.float64(2)]",
    "pandas": "import pandas\ndata = [pandas.Series([0.5, 1.5]) + 1, pandas.Series([1, 2], [3, 4]) > 1, "
    "pandas.DataFrame([[1, 0.5]])]",
}


def rehearse() -> None:
    """Once for each of the libraries, when it has been imported."""
    for library in [name for name in _CONTEXTS if name in sys.modules]:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        vars(module)["target"] = lambda items, step=1: items[::step]
        run = {"given": "", "steps": "", "value": "result"}
        signature = {"positional": ["items", "step"], "defaults": {"step": ""}}
        plan = {"api": f"{_MODULE}.target", "kind": "function", "names": ["target"], "sites": []}
        job = {
            "context": _CONTEXTS.pop(library),
            "answer": f"import {_MODULE}\nresult = {_MODULE}.target(data, step=-1)",
            "watch": {"plans": [{**plan, "signature": signature}]},
            "runs": [run, run],
            "probes": [{**run, "alter": _ALTERATION}],
        }
        target = module.target
        for _ in range(_REPEATS):
            vars(module)["target"] = target
            trial.perform(job, _discard)
        del sys.modules[_MODULE]


def _discard(event: dict[str, Any]) -> None:
    to_json(event)
