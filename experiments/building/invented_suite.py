"""The folder of a suite of invented releases. Each release is added whole, so a stopped command loses one at most."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from apigym.errors import InputError
from apigym.experiments.building.layout import FUNNELS, dump
from apigym.folders import claim, write_own
from apigym.records import read_record, read_text
from apigym.sandbox.invented import InventedRelease
from apigym.sandbox.locks import local_wheel
from apigym.tasks import Suite, Task
from apigym.tasks.invented.changes import Changes
from apigym.tasks.suite import FORMAT, Manifest


class InventedSuite:
    """Get one from `open`."""

    def __init__(self, real: Suite, folder: Path) -> None:
        self._real, self._folder = real, folder
        self._manifest = Manifest(
            format=FORMAT,
            name=f"{real.name}-invented",
            description=f"The tasks of {real.name}, on invented releases of their libraries.",
            environments={},
        )
        if (folder / "suite.yaml").is_file():
            earlier = read_record(folder / "suite.yaml", Manifest)
            if earlier.name != self._manifest.name:
                raise InputError(f"{folder} holds the suite {earlier.name}. Give --out a new or empty folder.")
            self._manifest = earlier

    @classmethod
    @contextmanager
    def open(cls, real: Suite, folder: Path) -> Iterator["InventedSuite"]:
        with claim(folder, lambda names: FUNNELS in names):
            yield cls(real, folder)

    def draft(self, environment: str, name: str, release: Changes) -> Suite:
        """A suite with no tasks, to try them in. Its name is that of its one environment."""
        record = self._real.environments[environment]
        record = record.model_copy(update={"baseline": record.requirements, "invented_from": environment})
        invented, real = InventedRelease.of(release.dump()), self._real.spec(environment)
        specs = {(name, old): replace(real, invented=replace(invented, real_for_answer=old)) for old in (False, True)}
        return Suite(name, self._real.folder, {name: record}, {}, (), _specs=specs)

    def add(self, draft: Suite, release: Changes, tasks: Sequence[Task], funnel: BaseModel) -> None:
        """Write a release, in place of any earlier one of its name. With no tasks, only its funnel is kept."""
        name, environments = draft.name, dict(self._manifest.environments)
        files: dict[str, bytes | None] = {
            f"{FUNNELS}/{name}.json": funnel.model_dump_json(indent=1).encode() + b"\n",
            f"releases/{name}.json": release.dump() if tasks else None,
        }
        if tasks:
            real = str(draft.environments[name].invented_from)
            requirements, shared = self._shared_files(real)
            others = (each for key, each in environments.items() if key != name and each.invented_from == real)
            if any(each.requirements != requirements for each in others):
                raise InputError(
                    f"{self._folder} holds releases of another version of {real}. Give --out a new folder."
                )
            pins = {"requirements": requirements, "baseline": requirements}
            environments[name] = draft.environments[name].model_copy(update=pins)
            files |= shared
        else:
            environments.pop(name, None)
        self._manifest = self._manifest.model_copy(update={"environments": environments})
        files["suite.yaml"] = (
            dump(self._manifest.model_dump(mode="json", exclude_defaults=True)) if environments else None
        )
        files[f"tasks/{name}.yaml"] = _records(tasks)
        write_own(self._folder, files | self._splits(draft, tasks))

    def _shared_files(self, environment: str) -> tuple[tuple[str, ...], dict[str, bytes | None]]:
        """What all releases of an environment use, and its requirements as the new suite gives them."""
        spec, package = self._real.spec(environment), self._real.environments[environment].library.partition(".")[0]
        knowledge = [entry for entry in self._real.knowledge if entry.api.partition(".")[0] == package]
        files = {
            f"locks/{environment}.txt": "".join(f"{pin}\n" for pin in spec.constraints).encode() or None,
            f"knowledge/{package}.yaml": _records(knowledge),
        }
        requirements = []
        for requirement in spec.requirements:
            if Path(requirement).is_absolute():
                wheel = local_wheel(Path(requirement))
                requirement = f"./wheels/{environment}/{wheel.name}"
                files[requirement[2:]] = wheel.read_bytes()
            requirements.append(requirement)
        return tuple(requirements), files

    def _splits(self, draft: Suite, tasks: Sequence[Task]) -> dict[str, bytes | None]:
        """A task is in each split that its source is in."""
        real = draft.environments[draft.name].invented_from
        ending = draft.name.removeprefix(str(real))
        replaced = {task.id + ending for task in self._real.tasks.values() if task.environment == real}
        files: dict[str, bytes | None] = {}
        for split, members in self._real.splits.items():
            file = self._folder / "splits" / f"{split}.txt"
            lines = [line for line in read_text(file).splitlines() if line not in replaced] if file.exists() else []
            lines += [task.id for task in tasks if task.invented_from in members]
            files[f"splits/{split}.txt"] = "".join(f"{line}\n" for line in lines).encode()
        return files


def _records(records: Sequence[BaseModel]) -> bytes | None:
    return b"\n".join(dump([each.model_dump(mode="json", exclude_defaults=True)]) for each in records) or None
