"""Give every run the same random numbers, whether a library was imported by the server or by the run itself."""

from __future__ import annotations

import random
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Callable

_SEED = 0
_SEEDERS: dict[str, Callable[[Any], object]] = {
    "numpy.random": lambda module: module.seed(_SEED),
    "torch": lambda module: module.default_generator.manual_seed(_SEED),
}


def seed_all() -> None:
    """Seed the global generators that have been imported."""
    random.seed(_SEED)
    for name, seed in _SEEDERS.items():
        if name in sys.modules:
            seed(sys.modules[name])


def install() -> None:
    """Seed the others when they are imported."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name in _SEEDERS else None
        if spec is None or not spec.has_location:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            _SEEDERS[name](module)

        loader.exec_module = execute_and_seed
        return spec
