"""Decide which objects a library offers, and under which paths, the documented one first."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import warnings
from types import ModuleType
from typing import Any, Iterator, NamedTuple

from .facts import attribute, is_class, module_of, underlying
from .imports import Importer, warns_about
from .manual import Manual, functions_of, returned_by
from .modules import folders_of, is_compiled, is_stand_in, namespace, unlisted_names

_STANDARD_LIBRARY = os.path.dirname(os.__file__)
_INTERNAL_MODULE = re.compile(r"\.(internals?|impl|compat)(\.|$)")
_SAYS_INTERNAL = re.compile(
    r"(?i)not (meant |intended )?for (public|external) use|internal use only|(module|package) is private"
    r"|\A\W*(internal|private) (util|helper)|(module|package) is not part of the public"
)
# Nobody dates plumbing for its readers, or shows them how to call it.
_FOR_USERS = re.compile(r"(?m)^\s*(\.\. versionadded::|!!! version-added|Examples?:*$)")
_SAYS_DEPRECATED = re.compile(r"(?i)\A\W*deprecated|(this|the) \S* ?(sub)?(module|package) (is|has been) deprecated")


class Export(NamedTuple):
    """An object, and the module or class that holds it as `name` at the first of its `paths`."""

    owner: Any
    name: str
    value: Any
    paths: list[str]
    private: bool
    deprecated: bool


class _Sighting(NamedTuple):
    module: str
    name: str
    value: Any
    offered: bool
    deprecated: bool


def find_exports(
    library: str, modules: dict[str, ModuleType], importer: Importer, hints: dict[str, list[str]], manual: Manual
) -> list[Export]:
    """Functions and classes, then the members of public classes. `hints` adds names that `dir` doesn't show."""
    by_object: dict[int, list[_Sighting]] = {}
    for name, module in modules.items():
        with importer.attempt(f"{name}.*") as allowed:
            for sighting in _sightings(library, name, module, hints.get(name, []), importer, manual) if allowed else ():
                by_object.setdefault(id(sighting.value), []).append(sighting)
    internal = _internal_modules(library, modules)
    leftovers = _implementation_modules(modules, list(by_object.values()))
    retired = importer.deprecated | {
        name for name in modules if name != library and _SAYS_DEPRECATED.search(_opening(modules[name]))
    }

    def standing(sighting: _Sighting) -> tuple[bool, bool]:
        hidden = not sighting.offered or sighting.module in internal
        hidden = hidden and f"{sighting.module}.{sighting.name}" not in manual.listed
        return hidden, sighting.deprecated or any(parent in retired for parent in _lineage(sighting.module))

    exports, advertised = [], set()
    for sightings in by_object.values():
        sightings.sort(key=lambda each: (standing(each), _rank(each)))
        best = sightings[0]
        private, deprecated = standing(best)
        paths = [f"{each.module}.{each.name}" for each in sightings if standing(each) == standing(best)]
        is_plumbing = all(each.module in leftovers for each in sightings) and manual.listed.isdisjoint(paths)
        private = private or (is_plumbing and not _FOR_USERS.search(str(attribute(best.value, "__doc__"))))
        exports.append(Export(modules[best.module], best.name, best.value, paths, private, deprecated))
        if not private and any(_advertises(library, path.rpartition(".")[0], modules) for path in paths):
            advertised.add(paths[0])
    if manual.is_reference_of([each.paths for each in exports if each.paths[0] in advertised]):
        exports = _without_strays(exports, advertised, manual)
    return exports + _members(library, [each for each in exports if is_class(each.value) and not each.private])


def _advertises(library: str, name: str, modules: dict[str, ModuleType]) -> bool:
    """Whether a module's names were chosen for users, and aren't just whatever a file defines."""
    module = modules[name]
    return name == library or _listed(module) is not None or bool(folders_of(module)) or is_compiled(module)


