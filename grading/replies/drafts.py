"""Choose the sections of a reply that are its solution, among drafts, alternatives and examples."""

import ast
from collections.abc import Container
from dataclasses import dataclass, field

from apigym.grading.replies.cues import Cue
from apigym.grading.replies.needs import needed, supplied
from apigym.grading.replies.request import Request
from apigym.grading.replies.sections import Section, is_empty_start, is_placeholder, sets_input, statements_in
from apigym.grading.replies.statements import BUILTINS, Statement, root

Reasons = dict[Statement, str]
"""The statements that are set aside, and what each is."""

# The share of their words that a draft and a mended copy of it have in common, at the least.
_ALIKE = 0.6


@dataclass
class _Choice:
    """The sections that are taken so far. Of the `drafts` among them, only what the rest needs is run."""

    request: Request
    sketches: set[Section]
    taken: list[Section] = field(default_factory=list)
    drafts: set[Section] = field(default_factory=set)

    @property
    def solution(self) -> list[Section]:
        return [each for each in self.taken if each not in self.drafts and _works(each, self.request)]

    @property
    def has_effect(self) -> bool:
        return any(map(self.request.is_effect, statements_in(self.taken)))

    def is_complete(self, even_if_empty: bool = False) -> bool:
        if not self.request.observed:
            return self.has_effect
        done, bound = set[str](), set(self.request.given)
        for statement in statements_in(self.taken):
            bound |= statement.binds
            if even_if_empty or not (_is_stub(statement) or is_empty_start(statement.node)):
                done |= statement.binds | ((statement.changes | statement.passes) & bound)
        return self.request.observed <= done

    def offer(self, section: Section) -> None:
        if not self.is_complete() or self._adds_what_is_asked(section):
            if section.cue is Cue.CORRECTION and self.taken:
                self.drafts.add(self.taken[-1])
            self.taken.append(section)
        elif _works(section, self.request) and self._is_meant(section):
            if self._starts_again(section):
                self.drafts.update(self.solution)
            self.taken.append(section)

    def _adds_what_is_asked(self, section: Section) -> bool:
        lacking = self.request.asked.difference(*(each.binds for each in statements_in(self.taken)))
        is_plain = section.cue not in (Cue.EXAMPLE, Cue.ALTERNATIVE)
        if any(each.binds & lacking and (is_plain or each.is_definition) for each in section.statements):
            return True
        return not self.has_effect and any(map(self.request.is_effect, section.statements))

    def _is_meant(self, section: Section) -> bool:
        """Whether a section that does the work again, or more of it, is meant to count. The last word stands."""
        if section.cue is Cue.CORRECTION:
            return True
        if section in self.sketches or _only_imports_it(section, self.request):
            return False
        before, after = _inputs_used(self.taken, self.request), _inputs_used([*self.taken, section], self.request)
        if bool(before) != bool(after) and self._rebinds(section):
            return bool(after)
        if section.cue in (Cue.EXAMPLE, Cue.ALTERNATIVE) or _has_gap(section):
            return False
        if self._is_remarked_on(section) and (
            section.cue is Cue.VARIANT or after < before or not _is_alike(self.solution, section)
        ):
            return False
        earlier = {_text(each) for each in statements_in(self.taken)}
        is_excerpt = not section.broken and all(_text(each) in earlier for each in section.statements)
        return not is_excerpt

    def _is_remarked_on(self, section: Section) -> bool:
        """Whether it does the work again, with no word against a solution that was offered as one."""
        is_doubted = any(each.cue in (Cue.EXAMPLE, Cue.ALTERNATIVE) or each in self.sketches for each in self.solution)
        is_whole = not any(each.broken or _has_gap(each) for each in self.solution)
        return section.cue in (Cue.REMARK, Cue.VARIANT) and is_whole and not is_doubted and self._rebinds(section)

    def _rebinds(self, section: Section) -> bool:
        live = set(self.request.observed)
        for each in reversed(section.statements):
            if (each.binds | each.changes | each.passes) & live and not each.is_repeat:
                live = (live - each.replaces) | (each.reads - each.binds if each.is_definition else each.reads)
        return bool(self.request.observed - live)

    def _starts_again(self, section: Section) -> bool:
        request, earlier = self.request, statements_in(self.solution)
        if self._rebinds(section):
            return True
        if not request.objects or section.cue is Cue.STEP:
            return False
        if section.cue is Cue.CORRECTION or all(each.cue is Cue.ALTERNATIVE for each in self.solution):
            return True
        effects = {_effect(each) for each in earlier if request.is_effect(each)}
        return any(_effect(each) in effects for each in section.statements)


