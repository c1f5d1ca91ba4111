"""The folder of a suite of invented releases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from apigym.errors import InputError
from apigym.experiments.building.layout import FUNNELS
from apigym.folders import write_own
from apigym.generation.invented.funnel import InventionFunnel
from apigym.records import read_record, read_text
from apigym.sandbox.invented import InventedRelease
from apigym.sandbox.locks import local_wheel
from apigym.tasks import Suite, Task
from apigym.tasks.invented.changes import Changes
from apigym.tasks.suite import FORMAT, Manifest
from apigym.tasks.writing import dump, fields_of, lines, yaml_records


@dataclass(frozen=True)
class Invention:
    """One release, under the name of its environment, with the tasks that it kept."""

    name: str
    changes: Changes
    tasks: Sequence[Task]
    funnel: InventionFunnel


def release_name(environment: str, seed: int) -> str:
    return f"{environment}-r{seed}"


def draft(real: Suite, environment: str, name: str, changes: Changes) -> Suite:
    """A suite with no tasks, to try them in."""
    record = real.environments[environment]
    record = record.model_copy(update={"baseline": record.requirements, "invented_from": environment})
    release, spec = InventedRelease.of(changes.dump()), real.spec(environment)
    specs = {(name, old): replace(spec, invented=replace(release, real_for_answer=old)) for old in (False, True)}
    return Suite(name, real.folder, {name: record}, {}, (), _specs=specs)


def manifest_in(folder: Path, real: Suite) -> Manifest:
    """Raises InputError if the folder holds any other suite than releases of `real`."""
    name = f"{real.name}-invented"
    if not (folder / "suite.yaml").is_file():
        description = f"The tasks of {real.name}, on invented releases of their libraries."
        return Manifest(format=FORMAT, name=name, description=description, environments={})
    if (earlier := read_record(folder / "suite.yaml", Manifest)).name != name:
        raise InputError(f"{folder} holds the suite {earlier.name}. Give --out a new or empty folder.")
    return earlier


def add_releases(folder: Path, real: Suite, environment: str, inventions: Sequence[Invention]) -> None:
    """Write releases of one environment, in place of any of the same names. One with no tasks leaves only a funnel."""
    manifest, names = manifest_in(folder, real), {each.name for each in inventions}
    environments = {name: each for name, each in manifest.environments.items() if name not in names}
    requirements, shared = _shared_files(real, environment)
    if any(each.invented_from == environment and each.requirements != requirements for each in environments.values()):
        raise InputError(f"{folder} holds releases of another version of {environment}. Give --out a new folder.")
    update = {"requirements": requirements, "baseline": requirements, "invented_from": environment}
    files: dict[str, bytes | None] = {}
    for each in inventions:
        files[f"{FUNNELS}/{each.name}.json"] = each.funnel.model_dump_json(indent=1).encode() + b"\n"
        files[f"releases/{each.name}.json"] = each.changes.dump() if each.tasks else None
        if each.tasks:
            environments[each.name] = real.environments[environment].model_copy(update=update)
            files |= shared
    listing = dump(fields_of(manifest.model_copy(update={"environments": environments})))
    files["suite.yaml"] = listing if environments else None
    files |= {f"tasks/{each.name}.yaml": yaml_records(each.tasks) or None for each in inventions}
    write_own(folder, files | _splits(folder, real, environment, inventions))


def _shared_files(real: Suite, environment: str) -> tuple[tuple[str, ...], dict[str, bytes | None]]:
    """An environment's requirements as the new suite gives them, and the files that all its releases use."""
    spec, package = real.spec(environment), real.environments[environment].library.partition(".")[0]
    knowledge = [entry for entry in real.knowledge if entry.api.partition(".")[0] == package]
    files = {
        f"locks/{environment}.txt": lines(spec.constraints) or None,
        f"knowledge/{package}.yaml": yaml_records(knowledge) or None,
    }
    requirements = []
    for requirement in spec.requirements:
        if Path(requirement).is_absolute():
            wheel = local_wheel(Path(requirement))
            requirement = f"./wheels/{environment}/{wheel.name}"
            files[requirement[2:]] = wheel.read_bytes()
        requirements.append(requirement)
    return tuple(requirements), files


def _splits(folder: Path, real: Suite, environment: str, inventions: Sequence[Invention]) -> dict[str, bytes | None]:
    """A task is in each split that its source is in."""
    sources = [task.id for task in real.tasks.values() if task.environment == environment]
    replaced = {source + each.name.removeprefix(environment) for source in sources for each in inventions}
    files: dict[str, bytes | None] = {}
    for split, members in real.splits.items():
        file = folder / "splits" / f"{split}.txt"
        kept = [line for line in read_text(file).splitlines() if line not in replaced] if file.exists() else []
        added = [task.id for each in inventions for task in each.tasks if task.invented_from in members]
        files[f"splits/{split}.txt"] = lines(kept + added)
    return files
