"""Parse the YAML and JSON that people write, within limits, so that no value is dropped or changed on the way."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from apigym.errors import InputError

DEEPEST = 100
MOST_YAML_CHARACTERS, MOST_YAML_VALUES = 64 << 20, 2_000_000
TEXT_TAG = "tag:yaml.org,2002:str"

_MOST_SEARCHED = 2000
_TOO_DEEP = f"nested more than {DEEPEST} deep, which is the limit"
# Files that were joined have a byte-order mark at each seam.
_SPACE, _SEPARATOR = re.compile(r"[\s\ufeff]*"), re.compile(r"[\s,]*")
# What people leave in a file, on the line where parsing stops or the one before. No line is quoted: it may hold a key.
_SLIPS = {
    r"^\s*```": "Remove the lines of the code fence.",
    r"(^|:) *\xa0": "It has a no-break space, as text copied from a web page does. Type a plain one.",
}
_YAML_SLIPS = {
    **_SLIPS,
    r"^ *\t": "Indent with spaces, not tabs.",
    r"^[\w -]+: +([`@%*]|[^\s\"'|>\[{].*:( |$))": "Put the value in quotes, or on lines of its own after `|`.",
}
_JSON_SLIPS = {**_SLIPS, r"^\s*(//|#)": "JSON has no comments.", r",\s*[\]}]\s*,?$": "Remove the last comma."}


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """A number is what JSON calls one. YAML 1.1 would read 010 as 8 and 1:30 as 90, but 1e-5 as text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":bool", ":null", ":merge"))]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


_Loader.add_implicit_resolver("tag:yaml.org,2002:int", re.compile(r"(0|-?[1-9][0-9]*)$"), "-0123456789")
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"-?((0|[1-9][0-9]*)(\.[0-9]+)?|\.[0-9]+)([eE][-+]?[0-9]+)?$"), "-.0123456789"
)


def parse_yaml(text: str, path: Path) -> yaml.Node | None:
    """The tree of a document, whose keys are all text. `construct` gives the value of any part."""
    try:
        _require_within_limits(text, path)
        node: yaml.Node | None = _Loader(text).get_single_node()
    except yaml.YAMLError as error:
        raise _invalid(path, error, text) from None
    if node:
        _check_keys(node, path, set())
    return node


def construct(node: yaml.Node, path: Path) -> Any:
    try:
        return yaml.constructor.SafeConstructor().construct_document(node)
    except (yaml.YAMLError, ValueError, KeyError, AttributeError) as error:
        # The last three come of a tag that doesn't fit its value, as in `!!bool maybe`.
        raise _invalid(path, error) from None


def _invalid(path: Path, error: Exception, text: str = "") -> InputError:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        # libyaml reads ahead, and may reach its own limit first.
        reason = _TOO_DEEP if "nesting depth" in str(error.problem) else f"not valid YAML ({error.problem})"
        line = error.problem_mark.line + 1
        return InputError(f"{path}, line {line}: {reason}.{_advice(text, line, _YAML_SLIPS)}")
    return InputError(f"{path}: not valid YAML ({' '.join(str(error).split())}).")


def _advice(text: str, line: int, slips: dict[str, str]) -> str:
    near = "\n".join(each[:_MOST_SEARCHED] for each in text.split("\n", line)[max(0, line - 2) : line])
    return next((f" {advice}" for slip, advice in slips.items() if re.search(slip, near, re.MULTILINE)), "")


