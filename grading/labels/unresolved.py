"""Tell a run that stopped on the target's own name from one that stopped on any other name."""

import ast
import builtins
import re

from apigym.grading.execution.trials import Raised
from apigym.grading.labels.mentions import Chain, Names, modules_in
from apigym.grading.labels.messages import missing_name

_ACCESSOR = re.compile(r"\.(\w+) accessor")
_MODULE_LACKS = re.compile(r"module '([\w.]+)' has no attribute '(\w+)'")
# The array API standard's name for whichever array library is in use.
_GENERIC_ALIAS = "xp"


def target_name_unresolved(error: Raised, names: Names) -> bool:
    """Whether `error` is a wrong path to the target within its library, or a missing import on the way to it."""
    if error.call or error.line is None:
        return False
    if error.name == "NameError":
        return error.in_answer and bool(error.missing) and _lacks_import(str(error.missing), names)
    if error.name in ("ImportError", "ModuleNotFoundError"):
        return _wrong_import(error, names)
    if error.name != "AttributeError":
        return False
    if not names.mentions:
        return False
    classes = [chain for chain in names.chains if chain.imported and chain.path[-1] in _owners(names)]
    attempts = [*names.mentions, *classes]
    return _lacks_submodule(error, names) or any(_wrong_attribute(error, chain, names) for chain in attempts)


def _libraries(names: Names) -> set[str]:
    return {plan.api.partition(".")[0] for plan in names.plans}


def _owners(names: Names) -> set[str]:
    """A method is reached through its class, so a wrong path to the class is one to the method."""
    return {plan.api.split(".")[-2] for plan in names.plans if plan.is_member}


def _lacks_import(missing: str, names: Names) -> bool:
    if missing in names.defined:
        return False
    for chain in names.mentions:
        if chain.parts == (missing,):
            return True
        # In `pd.Series(x).method()`, the way to the target leads through a call.
        parts = chain.parts if chain.parts[0] else _through_calls(chain.node)
        if parts[0] != missing:
            continue
        for plan in names.plans:
            homes = [path.split(".")[:-1] for path in plan.paths]
            if any(missing in home for home in homes):
                return True
            # Before a method, a short name is a variable unless a class follows it.
            could_be_module = not plan.is_member or (len(parts) > 2 and parts[1][:1].isupper())
            if could_be_module and (missing == _GENERIC_ALIAS or _abbreviates(missing, plan.api.split(".")[:-1])):
                return True
    return False


def _lacks_submodule(error: Raised, names: Names) -> bool:
    match = _MODULE_LACKS.match(error.message)
    return bool(match and any(plan.api.startswith(f"{match[1]}.{match[2]}.") for plan in names.plans))


def _through_calls(node: ast.expr) -> tuple[str, ...]:
    parts: list[str] = []
    while isinstance(node, (ast.Attribute, ast.Call)):
        parts += [node.attr] if isinstance(node, ast.Attribute) else []
        node = node.value if isinstance(node, ast.Attribute) else node.func
    return (node.id if isinstance(node, ast.Name) else "", *reversed(parts))


def _abbreviates(alias: str, home: list[str]) -> bool:
    """`np`, `si` and `LA` each start as a part of their module's path does, and take their other letters in order."""
    letters = alias.lower().replace("_", "")
    for start in range(len(home)):
        rest = iter("".join(home[start:]).lower())
        if letters[:1] == next(rest, "") and all(letter in rest for letter in letters[1:]):
            return True
    return False


def _wrong_import(error: Raised, names: Names) -> bool:
    imported = [tuple(module.split(".")) for module in modules_in(names.nodes)]
    attempts = [path for path in imported if path[-1] in names.target_names]
    attempts += [chain.path for chain in names.mentions if chain.imported]
    starred = [tuple(path.split(".")) for name, path in names.own_imports.items() if name.startswith("*")]
    attempts += [(*path, chain.parts[0]) for path in starred for chain in names.mentions if len(chain.parts) == 1]
    attempts += [path for path in imported if path[-1] in _owners(names) and names.mentions]
    missing = (error.missing or "").split(".")
    homes = {part for plan in names.plans for part in plan.api.split(".")}
    return any(
        # `from integrate import ...` leaves out the package, but is no other package.
        (path[0] in _libraries(names) or (path[0] in homes and missing == [path[0]]))
        and (path[: len(missing)] == tuple(missing) or (len(missing) == 1 and missing[0] in path[1:]))
        for path in attempts
    )


def _wrong_attribute(error: Raised, chain: Chain, names: Names) -> bool:
    if not chain.node.lineno <= (error.line or 0) <= (chain.node.end_lineno or 0):
        return False
    if accessor := _ACCESSOR.search(error.message):
        return accessor[1] in chain.parts[1:-1] and not any(accessor[1] in plan.api.split(".") for plan in names.plans)
    if missing_name(error, chain.parts[1:]) not in chain.parts[1:]:
        return False
    if chain.imported:
        return chain.path[0] in _libraries(names)
    # Before Python 3.10 an error doesn't say which object lacked the attribute.
    holder = error.message.partition("' object")[0].lstrip("'")
    built_in = holder == "NoneType" or hasattr(builtins, holder)
    return error.owner in _libraries(names) or (error.owner is None and not built_in)
