"""Start a fork server: `python boot.py SETTINGS`, with requests on standard input and replies on standard output."""

from __future__ import annotations

import builtins
import importlib
import importlib.util
import json
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

PACKAGE = "_guest"


class _PrivateFinder:
    """Gives the guest its own copy of the builtins, so that an answer that patches them doesn't patch the guest."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != PACKAGE:
            return None
        place = os.path.join(self.folder, *module.split("."))
        file = os.path.join(place, "__init__.py") if os.path.isdir(place) else place + ".py"
        return importlib.util.spec_from_file_location(name, file, loader=_PrivateLoader(name, file))


class _PrivateLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = dict(vars(builtins))
        super().exec_module(module)


def main() -> None:
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != os.path.realpath(folder)]
    sys.meta_path.insert(0, _PrivateFinder(folder))
    importlib.import_module(PACKAGE + ".forking").import_hooked_modules()
    server = importlib.import_module(PACKAGE + ".server")
    del sys.meta_path[0]
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    # This frame stays under every run, and must be hidden from answers as the guest's are.
    globals()["__name__"] = PACKAGE + ".boot"
    settings = json.loads(sys.argv[1])
    sys.argv[:] = ["main.py"]
    server.main(settings)


if __name__ == "__main__":
    main()
