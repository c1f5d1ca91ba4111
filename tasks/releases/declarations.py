"""What a library declares but its objects don't show: stubs' signatures and docstrings, and lazily loaded names."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

import griffe

from apigym.tasks.api import Api, Parameter
from apigym.tasks.task import parse, parsing

_LAZY_NAME = re.compile(r"""["']([A-Za-z]\w*)["']""")


class Declarations:
    """`files` holds the text of stubs and lazy modules, by path below the library."""

    def __init__(self, library: str, files: dict[str, str]) -> None:
        self._files = [(_module_name(library, name), name, text) for name, text in files.items()]
        self._visited: dict[str, griffe.Module | None] = {}

    def lazy_names(self) -> dict[str, list[str]]:
        """By module, names that its `__getattr__` may serve. Only an import can confirm them."""
        names: dict[str, set[str]] = {}
        lazy = {module for module, file, _ in self._files if file.endswith(".py")}
        for module, file, text in self._files:
            if module in lazy and (tree := self._visit(module, file, text)):
                unloaded = [
                    name for name, member in tree.members.items() if file.endswith(".pyi") or not member.runtime
                ]
                served = set(_LAZY_NAME.findall(text))
                names.setdefault(module, set()).update(unloaded if file.endswith(".pyi") else served)
                names[module] -= {name for name, member in tree.members.items() if name not in unloaded}
        return {module: sorted(found) for module, found in names.items()}

    def complete(self, api: Api) -> Api:
        """Give an API that hides its signature the one from its docstring's first line, or else from a stub."""
        if not api.is_opaque or api.private:
            return api
        for overloads in (_in_docstring(api), self._in_stubs(api)):
            parameters = _merge([_parameters(each, api) for each in overloads])
            if overloads and not (parameters and all(each.variadic for each in parameters)):
                returns = api.returns or ("" if api.kind == "class" else str(overloads[0].returns or ""))
                return api.model_copy(update={"parameters": parameters, "declared": True, "returns": returns})
        return api

    def documented(self, api: Api) -> Api:
        """Give an API that has no docstring its stub's."""
        for holder in () if api.doc or api.private else self._holders(api):
            found = [holder] if api.kind == "class" else [holder.members.get(api.name), *_overloads(holder, api.name)]
            for each in found:
                if isinstance(each, griffe.Object) and each.docstring and each.docstring.value:
                    return api.model_copy(update={"doc": each.docstring.value})
        return api

    @cached_property
    def _stubs_by_name(self) -> dict[str, list[tuple[str, str, str]]]:
        index: dict[str, list[tuple[str, str, str]]] = {}
        for entry in self._files:
            if entry[1].endswith(".pyi"):
                for name in set(re.findall(r"\b(?:def|class) (\w+)", entry[2])):
                    index.setdefault(name, []).append(entry)
        return index

    def _in_stubs(self, api: Api) -> list[griffe.Function]:
        names = ("__init__", "__new__") if api.kind == "class" else (api.name,)
        overloads = (list(_overloads(holder, name)) for holder in self._holders(api) for name in names)
        return next(filter(None, overloads), [])

    def _holders(self, api: Api) -> Iterator[griffe.Module | griffe.Class]:
        """The stubs that may declare an API: its module's for a function, and otherwise its class's."""
        stubs = self._stubs_by_name.get(api.name, [])
        near = [entry for entry in stubs if any(_holder(path, api) == entry[0] for path in (*api.paths, api.origin))]
        for module, file, text in near or (stubs if len(stubs) == 1 or api.is_member else []):
            holder: griffe.Object | griffe.Alias | None = self._visit(module, file, text)
            if holder and api.kind != "function":
                holder = holder.members.get(api.path.split(".")[-2] if api.is_member else api.name)
            if isinstance(holder, griffe.Module | griffe.Class):
                yield holder

    def _visit(self, module: str, file: str, text: str) -> griffe.Module | None:
        if file not in self._visited:
            self._visited[file] = _read(module, file, text)
        return self._visited[file]


def _read(module: str, file: str, text: str) -> griffe.Module | None:
    try:
        with parsing():
            return griffe.visit(module, Path(file), text)
    except (SyntaxError, ValueError, RecursionError, griffe.GriffeError):
        # The library may be written for a later Python than the host's.
        return None


def _module_name(library: str, file: str) -> str:
    return ".".join([library, *PurePosixPath(file).with_suffix("").parts]).removesuffix(".__init__")


def _holder(path: str, api: Api) -> str:
    return path.rsplit(".", 2 if api.is_member else 1)[0]


def _overloads(holder: griffe.Module | griffe.Class, name: str) -> Iterator[griffe.Function]:
    """A stub often has overloads and no implementation, and then griffe lists no member."""
    if isinstance(member := holder.members.get(name), griffe.Function):
        yield from member.overloads or [member]
    else:
        yield from holder.overloads.get(name, [])


def _in_docstring(api: Api) -> list[griffe.Function]:
    """Compiled functions open their docstrings with a call, which may put optional parameters in brackets."""
    match = re.match(rf"(?:[\w.]+\.)?{re.escape(api.name)}\((.*?)\)(?: *-> *.+)? *(?:\n|$)", api.doc, re.DOTALL)
    if not match:
        return []
    text = " ".join(match[1].split("\n\n")[0].split()).replace("\\*", "*")
    optional = re.sub(
        r"(?<!=)\[[, ]*([\w, \[\]]+)\]",
        lambda part: "".join(f", {name}=..." for name in re.findall(r"\w+", part[1])),
        text,
    )
    for attempt in (text, re.sub(r"=<[^>]*>", "=...", re.sub(r"^, |(?<=,) *,", "", optional))):
        try:
            source = ast.unparse(parse(f"def f({attempt}): ..."))
        except SyntaxError:
            continue
        if module := _read("docstring", "docstring.py", source):
            return list(_overloads(module, "f"))
    return []


def _parameters(function: griffe.Function, api: Api) -> list[Parameter]:
    parameters = [
        Parameter.model_validate(
            {
                "name": each.name,
                "kind": each.kind.value if each.kind else "positional or keyword",
                "default": None
                if each.default is None or "variadic" in str(each.kind and each.kind.value)
                else str(each.default),
                "annotation": str(each.annotation or ""),
            }
        )
        for each in function.parameters
    ]
    is_bound = api.kind != "function" and parameters and parameters[0].name in ("self", "cls", "subtype")
    return parameters[1:] if is_bound else parameters


def _merge(overloads: list[list[Parameter]]) -> tuple[Parameter, ...]:
    """One signature that has every overload's parameters. One is optional if any overload does without it."""
    merged: dict[str, Parameter] = {}
    for overload in sorted(overloads, key=len, reverse=True):
        for each in overload:
            first = merged.setdefault(each.name, each)
            if first.required and each.default is not None:
                merged[each.name] = first.model_copy(update={"default": each.default})
    for name, each in merged.items():
        if each.required and any(name not in [other.name for other in overload] for overload in overloads):
            merged[name] = each.model_copy(update={"default": "..."})
    order = [kind.value for kind in griffe.ParameterKind]
    return tuple(sorted(merged.values(), key=lambda each: order.index(each.kind)))
