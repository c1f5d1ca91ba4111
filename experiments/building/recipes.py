"""Suites that ship as a list of releases, and are built in the cache, each library when it is first selected."""

import datetime
import logging
from collections.abc import Collection
from pathlib import Path

from packaging.utils import canonicalize_name
from pydantic import Field

from apigym.errors import InputError, unknown
from apigym.experiments.building.builder import Progress, build_suite, quietly
from apigym.experiments.building.layout import FUNNELS
from apigym.records import read_records
from apigym.sandbox import Sandbox
from apigym.tasks import Selection, discover, load_suite
from apigym.tasks.suite import recipe_folder
from apigym.tasks.task import Record

_log = logging.getLogger(__name__)


class Ingredient(Record):
    """One library of a recipe, with the arguments of its build."""

    library: str = Field(description="Its name, both on the package index and to import.")
    domain: str
    old: str | None = None
    cutoff: datetime.date | None = None
    new: str
    beside: tuple[str, ...] = ()
    dates: bool = True

    @property
    def environment(self) -> str:
        return canonicalize_name(self.library)


def build_recipe(recipe: Path, selection: Selection, sandbox: Sandbox, progress: Progress = quietly) -> Path:
    """Build the libraries that `selection` needs and that aren't built yet. Returns the suite's folder."""
    folder = recipe_folder(recipe)
    if not (ingredients := [each for _, each in read_records(recipe, Ingredient)]):
        raise InputError(f"{recipe} lists no library.")
    wanted = _selected(ingredients, selection)
    for each in wanted:
        funnel = folder / FUNNELS / f"{each.environment}.json"
        if _is_met(selection, folder):
            break
        if funnel.exists():
            continue
        _log.info("Building %s %s for the suite %s. This is done once.", each.library, each.new, recipe.parent.name)
        try:
            found = discover(
                each.library, each.old, each.new, each.cutoff, sandbox, beside=each.beside, import_name=each.library
            )
            built = build_suite(found, folder, domain=each.domain, dates=each.dates, progress=progress)
        except InputError as error:
            if selection.library or selection.task:
                raise
            _log.warning("Leaving out %s: %s", each.library, error)
        else:
            _log.info("%s has %d tasks on %d APIs. Its funnel is in %s.", each.library, built.tasks, built.kept, funnel)
    present = load_suite(folder).environments if (folder / "suite.yaml").exists() else {}
    barren = [each.library for each in wanted if each.environment not in present]
    if barren and (selection.library or len(barren) == len(wanted)) and not _is_met(selection, folder):
        raise InputError(f"Mining gives no task for {', '.join(barren)}. The reasons are in {folder / FUNNELS}.")
    return folder


def _selected(ingredients: list[Ingredient], selection: Selection) -> list[Ingredient]:
    """A built task's id starts with its environment."""
    _require("library", selection.library, [each.library for each in ingredients])
    _require("domain", selection.domain, sorted({each.domain for each in ingredients}))
    environments = {task.rpartition("-")[0] for task in selection.task}
    return [
        each
        for each in ingredients
        if each.library in (selection.library or [each.library])
        and each.domain in (selection.domain or [each.domain])
        and each.environment in (environments or [each.environment])
    ]


def _require(what: str, names: tuple[str, ...], choices: Collection[str]) -> None:
    if wrong := [name for name in names if name not in choices]:
        raise unknown(what, wrong[0], choices)


def _is_met(selection: Selection, folder: Path) -> bool:
    """Whether what is built already fills the selection's limit."""
    try:
        return selection.limit is not None and len(selection.apply(load_suite(folder))) == selection.limit
    except InputError:
        return False
