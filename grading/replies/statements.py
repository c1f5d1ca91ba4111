"""What a top-level statement does with names: which it binds, reads and changes in place."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from apigym.grading.trees import children, walk

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
BUILTINS = frozenset({*dir(builtins), "__file__"})

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_TAKES_OUT = frozenset({"pop", "popleft", "popitem", "setdefault"})
_SHOWS = re.compile(
    r"print|display|help|(pprint\.|rich\.)?p?print|pprint\.pp|(plt|logging|logger)\.\w+|sys\.std(out|err)\.write"
    r"|(log|LOG|LOGGER)\.debug|(.*\.)?assert(_\w+|[A-Z]\w+)"
)


@dataclass(eq=False)
class Statement:
    """A statement and its use of the module's names.

    Attributes:
        binds: The names that it may bind.
        reads: The names that it takes from other statements, in the functions that it defines too.
        changes: The names whose objects it stores into, or calls for no value, or decorates with.
        passes: The names that it hands to a call whose value is dropped, which may therefore change them.
        is_repeat: Whether it reads like one of the context's statements, and so does no work of its own.
    """

    node: ast.stmt
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    passes: set[str] = field(default_factory=set)
    is_repeat: bool = False

    @property
    def replaces(self) -> set[str]:
        """The names that it binds with no regard to their earlier values."""
        match self.node:
            case ast.Assign() | ast.AnnAssign() | ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return self.binds
            case ast.If(orelse=[]):
                return set()
            case ast.Import(aliases):
                # `import a.b` adds to what `import a` bound.
                return {alias.asname for alias in aliases if alias.asname}
        return self.binds - self.reads

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, IMPORTS)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS)


def describe(node: ast.stmt) -> Statement:
    statement = Statement(node, reads=names_read(node))
    for part in in_scope([node]):
        statement.binds |= _bound_by(part)
        if not isinstance(part, (ast.Name, ast.Constant)):
            _note_changes(part, statement)
    return statement


def follow_calls(statements: list[Statement]) -> None:
    """Charge each statement with what the earlier functions that it runs do to the module's names."""
    functions: dict[str, tuple[Statement, bool]] = {}
    for statement in statements:
        node = statement.node
        if isinstance(node, FUNCTIONS):
            functions[node.name] = _when_called(node, functions)
        else:
            _add_calls(statement, [node], functions)


def names_read(node: ast.AST) -> set[str]:
    """The names that `node` reads and hasn't bound itself."""
    found = set()
    pending: list[tuple[ast.AST, frozenset[str]]] = [(node, frozenset())]
    while pending:
        part, own = pending.pop()
        if isinstance(part, ast.Name):
            if not isinstance(part.ctx, ast.Store) and part.id not in own:
                found.add(part.id)
        elif isinstance(part, _COMPREHENSIONS):
            inner = own.union(*(_stored(piece) for each in part.generators for piece in [each.target, *each.ifs]))
            pending += [(part.generators[0].iter, own), *((child, inner) for child in children(part))]
        elif isinstance(part, ast.AugAssign):
            found |= root(part.target) - own
            pending += [(part.target, own), (part.value, own)]
        elif isinstance(part, ast.expr) and not isinstance(part, ast.Lambda):
            pending += [(child, own) for child in children(part)]
        else:
            pending += _children_with_own_names(part, own)
    return found


