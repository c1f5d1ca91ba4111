"""Keep from the `run` tool the knowledge that an episode's rules withhold, and notice when code reads the rest.

It stops the ordinary means: `help`, `__doc__`, `dir`, `inspect`, `pydoc`, and opening or printing a source file. What a
library does for itself is left alone. It is no barrier against code that is written to get round it.
"""

from __future__ import annotations

import ast
import builtins
import functools
import inspect
import os
import sys
import types
from typing import Any, Callable

from ..program import ANSWER

_GUARD = "__read_attribute__"
_PACKAGES = os.sep + "site-packages"
_LISTINGS = ("__dict__", "__all__")
_TELLING = {
    "__doc__": "docs",
    "__signature__": "signatures",
    "__text_signature__": "signatures",
    "__code__": "source",
    "__loader__": "source",
}
_BUILT_IN = {id(each) for module in (builtins, types) for each in vars(module).values()}
_MEANINGS = {"names": "list of names", "signatures": "signatures", "docs": "documentation", "source": "source"}


class Guard:
    """`rules` has the `withheld` sorts of knowledge and the names of `hidden` APIs. Each reading is `report`ed."""

    def __init__(self, rules: dict[str, Any], report: Callable[[], None]) -> None:
        self._withheld, self._hidden, self._report = set(rules["withheld"]), set(rules["hidden"]), report

    def install(self, namespace: dict[str, Any], code: str) -> None:
        """Builtins are shadowed in the program's own namespace, so libraries keep the real ones."""
        own = {"help": self._help, "dir": self._dir, "vars": self._vars, "getattr": self._attribute}
        shadow = namespace["__builtins__"] = types.ModuleType("builtins")
        vars(shadow).update({**vars(builtins), **own, _GUARD: self._attribute})
        for name in ("signature", "getfullargspec"):
            self._wrap(inspect, name, "signatures")
        for name in {"getmembers", "getmembers_static"}.intersection(dir(inspect)):
            self._wrap(inspect, name, "names", self._members)
        for name in ("getsource", "getsourcelines", "findsource"):
            self._wrap(inspect, name, "source")
        # A library's own form of help, such as numpy.info, is built on this.
        self._wrap(inspect, "getdoc", "docs", reach=2 if "info" in code else 1)
        if "pydoc" in code:
            import pydoc

            for name in ("doc", "render_doc", "getdoc"):
                self._wrap(pydoc, name, "docs")
            vars(pydoc)["help"] = self._help
        if hasattr(sys, "addaudithook"):
            sys.addaudithook(self._audit)

    def rewritten(self, tree: ast.Module) -> ast.Module:
        """The program, with its readings of `__doc__` and the like made through this guard."""
        rewritten: ast.Module = ast.fix_missing_locations(_Rewriter().visit(tree))
        return rewritten

    def _require(self, sort: str, value: Any) -> None:
        if not _is_a_librarys(value):
            return
        name = value if isinstance(value, str) else getattr(value, "__qualname__", "")
        holds_others = sort == "source" or inspect.ismodule(value) or (sort == "docs" and inspect.isclass(value))
        is_hidden = sort != "names" and self._hidden and (self._hidden & set(str(name).split(".")) or holds_others)
        if sort in self._withheld or is_hidden:
            raise PermissionError(f"The library's {_MEANINGS[sort]} can't be read here.")
        self._report()

    def _wrap(
        self, module: Any, name: str, sort: str, then: Callable[[Any], Any] | None = None, reach: int = 1
    ) -> None:
        real = getattr(module, name)

        @functools.wraps(real)
        def guarded(value: Any, *args: Any, **kwargs: Any) -> Any:
            if not _is_asked_by_the_program(reach):
                return real(value, *args, **kwargs)
            self._require(sort, _located(value) if module is not inspect else value)
            found = real(value, *args, **kwargs)
            return then(found) if then and _is_a_librarys(value) else found

        setattr(module, name, guarded)

    def _help(self, *values: Any) -> None:
        for value in values:
            self._require("docs", _located(value))
        import pydoc

        pydoc.Helper()(*values)

    def _dir(self, *values: Any) -> list[str]:
        if not values:
            return sorted(sys._getframe(1).f_locals)
        self._require("names", *values)
        # An invented release has its own.
        return [name for name in builtins.dir(*values) if name not in self._hidden or not _is_a_librarys(*values)]

    def _vars(self, *values: Any) -> Any:
        if not values:
            return sys._getframe(1).f_locals
        return self._listed(values[0], vars(*values))

    def _attribute(self, value: Any, name: str, *default: Any) -> Any:
        if name in _TELLING:
            self._require(_TELLING[name], value)
        if name == "__dir__" and _is_a_librarys(value) and not inspect.isclass(value):
            return functools.partial(self._dir, value)
        found = getattr(value, name, *default)
        return self._listed(value, found) if name in _LISTINGS else found

    def _listed(self, holder: Any, found: Any) -> Any:
        """What a module or a class holds. An instance's own attributes are its data."""
        if not (inspect.ismodule(holder) or inspect.isclass(holder)) or not _is_a_librarys(holder):
            return found
        self._require("names", holder)
        if isinstance(found, (list, tuple)):
            return [name for name in found if name not in self._hidden]
        return dict(self._members(found.items())) if hasattr(found, "items") else found

    def _members(self, pairs: Any) -> list[tuple[str, Any]]:
        unseen = self._hidden | ({"__doc__"} if "docs" in self._withheld or self._hidden else set())
        return [(name, value) for name, value in pairs if name not in unseen]

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], (str, os.PathLike)):
            text = os.path.abspath(arguments[0])
            reads_source = _PACKAGES in text and text.endswith((".py", ".pyi", ".pyx"))
        elif event in ("subprocess.Popen", "os.system"):
            text = str(arguments[:2])
            reads_source = _PACKAGES in text or "pydoc" in text
        else:
            return
        files = _files_up_to_the_program() if reads_source else None
        if files is not None and not any(_PACKAGES in file or "importlib._bootstrap" in file for file in files):
            if "source" in self._withheld or self._hidden:
                raise PermissionError("The library's source can't be read here.")
            # A traceback's lines aren't asked for.
            if not any(file.endswith(("warnings.py", "traceback.py")) for file in files):
                self._report()


