"""Where apigym keeps what it can rebuild: environments, expected values, catalogues and indexes."""

import hashlib
import importlib.util
import json
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs
from filelock import FileLock
from pydantic import ValidationError

from apigym.errors import InputError
from apigym.records import Model, decode, write_atomically

_IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def cache_dir(*parts: str) -> Path:
    """Return a folder of the cache, creating it. `APIGYM_CACHE` moves the cache."""
    root = os.environ.get("APIGYM_CACHE") or platformdirs.user_cache_dir("apigym")
    folder = Path(root).expanduser().resolve().joinpath(*parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock file `path` in the cache, as whoever writes an entry does."""
    try:
        held = FileLock(path).acquire()
    except OSError as error:
        raise _unwritable(path.parent, error) from None
    with held:
        yield


def require_writable() -> None:
    """Raises InputError unless entries can be added to the cache, and to each of its folders."""
    for folder in (cache_dir(), *cache_dir().glob("*/")):
        try:
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise _unwritable(folder, error) from None


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"Can't write to the cache at {folder}: {error.strerror}. Set APIGYM_CACHE to a writable folder.")


def digest(*parts: object) -> str:
    """Return a short, stable name for JSON-serialisable values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def source_digest(*paths: Path) -> str:
    """Digest files, and all that is under folders except bytecode."""
    files = [file for path in paths for file in (sorted(path.rglob("*.*")) if path.is_dir() else [path])]
    sources = (file for file in files if "__pycache__" not in file.parts and not file.is_dir())
    return digest([decode(file.read_bytes(), "backslashreplace") for file in sources])


@cache
def code_digest(module: str) -> str:
    """Digest a module, its templates, and every module of its top-level package that it imports, however indirectly.

    A cache key that holds `code_digest(__name__)` lapses whenever code that could have made the entry changes or moves.
    """
    found: dict[str, str] = {}
    waiting = [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name], imported = _read_module(name)
            waiting += imported
    return digest(found)


@cache
def _read_module(name: str) -> tuple[str, list[str]]:
    """A module's own digest, and the modules that it imports. None of them is run."""
    file = _file_of(name)
    assert file, name
    text = file.read_text("utf-8")
    imported = []
    for source, names, plain in re.findall(_IMPORT, text):
        if (source or plain).partition(".")[0] == name.partition(".")[0]:
            imported += [source or plain, *(f"{source}.{each}" for each in re.findall(r"\w+", names))]
    templates = [file.with_name("templates")] if "renderer(__file__)" in text else []
    return source_digest(file, *filter(Path.is_dir, templates)), [each for each in imported if _file_of(each)]


@cache
def _file_of(module: str) -> Path | None:
    # The first two parts are left to the import system, since an editable install maps them to folders apart.
    parts = module.split(".")
    spec = importlib.util.find_spec(".".join(parts[:2]))
    if spec is None or spec.origin is None:
        return None
    if len(parts) <= 2:
        return Path(spec.origin)
    place = Path(spec.origin).parent.joinpath(*parts[2:])
    files = [place / "__init__.py", place.with_suffix(".py")] if spec.submodule_search_locations else []
    return next(filter(Path.is_file, files), None)


def cached(kind: str, key: str, model: type[Model], compute: Callable[[], Model]) -> Model:
    """Read a record from the cache, or compute and store it. One thread or process computes while the others wait."""
    path = cache_dir(kind) / f"{key}.json"
    if (record := _read(path, model)) is not None:
        return record
    with locked(path.with_suffix(".lock")):
        if (record := _read(path, model)) is None:
            record = compute()
            # The standard encoder keeps NaN and lone surrogates, which values from the sandbox may hold.
            write_atomically(path, json.dumps(record.model_dump()).encode())
        return record


def _read(path: Path, model: type[Model]) -> Model | None:
    try:
        return model.model_validate(json.loads(path.read_bytes()))
    except (OSError, ValidationError, ValueError):
        return None
