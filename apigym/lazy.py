"""Public names that are imported on first use, so that `--help` can read a package's settings and load little else."""

import importlib
import sys
from collections.abc import Callable


def on_first_use(package: str, *modules: str) -> Callable[[str], object]:
    """A package's `__getattr__`. A name of its `__all__` comes from the first of its `modules` that has it."""

    def find(name: str) -> object:
        if name not in sys.modules[package].__all__:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        imported = (importlib.import_module(f"{package}.{module}") for module in modules)
        return next(getattr(module, name) for module in imported if hasattr(module, name))

    return find
