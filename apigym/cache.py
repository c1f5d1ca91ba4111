"""Where apigym keeps what it can rebuild: environments, expected values, catalogues and indexes."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs
from filelock import FileLock
from pydantic import BaseModel, ValidationError

from apigym.errors import InputError
from apigym.records import write_atomically

Model = TypeVar("Model", bound=BaseModel)


def cache_dir(*parts: str) -> Path:
    """Return a folder of the cache, creating it. `APIGYM_CACHE` moves the cache."""
    root = os.environ.get("APIGYM_CACHE") or platformdirs.user_cache_dir("apigym")
    folder = Path(root).expanduser().resolve().joinpath(*parts)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Can't create the cache folder {folder}: {error.strerror}. Set APIGYM_CACHE to a writable folder."
        ) from error
    return folder


def digest(*parts: object) -> str:
    """Return a short, stable name for JSON-serialisable values."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:24]


def source_digest(*paths: Path) -> str:
    """Digest files, and the files directly in folders, so that cached results lapse when their code changes."""
    files = [file for path in paths for file in (sorted(path.glob("*.*")) if path.is_dir() else [path])]
    return digest([file.read_text("utf-8") for file in files])


def cached(kind: str, key: str, model: type[Model], compute: Callable[[], Model]) -> Model:
    """Read a record from the cache, or compute and store it. One thread or process computes while the others wait."""
    path = cache_dir(kind) / f"{key}.json"
    if (record := _read(path, model)) is not None:
        return record
    with FileLock(path.with_suffix(".lock")):
        if (record := _read(path, model)) is None:
            record = compute()
            # The standard encoder keeps NaN and lone surrogates, which values from the sandbox may hold.
            write_atomically(path, json.dumps(record.model_dump()).encode())
        return record


def _read(path: Path, model: type[Model]) -> Model | None:
    try:
        return model.model_validate(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValidationError, ValueError):
        return None
