"""Write a built suite's folder. It can hold several libraries, each built by a command of its own."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import yaml
from filelock import FileLock, Timeout
from pydantic import BaseModel

from apigym.errors import InputError
from apigym.experiments.building.splits import split_by_api, write_splits
from apigym.records import read_record, read_records, read_text, write_atomically
from apigym.sandbox.locks import local_wheel
from apigym.tasks import Discovery, Release, Suite, Task, load_suite
from apigym.tasks.suite import FORMAT, Environment, Knowledge, Manifest

FUNNELS = "funnels"


class Account(Protocol):
    """A funnel, of new APIs or of changed ones."""

    environment: str
    seed: int

    def model_dump_json(self, *, indent: int) -> str: ...


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Hold the folder for one build. Only an empty one, or one that a build made, is written to."""
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / FUNNELS).is_dir():
            raise InputError(f"{folder} holds files that no build wrote. Give --out a new or empty folder.")
        (folder / FUNNELS).mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / FUNNELS / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another build is writing to {folder}. Wait for it, or give another --out.") from None
    except OSError as error:
        raise InputError(f"Can't write a suite to {folder}: {error.strerror}.") from None
    with lock:
        yield


def empty_suite(folder: Path, name: str, found: Discovery, domain: str) -> Suite:
    """A suite with the discovery's environment, locked, and no tasks. Local packages are copied in as wheels."""

    def write(release: Release, suffix: str) -> tuple[str, ...]:
        (folder / "locks").mkdir(parents=True, exist_ok=True)
        pins = release.sandbox.lock(release.spec).pins
        write_atomically(folder / "locks" / f"{name}{suffix}.txt", "".join(f"{pin}\n" for pin in pins).encode())
        return tuple(_portable(each, folder, f"wheels/{name}{suffix}") for each in release.spec.requirements)

    environment = Environment(
        library=found.new.library,
        domain=domain,
        requirements=write(found.new, ""),
        baseline=write(found.old, ".baseline") if found.old else (),
        python=found.package.python,
    )
    return Suite(name, folder, {name: environment}, {}, ())


def publish(draft: Suite, folder: Path, tasks: list[Task], knowledge: list[Knowledge], funnel: Account) -> None:
    """Put one library's build in the suite's folder, in place of any earlier one, and split the whole suite anew."""
    if tasks:
        _write_suite(draft, folder, tasks, knowledge, funnel.seed)
    # Last, since it marks the build as finished.
    write_atomically(folder / FUNNELS / f"{funnel.environment}.json", funnel.model_dump_json(indent=1).encode() + b"\n")


def _write_suite(draft: Suite, folder: Path, tasks: list[Task], knowledge: list[Knowledge], seed: int) -> None:
    name, manifest_file = draft.name, folder / "suite.yaml"
    earlier = read_record(manifest_file, Manifest) if manifest_file.exists() else None
    environments = {**(earlier.environments if earlier else {}), **draft.environments}
    manifest = (earlier or Manifest(format=FORMAT, name=folder.resolve().name, environments={})).model_copy(
        update={"environments": environments}
    )
    for suffix in ("", ".baseline"):
        (folder / "locks" / f"{name}{suffix}.txt").unlink(missing_ok=True)
        shutil.rmtree(folder / "wheels" / f"{name}{suffix}", ignore_errors=True)
    shutil.copytree(draft.folder, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    write_records(folder / "tasks" / f"{name}.yaml", tasks)
    write_records(folder / "knowledge" / f"{name}.yaml", knowledge)
    everything = [task for file in sorted(folder.glob("tasks/*.yaml")) for _, task in read_records(file, Task)]
    # Other lists, such as a model's, keep the tasks that are still there.
    gone = {
        each for file in folder.glob("splits/*.txt") for each in read_text(file).split() if each.startswith(f"{name}-")
    }
    gone -= {task.id for task in everything}
    lists = {file.stem: read_text(file).splitlines() for file in folder.glob("splits/*.txt")}
    lists = {split: [each for each in ids if each not in gone] for split, ids in lists.items()}
    write_splits(folder, lists | split_by_api(everything, seed=seed))
    write_atomically(manifest_file, dump(manifest.model_dump(mode="json", exclude_defaults=True)))


def writable_suite(suite: Suite, out: Path | None) -> Suite:
    """The suite to record lists in: itself, or its copy at `out`, which is made unless it is there already."""
    if out is None:
        if suite.is_shipped:
            raise InputError(f"{suite.name} is part of apigym, so a model's list goes in a copy. Give --out FOLDER.")
        return suite
    out = out.expanduser().resolve()
    if not (out / "suite.yaml").is_file():
        if out.is_relative_to(suite.folder) or (out.exists() and (out.is_file() or any(out.iterdir()))):
            raise InputError(f"Can't copy {suite.name} to {out}. Give --out a new or empty folder outside the suite.")
        try:
            shutil.copytree(suite.folder, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
        except OSError as error:
            raise InputError(f"Can't copy {suite.name} to {out}: {error.strerror or error}.") from None
    if (copy := load_suite(out)).tasks != suite.tasks:
        raise InputError(f"{out} holds other tasks than {suite.name}. Give --out a new or empty folder.")
    return copy


def _portable(requirement: str, folder: Path, place: str) -> str:
    if not Path(requirement).is_absolute():
        return requirement
    wheel = local_wheel(Path(requirement))
    (folder / place).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(wheel, folder / place / wheel.name)
    return f"./{place}/{wheel.name}"


def write_records(file: Path, records: Iterable[BaseModel]) -> None:
    if parts := [dump([each.model_dump(mode="json", exclude_defaults=True)]) for each in records]:
        file.parent.mkdir(exist_ok=True)
        write_atomically(file, b"\n".join(parts))
    else:
        file.unlink(missing_ok=True)


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def dump(value: object) -> bytes:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120).encode()
