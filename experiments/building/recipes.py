"""Suites that ship as a list of releases, and are built in the cache, each library when it is first selected."""

import datetime
import logging
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, get_args

from filelock import FileLock, Timeout
from packaging.utils import canonicalize_name
from pydantic import Field

from apigym.envs.environment import Select, as_selection
from apigym.errors import InputError
from apigym.experiments.building.builder import build_suite
from apigym.experiments.building.funnel import Funnel
from apigym.experiments.building.invented_folder import release_name
from apigym.experiments.building.invention import Inventing, invent
from apigym.experiments.building.layout import FUNNELS, write_funnel
from apigym.experiments.building.splits import HELD_OUT_LIBRARY
from apigym.experiments.progress import Progress, quietly
from apigym.grading import Grader
from apigym.records import known_format, read_record
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, discover, load_suite
from apigym.tasks.releases.discovery import NothingNew
from apigym.tasks.selection import require_known
from apigym.tasks.suite import recipe_folder
from apigym.tasks.task import Difficulty, Record

FORMAT = 1

_log = logging.getLogger(__name__)


class Ingredient(Record):
    """One library of a recipe, with the arguments of its build."""

    library: str = Field(description="Its name on the package index, and to import unless `import_name` is given.")
    import_name: str | None = None
    domain: str
    old: str | None = None
    cutoff: datetime.date | None = None
    whole: bool = False
    new: str | None = Field(None, description="By default, the latest release when the library is built.")
    beside: tuple[str, ...] = ()
    dates: bool = True
    sdist: bool = True
    wide: bool = True
    strengthen: bool = True
    apis: tuple[str, ...] = ()
    max_tried: int | None = Field(None, ge=1)
    held_out: bool = False

    @property
    def environment(self) -> str:
        return canonicalize_name(self.library)

    @property
    def names(self) -> set[str]:
        """What a selection may call it."""
        return {self.environment, canonicalize_name(self.import_name or self.library)}

    @property
    def splits(self) -> set[str]:
        return {HELD_OUT_LIBRARY} if self.held_out else {"train", "test"}

    def build(self, folder: Path, sandbox: Sandbox, progress: Progress = quietly) -> Funnel:
        name, releases = self.library, self.model_dump(include={"old", "new", "cutoff", "whole", "beside"})
        try:
            found = discover(name, sandbox=sandbox, import_name=self.import_name or name, sdist=self.sdist, **releases)
        except NothingNew:
            return self._pass_over(folder, self.new or "latest")
        if self.cutoff and not found.novel:
            return self._pass_over(folder, str(found.new_pin.version))
        if lost := list(found.comparison.new_failures):
            _log.warning("Leaving out %d parts of %s that can't be imported, such as %s", len(lost), name, lost[0])
        options = self.model_dump(exclude={"library", "import_name", *releases})
        return build_suite(found, folder, progress=progress, **options)

    def _pass_over(self, folder: Path, version: str) -> Funnel:
        """An empty funnel marks the library as done, so that a later release doesn't change a suite that is in use."""
        counts = {"found": 0, "dropped": {}, "kept": 0, "tasks": 0, "losses": []}
        funnel = Funnel.of([], [], environment=self.environment, old=None, new=version, seed=0, **counts)
        write_funnel(folder, funnel)
        return funnel

    def mine(self, folder: Path, sandbox: Sandbox, progress: Progress) -> None:
        release = f"{self.library} {self.new}" if self.new else self.library
        _log.info("Building %s for the suite %s. This is done once.", release, folder.name)
        built, funnel = self.build(folder, sandbox, progress), _funnel(self, folder)
        if not built.found:
            _log.info("Passing over %s, which has nothing new since %s.", self.library, self.cutoff)
            return
        _log.info("%s has %d tasks on %d APIs. Its funnel is in %s.", self.library, built.tasks, built.kept, funnel)


class Recipe(Record):
    """The content of recipe.yaml."""

    format: Annotated[int, known_format(FORMAT)]
    libraries: list[Ingredient]
    invent: Inventing | None = Field(None, description="The suite is then these releases of what is mined.")


