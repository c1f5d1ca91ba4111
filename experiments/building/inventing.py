"""Invent releases for any suite or recipe."""

import os
from collections.abc import Sequence
from pathlib import Path

from apigym.envs.environment import Select, as_selection
from apigym.experiments.building.invention import Inventing, invent
from apigym.experiments.building.recipes import build_recipe
from apigym.experiments.progress import Progress, quietly
from apigym.generation.invented.funnel import InventionFunnel
from apigym.grading import Grader
from apigym.records import from_settings, one_or_many
from apigym.sandbox import Sandbox
from apigym.tasks import Suite
from apigym.tasks.suite import find_recipe


def invent_suite(
    suite: str | os.PathLike[str] | Suite,
    out: str | os.PathLike[str],
    seed: int,
    *,
    releases: int = 1,
    changes: Sequence[str] = (),
    hops: int = 1,
    select: Select = None,
    sandbox: Sandbox | None = None,
    progress: Progress = quietly,
) -> list[InventionFunnel]:
    """Write a suite of invented releases at `out`, or add them to the one there. It needs no model.

    Args:
        releases: How many of each environment, with the seeds from `seed` on.
        changes: The kinds of change to draw from: `rename`, `parameters` and `behaviour`. By default, all.
        hops: How many changed APIs each reference is to need.
    """
    wanted = from_settings(Inventing, seed=seed, releases=releases, changes=one_or_many(changes), hops=hops)
    if not isinstance(suite, Suite) and (recipe := find_recipe(suite)):
        suite = build_recipe(recipe, select, sandbox or Sandbox(), progress, real=True)
    real = Grader(suite, sandbox)
    return invent(real, as_selection(select).apply(real.suite), Path(out).expanduser(), wanted, progress)
