"""Read a tool call's arguments: as JSON, as Python's literals, or as tags."""

import ast
import json
import re
from collections.abc import Mapping
from typing import Any

from apigym.tasks.task import parse

Parameters = Mapping[str, Mapping[str, Any]]

_DECODER = json.JSONDecoder(strict=False)
_STRING_OR_BRACKET = re.compile(
    r"""'{3}.*?'{3}|"{3}.*?"{3}|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|(?P<opens>[(\[{])|(?P<closes>[)\]}])""",
    re.DOTALL,
)
_PREFIX = r"(?:\w+:|[|\uff5c]DSML[|\uff5c])?"
_TAGGED = re.compile(
    rf"\s*<{_PREFIX}parameter(?:=| name=)[\"']?([\w.-]+)[^>]*>(.*?)</{_PREFIX}parameter>"
    r"|\s*<arg_key>([\w.-]+)</arg_key>\s*<arg_value>(.*?)</arg_value>",
    re.DOTALL,
)
_END_OF_TAGS = re.compile(r"\s*(?:</|\Z)")
_PYTHON_CALL = re.compile(r"\s*+(?=\[?\s*+[\w.]++\()")


def decode_arguments(arguments: Any) -> Any:
    """Providers encode a call's arguments as a string, and some do it twice. What isn't JSON comes back as it is."""
    while isinstance(arguments, str):
        try:
            arguments = _DECODER.decode(arguments)
        except (ValueError, RecursionError):
            break
    return arguments


def value_at(text: str, position: int) -> tuple[dict[str, Any], int] | None:
    """The JSON object or Python dict that starts at `position`, and where it ends."""
    if not text.startswith("{", position):
        return None
    try:
        return _DECODER.raw_decode(text, position)
    except (ValueError, RecursionError):
        found = _expression_at(text, position)
    try:
        return (_literal(found[0]), found[1]) if found and isinstance(found[0], ast.Dict) else None
    except ValueError:
        return None


def tagged_arguments_at(text: str, position: int, parameters: Parameters) -> tuple[dict[str, Any], int] | None:
    """Arguments written as tags, and where they end. Tags have no types, so these come from `parameters`."""
    arguments = {}
    while tag := _TAGGED.match(text, position):
        name, written = (tag[1], tag[2]) if tag[1] else (tag[3], tag[4])
        written = written.removeprefix("\n").removesuffix("\n")
        schema = parameters.get(name, {"type": "string"})
        is_text = any(option.get("type") == "string" for option in [schema, *schema.get("anyOf", ())])
        arguments[name] = written if is_text else _typed(written)
        position = tag.end()
    return (arguments, position) if _END_OF_TAGS.match(text, position) else None


def python_calls_at(
    text: str, position: int, tools: Mapping[str, Parameters]
) -> tuple[list[tuple[str, dict[str, Any]]], bool, int] | None:
    """A call with literal arguments, or a list of them: the names and arguments, whether it is a list, and its end."""
    start = _PYTHON_CALL.match(text, position)
    if not start or not (found := _expression_at(text, start.end())):
        return None
    node, end = found
    try:
        calls = [_python_call(each, tools) for each in (node.elts if isinstance(node, ast.List) else [node])]
    except ValueError:
        return None
    return calls, isinstance(node, ast.List), end


def _python_call(node: ast.expr, tools: Mapping[str, Parameters]) -> tuple[str, dict[str, Any]]:
    match node:
        case ast.Call(ast.Name("print"), [ast.Call() as inner]):
            return _python_call(inner, tools)
        case ast.Call(
            ast.Name(name)
            | ast.Attribute(ast.Name(name), "call")
            | ast.Attribute(ast.Name("default_api" | "functions"), name)
        ):
            names = list(tools.get(name, ()))
            names += [f"#{index + 1}" for index in range(len(names), len(node.args))]
            given = dict(zip(names, node.args, strict=False)) | {each.arg or "**": each.value for each in node.keywords}
            return name, {key: _literal(value) for key, value in given.items()}
    raise ValueError("not a call")


def _expression_at(text: str, position: int) -> tuple[ast.expr, int] | None:
    """The expression that ends where the first bracket after `position` is closed."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, position):
        if token["opens"]:
            depth += 1
        elif token["closes"] and (depth := depth - 1) <= 0:
            try:
                statement = parse(text[position : token.end()]).body[0]
            except SyntaxError:
                return None
            return (statement.value, token.end()) if isinstance(statement, ast.Expr) else None
    return None


def _literal(node: ast.expr) -> Any:
    """The value as JSON would hold it. Raises ValueError if there is none."""
    try:
        return json.loads(json.dumps(ast.literal_eval(node)))
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def _typed(written: str) -> Any:
    python = {"True": True, "False": False, "None": None}
    return python[written] if written in python else decode_arguments(written)