def outside_solution(sections: list[Section], request: Request) -> Reasons | None:
    """What belongs to drafts, alternatives and examples. None if no section does what is asked."""
    sketches = _sketches(sections, request)
    formulas = {each for each in sketches if not each.block.tag} if any(each.block.tag for each in sections) else ()
    written = [each for each in sections if not each.block.is_session and each not in formulas]
    for candidates in (written, sections):
        choice = _Choice(request, sketches)
        for section in candidates:
            choice.offer(section)
        if choice.is_complete(even_if_empty=True):
            kept = needed(choice.taken, choice.solution, choice.drafts, request)
            kept |= supplied(kept, sections, request)
            return {
                statement: _what_it_is(section, choice)
                for section in sections
                for statement in section.statements
                if statement not in kept
            }
    return None


def _works(section: Section, request: Request) -> bool:
    return any(
        ((each.binds | each.changes | each.passes) & request.asked and not _is_stub(each))
        or (section.broken and each.reads & request.objects)
        or request.is_effect(each)
        for each in section.statements
        if not each.is_repeat
    )


def _sketches(sections: list[Section], request: Request) -> set[Section]:
    """Those that use data that nothing defines. An unknown name that is called is only an import that was forgotten."""
    known = BUILTINS.union(request.given, request.imported, *(each.binds for each in statements_in(sections)))

    def has_unknown_data(statement: Statement) -> bool:
        heads = (part for part in ast.walk(statement.node) if isinstance(part, ast.Call | ast.Attribute))
        return not statement.reads <= known and bool((statement.reads - known).difference(*map(root, heads)))

    if "*" in known:
        return set()
    return {each for each in sections if not each.broken and any(map(has_unknown_data, each.statements))}


def _only_imports_it(section: Section, request: Request) -> bool:
    """Whether it is another file, which imports the solution to use it."""
    binding = [each for each in section.statements if each.binds & request.observed]
    return bool(binding) and all(each.is_import for each in binding)


def _is_alike(solution: list[Section], section: Section) -> bool:
    def words(sections: list[Section]) -> set[object]:
        own = [each for each in statements_in(sections) if not each.is_import and not each.is_repeat]
        values = (value for each in own for part in ast.walk(each.node) for _, value in ast.iter_fields(part))
        return {value for value in values if _is_plain(value)} - {None}

    earlier, later = words(solution), words([section])
    return section.broken or 2 * len(earlier & later) >= _ALIKE * (len(earlier) + len(later))


def _is_stub(statement: Statement) -> bool:
    return is_placeholder(statement.node)


def _effect(statement: Statement) -> str:
    """Equal for two attempts at one change, which may differ in the options that follow a call's arguments."""
    if statement.is_definition:
        return min(statement.binds)
    calls = (part for part in ast.walk(statement.node) if isinstance(part, ast.Call) and part.args)
    return _text(statement, {part for call in calls for keyword in call.keywords for part in ast.walk(keyword)})


def _text(statement: Statement, ignored: Container[ast.AST] = ()) -> str:
    """Flat, since a tree that parses may yet be too deep to dump."""
    parts = (part for part in ast.walk(statement.node) if part not in ignored and not isinstance(part, ast.Load))
    return repr([(type(part), [each for _, each in ast.iter_fields(part) if _is_plain(each)]) for part in parts])


def _is_plain(value: object) -> bool:
    return not isinstance(value, ast.AST | list)


def _has_gap(section: Section) -> bool:
    nodes = (node for each in section.statements for node in ast.walk(each.node))
    return any(isinstance(node, ast.Expr) and getattr(node.value, "value", None) is ... for node in nodes)


def _inputs_used(sections: list[Section], request: Request) -> set[str]:
    """The context's inputs that the observed names come from. It is empty if other data is put in the place of one."""
    live, used = set(request.observed), set[str]()
    for each in reversed(statements_in(sections)):
        if sets_input(each, request) and each.binds & live:
            if _is_new_data(each, request):
                return set()
        elif (each.binds | each.changes | each.passes) & (live - request.given | live & request.observed):
            live = (live - each.replaces) | each.reads
            if not (each.is_definition and each.binds & request.observed):
                used |= each.reads & request.given
    return used


def _is_new_data(statement: Statement, request: Request) -> bool:
    def constants(statements: list[Statement]) -> set[object]:
        values = [getattr(each.node, "value", each.node) for each in statements]
        return {node.value for value in values if value for node in ast.walk(value) if isinstance(node, ast.Constant)}

    given = [each for each in request.context if (each.binds | each.changes) & statement.binds]
    own, known = constants([statement]), constants(given)
    if known and not own and statement.reads <= request.imported | BUILTINS:
        return True
    return not (own <= known or known <= own)


def _what_it_is(section: Section, choice: _Choice) -> str:
    if section.block.is_session:
        return "a session"
    if section.guard:
        return "a demonstration under the main guard"
    if section.cue is Cue.ALTERNATIVE:
        return "an alternative"
    if section in choice.drafts:
        return "a draft"
    if section.broken or section in choice.sketches or all(map(_is_stub, section.statements)):
        return "a sketch or a signature"
    return "an example"
