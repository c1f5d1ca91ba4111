"""Suites: folders of tasks, with the environments that they run in and the knowledge written for them."""

import datetime
import logging
import os
import pkgutil
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from apigym.cache import cache_dir, digest, source_digest
from apigym.errors import InputError, unknown
from apigym.plugins import installed, suite_folder
from apigym.records import known_format, one_or_many, read_record, read_records, read_text, write_atomically
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.sandbox.invented import InventedRelease
from apigym.sandbox.logins import without_login
from apigym.tasks.bundle import Surface
from apigym.tasks.contents import Contents, file_digest, unless_unchanged
from apigym.tasks.files import listed, lists_in, with_records, yaml_in, yaml_names
from apigym.tasks.index import read_split, read_tasks, unknown_task
from apigym.tasks.invented.changes import changes_of
from apigym.tasks.kept import up_to_date
from apigym.tasks.tables import Rows, table_of, version
from apigym.tasks.task import ApiPath, Code, Record, Task

if TYPE_CHECKING:
    from apigym.tasks.selection import Selection

FORMAT = 1

_SHIPPED = Path(__file__).parent / "suites"

_log = logging.getLogger(__name__)


def _requirement(text: str) -> str:
    if not _is_path(text):
        try:
            Requirement(text)
        except InvalidRequirement:
            raise ValueError(
                f"expected a pin such as numpy==2.4.4, or a path such as ./a.whl, found {text!r}"
            ) from None
    return text


def _is_path(requirement: str) -> bool:
    return requirement.startswith(".") or os.path.isabs(requirement)


def _pinned(requirement: str) -> tuple[str, str | None]:
    """A requirement's package and exact version, where it or a wheel's name tells."""
    if _is_path(requirement):
        name, _, rest = Path(requirement).name.partition("-")
        return name, rest.partition("-")[0] if rest.endswith(".whl") else None
    parsed = Requirement(requirement)
    return parsed.name, next((part.version for part in parsed.specifier if part.operator == "=="), None)


Requirements = Annotated[
    tuple[Annotated[str, AfterValidator(_requirement), PlainSerializer(without_login, when_used="json")], ...],
    BeforeValidator(one_or_many),
]
PythonVersion = Annotated[str, Field(pattern=r"^3\.\d+(\.\d+)?$")]


class Environment(Record):
    """A library at one release."""

    library: str = Field(pattern=r"^\w+(\.\w+)*$", description="The import name.")
    domain: str = "general"
    requirements: Requirements = Field(description="What answers run against. Paths start from the suite's folder.")
    baseline: Requirements = Field((), description="The older release that a model may know.")
    python: PythonVersion | None = None
    forkable: bool = Field(True, description="False gives each run a fresh import of the library.")
    invented_from: str | None = Field(
        None, pattern=r"^[^/\\]+$", description="The real environment, which `releases/NAME.json` changes."
    )
    frozen: bool = Field(False, description="True installs its lock as it stands, even if the pins disagree.")

    def release(self, baseline: bool = False) -> str | None:
        """The version that the library is pinned to: by the requirement of its name, or else by the first."""
        pins = [_pinned(each) for each in (self.baseline if baseline else self.requirements)]
        own = [pin for pin in pins if canonicalize_name(pin[0]) == canonicalize_name(self.library)]
        return next((version for _, version in own or pins), None)


class Manifest(Record):
    """The content of suite.yaml."""

    format: Annotated[int, known_format(FORMAT)]
    name: str
    description: str = ""
    environments: dict[str, Environment]


class Knowledge(Record):
    """Examples and prose written for one API. An entry with a `surface` is a whole bundle, as imported ones are."""

    api: ApiPath
    examples: tuple[Code, ...] = ()
    mechanism: str = ""
    surface: Surface | None = None
    source: str = ""

    @model_serializer(mode="wrap")
    def _without_unused_parts(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in write(self).items() if value or name not in ("surface", "source")}


