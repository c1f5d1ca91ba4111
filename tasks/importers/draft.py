"""An imported suite in memory, and writing it whole or not at all."""

import json
import secrets
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import yaml
from pydantic import BaseModel

from apigym.errors import InputError
from apigym.tasks.suite import FORMAT, Environment, Knowledge, Manifest, Suite, load_suite
from apigym.tasks.task import Task


@dataclass
class Draft:
    """`locks` limits the dependencies of each environment, and `splits` holds named lists of task ids."""

    name: str
    description: str
    environments: dict[str, Environment] = field(default_factory=dict)
    locks: dict[str, list[str]] = field(default_factory=dict)
    tasks: list[Task] = field(default_factory=list)
    knowledge: list[Knowledge] = field(default_factory=list)
    splits: dict[str, list[str]] = field(default_factory=dict)

    def write(self, out: Path) -> Suite:
        """Write the suite to a new or empty folder. A folder that already holds this very suite is left as it is."""
        out, files = out.expanduser().resolve(), self._files()
        try:
            if not out.exists() or (out.is_dir() and not any(out.iterdir())):
                _write_folder(out, files)
            elif not all((out / name).is_file() and (out / name).read_bytes() == data for name, data in files.items()):
                raise InputError(f"{out} is in use. Give --out a new or empty folder.")
        except OSError as error:
            raise InputError(f"Can't write a suite to {out}: {error.strerror}.") from None
        return load_suite(out)

    def _files(self) -> dict[str, bytes]:
        manifest = Manifest(format=FORMAT, name=self.name, description=self.description, environments=self.environments)
        texts = {
            "tasks/tasks.jsonl": _lines(map(_json, self.tasks)),
            "knowledge/bundles.jsonl": _lines(map(_json, self.knowledge)),
            **{f"locks/{name}.txt": _lines(pins) for name, pins in self.locks.items()},
            **{f"splits/{name}.txt": _lines(ids) for name, ids in self.splits.items()},
            # Last, since it is what makes a folder a suite.
            "suite.yaml": yaml.safe_dump(manifest.model_dump(mode="json", exclude_defaults=True), sort_keys=False),
        }
        return {name: text.encode() for name, text in texts.items() if text or name.startswith("splits/")}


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


def _json(record: BaseModel) -> str:
    return json.dumps(record.model_dump(mode="json", exclude_defaults=True))


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
