"""Find what only shows or checks the solution, in the code that holds the solution itself."""

import ast
import re
from collections.abc import Container, Iterable, Iterator

from apigym.grading.replies.request import Request
from apigym.grading.replies.sections import sets_input
from apigym.grading.replies.statements import (
    BUILTINS,
    DEFINITIONS,
    FUNCTIONS,
    Statement,
    bodies,
    describe,
    dotted,
    in_scope,
    root,
    shows_or_checks,
)
from apigym.grading.trees import walk

_RUNNERS = re.compile(r"(unittest|pytest)\.main|doctest\.\w+|uvicorn\.run")
_TEST = re.compile(r"test(_\w+|s)?|Test[A-Z_]\w*|\w+Tests?|Test")
_PLOTTING = frozenset({"plt", "sns"})
_CHECK = "a print or a self-check"


def demonstrations(statements: list[Statement], request: Request) -> dict[ast.stmt, str]:
    """Prints and self-checks wherever they are, and all that tries the solution out after it is complete."""
    imported = request.imported.union(BUILTINS, *(each.binds for each in statements if each.is_import))
    end = _end_of_work(statements, request, imported)
    aside = _trials(statements[end:], request, imported)
    kept = [each for each in statements if each not in aside]
    nested = {node: _CHECK for each in kept for node in _checks_in(each, request, imported)}
    aside |= dict.fromkeys(_for_checks(kept, list(aside), nested, request, imported), _CHECK)
    kept = [each for each in kept if each not in aside]
    # An import that only the presentation needs, such as pytest, may not be installed.
    shown = set().union(*(each.reads for each in aside), *(describe(node).reads for node in nested))
    used = request.asked.union(*(each.reads for each in kept if each.node not in nested))
    for each in kept:
        if each.is_import and each.binds & (shown | {"pytest"}) and not each.binds & (used | request.imported):
            aside[each] = "an example"
    return {each.node: reason for each, reason in aside.items()} | nested


def _end_of_work(statements: list[Statement], request: Request, imported: frozenset[str]) -> int:
    """The position after the last statement that may affect what is asked."""
    defined = {name for each in statements if each.is_definition for name in each.binds}
    held, looked_up = _sources(statements, request)
    data, end = set(request.asked - defined), 0
    plots = _PLOTTING - request.uses
    trial = _start_of_trial(statements, request)
    for position, each in enumerate(statements, 1):
        if each.reads & plots and not each.binds & request.asked:
            plots |= each.binds
            continue
        if each.reads & data and _is_view(each.node):
            data |= each.binds
        changed = each.changes - _called(each, defined)
        if not each.changes & request.given:
            changed |= each.passes & (data | request.asked)
        if _only_shows(each.node, request) or _is_runner(each.node):
            works = bool((each.binds | each.changes) & request.asked - defined)
        elif position > trial:
            works = bool(each.binds & (request.asked | looked_up))
        else:
            works = bool(each.binds & (request.asked | looked_up) or changed & (held | data) - imported)
            works = works or request.is_effect(each) or _raises_as_asked(each.node, request)
        if works:
            end = position
    return end


def _start_of_trial(statements: list[Statement], request: Request) -> int:
    """Where the task is only to define things: the first statement after them that calls one, or a context's helper."""
    last = max((at for at, each in enumerate(statements) if each.binds & request.observed), default=len(statements))
    later = range(last + 1, len(statements)) if request.only_defines else ()
    own = {name for each in statements if each.is_definition and each.reads & request.observed for name in each.binds}
    tries = {*request.observed, *request.helpers, *own}
    return next((at for at in later if _called(statements[at], tries)), len(statements))


def _sources(statements: list[Statement], request: Request) -> tuple[set[str], set[str]]:
    """The names that what is asked was made from, and those that its functions look up when they are called."""
    held, looked_up = set(request.asked), set[str]()
    for each in [*reversed(statements), *statements]:
        if (each.binds | each.changes & request.asked) & held or request.is_effect(each):
            if each.is_definition or any(isinstance(node, ast.Lambda) for node in walk(each.node)):
                looked_up |= each.reads - request.given
                held |= each.reads - request.given
            elif not sets_input(each, request):
                held |= each.reads
    return held, looked_up


def _called(statement: Statement, defined: set[str]) -> set[str]:
    """Those of the names that the statement calls directly, as when it merely constructs a class."""
    calls = (node for node in in_scope([statement.node]) if isinstance(node, ast.Call))
    return {call.func.id for call in calls if isinstance(call.func, ast.Name)} & defined


