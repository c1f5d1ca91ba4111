"""Work out, without running it, what the names in a piece of code stand for."""

import ast
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from apigym.tasks.api import Api
from apigym.tasks.releases.catalogue import Catalogue
from apigym.tasks.task import parse

_BUILT_IN = "builtins"
_LITERALS = (ast.Constant, ast.JoinedStr, ast.List, ast.Tuple, ast.Dict, ast.Set, ast.ListComp, ast.DictComp)
_BUILT_IN_TYPES = frozenset({"str", "bytes", "int", "float", "list", "tuple", "dict", "set"})


@dataclass
class Scope:
    """The names after some statements. A receiver's class comes from a constructor, an annotation or a return type.

    Attributes:
        assume: The import for a name that no statement binds, as documentation takes `np` for granted.
    """

    catalogues: tuple[Catalogue, ...]
    assume: Callable[[str], str | None] = lambda name: None
    _paths: dict[str, str | None] = field(default_factory=dict)
    _classes: dict[str, str | None] = field(default_factory=dict)
    _returns: dict[str, str | None] = field(default_factory=dict)
    _starred: list[str] = field(default_factory=list)

    def after(self, statements: Iterable[ast.stmt]) -> "Scope":
        for statement in statements:
            self._learn(statement)
        return self

    def path(self, node: ast.expr) -> str | None:
        """The dotted path that a name or attribute refers to. A method's goes through its receiver's class."""
        match node:
            case ast.Name(name):
                if name not in self._paths:
                    starred = (f"{module}.{name}" for module in self._starred)
                    self._paths[name] = next(filter(self.api, starred), None)
                    if not self._paths[name] and (statement := self.assume(name)):
                        self.after(parse(statement).body)
                return self._paths[name]
            case ast.Attribute(owner, name):
                home = self.class_of(owner) or self.path(owner)
                return home and f"{home}.{name}"
        return None

    def api(self, path: str | None) -> Api | None:
        return next((api for each in self.catalogues if path and (api := each.get(path))), None)

    def class_of(self, node: ast.expr) -> str | None:
        """The path of the class of an expression's value, where the code tells."""
        match node:
            case ast.Name(name):
                return self._classes.get(name)
            case ast.Call(ast.Name(name)) if name in self._returns:
                return self._returns[name]
            case ast.Call(callee):
                path = self.path(callee)
                if api := self.api(path):
                    return path if api.kind == "class" else self._returned_by(api, str(path))
        return _BUILT_IN if isinstance(node, _LITERALS) else None

    def annotated(self, node: ast.expr | None) -> str | None:
        """The class that an annotation names, be it quoted, optional or generic."""
        match node:
            case ast.Constant(str(text)) if re.fullmatch(r"[A-Za-z_][\w.]*(?<!\.)", text) and text != "None":
                return self.annotated(_dotted(text))
            case ast.BinOp(first, ast.BitOr(), second):
                return self.annotated(first) or self.annotated(second)
            case ast.Subscript(ast.Name("Optional") | ast.Attribute(attr="Optional"), inner):
                return self.annotated(inner)
            case ast.Subscript(outer):
                return self.annotated(outer)
            case ast.Name(name) if name in _BUILT_IN_TYPES:
                return _BUILT_IN
            case ast.Name() | ast.Attribute():
                return self.path(node)
        return None

    def _returned_by(self, api: Api, path: str) -> str | None:
        words = set(re.findall(r"[\w.]+", api.returns)) - {"None", "Optional"}
        if len(words) != 1:
            return None
        if words == {"Self"}:
            return path.rpartition(".")[0]
        named = next((path for each in self.catalogues if (path := each.public_path(min(words)) or "")), None)
        return named if (found := self.api(named)) and found.kind == "class" else None

    def _learn(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Import(aliases):
                for each in aliases:
                    root = each.name.partition(".")[0]
                    self._bind(each.asname or root, each.name if each.asname else root)
            case ast.ImportFrom(str(module), aliases, 0):
                self._starred += [module for each in aliases if each.name == "*"]
                for each in aliases:
                    self._bind(each.asname or each.name, f"{module}.{each.name}")
            case ast.Assign([ast.Name(name)], value):
                kind, path = self.class_of(value), self.path(value)
                is_data = (api := self.api(path)) is not None and api.kind == "property"
                self._bind(name, None if is_data else path, kind)
            case ast.Assign(targets):
                for node in (node for each in targets for node in ast.walk(each)):
                    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                        self._bind(node.id)
            case ast.AnnAssign(ast.Name(name), annotation):
                self._bind(name, None, self.annotated(annotation))
            case ast.FunctionDef(name=name, returns=annotation):
                self._bind(name)
                self._returns[name] = self.annotated(annotation)
            case ast.ClassDef(name=name):
                self._bind(name)

    def _bind(self, name: str, path: str | None = None, kind: str | None = None) -> None:
        self._paths[name], self._classes[name] = path, kind
        self._returns.pop(name, None)


def _dotted(text: str) -> ast.expr:
    owner, _, name = text.rpartition(".")
    return ast.Attribute(_dotted(owner), name, ast.Load()) if owner else ast.Name(name, ast.Load())