@dataclass(frozen=True, eq=False)
class Suite:
    """A loaded suite. Get one from `load_suite`. A large one unpacks each record when it is asked for."""

    name: str
    folder: Path
    environments: dict[str, Environment]
    tasks: Mapping[str, Task] = field(repr=False)
    knowledge: Sequence[Knowledge] = field(repr=False)
    splits: dict[str, frozenset[str]] = field(default_factory=dict, repr=False)
    _specs: dict[tuple[str, bool], EnvironmentSpec] = field(default_factory=dict, repr=False)

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == _SHIPPED.resolve()

    def task(self, task_id: str) -> Task:
        if task_id not in self.tasks:
            raise unknown_task(task_id, self.tasks)
        return self.tasks[task_id]

    def with_versions(self, tasks: Iterable[Task]) -> "Suite":
        """This suite with other versions of some of its tasks."""
        return replace(self, tasks=dict(self.tasks) | {task.id: task for task in tasks if task.id in self.tasks})

    def spec(self, environment: str, baseline: bool = False) -> EnvironmentSpec:
        """What to install for an environment, or for its baseline. `locks/` pins the dependencies."""
        if (environment, baseline) not in self._specs:
            record = self.environments[environment]
            if record.invented_from:
                release = InventedRelease.of(self.folder / "releases" / f"{environment}.json")
                # A damaged file is refused here, by name.
                changes_of(release)
                spec = self._installed(record, record.requirements, record.invented_from)
                spec = replace(spec, invented=replace(release, real_for_answer=baseline))
            elif baseline:
                spec = self._installed(record, record.baseline, f"{environment}.baseline")
            else:
                spec = self._installed(record, record.requirements, environment)
            self._specs[environment, baseline] = spec
        return self._specs[environment, baseline]

    def _installed(self, record: Environment, pins: tuple[str, ...], lock_name: str) -> EnvironmentSpec:
        lock = lists_in(self.folder / "locks").get(lock_name)
        return EnvironmentSpec(
            requirements=tuple(str((self.folder / pin).resolve()) if _is_path(pin) else pin for pin in pins),
            python=record.python,
            constraints=tuple(sys.intern(line) for _, line in listed(lock)) if lock else (),
            forkable=record.forkable,
            frozen=record.frozen,
        )


def knowledge_of(suite: Suite, packages: Collection[str]) -> list[Knowledge]:
    """What is written about the APIs of these top-level packages."""
    if isinstance(written := suite.knowledge, Rows):
        return [written[row] for row, package in enumerate(written.table.facts) if package in packages]
    return [entry for entry in written if _package(entry) in packages]


def _package(entry: Knowledge) -> str:
    return sys.intern(entry.api.partition(".")[0])


def shipped_suites() -> list[str]:
    return sorted(file.parent.name for file in _SHIPPED.glob("*/suite.yaml"))


def find_recipe(suite: "str | os.PathLike[str]") -> Path | None:
    """The file of a suite that is built on first use: a shipped one's, or the recipe.yaml in a folder.

    A recipe that leaves a `$DATE` open is named as in `recent@2025-06-01`. The file is then a copy with that date.
    """
    whole = os.path.expanduser(suite)
    name, _, date = whole.rpartition("@")
    if os.path.exists(whole) or not name:
        name, date = whole, ""
    path = Path(name)
    found = None if yaml_in(path) else yaml_in(path, "recipe") or yaml_in(_SHIPPED / path, "recipe")
    return _dated(found.resolve(), name, date) if found else None


def _dated(recipe: Path, name: str, date: str) -> Path:
    text = read_text(recipe)
    if "$DATE" not in text:
        if date:
            raise InputError(f"{name} names its own releases, and takes no date. --after DATE selects the later APIs.")
        return recipe
    try:
        day = datetime.date.fromisoformat(date)
    except ValueError:
        found = f"{date!r} is no date. " if date else ""
        raise InputError(
            f"{found}{name} mines what is new since a date, such as a model's training cutoff. "
            f"Give that in the suite's name, as in {name}@2025-06-01."
        ) from None
    if day > datetime.date.today():
        raise InputError(f"Nothing is new since {day}, which is still to come. Give an earlier date.")
    text = text.replace("$DATE", str(day))
    copy = cache_dir("recipes", digest(text), f"{recipe.parent.name}@{day}") / recipe.name
    if not copy.exists():
        write_atomically(copy, text.encode())
    return copy


