"""Write the files of a suite."""

import json
import secrets
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from apigym.errors import InputError
from apigym.sandbox.logins import without_login
from apigym.tasks.suite import FORMAT, Environment, Knowledge, Manifest, Suite, load_suite
from apigym.tasks.task import Task


@dataclass
class SuiteDraft:
    """A suite in memory. `locks` holds the lines of each lock file, and `splits` named lists of task ids."""

    name: str
    description: str
    environments: dict[str, Environment] = field(default_factory=dict)
    locks: dict[str, list[str]] = field(default_factory=dict)
    tasks: list[Task] = field(default_factory=list)
    knowledge: list[Knowledge] = field(default_factory=list)
    splits: dict[str, list[str]] = field(default_factory=dict)

    def write(self, out: Path, as_yaml: bool = False) -> Suite:
        """Write it, whole or not at all, to a new or empty folder. One that holds this very suite is left as it is."""
        out, files = out.expanduser().resolve(), self._files(as_yaml)
        try:
            if not out.exists() or (out.is_dir() and not any(out.iterdir())):
                _write_folder(out, files)
            elif not all((out / name).is_file() and (out / name).read_bytes() == data for name, data in files.items()):
                raise InputError(f"{out} is in use. Give --out a new or empty folder.")
        except OSError as error:
            raise InputError(f"Can't write a suite to {out}: {error.strerror}.") from None
        return load_suite(out)

    def _files(self, as_yaml: bool) -> dict[str, bytes]:
        manifest = Manifest(format=FORMAT, name=self.name, description=self.description, environments=self.environments)
        suffix, write = ("yaml", yaml_records) if as_yaml else ("jsonl", _json_records)
        files = {
            f"tasks/tasks.{suffix}": write(self.tasks),
            f"knowledge/bundles.{suffix}": write(self.knowledge),
            **{f"locks/{name}.txt": lines(map(without_login, pins)) for name, pins in self.locks.items()},
            **{f"splits/{name}.txt": lines(ids) for name, ids in self.splits.items()},
            # Last, since it is what makes a folder a suite.
            "suite.yaml": dump(fields_of(manifest)),
        }
        return {name: data for name, data in files.items() if data or name.startswith("splits/")}


def _write_folder(out: Path, files: dict[str, bytes]) -> None:
    # An empty folder is filled and not replaced: it may be a mount point, or someone's working folder.
    exists = out.exists()
    partial = (out if exists else out.parent) / f".{out.name}.{secrets.token_hex(4)}"
    try:
        for name, data in files.items():
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            (partial / name).write_bytes(data)
        if exists:
            for entry in dict.fromkeys(name.partition("/")[0] for name in files):
                (partial / entry).rename(out / entry)
        else:
            partial.rename(out)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def fields_of(record: BaseModel) -> dict[str, Any]:
    return record.model_dump(mode="json", exclude_defaults=True)


def lines(texts: Iterable[str]) -> bytes:
    return "".join(f"{text}\n" for text in texts).encode()


def _json_records(records: Iterable[BaseModel]) -> bytes:
    return lines(json.dumps(fields_of(each)) for each in records)


def yaml_records(records: Iterable[BaseModel]) -> bytes:
    return b"\n".join(dump([fields_of(each)]) for each in records)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def dump(value: object) -> bytes:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120).encode()
