"""The small mistakes that can be made in a piece of code. Each rule takes a node and yields edits to it.

A rule leaves out what is plainly equivalent, and what could only crash, since neither says anything of a scenario.
"""

import ast
import copy
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

Node = TypeVar("Node", bound=ast.AST)


class Edit(NamedTuple):
    """A node's replacement. `dropped` names what it leaves out, where that reads better than the code does."""

    new: ast.AST
    dropped: str | None = None


class Place(NamedTuple):
    """Where a node stands: its parent, the names that are imported, and the names that earlier lines have bound."""

    parent: ast.AST
    imported: frozenset[str]
    bound: frozenset[str]


def _both_ways(text: str) -> dict[str, str]:
    pairs = [pair.split("/") for pair in text.split()]
    return {one: other for pair in pairs for one, other in (pair, reversed(pair))}


_COMPARISONS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_OPERATORS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Div,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}
_OPPOSITES = _both_ways(
    "min/max any/all argmin/argmax minimum/maximum idxmin/idxmax nanmin/nanmax floor/ceil lower/upper lstrip/rstrip "
    "startswith/endswith find/rfind partition/rpartition bisect_left/bisect_right first/last asc/desc mean/median"
)
_SORTS = {"sort", "sort_values", "sort_index", "sort_by", "order_by"}
_CLAMPS = {"min", "max", "minimum", "maximum"}
_OPTIONAL_STEPS = _SORTS | {
    *(
        "abs",
        "round",
        "clip",
        "flip",
        "reversed",
        "reverse",
        "copy",
        "deepcopy",
        "unique",
        "distinct",
        "drop_duplicates",
    ),
    *("filter", "exclude", "where", "having", "head", "tail", "limit", "dropna", "drop_nulls", "fillna", "fill_null"),
    *("nan_to_num", "strip", "lstrip", "rstrip", "lower", "upper", "casefold", "removeprefix", "removesuffix"),
}
_ORDER_IS_IDLE = _CLAMPS | {
    *("add", "multiply", "hypot", "gcd", "lcm", "vecdot", "isclose", "allclose", "array_equal", "and_", "or_", "union"),
    *("intersection", "intersects", "distance", "equals", "filter", "where", "isinstance", "issubclass", "map"),
    *("getattr", "hasattr", "setattr", "select"),
}
_PAUSES = {"initial_interval", "max_interval", "backoff_factor", "jitter"}
_TEXT_AND_LISTS = (ast.JoinedStr, ast.List, ast.ListComp, ast.Tuple)


def comparisons(node: ast.AST, place: Place) -> Iterator[Edit]:
    if isinstance(node, ast.Compare):
        for index, operator in enumerate(node.ops):
            for other in _COMPARISONS[type(operator)]:
                yield Edit(with_fields(node, ops=[*node.ops[:index], other(), *node.ops[index + 1 :]]))


def none_against_falsy(node: ast.AST, place: Place) -> Iterator[Edit]:
    match node:
        case ast.Compare(value, [ast.Is()], [ast.Constant(None)]):
            yield Edit(ast.UnaryOp(ast.Not(), value))
        case ast.Compare(value, [ast.IsNot()], [ast.Constant(None)]):
            yield Edit(_call("bool", value))
        case ast.UnaryOp(ast.Not(), ast.Name() | ast.Attribute() | ast.Subscript() as value):
            yield Edit(ast.Compare(value, [ast.Is()], [ast.Constant(None)]))
        case ast.Name() | ast.Attribute() | ast.Subscript() if _is_tested(node, place.parent):
            yield Edit(ast.Compare(node, [ast.IsNot()], [ast.Constant(None)]))
        case ast.Call(ast.Attribute(_, "get") as get, [key, default], []) if not _is_falsy(default):
            yield Edit(ast.BoolOp(ast.Or(), [ast.Call(get, [key], []), default]))


def constants(node: ast.AST, place: Place) -> Iterator[Edit]:
    match node, place.parent:
        case ast.Constant(), ast.UnaryOp(ast.USub()):
            pass
        case ast.Constant(bool(flag)), _:
            yield Edit(ast.Constant(not flag))
        # The step to the other side is what changing the comparison does.
        case ast.Constant(int(number)), ast.Compare(_, [ast.GtE() | ast.Lt()], [bound]) if node is bound:
            yield Edit(ast.Constant(number - 1))
        case ast.Constant(int(number)), ast.Compare(_, [ast.Gt() | ast.LtE()], [bound]) if node is bound:
            yield Edit(ast.Constant(number + 1))
        case ast.Constant(int(number)), _:
            yield Edit(ast.Constant(number + 1))
            if number:
                yield Edit(ast.Constant(number - 1))
        case ast.Constant(float(number)), _:
            yield Edit(ast.Constant(number * 2 or 1.0))
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number) | float(number))), parent:
            yield Edit(ast.Constant(number - 1 if number == 1 else number))
            if called_name(parent) != "reshape":
                yield Edit(ast.UnaryOp(ast.USub(), ast.Constant(number + 1)))
        case ast.Constant(str()), ast.Compare(_, [ast.In() | ast.NotIn()], [letters]) if node is letters:
            pass
        case ast.Constant(str(text)), ast.Return() | ast.Compare() | ast.IfExp() | ast.BoolOp() | ast.Set():
            yield Edit(ast.Constant(f"{text}?"))