def _without_strays(exports: list[Export], advertised: set[str], manual: Manual) -> list[Export]:
    """Make private what neither the code nor the pages offer, unless users are handed it or shown its use."""
    known = [each for each in exports if each.paths[0] in advertised or manual.mentions(each.paths, each.value)]
    kept, returned = {each.paths[0] for each in known}, returned_by(each.value for each in known if not each.private)

    def is_stray(export: Export) -> bool:
        if export.private or export.paths[0] in kept or (is_class(export.value) and export.name in returned):
            return False
        return not any(_FOR_USERS.search(str(attribute(each, "__doc__"))) for each in functions_of(export.value))

    return [each._replace(private=True) if is_stray(each) else each for each in exports]


def _sightings(
    library: str, name: str, module: ModuleType, hints: list[str], importer: Importer, manual: Manual
) -> Iterator[_Sighting]:
    listed = _listed(module)
    is_front = bool(folders_of(module)) or is_compiled(module)
    own_name = namespace(module).get("__name__")
    names = {*namespace(module), *hints, *(unlisted_names(name, module) if listed is None else listed)}
    with contextlib.suppress(Exception):
        names.update(dir(module))
    for key in sorted(each for each in names if isinstance(each, str)):
        if key.startswith("__") or not key.isidentifier():
            continue
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            value = attribute(module, key)
        if value is None and key in (listed or ()):
            importer.note_failure(name, key)
        if not callable(value):
            continue
        home = module_of(value)
        home = name if home == own_name and _belongs(library, home) else home
        if listed and key in listed and not key.startswith("_"):
            if _belongs(library, home) or not _is_standard(home):
                yield _Sighting(name, key, value, True, warns_about(key, caught))
        elif home == name or (_belongs(library, home) and not key.startswith("_")):
            # A plain module that imports a name from a public sibling is using it, not offering it.
            shown = home == name or is_front or key in hints or _fronts(name, home)
            shown = shown or f"{name}.{key}" in manual.listed or (is_stand_in(module) and "._" in f".{home}")
            offered = (listed is None or key in hints) and not key.startswith("_")
            if shown:
                yield _Sighting(name, key, value, offered, warns_about(key, caught))


def _fronts(module: str, home: str) -> bool:
    """Whether `module` is the public face of a private one, as `a.b` is of `a._b` or `a._b_impl`."""
    return "._" in f".{home}" and module.rpartition(".")[2] in home.rpartition(".")[2]


def _rank(sighting: _Sighting) -> tuple[Any, ...]:
    """The documented path has the object's own name, in the highest package above where it is defined."""
    home = module_of(sighting.value)
    return (
        sighting.name != attribute(sighting.value, "__name__"),
        sighting.module not in _lineage(home),
        sighting.module.count("."),
        sighting.module,
        sighting.name,
    )


def _internal_modules(library: str, modules: dict[str, ModuleType]) -> set[str]:
    """Modules that are private without an underscore, such as `pandas.core`."""
    children = {name for name in modules if name.rpartition(".")[0] == library}
    named = {f"{library}.{key}" for key in _listed(modules.get(library)) or ()} & children
    # A package whose `__all__` names most of its submodules means to leave out the rest.
    roots = children - named if len(named) >= 3 and 2 * len(named) > len(children) else set()
    roots |= {name for name in modules if name != library and _SAYS_INTERNAL.search(_opening(modules[name]))}
    return {name for name in modules if roots & set(_lineage(name)) or _INTERNAL_MODULE.search(name[len(library) :])}


def _implementation_modules(modules: dict[str, ModuleType], objects: list[list[_Sighting]]) -> set[str]:
    """Modules without `__all__` from which a package lifts a good share of the names. What it leaves is plumbing."""
    lifted: dict[str, list[bool]] = {}
    for sightings in objects:
        offering = {each.module for each in sightings if each.offered}
        home = module_of(sightings[0].value)
        if home in offering and _listed(modules[home]) is None and not folders_of(modules[home]):
            lifted.setdefault(home, []).append(len(offering) > 1)
    return {name for name, flags in lifted.items() if 3 * sum(flags) >= len(flags)}