def _require_within_limits(text: str, path: Path) -> None:
    """Measure the document as if its aliases were written out, before any of it is built."""
    values = characters = 0
    # For each open list or mapping: its anchor, the totals when it began, and the greatest depth within it.
    opened: list[list[Any]] = [[None, 0, 0, 0]]
    anchored: dict[str | None, tuple[int, int, int]] = {}
    for event in yaml.parse(text, _Loader):
        depth = len(opened) - 1
        if isinstance(event, yaml.ScalarEvent):
            values, characters = values + 1, characters + len(event.value)
            anchored[event.anchor] = 1, len(event.value), 0
        elif isinstance(event, yaml.CollectionStartEvent):
            depth += 1
            opened.append([event.anchor, values, characters, depth])
            # An alias to what is still open would nest without end.
            values, anchored[event.anchor] = values + 1, (0, 0, DEEPEST)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before, depth = opened.pop()
            anchored[anchor] = values - values_before, characters - characters_before, depth - len(opened) + 1
        elif isinstance(event, yaml.AliasEvent):
            more_values, more_characters, height = anchored.get(event.anchor, (0, 0, 0))
            values, characters, depth = values + more_values, characters + more_characters, depth + height
        opened[-1][3] = max(opened[-1][3], depth)
        line = event.start_mark.line + 1 if event.start_mark else 1
        if depth > DEEPEST:
            raise InputError(f"{path}, line {line}: {_TOO_DEEP}.")
        if values > MOST_YAML_VALUES or characters > MOST_YAML_CHARACTERS:
            raise InputError(
                f"{path}, line {line}: too large. With its aliases written out, a YAML file's "
                f"limit is {MOST_YAML_VALUES:,} values and {MOST_YAML_CHARACTERS >> 20} MiB of text. Split the file."
            )


def _check_keys(node: yaml.Node, path: Path, visited: set[int]) -> None:
    """YAML readers keep the last of two equal keys, which would silently drop a task that lacks its dash."""
    if id(node) in visited or isinstance(node, yaml.ScalarNode):
        return
    visited.add(id(node))
    children = node.value
    if isinstance(node, yaml.MappingNode):
        seen = set()
        for key, _ in node.value:
            where = f"{path}, line {key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(f"{where}: a field's name must be text. If this is a value, put it in quotes.")
            if key.value in seen:
                raise InputError(f"{where}, field '{key.value}': given twice.")
            seen.add(key.value)
            key.tag = key.tag if key.tag.endswith(":merge") else TEXT_TAG
        children = [value for _, value in node.value]
    for child in children:
        _check_keys(child, path, visited)


def parse_json(text: str, path: Path, limited: bool = True) -> Iterator[tuple[int, Any]]:
    """Each value of JSON Lines, or each item of an array, with the line that it starts on. Values may span lines."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, counted = 1, 0

    def read(start: int) -> tuple[Any, int]:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, start), start
        try:
            return decoder.raw_decode(text, start)
        except KeyError as error:
            raise InputError(f"{path}, line {line}, field {error}: given twice.") from None
        except RecursionError:
            raise InputError(f"{path}, line {line}: {_TOO_DEEP}.") from None
        except json.JSONDecodeError as error:
            # A line of JSON Lines that breaks off is noticed only on the next.
            at = error.lineno if text[start] == "[" else line
            advice = _advice(text, error.lineno, _JSON_SLIPS)
            raise InputError(f"{path}, line {at}: not valid JSON ({error}).{advice}") from None
        except ValueError as error:
            raise InputError(f"{path}, line {line}: not valid JSON ({error}).") from None

    position = _after(_SPACE, text, 0)
    while position < len(text):
        value, end = read(position)
        if limited and _is_too_deep(value):
            raise InputError(f"{path}, line {line}: {_TOO_DEEP}.")
        if isinstance(value, list):
            position += 1
            for item in value:
                _, position = read(_after(_SEPARATOR, text, position))
                yield line, item
        else:
            yield line, value
        position = _after(_SPACE, text, end)


def _after(gap: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := gap.match(text, position)) else position


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST + 1):
        if not (containers := [each for each in level if isinstance(each, dict | list)]):
            return False
        level = [item for each in containers for item in (each.values() if isinstance(each, dict) else each)]
    return True


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys, and so would silently choose between two answers."""
    if len(fields := dict(pairs)) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return fields
