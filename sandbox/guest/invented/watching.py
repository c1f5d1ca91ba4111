"""Let the monitor watch a target that an invented release changed. Only a call of its stand-in counts."""

from __future__ import annotations

import inspect
from typing import Any

from ..monitoring import hooks, targets
from ..monitoring.arguments import read_signature
from ..monitoring.monitor import Monitor
from . import release
from .stand_ins import Changed, watchers


def locate(api: str) -> dict[str, Any]:
    """A plan for watching any target, changed or not."""
    changed = _change_at(api)
    if changed is None:
        return targets.locate(api)
    target = _stand_in(changed)
    paths = changed.change["new_paths"]
    named = {"names": sorted({path.rpartition(".")[2] for path in paths}), "paths": sorted(paths)}
    if isinstance(target, type):
        return {**targets.locate(api), **named}
    kind = changed.change["kind"]
    signature = read_signature((lambda self: None) if kind == "property" else getattr(target, "__func__", target))
    return {"api": api, "kind": kind, "sites": [], "signature": signature, **named}


def install(plan: dict[str, Any], monitor: Monitor, namespace: dict[str, Any]) -> None:
    changed = _change_at(plan["api"])
    if changed is None:
        hooks.install(plan, monitor, namespace)
        return
    # The library's own code calls the API by its real names, and never on the answer's behalf.
    real_names = [path.rpartition(".")[2] for path in changed.change["paths"]]
    target = _stand_in(changed)
    if isinstance(target, type):
        hooks.install({**plan, "names": plan["names"] + real_names}, monitor, namespace)
        # A compiled class is watched through a proxy, which the hook has left in its module.
        release.stand_ins[changed] = release.loaded(plan["api"]) or target
    else:
        watchers[changed] = lambda *call: monitor.call(plan, plan["signature"], *call)


def _stand_in(changed: Changed) -> Any:
    """What the program gets. The guest itself would be given the real object."""
    path = changed.change["paths"][0]
    owner = targets.resolve(path)[0]
    if changed.change["kind"] in ("function", "class"):
        return release.stand_in_for(changed, path)
    stored = inspect.getattr_static(owner, changed.name)
    return getattr(stored, "invented", stored).__get__(None, owner)


def _change_at(api: str) -> Changed | None:
    return next((changed for changed in release.changes if api in changed.change["new_paths"]), None)