def _members(library: str, classes: list[Export]) -> list[Export]:
    """Each method and property once, under the most basic public classes that have it."""
    public = {id(each.value) for each in classes}
    found: dict[tuple[int, str], Export] = {}
    opened, shared = set(public), []
    pending = sorted(classes, key=lambda each: (each.deprecated, each.paths[0].count("."), each.paths[0]))
    for holder in pending:
        for home, name in _own_members(library, holder.value, public):
            value = attribute(holder.value, name)
            paths = [f"{path}.{name}" for path in holder.paths]
            key = (id(home), name)
            if key in found:
                found[key].paths.extend(paths)
                continue
            found[key] = Export(holder.value, name, value, paths, False, holder.deprecated)
            if not is_class(value):
                continue
            # A nested class or an accessor has members of its own. Any other class here is only a setting's value.
            is_nested = value.__qualname__ == f"{home.__qualname__}.{name}"
            if (is_nested or vars(home)[name] is not value) and _belongs(library, module_of(value)):
                if id(value) not in opened:
                    opened.add(id(value))
                    pending.append(found[key])
                else:
                    shared.append((found[key], value))
            else:
                del found[key]
    for accessor, value in shared:
        for member in (each for each in found.values() if each.owner is value):
            member.paths.extend(f"{path}.{member.name}" for path in accessor.paths)
    return _merge_synonyms(list(found.values()))


def _own_members(library: str, kind: type, public: set[int]) -> Iterator[tuple[type, str]]:
    """The public names of a class, each with the base that defines it.

    What it has from a public or foreign base is that base's API. So is an override with no docstring of its own.
    """
    bases = kind.__mro__
    covered = {id(above) for base in bases[1:] if id(base) in public for above in base.__mro__}
    covered |= {id(base) for base in bases[1:] if not _belongs(library, module_of(base))}
    inherited = {name for base in bases if id(base) in covered for name in vars(base)}
    seen = set()
    for base in bases:
        for name, stored in list(vars(base).items()):
            is_public = isinstance(name, str) and name.isidentifier() and not name.startswith("_")
            is_first = is_public and id(base) not in covered and name not in seen
            if is_first and (name not in inherited or attribute(underlying(base, name, stored), "__doc__")):
                yield base, name
            seen.add(name)


def hidden_paths(library: str) -> dict[tuple[int, str], list[str]]:
    """By an object's id and name, every path to it through the library's loaded modules, private ones too."""
    paths: dict[tuple[int, str], list[str]] = {}
    for name, module in sorted(sys.modules.items()):
        if library in _lineage(name) and issubclass(type(module), ModuleType):
            for key, value in namespace(module).items():
                if callable(value):
                    paths.setdefault((id(value), key), []).append(f"{name}.{key}")
    return paths


def _merge_synonyms(members: list[Export]) -> list[Export]:
    """Join the names that one class has for one function, as `agg` and `aggregate`."""
    merged: dict[tuple[int, Any], Export] = {}
    for member in sorted(members, key=lambda each: each.name != attribute(each.value, "__name__")):
        first = merged.setdefault(
            (id(member.owner), id(member.value) if callable(member.value) else member.name), member
        )
        if first is not member:
            first.paths.extend(member.paths)
    return list(merged.values())


def _listed(module: ModuleType | None) -> set[str] | None:
    names = attribute(module, "__all__")
    return {name for name in names if isinstance(name, str)} if isinstance(names, (list, tuple, set)) else None


def _opening(module: ModuleType) -> str:
    """The start of a module's docstring, or the comment that stands in its place."""
    text = namespace(module).get("__doc__")
    file = namespace(module).get("__file__")
    if not isinstance(text, str) and isinstance(file, str) and file.endswith(".py") and os.path.isfile(file):
        with open(file, errors="replace") as source:
            return " ".join(line for line in source.read(300).split("\n") if line.startswith("#"))
    return " ".join(str(text).split())[:300]


def _lineage(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts) + 1)]


def _belongs(library: str, module: str) -> bool:
    """An object with no module is compiled, and taken for the library's. `_name` is often a library's compiled half."""
    return not module or library in _lineage(module.lstrip("_"))


def _is_standard(module: str) -> bool:
    root = module.partition(".")[0]
    file = attribute(sys.modules.get(root), "__file__") or ""
    return root in sys.builtin_module_names or (file.startswith(_STANDARD_LIBRARY) and "-packages" not in file)
