"""Label a failure of a task that has no target. Each rule asks for evidence, and what has none is `WrongLogic`."""

import ast
import builtins
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from apigym.grading.execution.trials import Raised
from apigym.grading.labels.mentions import Names, imports_in, modules_in
from apigym.grading.labels.messages import ABOUT_LAYOUT, SIGNATURE, missing_name
from apigym.grading.verdict import Label
from apigym.tasks.task import parse

_USUAL_ALIASES = frozenset({"np", "pd", "plt", "sp", "nx", "tf", "sns", "nn", "jnp", "lgb", "gpd", "px", "go"})
_HOLDER = re.compile(r"(?:type object )?'(\w+)' (?:object )?has no attribute")
_FUNCTION = re.compile(r"(\w+)\(\)")


@dataclass
class _Case:
    error: Raised
    tree: ast.Module
    library: str
    reference: str

    @cached_property
    def names(self) -> Names:
        return Names(self.tree, "", ())

    @cached_property
    def on_the_line(self) -> list[ast.expr]:
        line = self.error.line or 0
        expressions = (node for node in self.names.nodes if isinstance(node, ast.expr))
        return [node for node in expressions if node.lineno <= line <= (node.end_lineno or 0)]

    @cached_property
    def missing(self) -> str | None:
        return missing_name(self.error, (node.attr for node in self.on_the_line if isinstance(node, ast.Attribute)))

    @cached_property
    def references_names(self) -> set[str]:
        """What the reference imports, and the attributes that it reads."""
        try:
            nodes = list(ast.walk(parse(self.reference)))
        except SyntaxError:
            return set()
        parts = {part for module in modules_in(nodes) for part in module.split(".")}
        return {*parts, *imports_in(nodes), *(node.attr for node in nodes if isinstance(node, ast.Attribute))}

    @property
    def lacks_attribute(self) -> bool:
        """Whether a module or a library's object lacks what the line asks of it."""
        if self.error.name != "AttributeError":
            return False
        asked = any(isinstance(node, ast.Attribute) and node.attr == self.missing for node in self.on_the_line)
        holder = match[1] if (match := _HOLDER.match(self.error.message)) else ""
        return asked and not (holder == "NoneType" or hasattr(builtins, holder) or holder in self.names.defined)

    @property
    def lacks_name(self) -> bool:
        return self.error.name == "NameError" and self.error.in_answer and self.missing not in self.names.defined

    @property
    def blames_own_function(self) -> bool:
        named = _FUNCTION.search(self.error.message)
        return bool(named and named[1] in self.names.defined and named[1] not in self._attributes_called)

    @property
    def _attributes_called(self) -> set[str]:
        calls = (node.func for node in self.on_the_line if isinstance(node, ast.Call))
        return {callee.attr for callee in calls if isinstance(callee, ast.Attribute)}


def import_failed(case: _Case) -> str | None:
    return "An import failed." if case.error.name in ("ImportError", "ModuleNotFoundError") else None


def import_missing(case: _Case) -> str | None:
    if case.lacks_name and case.missing in {case.library, *_USUAL_ALIASES, *case.references_names}:
        return f"`{case.missing}` is never imported."
    return None


def wrong_path(case: _Case) -> str | None:
    if case.lacks_attribute and case.missing in case.references_names:
        return f"The reference uses `{case.missing}` too, by another path."
    return None


def no_such_api(case: _Case) -> str | None:
    called = (node.func for node in case.on_the_line if isinstance(node, ast.Call))
    if case.lacks_attribute or (case.lacks_name and case.missing in (getattr(each, "id", "") for each in called)):
        return f"This release has no `{case.missing}` there."
    return None


def signature_rejected(case: _Case) -> str | None:
    if case.error.name == "TypeError" and SIGNATURE.search(case.error.message) and not case.blames_own_function:
        return "A signature rejected the call."
    return None


def option_rejected(case: _Case) -> str | None:
    """A library's own error that quotes a keyword of the call, or the text that it was given."""
    if case.error.in_answer or case.error.name not in ("ValueError", "TypeError"):
        return None
    for keyword in (each for node in case.on_the_line if isinstance(node, ast.Call) for each in node.keywords):
        value = keyword.value.value if isinstance(keyword.value, ast.Constant) else None
        for word in (keyword.arg, value):
            if isinstance(word, str) and word and re.search(rf"[`'\"]{re.escape(word)}[`'\"]", case.error.message):
                return f"The library rejected `{keyword.arg}`."
    return None


def data_rejected(case: _Case) -> str | None:
    by_library = not case.error.in_answer and case.error.name not in ("AssertionError", "AttributeError")
    return "The library rejected its data." if by_library and ABOUT_LAYOUT.search(case.error.message) else None


RULES: list[tuple[Label, Callable[[_Case], str | None]]] = [
    ("WrongImport", import_failed),
    ("WrongImport", import_missing),
    ("WrongImport", wrong_path),
    ("WrongAPISelection", no_such_api),
    ("WrongParam", signature_rejected),
    ("WrongParam", option_rejected),
    ("WrongShapeDtype", data_rejected),
]


def label_error(error: Raised, tree: ast.Module, library: str, reference: str) -> tuple[Label, str] | None:
    """A label and reason for an error of the program `tree`. None if no rule applies, or no line of it is involved."""
    case = _Case(error, tree, library, reference)
    for label, rule in RULES if error.line else ():
        if reason := rule(case):
            return label, reason
    return None