def recipe_folder(recipe: Path) -> Path:
    """Where a recipe's suite is built. A change to the recipe starts a new one."""
    return cache_dir("suites", source_digest(recipe)) / recipe.parent.name


def load_suite(
    suite: "str | os.PathLike[str] | Suite",
    select: "Selection | dict[str, Any] | None" = None,
    sandbox: Sandbox | None = None,
) -> Suite:
    """Load a suite from its folder, or a shipped one by name. An unchanged suite is read only once.

    A recipe, such as `paper`, first builds in `sandbox` the libraries that `select` needs: with no selection, all.
    """
    if not isinstance(suite, Suite) and (recipe := find_recipe(suite)):
        # The builder stands on this package, so it is looked up only now.
        pkgutil.resolve_name("apigym.experiments.building.recipes:build_recipe")(recipe, select, sandbox or Sandbox())
    return read_suite(suite)


def read_suite(suite: "str | os.PathLike[str] | Suite") -> Suite:
    """A suite as it stands, for a caller that selects no tasks. Of a recipe, that is the libraries built so far."""
    if isinstance(suite, Suite):
        return suite
    path = Path(os.path.expanduser(suite))
    places = [path.parent] if path.name in yaml_names() else [path, _SHIPPED / path]
    places += [recipe_folder(recipe)] if (recipe := find_recipe(path)) else []
    folder = next((place.resolve() for place in places if yaml_in(place)), None)
    if folder is None and not recipe:
        folder = suite_folder(str(suite))
    if folder is None and recipe:
        raise InputError(f"No library of {suite} is built yet. `apigym tasks {suite} --library NAME` builds one.")
    if folder is None:
        recipes = (file.parent.name for file in _SHIPPED.glob("*/recipe.yaml"))
        names = sorted([*shipped_suites(), *recipes, *installed("suite")])
        raise unknown("suite", str(suite), names, "Or give the path of a folder that holds a suite.yaml.")
    return unless_unchanged(folder, _load)


def _load(folder: Path, contents: Contents) -> Suite:
    manifest = _read_manifest(yaml_in(folder) or folder / "suite.yaml", contents)
    if (folder / "suite.yaml").exists() and (folder / "suite.yml").exists():
        _log.warning("%s is not read, as suite.yaml is beside it.", folder / "suite.yml")
    tasks = read_tasks(folder, contents, {name: bool(each.baseline) for name, each in manifest.environments.items()})
    if not tasks:
        raise InputError(f"{folder} has no tasks. Put them in {folder / 'tasks'}, in .yaml or .jsonl files.")
    knowledge = _read_knowledge(folder, contents)
    splits = {name: read_split(file, tasks) for name, file in lists_in(folder / "splits").items()}
    locks = lists_in(folder / "locks")
    owners = {each.invented_from or name for name, each in manifest.environments.items()}
    for name in (name for name in locks if not {name, name.removesuffix(".baseline")} & owners):
        _log.warning("%s is not read, as the suite has no environment of that name.", locks[name])
    return Suite(manifest.name, folder, manifest.environments, tasks, knowledge, splits)


def _read_manifest(file: Path, contents: Contents) -> Manifest:
    """A suite of invented releases may have thousands of environments, most of them equal."""
    if not contents.is_large:
        return read_record(file, Manifest)

    def renew(_: object) -> tuple[bytes, Manifest | None]:
        manifest, shared = read_record(file, Manifest), dict[Environment, Environment]()
        manifest.environments.update({name: shared.setdefault(it, it) for name, it in manifest.environments.items()})
        # A login is stored nowhere, so such a file is read every time.
        has_login = any(without_login(pin) != pin for each in shared for pin in (*each.requirements, *each.baseline))
        return content, None if has_login or file_digest(str(file)) != content else manifest

    content = contents.parts["manifest"].get(str(file), b"")
    _, kept = up_to_date(file, version(), lambda old: old[0] == content, renew)
    return kept or read_record(file, Manifest)


def _read_knowledge(folder: Path, contents: Contents) -> Sequence[Knowledge]:
    files = with_records(contents.parts["knowledge"])
    if contents.is_large and files:
        return Rows(table_of(folder / "knowledge", files, Knowledge, _package))
    return tuple(entry for file in files for _, entry in read_records(Path(file), Knowledge))