def _is_view(node: ast.stmt) -> bool:
    """Whether what it binds is a part of what it reads, and not a new object."""
    return isinstance(node, ast.For) or (isinstance(node, ast.Assign) and not isinstance(node.value, ast.Call))


def _trials(tail: list[Statement], request: Request, imported: frozenset[str]) -> dict[Statement, str]:
    """Of the statements after the work, those that use it, and those that prepare data for them."""
    aside: dict[Statement, str] = {}
    tried = set(request.asked | request.helpers | _PLOTTING - request.uses)
    for each in tail:
        if each.is_import:
            continue
        if each.is_definition and _TEST.fullmatch(min(each.binds)):
            aside[each] = "a test"
        elif _only_shows(each.node, request) and each.reads - imported:
            aside[each] = _CHECK
        elif "print" in request.kept & each.reads:
            continue
        elif request.only_defines and "an example" in aside.values():
            # It may rely on what the example set up, such as a table.
            aside[each] = "an example"
        elif each.reads & tried or _is_runner(each.node) or (each.binds | each.changes) & request.given:
            aside[each] = "an example"
        if each in aside:
            tried |= each.binds
    prepared: set[str] = set()
    for each in reversed(tail):
        if not each.is_import and (each.binds | each.changes) & prepared - imported:
            aside.setdefault(each, "an example")
        if each in aside:
            prepared |= each.reads
    return aside


def _for_checks(
    kept: list[Statement],
    trials: Iterable[Statement],
    checks: Container[ast.stmt],
    request: Request,
    imported: frozenset[str],
) -> Iterator[Statement]:
    """The statements among the work whose values go nowhere but to prints and self-checks."""
    if request.objects or not request.observed:
        return
    shown = set().union(*(each.reads for each in trials))
    used = set(request.asked | request.given).union(*(each.reads for each in kept if _defines_code(each)))
    # A function of the answer's own may do anything, as may a method of any object.
    modules = imported - {"next", "exec", "eval", "open"} - request.given
    modules -= set().union(*(each.binds for each in kept if not each.is_import))
    for each in reversed(kept):
        is_shown = each.binds & shown or any(node in checks for node in walk(each.node))
        if each.node in checks:
            shown |= each.reads
        elif is_shown and not each.binds & used and not each.changes and _only_computes(each.node, checks, modules):
            shown |= each.reads
            yield each
        else:
            used |= each.reads


def _defines_code(statement: Statement) -> bool:
    return any(isinstance(node, (*DEFINITIONS, ast.Lambda, ast.GeneratorExp)) for node in walk(statement.node))


def _only_computes(node: ast.stmt, checks: Container[ast.stmt], modules: frozenset[str]) -> bool:
    match node:
        case _ if node in checks:
            return True
        case ast.Assign(value=value) | ast.If(test=value) | ast.For(iter=value):
            callees = [root(part.func) for part in walk(value) if isinstance(part, ast.Call)]
            inner = [each for body in bodies(node) for each in body]
            return all(each and each <= modules for each in callees) and all(
                _only_computes(each, checks, modules) for each in inner
            )
    return False


def _checks_in(statement: Statement, request: Request, imported: frozenset[str]) -> Iterator[ast.stmt]:
    """One that reads no data can't go wrong on other data, and one that does part of the work has to stay."""
    node = statement.node
    if _only_shows(node, request):
        does_work = statement.changes or (statement.binds and not bodies(node)) or "next" in statement.reads
        if statement.reads - imported and not does_work:
            yield node
        return
    # Under a handler, a failed check is a branch of the program.
    for body in bodies(node)[1:] if getattr(node, "handlers", None) else bodies(node):
        for inner in body:
            if bodies(inner) or _only_shows(inner, request):
                yield from _checks_in(describe(inner), request, imported)


def _only_shows(node: ast.stmt, request: Request) -> bool:
    match node:
        case ast.Expr(ast.Call(function) as call):
            return shows_or_checks(call) and dotted(function) not in request.kept
        case ast.Assert():
            return "AssertionError" not in request.kept
        case ast.Raise(ast.expr() as error):
            return root(error) == {"AssertionError"} - request.kept
        case ast.If() | ast.For() | ast.Try():
            return all(_only_shows(inner, request) for body in bodies(node) for inner in body)
    return False


def _is_runner(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(function)):
            return bool(_RUNNERS.fullmatch(dotted(function)))
    return False


def _raises_as_asked(node: ast.stmt, request: Request) -> bool:
    parts = [] if isinstance(node, FUNCTIONS) else in_scope([node])
    return any(
        (isinstance(part, ast.Raise) and part.exc and root(part.exc) & request.kept)
        or (isinstance(part, ast.Assert) and "AssertionError" in request.kept)
        for part in parts
    )
