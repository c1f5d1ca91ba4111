"""Put an invented release's changes in place, in modules that are loaded and in those that are loaded later."""

from __future__ import annotations

import builtins
import contextlib
import importlib
import sys
from types import ModuleType
from typing import Any

from ..monitoring.proxies import library_subclasses, store
from ..program import ANSWER
from . import callers
from .callers import is_kept_to_the_real_release, program_looks_up
from .stand_ins import (
    Caching,
    Changed,
    InventedName,
    RealName,
    SettableInventedName,
    SettableRealName,
    change_constructor,
    function_stand_in,
    has_plain_constructor,
)
from .wording import Renaming

_ABSENT = object()
_UNCHANGED: tuple[str, dict[str, Any]] = ("", {})
namespace_of = vars(ModuleType)["__dict__"].__get__

changes: list[Changed] = []
# By module, then by attribute: the change behind it, and the real path of the object. None hides the attribute.
_attributes: dict[str, dict[str, tuple[Changed, str] | None]] = {}
_new_names: set[str] = set()
# The same for each module that is loaded, with its path. A compiled submodule may not know its own.
_homes: dict[ModuleType, tuple[str, dict[str, tuple[Changed, str] | None]]] = {}
_module_types: dict[type, type] = {}
stand_ins: dict[Changed, Any] = {}
_waiting: dict[tuple[Changed, str], None] = {}


def install(release: dict[str, Any]) -> None:
    """`release` holds `changes`. With `real_for_answer`, the answer alone sees the real release."""
    if release.get("real_for_answer"):
        callers.real_files.add(ANSWER)
    for changed in map(Changed, release["changes"]):
        changes.append(changed)
        paths = [*changed.change["paths"], *changed.change.get("hidden", ())]
        if changed.change["kind"] in ("function", "class"):
            _list_attributes(changed, paths)
        if changed.change["kind"] != "function":
            _waiting.update(dict.fromkeys((changed, path) for path in paths))
    _settle()
    bootstrap: Any = sys.modules["_frozen_importlib"]
    find_and_load = bootstrap._find_and_load

    def find_load_and_settle(name: str, importer: Any) -> Any:
        is_new = name not in sys.modules
        module = find_and_load(name, importer)
        if is_new and name.partition(".")[0] == release["library"]:
            _settle()
        return module

    bootstrap._find_and_load = find_load_and_settle
    if release.get("reflective"):
        builtins.dir = _dir


def loaded(path: str) -> Any:
    """The object at `path` if it is already in memory, or else None. Nothing is imported or computed."""
    names = path.split(".")
    count = next((count for count in range(len(names) - 1, 0, -1) if ".".join(names[:count]) in sys.modules), 0)
    found = sys.modules.get(".".join(names[:count]))
    for name in names[count:]:
        if issubclass(type(found), ModuleType):
            found = namespace_of(found).get(name)
        else:
            home = home_of(found, name)
            found = vars(home)[name] if home else None
    return found


def home_of(kind: Any, name: str) -> type | None:
    """The class that gives `kind` its attribute `name`."""
    return next((base for base in kind.__mro__ if name in vars(base)), None) if issubclass(type(kind), type) else None


def _list_attributes(changed: Changed, paths: list[str]) -> None:
    change = changed.change
    for path in paths:
        module, _, name = path.rpartition(".")
        attributes = _attributes.setdefault(module, {})
        attributes[name] = None if change.get("name") else (changed, path)
        if change.get("name"):
            home = change.get("module") or module
            _attributes.setdefault(home, {}).setdefault(change["name"], (changed, path))
            _new_names.add(change["name"])


def _settle() -> None:
    for name, attributes in _attributes.items():
        for module in (sys.modules.get(name), loaded(name)):
            if module is not None and issubclass(type(module), ModuleType):
                _homes.setdefault(module, (name, {}))[1].update(attributes)
                if type(module) not in _module_types.values():
                    object.__setattr__(module, "__class__", _module_type(type(module)))
    for changed, path in list(_waiting):
        is_class = changed.change["kind"] == "class"
        owner, _, name = path.rpartition(".")
        kind = loaded(path if is_class else owner)
        if issubclass(type(kind), type) and _waiting.pop((changed, path), _ABSENT) is None:
            if is_class:
                _change_class(changed, kind)
            else:
                _change_member(changed, kind, name)


