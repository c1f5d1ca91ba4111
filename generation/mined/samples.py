"""Make up an argument from a parameter's type, or failing that from its name. Only running it shows if it is valid."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass

from apigym.tasks import Parameter
from apigym.tasks.task import parse

_NUMBERS = ("[3, 1, 4, 1, 5, 9, 2, 6]", "[2, 7, 1, 8, 2, 8, 4, 5]", "[6, 2, 8, 3, 1, 8, 5, 3]")
_FUNCTIONS = ("lambda item: item % 3", "lambda one, other: one + other", "lambda item: item > 2")
_BY_TYPE = {
    "int": ("3", "2", "5", "7"),
    "float": ("2.5", "0.75", "1.25", "0.4"),
    "complex": ("1.5 + 2j", "0.5 - 1j"),
    "bool": ("True", "False"),
    "str": ("'Order 42 ships on Monday'", "'spare parts'", "'north gate 7'", "'Monday'"),
    "bytes": ("b'order 42'", "b'spare parts 7'"),
    "callable": _FUNCTIONS,
    "datetime": ("datetime.datetime(2024, 3, 14, 9, 26)", "datetime.datetime(2021, 7, 2, 18, 5)"),
    "date": ("datetime.date(2024, 3, 14)", "datetime.date(2021, 7, 2)"),
    "time": ("datetime.time(9, 26)", "datetime.time(18, 5)"),
    "timedelta": ("datetime.timedelta(hours=5, minutes=20)", "datetime.timedelta(days=3)"),
    "decimal": ("decimal.Decimal('12.5')", "decimal.Decimal('3.25')"),
    "path": ("pathlib.Path('reports/2024/march.txt')", "pathlib.Path('reports')"),
    "array": ("numpy.array([1.5, 4.0, 2.5, 0.5])", "numpy.array([2.0, 0.5, 3.5, 1.0])"),
    "list": _NUMBERS,
    "dict": ("{'north': 3, 'south': 7}", "{'south': 2, 'east': 5}"),
    "set": ("{3, 1, 4}", "{4, 2, 7}"),
    "tuple": ("(3, 1, 4)", "(2, 7, 1)"),
}
_TYPE_NAMES = {
    "int": "integer|supportsindex",
    "float": "number|numberorstring|real|scalar|supportsfloat",
    "str": "string|text|anystr",
    "callable": "function",
    "path": "pathlike|purepath",
    "array": "ndarray|array_like|arraylike",
    "list": "sequence|iterable|collection|mutablesequence",
    "dict": "mapping|mutablemapping",
    "set": "frozenset|abstractset",
}
_PARAMETER_NAMES = {
    "int": r"[nkr]|\w*(size|count|length|width|index|number|step|limit|depth)|num\w*|start|stop",
    "float": r"[xyz]|value",
    "str": r"s|\w*(text|string|name|label|message|word|line|prefix|suffix|pattern|title|description)",
    "callable": r"f|fn|func\w*|pred\w*|key|callback",
    "list": r"it|\w*(iterables?|seq|sequence|items|values|data|numbers)\d?",
    "dict": r"d|mapping|\w*dict",
}
_OPTIONS = [
    (r"\bbool", ["True", "False"]),
    (r"^(tuple|sequence|list) of int", ["(0,)", "(1,)"]),
    (r"(?<!of )\bint\b", ["1", "0"]),
    (r"\bfloat", ["0.1"]),
]
# Few values of these parameters' types are valid.
_BY_NAME = {
    "year": "2024",
    "month": "3",
    "day": "14",
    "hour": "9",
    "minute": "26",
    "tz": "'Europe/Paris'",
    "url": "'https://example.com:8443/orders/42?page=2'",
    "uri": "'https://example.com:8443/orders/42?page=2'",
    "email": "'orders@example.com'",
    "sql": "\"SELECT 'north' AS region, 3 AS size UNION ALL SELECT 'south', 7 UNION ALL SELECT 'north', 5\"",
}
_ANYTHING = ("list", "int", "str", "float")
_MODULES = ("datetime", "decimal", "pathlib", "numpy")


@dataclass(frozen=True)
class Sample:
    """An expression, and the imports that it needs."""

    code: str
    imports: tuple[str, ...] = ()


Instance = Callable[[str, int], Sample | None]
"""Gives the nth instance of the library's class of that name, if it has one."""


