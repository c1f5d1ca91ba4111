"""Sort answers by what they could do besides computing, since the plain ones can be graded faster."""

import ast
import re

from apigym.grading.labels.mentions import Names, modules_in

_HARMLESS_MODULES = frozenset(
    "__future__ abc bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq "
    "itertools json math numbers numpy pandas pprint re scipy statistics string textwrap typing".split()
)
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
    if any(module.partition(".")[0] not in packages | _HARMLESS_MODULES for module in modules_in(names.nodes)):
        return False
    for node in names.nodes:
        if isinstance(node, ast.Attribute):
            own = isinstance(node.value, ast.Name) and node.value.id == "self"
            private = node.attr.startswith("_") and node.attr not in _USUAL_DUNDERS
            if not own and (private or node.attr in _NOT_PLAIN or not isinstance(node.ctx, ast.Load)):
                return False
            if node.attr.startswith("__") and private:
                return False
        elif (name := _name_of(node)) and (
            name in _NOT_PLAIN or (name.startswith("__") and name not in _USUAL_DUNDERS)
        ):
            return False
    return True


def is_stateless(names: Names) -> bool:
    """Whether a plain answer has no evident way to count its runs, nor a loop that an altered output could prolong."""
    for node in names.nodes:
        name = node.attr if isinstance(node, ast.Attribute) else node.arg if isinstance(node, ast.keyword) else None
        stores = isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load)
        if stores or isinstance(node, (ast.While, ast.AugAssign)) or _MUTATOR.match(name or _name_of(node) or ""):
            return False
    return True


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
