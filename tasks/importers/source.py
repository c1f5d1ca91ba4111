"""What the importers share in reading a benchmark: finding its files, checking its records and reading its pins."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from apigym.errors import InputError
from apigym.records import read_records
from apigym.tasks.task import parse

Row = TypeVar("Row", bound=BaseModel)

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
"""A field that exports leave empty by writing null."""


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


Filled = Annotated[str, AfterValidator(_filled)]
PackageName = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w.-]*$")]

_IMPORT_NAMES = {"pillow": "PIL", "scikit-image": "skimage", "scikit-learn": "sklearn"}


def find_file(path: Path, places: Sequence[str]) -> Path:
    """`path` itself if it is a file, or else the first of `places` in that folder."""
    if not path.is_dir():
        return path
    if found := next((path / place for place in places if (path / place).is_file()), None):
        return found
    raise InputError(f"{path} has no {places[0]}. Give the root of the benchmark's checkout.")


def read_rows(file: Path, model: type[Row], key: str) -> Iterator[Row]:
    """A file's records, of which there must be some, each with its own value of the field `key`."""
    lines: dict[str, int] = {}
    for line, row in read_records(file, model):
        if (first := lines.setdefault(getattr(row, key), line)) != line:
            raise InputError(f"{file}, line {line}, field '{key}': {getattr(row, key)!r} is already on line {first}.")
        yield row
    if not lines:
        raise InputError(f"{file}, line 1: expected a record, but the file is empty.")


def checked_pin(text: str) -> str:
    """Raise ValueError unless `text` is a requirement that names a package."""
    try:
        Requirement(text)
    except InvalidRequirement:
        raise ValueError(f"expected a pin such as numpy==2.4.4, found {text!r}") from None
    return text


def package_of(pin: str) -> str:
    return canonicalize_name(Requirement(pin).name)


def given_pins(pins: str | Iterable[str]) -> list[str]:
    """The requirements that a user asks to add."""
    try:
        return [checked_pin(pin) for pin in ([pins] if isinstance(pins, str) else pins)]
    except ValueError as error:
        raise InputError(f"Bad extra requirement: {error}.") from None


def with_others(pins: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    """`pins`, and those of `others` whose package has no pin yet."""
    chosen = list(dict.fromkeys(pins))
    for other in others:
        if package_of(other) not in map(package_of, chosen):
            chosen.append(other)
    return tuple(chosen)


def import_name(package: str) -> str:
    return _IMPORT_NAMES.get(canonicalize_name(package)) or re.sub(r"\W", "_", package)


def imported_packages(*sources: str) -> set[str]:
    """The top-level packages that pieces of Python import."""
    found: set[str] = set()
    for node in (node for source in sources for node in ast.walk(parse(source))):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            found.add(node.module)
    return {module.partition(".")[0] for module in found}


def require_python(source: str, what: str) -> None:
    try:
        parse(source)
    except SyntaxError as error:
        raise ValueError(f"{what} is not valid Python ({error.msg}, in its line {error.lineno})") from None


def is_python(source: str) -> bool:
    try:
        parse(source)
    except SyntaxError:
        return False
    return True