def operators(node: ast.AST, place: Place) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, operator, right):
            if not _is_text_or_list(left) and not _is_text_or_list(right):
                yield Edit(with_fields(node, op=_OPERATORS[type(operator)]()))
            if isinstance(operator, (ast.Sub, ast.Div, ast.MatMult)):
                yield Edit(with_fields(node, left=right, right=left))
            if isinstance(operator, (ast.BitAnd, ast.BitOr)):
                yield from (Edit(left), Edit(right))
        case ast.AugAssign(_, operator, value) if not _is_text_or_list(value):
            yield Edit(with_fields(node, op=_OPERATORS[type(operator)]()))
        case ast.BoolOp(operator, values):
            yield Edit(with_fields(node, op=ast.Or() if isinstance(operator, ast.And) else ast.And()))
            for value, rest in _each_left_out(values):
                yield Edit(
                    with_fields(node, values=rest) if len(rest) > 1 else rest[0], f"operand {ast.unparse(value)}"
                )
        case ast.UnaryOp(ast.Not() | ast.Invert() | ast.USub(), operand) if not isinstance(operand, ast.Constant):
            yield Edit(operand)


def opposite_calls(node: ast.AST, place: Place) -> Iterator[Edit]:
    if isinstance(node, ast.Call) and (opposite := _OPPOSITES.get(called_name(node))):
        function = with_fields(node.func, attr=opposite) if isinstance(node.func, ast.Attribute) else ast.Name(opposite)
        yield Edit(with_fields(node, func=function))


def dropped_steps(node: ast.AST, place: Place) -> Iterator[Edit]:
    """Sorts, filters, clamps and the like: steps that give back the same kind of thing as they are given."""
    if not isinstance(node, ast.Call) or isinstance(place.parent, ast.Expr):
        return
    name, arguments = called_name(node), node.args
    if isinstance(node.func, ast.Attribute) and _root(node.func) not in place.imported:
        if name in _OPTIONAL_STEPS:
            yield Edit(node.func.value, f".{ast.unparse(with_fields(node, func=ast.Name(name)))}")
    elif not arguments or any(isinstance(each, ast.Starred) for each in arguments):
        return
    elif name == "sorted" or (name == "set" and called_name(place.parent) in ("sorted", "len", "list")):
        yield Edit(_call("list", arguments[0]), f"{name} of {ast.unparse(arguments[0])}")
    elif name in _CLAMPS and len(arguments) == 2:
        yield from map(Edit, arguments)
    elif name == "where" and len(arguments) == 3:
        yield from map(Edit, arguments[1:])
    elif name in _OPTIONAL_STEPS:
        kept = arguments[-1] if name == "filter" else arguments[0]
        yield Edit(kept, f"{name} of {ast.unparse(kept)}")


def dropped_options(node: ast.AST, place: Place) -> Iterator[Edit]:
    if isinstance(node, ast.Call):
        for keyword, rest in _each_left_out(node.keywords):
            if ast.unparse(keyword) != "reverse=False" and not is_idle_option(keyword, node):
                yield Edit(
                    with_fields(node, keywords=rest), f"{ast.unparse(keyword)} in {called_name(node) or 'a call'}"
                )


def dropped_parts(node: ast.AST, place: Place) -> Iterator[Edit]:
    """A comprehension's filter, a sort's tie-break, one of several types, or a slice's bound."""
    match node, place.parent:
        case ast.comprehension(ifs=filters), _:
            for test, rest in _each_left_out(filters):
                yield Edit(with_fields(node, ifs=rest), f"filter {ast.unparse(test)}")
        case ast.keyword("key", ast.Lambda(body=ast.Tuple([_, _, *_] as keys)) as function), _:
            for key, rest in _each_left_out(keys):
                yield Edit(
                    with_fields(node, value=with_fields(function, body=ast.Tuple(rest))), f"sort key {ast.unparse(key)}"
                )
        case ast.Call(ast.Attribute(_, name), [_, *_, last], []), _ if name in _SORTS:
            yield Edit(with_fields(node, args=node.args[:-1]), f"sort key {ast.unparse(last)}")
        case ast.Tuple([_, _, *_] as items) | ast.List([_, _, *_] as items), parent if _lists_choices(node, parent):
            for _, rest in _each_left_out(items):
                yield Edit(with_fields(node, elts=rest))
        case ast.Slice(), _:
            for part, bound in ast.iter_fields(node):
                if bound and (part, ast.unparse(bound)) not in (("lower", "0"), ("step", "1")):
                    yield Edit(with_fields(node, **{part: None}))


