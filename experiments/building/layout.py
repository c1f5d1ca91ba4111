"""Write a built suite's folder. It can hold several libraries, each built by a command of its own."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from apigym.errors import InputError
from apigym.experiments.building.funnel import BaseFunnel
from apigym.experiments.building.splits import split_by_api, split_by_call, write_splits
from apigym.folders import claim
from apigym.records import read_record, read_text, write_atomically
from apigym.sandbox.locks import local_wheel
from apigym.tasks import Discovery, Suite, Task, load_suite
from apigym.tasks.releases.release import Release
from apigym.tasks.suite import FORMAT, Environment, Knowledge, Manifest, records_in

FUNNELS = "funnels"


@contextmanager
def drafting(folder: Path, name: str, found: Discovery, domain: str) -> Iterator[Suite]:
    """Hold `folder` for one build, and give a suite with no tasks to try them in."""
    with claim(folder, lambda names: FUNNELS in names), tempfile.TemporaryDirectory() as work:
        (folder / FUNNELS).mkdir(exist_ok=True)
        yield _empty_suite(Path(work), name, found, domain)


def _empty_suite(folder: Path, name: str, found: Discovery, domain: str) -> Suite:
    """A suite with the discovery's environment, locked. Local packages are copied in as wheels."""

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


def publish(draft: Suite, folder: Path, tasks: list[Task], knowledge: list[Knowledge], funnel: BaseFunnel) -> None:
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
    _split_anew(folder, name, seed)
    write_atomically(manifest_file, dump(manifest.model_dump(mode="json", exclude_defaults=True)))


def _split_anew(folder: Path, environment: str, seed: int) -> None:
    """Other lists, such as a model's, lose only the tasks that the environment no longer has."""
    tasks = [task for _, task in records_in(folder / "tasks", Task)]
    lists = {file.stem: read_text(file).splitlines() for file in folder.glob("splits/[!.]*.txt")}
    listed = {line.strip() for lines in lists.values() for line in lines}
    gone = {each for each in listed if each.startswith(f"{environment}-")} - {task.id for task in tasks}
    lists = {name: [line for line in lines if line.strip() not in gone] for name, lines in lists.items()}
    write_splits(folder, lists | split_by_api(tasks, seed=seed) | split_by_call(tasks, seed))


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
