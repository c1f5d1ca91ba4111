"""Find the variables that only hold what the answer has just made. Changing those leaves nothing to a later run."""

import ast
import re

from apigym.grading.labels.mentions import Names
from apigym.grading.replies.statements import dotted

_DISPLAYS = (ast.Constant, ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp)
_MAKERS = re.compile(
    r"list|dict|set|sorted|collections\.(Counter|OrderedDict|defaultdict|deque)|numpy\.(empty|full|ones|zeros)(_like)?"
)


def own_objects(names: Names) -> set[str]:
    """Scopes are not told apart, so a name counts only if every binding of it does."""
    if any(name.startswith("*") for name in names.imports):
        return set()
    bindings = _bindings(names)
    given = set(re.findall(r"\w+", names.context)).union(names.imports)
    return {
        name
        for name, values in bindings.items()
        if name not in given and all(_is_new(value, names, bindings) for value in values)
    }


def _bindings(names: Names) -> dict[str, list[ast.AST]]:
    """For each name, the values that are assigned to it, and the nodes that bind it in any other way."""
    found: dict[str, list[ast.AST]] = {}
    assigned: dict[ast.AST, ast.AST | None] = {}
    for node in names.nodes:
        match node:
            case ast.Name(name, ast.Store()):
                if value := assigned.get(node, node):
                    found.setdefault(name, []).append(value)
            case ast.Name() | ast.Attribute() | ast.Constant() | ast.Call() | ast.alias():
                pass
            case ast.Assign([target], value) | ast.AnnAssign(target, value=value):
                assigned[target] = value
            case ast.AugAssign(target):
                assigned[target] = None
            case ast.arg(str(name)) | ast.MatchMapping(rest=str(name)) | ast.AST(name=str(name)):  # type: ignore[misc]
                found.setdefault(name, []).append(node)
    return found


def _is_new(value: ast.AST, names: Names, bindings: dict[str, list[ast.AST]]) -> bool:
    if not isinstance(value, ast.Call):
        return isinstance(value, _DISPLAYS)
    if isinstance(value.func, ast.Attribute) and value.func.attr == "copy":
        return names.defined.isdisjoint({"copy", ".copy"})
    first, dot, rest = dotted(value.func).partition(".")
    if first in bindings:
        is_class = not rest and first not in names.imports and all(map(_is_simple_class, bindings[first]))
        return is_class and "__new__" not in bindings
    return bool(_MAKERS.fullmatch(names.imports.get(first, first) + dot + rest))


def _is_simple_class(node: ast.AST) -> bool:
    """A base, a metaclass or a decorator could make it hand out an object that is already there."""
    if not isinstance(node, ast.ClassDef) or node.bases or node.keywords:
        return False
    decorators = (each.func if isinstance(each, ast.Call) else each for each in node.decorator_list)
    return all(dotted(each) in ("dataclass", "dataclasses.dataclass") for each in decorators)
