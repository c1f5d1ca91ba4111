"""Sort answers by what they could do besides computing, since the plain ones can be graded faster."""

import ast
import re
import sys

from apigym.grading.execution.own_objects import own_objects
from apigym.grading.labels.mentions import Names, modules_in
from apigym.grading.replies.statements import dotted

_HARMLESS_MODULES = frozenset(
    "__future__ abc bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq "
    "itertools json math numbers numpy pandas pprint re scipy statistics string textwrap typing".split()
)
# Of the rest of the standard library, an answer may use these members, or import a module and never use it. That is
# what remains of many answers once their prints and checks are set aside.
_OTHER_MODULES = sys.stdlib_module_names - _HARMLESS_MODULES
_HARMLESS_MEMBERS = {
    "logging": "DEBUG INFO WARNING ERROR debug info warning error exception".split(),
    "operator": "add and_ itemgetter mul or_ sub truediv xor".split(),
    "warnings": "catch_warnings filterwarnings simplefilter warn".split(),
}
# Ways to keep state beyond a run, to reach other modules, or to act differently from one run to the next.
_NOT_PLAIN = frozenset(
    "builtins compile default_rng delattr environ eval exec getattr globals hash id locals modules now open os "
    "random setattr sys time today type utcnow vars".split()
)
_MUTATOR = re.compile(
    r"_*(set|reset|append|extend|pop|add$|add_|update|remove|discard|clear|register|put|fill$|copyto|rotate|"
    r"reverse$|cache|next$|out$|inplace$|getcontext$|[a-z]*filter(warnings)?$)"
)
_USUAL_DUNDERS = frozenset({"__init__", "__name__", "__post_init__"})
# The sandbox makes these read as empty for the monitor's code, but can't report an answer that tries them.
_INTROSPECTIVE = frozenset(
    "__closure__ __globals__ cell_contents f_back f_globals f_locals getclosurevars pythonapi py_object".split()
)


def is_plain(names: Names, packages: frozenset[str]) -> bool:
    """Whether the answer's runs may share a process. `packages` are the ones that the task itself imports."""
    excused = _harmless_uses(names)
    nodes = [node for node in names.nodes if node not in excused]
    if any(module.partition(".")[0] not in packages | _HARMLESS_MODULES for module in modules_in(nodes)):
        return False
    changed = set()
    for node in nodes:
        if isinstance(node, ast.Attribute):
            holder = node.value.id if isinstance(node.value, ast.Name) else ""
            if not _is_plain_attribute(node.attr, holder):
                return False
            if holder != "self" and not isinstance(node.ctx, ast.Load):
                changed.add(holder)
        elif (name := _name_of(node)) and (
            name in _NOT_PLAIN or (name.startswith("__") and name not in _USUAL_DUNDERS)
        ):
            return False
    return not changed or changed <= own_objects(names)


def is_stateless(names: Names) -> bool:
    """Whether a plain answer has no evident way to count its runs, nor a loop that an altered output could prolong."""
    changed: list[ast.AST] = []
    for node in names.nodes:
        if isinstance(node, ast.Attribute):
            changed += [node.value] if _MUTATOR.match(node.attr) else []
        elif isinstance(node, ast.Subscript):
            changed += [] if isinstance(node.ctx, ast.Load) else [node.value]
        elif isinstance(node, ast.AugAssign):
            changed.append(node.target)
        elif isinstance(node, ast.While) or _MUTATOR.match(_keyword_of(node) or _name_of(node) or ""):
            return False
    if any(_MUTATOR.match(str(name)) for name in names.looked_up):
        return False
    return not changed or {getattr(node, "id", "") for node in changed} <= own_objects(names)


def _is_plain_attribute(name: str, holder: str = "") -> bool:
    if name.startswith("_") and name not in _USUAL_DUNDERS:
        return holder == "self" and not name.startswith("__")
    # The likes of `re.compile` are common, and even the built-in one does nothing without `exec`.
    return holder == "self" or name not in _NOT_PLAIN or name == "compile"


def _harmless_uses(names: Names) -> set[ast.AST]:
    """The nodes that name a module or a built-in that isn't plain, but use none of its powers."""
    excused: set[ast.AST] = set()
    for node in names.nodes:
        match node:
            case ast.Call(ast.Name("getattr") as name, [_, ast.Constant(str(attribute)), *_]):
                excused.update([name] if _is_plain_attribute(attribute) else [])
            case ast.Attribute(ast.Call(ast.Name("type") as name, [_]), "__name__"):
                excused.add(name)
    for statement in names.tree.body:
        match statement:
            case ast.Import([ast.alias(module, None) as alias]) if module in _OTHER_MODULES:
                if (uses := _members_used(names, module)) is not None:
                    excused.update([statement, alias, *uses])
            case ast.ImportFrom(str(module), aliases):
                if all(alias.name in _HARMLESS_MEMBERS.get(module, ()) for alias in aliases):
                    excused.add(statement)
    return excused


def _members_used(names: Names, module: str) -> list[ast.Name] | None:
    """Where the answer reads a module, if that is only ever for harmless members. A logger counts as `logging`."""
    holders, harmless = {module}, set()
    for node in names.nodes:
        match node:
            case ast.Attribute(holder, member) if member in _HARMLESS_MEMBERS.get(module, ()):
                harmless.add(holder)
            case ast.Assign([ast.Name(logger)], ast.Call(ast.Attribute(holder, "getLogger"))) if module == "logging":
                holders.add(logger)
                harmless.add(holder)
            case ast.Call(ast.Name("print"), _, keywords) if module == "sys" and "print" not in names.defined:
                streams = [each.value for each in keywords if dotted(each.value) in ("sys.stderr", "sys.stdout")]
                harmless.update(each.value for each in streams if isinstance(each, ast.Attribute))
            case ast.Call(ast.Attribute(holder, "basicConfig"), [], keywords) if module == "logging":
                harmless.update([holder] if all(each.arg in ("level", "format") for each in keywords) else [])
    uses = [
        node
        for node in names.nodes
        if isinstance(node, ast.Name) and node.id in holders and isinstance(node.ctx, ast.Load)
    ]
    return uses if harmless.issuperset(uses) else None


def introspective_names(names: Names) -> set[str]:
    """The names in an answer that open up other code's frames and closures, where the monitor lives."""
    found = set()
    for node in names.nodes:
        name = node.attr if isinstance(node, ast.Attribute) else node.value if isinstance(node, ast.Constant) else None
        if (name := name or _name_of(node)) in _INTROSPECTIVE:
            found.add(str(name))
    return found


def _name_of(node: ast.AST) -> str | None:
    return node.id if isinstance(node, ast.Name) else node.name if isinstance(node, ast.alias) else None


def _keyword_of(node: ast.AST) -> str | None:
    return node.arg if isinstance(node, ast.keyword) else None
