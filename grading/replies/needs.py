"""Find what a reply's solution relies on in its other sections: imports, helpers and earlier steps."""

import ast
from collections.abc import Container

from apigym.grading.replies.cues import Cue
from apigym.grading.replies.request import Request
from apigym.grading.replies.sections import Section, is_empty_start, is_placeholder, sets_input, statements_in
from apigym.grading.replies.statements import BUILTINS, FUNCTIONS, Statement


def needed(
    taken: list[Section], solution: list[Section], drafts: Container[Section], request: Request
) -> set[Statement]:
    """The solution's sections whole, and of the others that were `taken` what those rely on."""
    needs = _Needs(statements_in(taken), request)
    for section in reversed(taken):
        is_draft = section in drafts or (section.cue is Cue.ALTERNATIVE and section not in solution)
        is_whole = not is_draft and any(section.block is each.block for each in solution)
        needs.add(section, is_whole, is_draft)
    return needs.kept


class _Needs:
    """Goes from the last statement to the first. `_live` are the names that later statements take from earlier ones."""

    def __init__(self, statements: list[Statement], request: Request) -> None:
        self.kept: set[Statement] = set()
        self._request, self._live = request, set(request.asked)
        self._imported = BUILTINS.union(request.imported, *(each.binds for each in statements if each.is_import))
        self._known = self._imported.union(request.given, *(each.binds for each in statements))
        self._bound_later: set[str] = set()
        self._changed_later: set[str] = set()

    def add(self, section: Section, is_whole: bool, is_draft: bool) -> None:
        given = self._request.given
        shows = any(isinstance(each.node, ast.Expr) and not each.changes & given for each in section.statements)
        changed = set()
        for each in reversed(section.statements):
            is_example_data = (is_draft or shows) and sets_input(each, self._request)
            if not is_whole and (each.is_repeat or is_example_data or not self._is_needed(each, is_draft)):
                continue
            self.kept.add(each)
            if not each.is_repeat:
                # A function reads its names when it is called, by when later statements have bound them.
                self._bound_later |= each.binds
                reads = each.reads - self._bound_later if isinstance(each.node, FUNCTIONS) else each.reads
                self._live = (self._live - each.replaces) | reads
                changed |= each.changes
        self._changed_later |= changed

    def _is_needed(self, statement: Statement, in_draft: bool) -> bool:
        request, live = self._request, self._live
        if is_placeholder(statement.node):
            return bool(statement.binds & live & request.asked)
        if statement.binds & live or (statement.is_import and _imports_broadly(statement, in_draft)):
            return True
        if not statement.reads <= self._known:
            return False
        touched = (statement.changes | statement.passes) - self._imported
        if in_draft:
            # A change to the context's objects stands, unless the later code makes its own.
            objects = request.given - request.functions
            stands = statement.changes & objects & live - self._changed_later and not request.objects
            return bool(stands or (touched - request.given) & live)
        sets_up = bool(statement.changes) and not touched and not statement.binds
        declares = isinstance(statement.node, ast.ClassDef) or is_empty_start(statement.node)
        return bool(touched & live) or sets_up or declares


def _imports_broadly(statement: Statement, in_draft: bool) -> bool:
    is_future = isinstance(statement.node, ast.ImportFrom) and statement.node.module == "__future__"
    return is_future or ("*" in statement.binds and not in_draft)


def supplied(kept: set[Statement], sections: list[Section], request: Request) -> set[Statement]:
    """What the solution reads and only another section defines, as a helper that is given after its caller."""
    added: set[Statement] = set()
    bound = BUILTINS.union(request.given, request.imported, *(each.binds for each in kept))
    lacking = set().union(*(each.reads for each in kept)) - bound
    others = [each for each in statements_in(sections) if each not in kept and not is_placeholder(each.node)]
    providers = {name: each for each in others for name in each.binds if not each.binds & request.asked}
    while lacking:
        if (provider := providers.get(lacking.pop())) and provider not in added:
            added.add(provider)
            lacking |= provider.reads - bound
    return added