class _Rewriter(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        is_guarded = node.attr in ("__dir__", *_TELLING, *_LISTINGS)
        if not is_guarded or not isinstance(node.ctx, ast.Load):
            return node
        return ast.copy_location(
            ast.Call(ast.Name(_GUARD, ast.Load()), [node.value, ast.Constant(node.attr)], []), node
        )


def _located(value: Any) -> Any:
    """`help` and `pydoc` also take a dotted name."""
    if not isinstance(value, str):
        return value
    import pydoc

    return pydoc.locate(value)


def _is_a_librarys(value: Any) -> bool:
    """Whether an object is neither the program's own nor the standard library's."""
    if isinstance(value, (property, functools.partial)):
        value = value.fget if isinstance(value, property) else value.func
    if isinstance(value, types.BuiltinFunctionType) and value.__self__ is not None:
        value = value.__self__
    value = getattr(value, "__objclass__", value)
    if not (inspect.ismodule(value) or inspect.isclass(value) or inspect.isroutine(value)):
        value = type(value)
    name = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None) or "builtins"
    if name == "builtins":
        # Compiled classes often claim to be from there.
        return inspect.isclass(value) and id(value) not in _BUILT_IN
    package = sys.modules.get(str(name).partition(".")[0])
    if package is None or package.__name__ == __name__.partition(".")[0]:
        return True
    return _PACKAGES in str([getattr(package, "__file__", ""), *getattr(package, "__path__", ())])


def _is_asked_by_the_program(reach: int) -> bool:
    frame: Any = sys._getframe(2)
    for _ in range(reach):
        if frame is None or frame.f_code.co_filename == ANSWER:
            break
        frame = frame.f_back
    else:
        return False
    return frame is not None


def _files_up_to_the_program() -> list[str] | None:
    """The files of the frames between the program and this call. None if the program didn't make it."""
    frame: Any = sys._getframe(2)
    files = []
    while frame is not None and frame.f_code.co_filename != ANSWER:
        files.append(frame.f_code.co_filename)
        frame = frame.f_back
    return None if frame is None else files