def _module_type(base: Any) -> type:
    """A module keeps its real namespace, which its own functions read. Only attribute access changes."""

    def get_attribute(module: ModuleType, name: str) -> Any:
        home, attributes = _homes.get(module, _UNCHANGED)
        if name in attributes and (not is_kept_to_the_real_release() if name in _new_names else program_looks_up(name)):
            found = attributes[name]
            if found is None:
                raise AttributeError(f"module {home!r} has no attribute {name!r}")
            return stand_in_for(*found)
        value = base.__getattribute__(module, name)
        if name == "__all__" and program_looks_up(name):
            return _listing(value, attributes)
        if name == "__doc__" and type(value) is str:
            return Renaming(changed.change for changed in changes).reword(value, home)
        if name == "__dict__" and program_looks_up(name):
            invented = {key: stand_in_for(*found) for key, found in attributes.items() if found}
            return {**{key: each for key, each in value.items() if key not in attributes}, **invented}
        return value

    def get_missing(module: ModuleType, name: str) -> Any:
        hidden = _homes.get(module, _UNCHANGED)[1].get(name, _ABSENT) is None
        return get_attribute(module, name) if hidden and program_looks_up(name) else base.__getattr__(module, name)

    if base not in _module_types:
        members = {"__getattribute__": get_attribute, "__module__": base.__module__, "__slots__": ()}
        if hasattr(base, "__getattr__"):
            members["__getattr__"] = get_missing
        _module_types[base] = type(base.__name__, (base,), members)
    return _module_types[base]


def _listing(names: Any, attributes: dict[str, Any]) -> list[str]:
    kept = [name for name in names if attributes.get(name, _ABSENT) is not None]
    return kept + [name for name in attributes if name in _new_names and name not in kept]


def real_object(path: str) -> Any:
    """The function or class that the real release has at `path`."""
    module, _, name = path.rpartition(".")
    found = sys.modules.get(module) or loaded(module) or importlib.import_module(module)
    base: Any = next((base for base, ours in _module_types.items() if ours is type(found)), type(found))
    try:
        return base.__getattribute__(found, name)
    except AttributeError:
        return base.__getattr__(found, name)


def keeps_its_class(changed: Changed, real: Any) -> bool:
    """Whether the program gets the real class, and no stand-in."""
    return isinstance(real, type) and (not changed.change.get("parameters") or has_plain_constructor(real))


def stand_in_for(changed: Changed, path: str) -> Any:
    if changed not in stand_ins:
        real = real_object(path)
        if isinstance(real, type):
            _change_class(changed, real)
        stand_ins.setdefault(changed, real if keeps_its_class(changed, real) else function_stand_in(changed, real))
    return stand_ins[changed]


def _change_class(changed: Changed, kind: type) -> None:
    if changed in stand_ins or not keeps_its_class(changed, kind):
        return
    stand_ins[changed] = kind
    if changed.change.get("parameters"):
        change_constructor(changed, kind)
    if changed.doc is not None:
        store(kind, "__doc__", changed.doc)
    # Values are compared by their classes' names, so only a run that is read, and not graded, shows the new one.
    if changed.change.get("shows_name"):
        with contextlib.suppress(TypeError):
            kind.__name__ = kind.__qualname__ = changed.name


def _change_member(changed: Changed, owner: type, name: str) -> None:
    home = home_of(owner, name)
    if home is None or isinstance(vars(home)[name], RealName):
        return
    overrides = [kind for kind in library_subclasses(home) if name in vars(kind)]
    if overrides:
        # An override with documentation of its own is another API.
        apart = {home_of(loaded(path.rpartition(".")[0]), name) for path in changed.change.get("namesakes", ())}
        overrides = [kind for kind in overrides if kind not in apart and not isinstance(vars(kind)[name], RealName)]
    for kind in [home, *overrides]:
        stored = vars(kind)[name]
        if changed.change["kind"] == "property" and hasattr(stored, "__get__") and not hasattr(stored, "__set__"):
            stored = Caching(name, stored)
        is_settable = hasattr(type(stored), "__set__")
        invented = (SettableInventedName if is_settable else InventedName)(changed, kind, name, stored)
        is_renamed = bool(changed.change.get("name"))
        store(
            kind, name, (SettableRealName if is_settable else RealName)(name, stored, None if is_renamed else invented)
        )
        if is_renamed:
            store(kind, changed.name, invented)


def _dir(*holder: Any) -> list[str]:
    if not holder:
        return sorted(sys._getframe(1).f_locals)
    names = dir(*holder)
    if not program_looks_up(None):
        return names
    if issubclass(type(holder[0]), ModuleType):
        return sorted(_listing(names, _homes.get(holder[0], _UNCHANGED)[1]))
    kind = holder[0] if issubclass(type(holder[0]), type) else type(holder[0])
    stored = {name: vars(home_of(kind, name) or object).get(name) for name in names}
    return [name for name in names if not isinstance(stored[name], RealName) or stored[name].invented]  # type: ignore[union-attr]
