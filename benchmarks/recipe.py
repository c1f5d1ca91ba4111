"""Build a recipe one library at a time, and print each one's funnel and CPU time as a Markdown table.

    python benchmarks/recipe.py endless

A library that is built already costs next to nothing, so time a run with an empty APIGYM_CACHE.
"""

import argparse
import resource
import subprocess
import sys
import time

from apigym.experiments.building import Funnel
from apigym.experiments.building.recipes import Recipe, mined_folder
from apigym.records import read_record
from apigym.tasks.suite import find_recipe


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe")
    parser.add_argument("--library", action="append", help="Only this one. Repeatable.")
    options = parser.parse_args()
    recipe = find_recipe(options.recipe)
    if recipe is None:
        parser.error(f"{options.recipe} is no recipe")
    listed = read_record(recipe, Recipe)
    print(
        "| Library | APIs | With tasks | Mined tasks | In the suite | CPU s | Wall s |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for each in listed.libraries:
        if options.library and each.library not in options.library:
            continue
        cpu, wall = cpu_seconds(), time.monotonic()
        command = [sys.executable, "-m", "apigym.cli", "tasks", options.recipe, "--library", each.library, "--json"]
        if (done := subprocess.run(command, stdout=subprocess.PIPE)).returncode:
            print(f"| {each.library} | failed | | | | | |", flush=True)
            continue
        cpu, wall = cpu_seconds() - cpu, time.monotonic() - wall
        funnel = read_record(mined_folder(recipe, listed) / "funnels" / f"{each.environment}.json", Funnel)
        counts = f"{each.library} {funnel.new} | {funnel.found} | {funnel.kept} | {funnel.tasks}"
        print(f"| {counts} | {len(done.stdout.splitlines())} | {cpu:.0f} | {wall:.0f} |", flush=True)


if __name__ == "__main__":
    main()
