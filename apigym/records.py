"""Read and write YAML and JSON Lines records. A bad record's error names its file, line and field."""

import difflib
import json
import os
import uuid
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import webencodings
import yaml
from pydantic import AfterValidator, BaseModel, ValidationError

from apigym.errors import Fault, InputError

Model = TypeVar("Model", bound=BaseModel)


def decode(data: bytes, errors: str = "strict") -> str:
    """Text as editors save it: UTF-8, or UTF-16 with a byte-order mark, with any line ends."""
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not valid UTF-8. Save the file as UTF-8.") from error


def read_record(path: Path, model: type[Model]) -> Model:
    """Read a YAML or JSON file that holds one record."""
    if path.suffix == ".json":
        # YAML reads most JSON, but takes 1e-06 for text.
        with suppress(json.JSONDecodeError):
            return _validate(model, json.loads(read_text(path)), path, 1, None)
    node, value = _parse_yaml(path)
    return _validate(model, value, path, 1, node)


def read_records(path: Path, model: type[Model]) -> Iterator[tuple[int, Model]]:
    """Yield each record of a YAML list or a JSON Lines file, with the line that it starts on."""
    if path.suffix.lower() not in (".yaml", ".yml"):
        yield from parse_lines(read_text(path), path, model)
        return
    node, values = _parse_yaml(path)
    if values is None:
        return
    if not isinstance(node, yaml.SequenceNode):
        raise InputError(f"{path}, line 1: expected a list of records, each starting with '- '.")
    for item, value in zip(node.value, values, strict=True):
        line = item.start_mark.line + 1
        yield line, _validate(model, value, path, line, item)


def from_settings(model: type[Model], /, **values: object) -> Model:
    """Build a record from arguments or flags. A value of None leaves its field at the default."""
    try:
        return model.model_validate({name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        field = f"Bad {problem['loc'][0]} {problem['input']!r}: " if problem["loc"] else ""
        if problem["type"] == "extra_forbidden":
            field = f"Bad setting {problem['loc'][-1]!r}: "
        raise InputError(f"{field}{_reason(model, problem)}") from None


def known_format(newest: int) -> AfterValidator:
    """For a record's `format` field."""

    def check(version: int) -> int:
        if not 1 <= version <= newest:
            raise ValueError(f"this apigym reads format {newest}, not {version}. Upgrade apigym")
        return version

    return AfterValidator(check)


def one_or_many(value: object) -> Any:
    """For a list field that people may fill with a single value."""
    return value if isinstance(value, (list, tuple, set, frozenset)) else [value]


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file so that a reader sees all of it or none of it."""
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        partial.write_bytes(data)
        os.replace(partial, path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise Fault(f"Can't write {path}: {error.strerror}.") from error


def parse_lines(text: str, path: Path, model: type[Model]) -> Iterator[tuple[int, Model]]:
    """The records in the JSON Lines `text`, which came from `path`."""
    # splitlines() would also split at separators that JSON strings may hold.
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.lstrip("\ufeff").strip()):
            continue
        try:
            value = json.loads(line, object_pairs_hook=_without_repeats)
        except KeyError as error:
            raise InputError(f"{path}, line {number}, field {error}: given twice.") from None
        except (ValueError, RecursionError) as error:
            reason = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            raise InputError(
                f"{path}, line {number}: not valid JSON ({reason}). Put one object on each line."
            ) from None
        yield number, _validate(model, value, path, number, None)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers keep the last of two equal keys, and so would silently choose between two answers."""
    if len(fields := dict(pairs)) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return fields


def _parse_yaml(path: Path) -> tuple[yaml.Node | None, Any]:
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(read_text(path))
        node = loader.get_single_node()
        if node is None:
            return None, None
        _refuse_repeated_keys(node, path, set())
        return node, loader.construct_document(node)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: not valid YAML ({error.problem}).") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path}: not valid YAML ({' '.join(str(error).split())}).") from None


def _refuse_repeated_keys(node: yaml.Node, path: Path, visited: set[int]) -> None:
    """YAML readers keep the last of two equal keys, which would silently drop a task that lacks its dash."""
    if id(node) in visited or isinstance(node, yaml.ScalarNode):
        return
    visited.add(id(node))
    children = node.value
    if isinstance(node, yaml.MappingNode):
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InputError(f"{path}, line {key.start_mark.line + 1}, field '{key.value}': given twice.")
            seen.add(str(key.value))
        children = [value for _, value in node.value]
    for child in children:
        _refuse_repeated_keys(child, path, visited)


def _validate(model: type[Model], value: Any, path: Path, line: int, node: yaml.Node | None) -> Model:
    if not isinstance(value, dict):
        found = "nothing" if value is None else f"a {type(value).__name__}"
        raise InputError(f"{path}, line {line}: expected a record with named fields, found {found}.")
    try:
        return model.model_validate(value)
    except ValidationError as error:
        problems = []
        # A list whose items were all refused is also reported as too short.
        parents = {each["loc"][:depth] for each in error.errors() for depth in range(len(each["loc"]))}
        real = [each for each in error.errors() if not (each["type"] == "too_short" and each["loc"] in parents)]
        for problem in real[:5]:
            field = ".".join(map(str, problem["loc"]))
            where = f"{path}, line {_line_of(node, problem['loc']) or line}" + (f", field '{field}'" if field else "")
            problems.append(f"{where}: {_reason(model, problem)}")
        raise InputError("\n".join(problems)) from None


def _reason(model: type[BaseModel], problem: Mapping[str, Any]) -> str:
    if problem["type"] == "extra_forbidden":
        *path, name = problem["loc"]
        fields = _fields_at(model, [step for step in path if isinstance(step, str)])
        nearest = difflib.get_close_matches(str(name), fields, n=1)
        return "no such field. " + (f"Did you mean {nearest[0]!r}?" if nearest else f"Fields: {', '.join(fields)}.")
    reason = "missing" if problem["type"] == "missing" else str(problem["msg"]).removeprefix("Value error, ")
    return reason if reason.endswith((".", "?")) else f"{reason}."


def _fields_at(kind: Any, path: list[str]) -> list[str]:
    """The fields of the record that `path` leads to, through any lists, mappings and unions."""
    if not (isinstance(kind, type) and issubclass(kind, BaseModel)):
        below = path[1:] if get_origin(kind) is dict else path
        return [name for each in get_args(kind) for name in _fields_at(each, below)]
    if not path:
        return list(kind.model_fields)
    return _fields_at(kind.model_fields[path[0]].annotation, path[1:]) if path[0] in kind.model_fields else []


def _line_of(node: yaml.Node | None, location: Sequence[int | str]) -> int | None:
    line = None
    for step in location:
        if isinstance(node, yaml.MappingNode):
            key, node = next(((key, value) for key, value in node.value if key.value == step), (None, None))
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            key = node = node.value[step]
        else:
            break
        if key is not None:
            line = key.start_mark.line + 1
    return line