def sample_for(parameter: Parameter, place: int, turn: int, instance: Instance) -> Sample:
    """Parameters at other places get other values. Each turn tries another of the types that it may have."""
    if parameter.name in _BY_NAME and not turn % 2:
        return Sample(_BY_NAME[parameter.name])
    if re.search(r"Literal\[|^\{", parameter.annotation) and (choices := values_of(parameter)):
        return Sample(choices[turn % len(choices)])
    typed = [found for kind in _alternatives(parameter.annotation) if (found := _of_type(kind, place + turn, instance))]
    if typed:
        return typed[turn % len(typed)]
    if not turn % 2 and (own := instance(parameter.name.title().replace("_", ""), place + turn)):
        return own
    # The name of a type that the library defines, such as ColumnName, tells as much as the parameter's.
    words = (parameter.name.lower(), parameter.annotation.lower())
    named = [kind for word in words for kind, pattern in _PARAMETER_NAMES.items() if re.fullmatch(pattern, word)]
    kinds = named or _ANYTHING
    return _plain(kinds[turn % len(kinds)], place + turn if "callable" not in named else turn)


def values_of(parameter: Parameter) -> list[str]:
    """Values other than the default that a parameter's type and default suggest, as code."""
    kind, default = parameter.annotation, parameter.default
    if default in ("True", "False"):
        return [str(default == "False")]
    if default and re.fullmatch(r"\d+\.\d+", default) and float(default):
        return [f"{float(default) * 0.8:#.3g}"]
    choices = f"{kind} {parameter.description}" if kind.startswith("str") else kind
    values = [repr(choice) for choice in dict.fromkeys(re.findall(r"""['"]([\w-]+)['"]""", choices))]
    values = values or [code for pattern, codes in _OPTIONS if re.search(pattern, kind) for code in codes]
    if default and default.isdigit():
        values = [str(int(default) + 1), *values]
    return [code for code in dict.fromkeys(values) if code != default][:2]


def _alternatives(annotation: str) -> list[ast.expr]:
    """The members of a union, whether it is written as Python or as a docstring's prose."""
    text = re.sub(r", optional\b.*|[`'\"~]", "", annotation).replace("-like", "_like").replace(" or ", " | ")
    try:
        match parse(re.sub(r"(\w+) of (\w+?)s?\b", r"\1[\2]", text)).body:
            case [ast.Expr(value)]:
                return _members(value)
    except SyntaxError:
        pass
    return [ast.Name(word) for word in re.findall(r"\w+", text)]


def _members(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            return _members(left) + _members(right)
        case ast.Tuple(items):
            return [member for item in items for member in _members(item)]
        case ast.Subscript(outer, inner) if _last_name(outer) in ("Union", "Optional", "Annotated"):
            return _members(inner)
    return [node]


def _of_type(node: ast.expr, number: int, instance: Instance) -> Sample | None:
    name = _last_name(node.value if isinstance(node, ast.Subscript) else node)
    if own := name[:1].isupper() and instance(name, number):
        return own
    kind = next((kind for kind, others in _TYPE_NAMES.items() if re.fullmatch(others, name.lower())), name.lower())
    if kind not in _BY_TYPE:
        return None
    if not isinstance(node, ast.Subscript) or kind not in ("list", "set", "tuple", "dict"):
        return _plain(kind, number)
    inner = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    fields = (
        inner
        if kind == "tuple" and not isinstance(inner[-1], ast.Constant)
        else [inner[-1 if kind == "dict" else 0]] * 3
    )
    items = [_of_type(_members(each)[0], number + place, instance) for place, each in enumerate(fields)]
    if not (known := [each for each in items if each]) or len(known) < len(items):
        return _plain(kind, number)
    codes = [each.code for each in known]
    if kind == "dict":
        codes = [f"{key!r}: {code}" for key, code in zip(("north", "south", "east"), codes, strict=True)]
    opening, closing = {"list": "[]", "tuple": ("(", ",)")}.get(kind, "{}")
    return Sample(opening + ", ".join(codes) + closing, tuple(line for each in known for line in each.imports))


def _plain(kind: str, number: int) -> Sample:
    code = _BY_TYPE[kind][number % len(_BY_TYPE[kind])]
    return Sample(code, tuple(f"import {module}" for module in _MODULES if code.startswith(f"{module}.")))


def _last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""