def _children_with_own_names(node: ast.AST, own: frozenset[str]) -> Iterator[tuple[ast.AST, frozenset[str]]]:
    """In a suite, a statement has the names that those before it bind."""
    for name, value in ast.iter_fields(node):
        inner = own | _local_to(node) if name == "body" else own
        if name == "orelse" and isinstance(node, ast.Try):
            inner = own.union(*map(_bound_by, in_scope(node.body)))
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield child, inner
            if isinstance(child, ast.stmt) and child is not value[-1] and not isinstance(node, FUNCTIONS):
                inner = inner.union(*map(_bound_by, in_scope([child])))


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes, and all in them but what belongs to the functions and classes that they define."""
    pending = list(nodes)
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        elif isinstance(node, ast.AnnAssign) and node.value is None:
            continue
        elif not isinstance(node, (*DEFINITIONS, ast.Lambda)):
            pending += children(node)


def bodies(node: ast.stmt) -> list[list[ast.stmt]]:
    """The suites that run as part of the program: those of a compound statement, and that of a plain `main`."""
    if isinstance(node, DEFINITIONS) and not is_main(node):
        return []
    suites = [getattr(node, name, []) for name in ("body", "orelse", "finalbody")]
    return [*filter(None, suites), *(handler.body for handler in getattr(node, "handlers", []))]


def is_main(node: ast.stmt) -> bool:
    return isinstance(node, FUNCTIONS) and node.name == "main" and not _parameters(node.args)


def is_main_guard(node: ast.stmt) -> bool:
    match node:
        case ast.If(ast.Compare(left, [ast.Eq()], [right]), orelse=[]):
            return {getattr(side, "id", getattr(side, "value", None)) for side in (left, right)} == {
                "__name__",
                "__main__",
            }
    return False


def shows_or_checks(call: ast.expr) -> bool:
    """Whether it is a call such as `print(...)` or `np.testing.assert_allclose(...)`."""
    return isinstance(call, ast.Call) and bool(_SHOWS.fullmatch(dotted(call.func)))


def dotted(node: ast.expr) -> str:
    """A name with its attributes, as in `np.linalg.norm`. For any other expression it is empty."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def root(node: ast.expr) -> set[str]:
    """The name that a chain of attributes, subscripts and calls starts from, if any."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call, ast.Await, ast.Starred)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _note_changes(node: ast.AST, statement: Statement) -> None:
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            statement.changes |= root(node)
        case ast.AugAssign(target):
            statement.changes |= root(target)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            statement.changes.update(*map(root, node.decorator_list))
        case ast.Call(ast.Attribute(receiver, method)) if method in _TAKES_OUT:
            statement.changes |= root(receiver)
        case ast.keyword("out", value):
            statement.changes |= root(value)
        case ast.Expr(value) if not shows_or_checks(value):
            for call in in_scope([value]):
                if isinstance(call, ast.Call):
                    statement.changes |= root(call.func)
                    statement.passes |= _arguments(call)


def _arguments(call: ast.Call) -> set[str]:
    values = [*call.args, *(keyword.value for keyword in call.keywords)]
    return set().union(*(root(value) for value in values if not isinstance(value, ast.Call)))


def _when_called(
    function: ast.FunctionDef | ast.AsyncFunctionDef, functions: dict[str, tuple[Statement, bool]]
) -> tuple[Statement, bool]:
    """What a call does to the module's names, and whether it may change its arguments."""
    call, own = Statement(function), _local_to(function)
    for part in in_scope(function.body):
        _note_changes(part, call)
        if isinstance(part, ast.Global):
            call.binds.update(part.names)
    _add_calls(call, function.body, functions)
    changes_arguments = bool((call.changes | call.passes) & _parameters(function.args))
    call.changes -= own
    call.passes -= own
    return call, changes_arguments


def _add_calls(statement: Statement, nodes: list[ast.stmt], functions: dict[str, tuple[Statement, bool]]) -> None:
    for part in in_scope(nodes) if functions else ():
        match part:
            case ast.Call(ast.Name(name)) if name in functions:
                called, changes_arguments = functions[name]
                if changes_arguments:
                    statement.changes |= _arguments(part)
                else:
                    statement.passes -= _arguments(part)
                statement.binds |= called.binds
                statement.changes = (statement.changes | called.changes) - {name}
                statement.passes |= called.passes


def _local_to(node: ast.AST) -> set[str]:
    """The names that a statement or a lambda binds for its own body."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            parts = list(in_scope(node.body))
            outer = {name for part in parts if isinstance(part, ast.Global | ast.Nonlocal) for name in part.names}
            return _parameters(node.args).union(*map(_bound_by, parts)) - outer
        case ast.Lambda():
            return _parameters(node.args)
        case ast.For() | ast.AsyncFor():
            return _stored(node.target)
        case ast.With() | ast.AsyncWith():
            return set().union(*(_stored(item.optional_vars) for item in node.items if item.optional_vars))
        case ast.If(test) | ast.While(test):
            return _stored(test)
    return _bound_by(node) if isinstance(node, ast.ExceptHandler) else set()


def _parameters(arguments: ast.arguments) -> set[str]:
    return {each.arg for each in children(arguments) if isinstance(each, ast.arg)}


def _stored(target: ast.expr) -> set[str]:
    return {each.id for each in walk(target) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}


def _bound_by(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, IMPORTS):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, (*DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar)) and node.name:
        return {node.name}
    return set()