def build_recipe(
    recipe: Path, select: Select, sandbox: Sandbox, progress: Progress = quietly, real: bool = False
) -> Path:
    """Build the libraries that `select` needs and that aren't built yet. Returns the suite's folder.

    The suite keeps the recipe's order, so a limit gives the same tasks whatever was built before.

    Args:
        real: Of a recipe that invents releases, give the mined tasks that they are made from.
    """
    listed, selection = read_record(recipe, Recipe), as_selection(select)
    if not (ingredients := listed.libraries):
        raise InputError(f"{recipe} lists no library.")
    mined = mined_folder(recipe, listed)
    folder = mined if real else recipe_folder(recipe)
    wanted, done = _selected(ingredients, selection, folder), list[str]()
    missing = [each.library for each in wanted if not _funnel(each, mined).exists()]
    if len(missing) > 1 and selection.limit is None:
        text = "This needs %d libraries built, which may take long: %s. --library, --domain or --limit asks for fewer."
        _log.info(text, len(missing), ", ".join(missing))
    for each in wanted:
        try:
            place = ingredients.index(each)
            _provide([each.environment], place, mined, partial(each.mine, mined, sandbox, progress))
            if listed.invent and not real:
                releases = [release_name(each.environment, seed) for seed in listed.invent.seeds]
                _provide(
                    releases, place, folder, partial(_invent, each, mined, folder, listed.invent, sandbox, progress)
                )
        except InputError as error:
            if selection.library or selection.task:
                raise
            _log.warning("Leaving out %s: %s", each.library, error)
        if _is_met(selection, folder, done := [*done, each.environment]):
            return folder
    built = load_suite(folder).environments if (folder / "suite.yaml").exists() else {}
    present = {each.invented_from or name for name, each in built.items()}
    barren = [each.library for each in wanted if each.environment not in present]
    if barren and (selection.library or len(barren) == len(wanted)):
        funnels = [_funnel(each, mined) for each in wanted if each.library in barren]
        if all(file.exists() and not read_record(file, Funnel).found for file in funnels):
            raise InputError(f"Nothing is new in {', '.join(barren)} for {folder.name}. Give an earlier date.")
        raise InputError(f"Mining gives no task for {', '.join(barren)}. The reasons are in {folder / FUNNELS}.")
    return folder


def mined_folder(recipe: Path, listed: Recipe) -> Path:
    folder = recipe_folder(recipe)
    return folder.parent / "mined" / folder.name if listed.invent else folder


def _provide(environments: list[str], place: int, folder: Path, build: Callable[[], None]) -> None:
    """Build one library's environments, unless that is done. Another command that needs the suite waits its turn."""
    funnel = folder / FUNNELS / f"{environments[-1]}.json"
    files = {folder / "tasks" / f"{name}.yaml": folder / "tasks" / f"{place:03}-{name}.yaml" for name in environments}
    if funnel.exists() and not any(map(Path.exists, files)):
        return
    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        _log.info("Waiting for another command that is building %s", folder.name)
        lock.acquire()
    try:
        if not funnel.exists():
            for placed in files.values():
                placed.unlink(missing_ok=True)
            build()
        for fresh in filter(Path.exists, files):
            fresh.replace(files[fresh])
    finally:
        lock.release()


def _invent(
    each: Ingredient, mined: Path, folder: Path, wanted: Inventing, sandbox: Sandbox, progress: Progress
) -> None:
    real = Grader(mined, sandbox) if (mined / "suite.yaml").exists() else None
    if real and (tasks := [task for task in real.suite.tasks.values() if task.environment == each.environment]):
        kept = sum(sum(funnel.kept.values()) for funnel in invent(real, tasks, folder, wanted, progress))
        _log.info("The invented releases of %s have %d tasks.", each.library, kept)


def _funnel(each: Ingredient, folder: Path) -> Path:
    return folder / FUNNELS / f"{each.environment}.json"


def _selected(ingredients: list[Ingredient], selection: Selection, folder: Path) -> list[Ingredient]:
    """The libraries that may have a selected task. A misspelt name must show now, and not after hours of building."""
    known = {name for each in ingredients for name in each.names}
    libraries = set(map(canonicalize_name, selection.library))
    splits = {name for each in ingredients for name in each.splits}
    misspelt = tuple(name for name in selection.library if canonicalize_name(name) not in known)
    require_known("library", misspelt, [each.library for each in ingredients])
    require_known("domain", selection.domain, sorted({each.domain for each in ingredients}))
    require_known("difficulty", selection.difficulty, get_args(Difficulty))
    require_known("split", selection.split, sorted({*splits, *(each.stem for each in folder.glob("splits/*.txt"))}))
    if selection.kind and "use" not in selection.kind:
        raise InputError(
            f"Every task of {folder.name} is of the kind 'use', so none is of the kind {selection.kind[0]!r}."
        )
    # A built task's id starts with its environment.
    environments = {re.sub(r"-r\d+$", "", task).rpartition("-")[0] for task in selection.task}
    wanted = [
        each
        for each in ingredients
        if each.names & (libraries or known)
        and splits.intersection(selection.split) <= each.splits
        and each.domain in (selection.domain or [each.domain])
        and each.environment in (environments or known)
        and (each.dates or selection.after is None)
    ]
    if not wanted:
        undated = " --after leaves out those with `dates: false`." if selection.after else ""
        raise InputError(f"No library of {folder.name} can have a task that the selection matches.{undated}")
    return wanted


def _is_met(selection: Selection, folder: Path, environments: list[str]) -> bool:
    """Whether these environments fill the selection's limit."""
    if selection.limit is None or not (folder / "suite.yaml").exists():
        return False
    suite = load_suite(folder)
    # Only the wanted libraries are counted, and some of those that the selection names aren't built yet.
    rest = selection.model_copy(update={"library": (), "domain": (), "limit": None})
    try:
        names = (suite.environments[task.environment].invented_from or task.environment for task in rest.apply(suite))
        return sum(name in environments for name in names) >= selection.limit
    except InputError:
        return False
