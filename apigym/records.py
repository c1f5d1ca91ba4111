"""Read and write YAML and JSON Lines records. A bad record's error names its file, line and field."""

import difflib
import os
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import webencodings
import yaml
from pydantic import AfterValidator, BaseModel, ValidationError

from apigym.errors import Fault, InputError
from apigym.formats import MOST_YAML_CHARACTERS, TEXT_TAG, construct, parse_json, parse_yaml

Model = TypeVar("Model", bound=BaseModel)

MOST_BYTES = 1 << 30


def decode(data: bytes, errors: str = "strict") -> str:
    """Text as editors save it: UTF-8, or UTF-16 with a byte-order mark, with any line ends."""
    text: str = webencodings.decode(data, "utf-8", errors)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most: float = MOST_BYTES) -> str:
    """A file's text. One of over `most` bytes is refused unread."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            # A pipe has no size, so it is read only as far as the limit.
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > most else file.read(-1 if size else MOST_BYTES + 1)
        if max(size, len(data)) > most:
            raise InputError(f"{path} is too large: the limit is {most / (1 << 20):,.0f} MiB. Split the file.")
        return decode(data)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not valid UTF-8. Save the file as UTF-8.") from error


def read_record(path: Path, model: type[Model]) -> Model:
    """Read a YAML or JSON file that holds one record."""
    text = read_text(path, MOST_YAML_CHARACTERS)
    if path.suffix.lower() == ".json" and text.lstrip().startswith("{"):
        (line, value), *others = parse_json(text, path)
        if others:
            raise InputError(f"{path}, line {others[0][0]}: expected one record, found a second.")
        return _validate(model, value, path, line, None)
    node = parse_yaml(text, path)
    return _validate(model, node and construct(node, path), path, 1, node)


def read_records(path: Path, model: type[Model]) -> Iterator[tuple[int, Model]]:
    """Yield each record of a YAML list, a JSON array or a JSON Lines file, with the line that it starts on."""
    if path.suffix.lower() not in (".yaml", ".yml"):
        yield from parse_lines(read_text(path), path, model, limited=True)
        return
    node = parse_yaml(read_text(path, MOST_YAML_CHARACTERS), path)
    if node is None or node.tag.endswith(":null"):
        return
    if not isinstance(node, yaml.SequenceNode):
        raise InputError(f"{path}, line 1: expected a list of records, each starting with '- '.")
    for item in node.value:
        line = item.start_mark.line + 1
        yield line, _validate(model, construct(item, path), path, line, item)


def from_settings(model: type[Model], /, **values: object) -> Model:
    """Build a record from arguments or flags. A value of None leaves its field at the default."""
    try:
        return model.model_validate({name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        # A mapping may be of headers, which hold keys.
        shown = "" if isinstance(problem["input"], dict | list | tuple) else f" {problem['input']!r}"
        field = f"Bad {problem['loc'][0]}{shown}: " if problem["loc"] else ""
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
        with suppress(OSError):
            partial.unlink()
        raise Fault(f"Can't write {path}: {error.strerror}.") from error


def parse_lines(text: str, path: Path, model: type[Model], limited: bool = False) -> Iterator[tuple[int, Model]]:
    """The records in the JSON `text`, which came from `path`. Only what people write is `limited` in its nesting."""
    for line, value in parse_json(text, path, limited):
        yield line, _validate(model, value, path, line, None)


def _validate(model: type[Model], value: Any, path: Path, line: int, node: yaml.Node | None) -> Model:
    if not isinstance(value, dict):
        found = "nothing" if value is None else f"a {type(value).__name__}"
        raise InputError(f"{path}, line {line}: expected a record with named fields, found {found}.")
    try:
        return model.model_validate(value)
    except ValidationError as error:
        # Where text is wanted, `2.10` and `no` mean what they spell.
        wanted = (_place(node, each["loc"])[0] for each in error.errors() if each["type"] == "string_type")
        if node and (scalars := list(filter(_spells_text, wanted))):
            for scalar in scalars:
                scalar.tag = TEXT_TAG
            return _validate(model, construct(node, path), path, line, node)
        problems = []
        # A list whose items were all refused is also reported as too short.
        parents = {each["loc"][:depth] for each in error.errors() for depth in range(len(each["loc"]))}
        real = [each for each in error.errors() if not (each["type"] == "too_short" and each["loc"] in parents)]
        for problem in real[:5]:
            field = ".".join(map(str, problem["loc"]))
            where = f"{path}, line {_place(node, problem['loc'])[1] or line}" + (f", field '{field}'" if field else "")
            problems.append(f"{where}: {_reason(model, problem)}")
        raise InputError("\n".join(problems)) from None


def _reason(model: type[BaseModel], problem: Mapping[str, Any]) -> str:
    if problem["type"] == "extra_forbidden":
        *path, name = problem["loc"]
        fields = _fields_at(model, [step for step in path if isinstance(step, str)])
        nearest = difflib.get_close_matches(str(name), fields, n=1)
        return "no such field. " + (f"Did you mean {nearest[0]!r}?" if nearest else f"Fields: {', '.join(fields)}.")
    if problem["type"].startswith("date_"):
        return "expected a date as year, month and day, such as 2024-08-31."
    if problem["input"] is None and problem["type"].endswith("_type"):
        return "has no value."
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


def _place(node: Any, location: Sequence[int | str]) -> tuple[Any, int | None]:
    """The node that an error's location leads to, and its line."""
    line = None
    for step in location:
        if isinstance(node, yaml.MappingNode):
            key, node = next(((key, value) for key, value in node.value[::-1] if key.value == step), (None, None))
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
            key = node = node.value[step]
        else:
            break
        if key is not None:
            line = key.start_mark.line + 1
    return node, line


def _spells_text(node: Any) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.tag.endswith((":int", ":float", ":bool"))