def swapped_arguments(node: ast.AST, place: Place) -> Iterator[Edit]:
    match node:
        case ast.Call(args=[test, one, other]) if called_name(node) == "where":
            yield Edit(with_fields(node, args=[test, other, one]))
        case ast.Call(args=[*before, one, other]) if called_name(node) not in _ORDER_IS_IDLE:
            if type(one) is type(other) and not isinstance(one, (ast.Starred, ast.Call, ast.Compare)):
                yield Edit(with_fields(node, args=[*before, other, one]))


def branches(node: ast.AST, place: Place) -> Iterator[Edit]:
    """A condition that is the wrong way round, that always holds, or that never does."""
    match place.parent:
        case ast.If(test) | ast.IfExp(test) if node is test:
            yield from (Edit(ast.Constant(True)), Edit(ast.Constant(False)))
            if not isinstance(test, (ast.Compare, ast.UnaryOp)):
                yield Edit(ast.UnaryOp(ast.Not(), test))


def handlers(node: ast.AST, place: Place) -> Iterator[Edit]:
    if isinstance(node, ast.ExceptHandler):
        yield Edit(with_fields(node, type=ast.Tuple([])), first_line(node))
        if node.type and ast.unparse(node.type) != "BaseException":
            yield Edit(with_fields(node, type=ast.Name("Exception")))


def dropped_statements(node: ast.AST, place: Place) -> Iterator[Edit]:
    if isinstance(node, ast.Break):
        yield Edit(ast.Continue())
    if isinstance(node, ast.Continue):
        yield Edit(ast.Break())
    match node, place.parent:
        case _, ast.If(body=[only]) if node is only:
            # The same as a condition that never holds.
            pass
        case ast.Assign([ast.Name(name)]), _ if name not in place.bound:
            pass
        case ast.Assign([ast.Tuple()] | [_, _, *_]), _:
            pass
        case ast.Expr() | ast.Assign() | ast.AugAssign() | ast.Delete() | ast.Raise() | ast.Break(), _:
            yield Edit(ast.Pass(), ast.unparse(node))


RULES: list[Callable[[ast.AST, Place], Iterator[Edit]]] = [
    comparisons,
    none_against_falsy,
    constants,
    operators,
    opposite_calls,
    dropped_steps,
    dropped_options,
    dropped_parts,
    swapped_arguments,
    branches,
    handlers,
    dropped_statements,
]


def called_name(node: ast.AST) -> str:
    """The last name of what a node calls, or nothing if it is no such call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def is_idle_option(keyword: ast.keyword, call: ast.AST) -> bool:
    """Whether an option can change no value: it sets how long a retry waits, or only checks lengths."""
    return keyword.arg in _PAUSES or (keyword.arg == "strict" and called_name(call) == "zip")


def first_line(node: ast.AST) -> str:
    return ast.unparse(node).strip().partition("\n")[0].removesuffix(":")


def with_fields(node: Node, **fields: Any) -> Node:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _call(name: str, argument: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), [argument], [])


def _each_left_out(items: list[Node]) -> Iterator[tuple[Node, list[Node]]]:
    return ((item, [other for other in items if other is not item]) for item in items)


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_tested(node: ast.AST, parent: ast.AST) -> bool:
    match parent:
        case ast.If(test) | ast.IfExp(test):
            return node is test
    return isinstance(parent, ast.comprehension) and node in parent.ifs


def _is_falsy(node: ast.AST) -> bool:
    return ast.unparse(node) in ("None", "False", "0", "0.0", "''", "[]", "()", "{}", "set()")


def _is_text_or_list(node: ast.AST) -> bool:
    return isinstance(node, _TEXT_AND_LISTS) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def _lists_choices(node: ast.AST, parent: ast.AST) -> bool:
    match parent:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [choices]) | ast.ExceptHandler(choices):
            return node is choices
        case ast.Call(args=[_, choices]):
            return node is choices and called_name(parent) in ("isinstance", "isdtype")
    return False
