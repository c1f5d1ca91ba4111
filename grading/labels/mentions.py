"""What an answer's syntax tree says about the names that it uses, and about the target's name above all."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from apigym.grading.execution.trials import Plan
from apigym.grading.trees import walk
from apigym.tasks.task import parse

_MOST_SOURCES = 8
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Chain:
    """A dotted name, such as `np.linalg.norm`. `parts` starts with "" if it hangs on an expression, as in `f().a`."""

    node: ast.Name | ast.Attribute
    parts: tuple[str, ...]
    imported: str | None

    @property
    def path(self) -> tuple[str, ...]:
        """The parts, with an imported first part spelt out."""
        return (*self.imported.split("."), *self.parts[1:]) if self.imported else self.parts


class Names:
    """The names of one answer, with the context's imports in view. Scopes are not told apart."""

    def __init__(self, tree: ast.Module, context: str, plans: Iterable[Plan]) -> None:
        self.tree, self.context = tree, context
        self.nodes = walk(tree)
        self.plans = list(plans)
        self.target_names = {name for plan in self.plans for name in plan.names}
        self.wrapper_names = {name for plan in self.plans for _, name in plan.wrappers}
        self.own_imports = imports_in(self.nodes)
        self.imports = {**context_imports(context), **self.own_imports}

    @cached_property
    def chains(self) -> list[Chain]:
        """Every dotted name that is read, and each of its prefixes."""
        return [
            self._chain(node)
            for node in self.nodes
            if isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load)
        ]

    @cached_property
    def mentions(self) -> list[Chain]:
        """The chains that end in a name of the target, whether or not they lead to it."""
        return [chain for chain in self.chains if chain.path[-1] in self.target_names]

    @cached_property
    def defined(self) -> set[str]:
        """The names and attributes that the answer itself assigns or defines."""
        found = set()
        for node in self.nodes:
            if isinstance(node, _DEFINITIONS):
                found.add(node.name)
            elif isinstance(node, ast.arg):
                found.add(node.arg)
            elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
                found.add(node.id if isinstance(node, ast.Name) else f".{node.attr}")
        return found

    def names_target(self) -> bool:
        """Whether the answer refers to the target by a path that leads to it."""
        looked_up = not self.target_names.isdisjoint(self.looked_up)
        return looked_up or self._names_wrapper or any(map(self._leads_to_target, self.mentions))

    def watch_settings(self, parameters: Sequence[str]) -> dict[str, Any]:
        """What the monitor needs to tell which calls are made on the answer's behalf, and which do no work."""
        texts = [node.value for node in self.nodes if isinstance(node, ast.Constant)]
        written = [name for name in parameters if self.passes_keyword(name) or name in texts]
        return {"parameters": parameters, "written": written, "hands_over": self.hands_over(), "sources": self._sources}

    def hands_over(self) -> bool:
        """Whether the answer may pass the target on, so that other code calls it on the answer's behalf."""
        called = {id(node.func) for node in self.nodes if isinstance(node, ast.Call)}
        used = {chain.parts[0] for chain in self.mentions}
        return (
            self._names_wrapper
            or None in self.looked_up
            or any(id(chain.node) not in called for chain in self.mentions)
            or any(
                path.rpartition(".")[2] in self.target_names
                for name, path in self.own_imports.items()
                if name not in used
            )
            or any(isinstance(node, ast.Constant) and node.value in self.target_names for node in self.nodes)
        )

    def discards_output(self, observed: Iterable[str] = ()) -> bool:
        """Whether the target is named only in statements whose values nothing reads, but prints and assertions."""
        statements = [node for node in self.nodes if isinstance(node, (ast.Expr, ast.Assert))]
        idle = {id(node) for statement in statements for node in walk(statement)}
        read = {chain.parts[0] for chain in self.chains if id(chain.node) not in idle}.union(observed)
        for node in self.nodes:
            if isinstance(node, ast.Assign) and all(
                isinstance(each, ast.Name) and each.id not in read for each in node.targets
            ):
                idle.update(map(id, walk(node)))
        return bool(self.mentions) and all(id(chain.node) in idle for chain in self.mentions)

    def goes_beyond(self, reference: str) -> bool:
        """Whether the answer has an operation that `reference` lacks, which could be doing the target's work."""
        return not _operations(self.nodes) <= _operations(walk(parse(reference))) | {"print"}

    def passes_keyword(self, name: str) -> bool:
        return any(isinstance(node, ast.keyword) and node.arg == name for node in self.nodes)

    @cached_property
    def _sources(self) -> list[str]:
        """The answer's variables that the target's arguments are made from, the nearest first."""
        mentions = {id(chain.node) for chain in self.mentions}
        values: dict[str, list[ast.AST]] = {}
        for node in self.nodes:
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                values.setdefault(node.targets[0].id, []).append(node.value)
        pending: list[ast.AST] = [
            node for node in self.nodes if isinstance(node, ast.Call) and id(node.func) in mentions
        ]
        found: list[str] = []
        while pending and len(found) < _MOST_SOURCES:
            for node in walk(pending.pop(0)):
                if isinstance(node, ast.Name) and node.id in values:
                    found.append(node.id)
                    pending += values.pop(node.id)
        return found[:_MOST_SOURCES]

    @property
    def _names_wrapper(self) -> bool:
        return bool(self.wrapper_names) and any(chain.path[-1] in self.wrapper_names for chain in self.chains)

    @cached_property
    def looked_up(self) -> set[object]:
        """The names that the answer gives to `getattr`, with None for one that it works out as it runs."""
        found: set[object] = set()
        for node in self.nodes:
            match node:
                case ast.Call(ast.Name("getattr"), [_, name, *_]):
                    found.add(name.value if isinstance(name, ast.Constant) else None)
        return found

    def _leads_to_target(self, chain: Chain) -> bool:
        if (chain.parts[0] if len(chain.parts) == 1 else f".{chain.parts[-1]}") in self.defined:
            return False
        dotted = ".".join(chain.path)
        starred = [f"{path}.{dotted}" for name, path in self.imports.items() if name.startswith("*")]
        for plan in self.plans:
            if (chain.imported and dotted in plan.paths) or any(path in plan.paths for path in starred):
                return True
            # The class of a variable is not known without running, so any object's method of that name counts.
            if plan.is_member and chain.path[-1] in plan.names and len(chain.parts) > 1 and not chain.imported:
                return True
        return False

    def _chain(self, node: ast.Name | ast.Attribute) -> Chain:
        parts: list[str] = []
        inner: ast.expr = node
        while isinstance(inner, ast.Attribute):
            parts.append(inner.attr)
            inner = inner.value
        root = inner.id if isinstance(inner, ast.Name) else ""
        return Chain(node, (root, *reversed(parts)), self.imports.get(root))


def imports_in(nodes: Iterable[ast.AST]) -> dict[str, str]:
    """Each imported name, and the path that it stands for. A star import is listed as `*module`."""
    found = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                found[alias.asname or package] = alias.name if alias.asname else package
        elif isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                if alias.name == "*":
                    found[f"*{node.module}"] = node.module
                else:
                    found[alias.asname or alias.name] = f"{node.module}.{alias.name}"
    return found


def modules_in(nodes: Iterable[ast.AST]) -> list[str]:
    """The modules that import statements load. `from a import b` gives `a` and `a.b`, which may be a module."""
    found = []
    for node in nodes:
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            found += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names if alias.name != "*")]
    return found


@lru_cache(maxsize=4096)
def context_imports(context: str) -> dict[str, str]:
    return imports_in(walk(parse(context)))


def _operations(nodes: Iterable[ast.AST]) -> set[object]:
    found: set[object] = set()
    for node in nodes:
        if isinstance(node, ast.Attribute):
            found.add(node.attr)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            found.add(node.func.id)
        elif isinstance(node, (ast.expr, *_DEFINITIONS)) and not isinstance(node, (ast.Name, ast.Constant, ast.Call)):
            found.add(type(node))
    return found
