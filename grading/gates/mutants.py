"""The mutants of a program: copies with one small mistake each, under names that don't depend on line numbers."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from apigym.grading.gates.mutation_rules import RULES, Edit, Place, called_name, first_line, is_idle_option, with_fields
from apigym.tasks.task import parse

# No verdict depends on what is printed, or on how long a program waits.
_UNOBSERVED_CALLS = {"print", "sleep", "warn"}
_SHARED_WORDS = 6
_LONGEST_WHOLE = 56
_LONGEST_SIDE = 80


class Mutant(NamedTuple):
    """`name` is `BEFORE -> AFTER` or `drop PART`, and ends in `#2` for the second of that name."""

    name: str
    line: int
    code: str
    drops_statement: bool


def mutants_of(reference: str, context: str = "") -> list[Mutant]:
    """Each distinct mutant, in the order of the code. There is none of a fragment that can't be parsed by itself."""
    try:
        tree = parse(reference)
    except SyntaxError:
        return []
    around = [tree, *_parsed(context)]
    imports = [node for each in around for node in ast.walk(each) if isinstance(node, ast.alias)]
    imported = frozenset((node.asname or node.name).partition(".")[0] for node in imports)
    seen, names, mutants = {ast.unparse(tree)}, Counter[str](), []
    for node, ancestors in _nodes(tree, ()):
        line = next(each.lineno for each in (node, *ancestors) if hasattr(each, "lineno"))
        place = Place(ancestors[0], imported, _bound_before(line, ancestors))
        for edit in (edit for rule in RULES for edit in rule(node, place)):
            code = ast.unparse(_replaced(node, edit.new, ancestors))
            if code not in seen:
                seen.add(code)
                name = _name(node, ancestors, edit)
                names[name] += 1
                name = name if names[name] == 1 else f"{name} #{names[name]}"
                mutants.append(Mutant(name, line, code, isinstance(edit.new, ast.Pass)))
    return mutants


def _parsed(source: str) -> list[ast.Module]:
    try:
        return [parse(source)]
    except SyntaxError:
        return []


def _nodes(parent: ast.AST, above: tuple[ast.AST, ...]) -> Iterator[tuple[ast.AST, tuple[ast.AST, ...]]]:
    """The nodes that are worth changing, each with its ancestors, nearest first."""
    ancestors = (parent, *above)
    for node in ast.iter_child_nodes(parent):
        if _is_unobserved(node, parent):
            continue
        if any(node is getattr(parent, part, None) for part in ("annotation", "returns")):
            # A type is left alone, but a call in it, such as a field's bounds, does work.
            calls = [
                each for each in _nodes(node, ancestors) if any(isinstance(up, ast.Call) for up in (each[0], *each[1]))
            ]
            yield from calls
        else:
            yield node, ancestors
            yield from _nodes(node, ancestors)


def _is_unobserved(node: ast.AST, parent: ast.AST) -> bool:
    """Errors are compared by their type alone, so what is raised is left as it is."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.pattern():
            return True
        case ast.Expr(ast.Await(value)) | ast.Expr(value):
            return called_name(value) in _UNOBSERVED_CALLS
        case ast.keyword():
            return is_idle_option(node, parent)
    return isinstance(parent, ast.Raise)


def _bound_before(line: int, ancestors: tuple[ast.AST, ...]) -> frozenset[str]:
    scope = next(each for each in ancestors if isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Module)))
    names = set()
    for node in ast.walk(scope):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) if node.lineno < line:
                names.add(name)
    return frozenset(names)


def _replaced(node: ast.AST, new: ast.AST, ancestors: tuple[ast.AST, ...]) -> ast.AST:
    """A copy of the last ancestor, with `new` in the place of `node`."""
    for parent in ancestors:
        for field, value in ast.iter_fields(parent):
            if value is node:
                new = with_fields(parent, **{field: new})
            elif isinstance(value, list) and node in value:
                new = with_fields(parent, **{field: [new if each is node else each for each in value]})
        node = parent
    return new


def _name(node: ast.AST, ancestors: tuple[ast.AST, ...], edit: Edit) -> str:
    if edit.dropped:
        return f"drop {_clipped(edit.dropped)}"
    parent = ancestors[0]
    if isinstance(parent, (ast.If, ast.IfExp)) and node is parent.test:
        before, after = f"if {ast.unparse(node)}", f"if {ast.unparse(edit.new)}"
    elif isinstance(node, (ast.Constant, ast.Slice, ast.Name)) or ast.unparse(node).lstrip("-").isdigit():
        # By itself, such a node says too little about where it is.
        shown = next(each for each in ancestors if not isinstance(each, (ast.Slice, ast.Tuple, ast.UnaryOp)))
        before, after = (
            first_line(shown),
            first_line(_replaced(node, edit.new, ancestors[: ancestors.index(shown) + 1])),
        )
    else:
        before, after = first_line(node), first_line(edit.new)
    if len(before) > _LONGEST_WHOLE:
        before, after = _around_the_change(before, after)
    return f"{_clipped(before)} -> {_clipped(after)}"


def _around_the_change(before: str, after: str) -> tuple[str, str]:
    """Both texts, without most of what they share at either end."""
    old, new = (re.findall(r"\w+\s*|\W\s*", text) for text in (before, after))
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start, cut = max(head - _SHARED_WORDS, 0), max(tail - _SHARED_WORDS, 0)
    opening, closing = "..." if start else "", "..." if cut else ""
    before, after = (opening + "".join(words[start : len(words) - cut]).strip() + closing for words in (old, new))
    return before, after


def _shared(old: list[str], new: list[str]) -> int:
    """How many words both start with."""
    differences = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differences, min(len(old), len(new)))


def _clipped(text: str) -> str:
    # Versions of Python differ in which quotes they write.
    text = text.strip().replace('"', "'")
    return text if len(text) <= _LONGEST_SIDE else f"{text[: _LONGEST_SIDE - 3]}..."
