"""What invented releases keep, and what they cost.

python benchmarks/invented.py kept core --out core-invented
python benchmarks/invented.py cost
python benchmarks/invented.py memory

`kept` invents a release for each kind of change and one of three hops. It lists samples of their tasks, each on another
real API, as splits: `sample` has 100, evenly over the kinds; `one-hop` has 40 of those; `three-hops` has 40 others.
"""

import argparse
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import get_args

from apigym.envs import NovelAPIEnv
from apigym.experiments.building import invent_suite
from apigym.grading import Grader
from apigym.tasks import Task, load_suite
from apigym.tasks.task import ChangeKind
from apigym.tasks.writing import lines

KINDS = get_args(ChangeKind)
SAMPLE, WITH_TOOLS, ROUNDS = 100, 40, 10


def kept(options: argparse.Namespace) -> None:
    releases = [([kind], 1) for kind in KINDS] + [(list(KINDS), 3)]
    for seed, (changes, hops) in enumerate(releases, 1):
        funnels = invent_suite(options.suite, options.out, seed, changes=changes, hops=hops)
        count, selected = sum(sum(each.kept.values()) for each in funnels), sum(each.selected for each in funnels)
        print(f"{', '.join(changes)} at {hops} hops: {count} of {selected} ({count / selected:.0%})", flush=True)
        for reason, number in Counter(lost.reason for each in funnels for lost in each.dropped).most_common():
            print(f"    {number}: {reason}", flush=True)
    tasks = list(load_suite(options.out).tasks.values())
    random.Random(0).shuffle(tasks)
    by_seed = {seed: [task for task in tasks if task.environment.endswith(f"-r{seed}")] for seed in range(1, 5)}
    taken: set[str | None] = set()
    # The scarcest kind has the first pick of APIs. In the sample, the kinds take turns.
    picks = [list(islice(_on_new_apis(by_seed[seed], taken), -(-SAMPLE // 3))) for seed in (3, 2, 1)]
    sample = [task for turn in zip(*picks, strict=False) for task in turn][:SAMPLE]
    splits = {
        "sample": sample,
        "one-hop": [task for task in sample if task.hops == 1][:WITH_TOOLS],
        "three-hops": list(_on_new_apis([task for task in by_seed[4] if task.hops == 3], set()))[:WITH_TOOLS],
    }
    (options.out / "splits").mkdir(exist_ok=True)
    for name, members in splits.items():
        (options.out / "splits" / f"{name}.txt").write_bytes(lines(task.id for task in members))
        print(f"{name}: {len(members)} tasks")


def _on_new_apis(tasks: list[Task], taken: set[str | None]) -> Iterable[Task]:
    for task in tasks:
        if task.subject not in taken:
            taken.add(task.subject)
            yield task


def cost(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        seconds = []
        # Seeds that no cache has seen. The first also pays for what all releases share.
        for seed in random.sample(range(10**9), 4):
            started = time.perf_counter()
            command = [sys.executable, "-m", "apigym.cli", "invent", "starter", "--seed", str(seed), "--out", folder]
            subprocess.run(command, check=True, capture_output=True)
            seconds.append(time.perf_counter() - started)
        print(f"Another release of starter: {statistics.median(seconds[1:]):.1f} s")

        real, invented = Grader("starter"), Grader(folder)
        pairs = [(real.suite.task(str(task.invented_from)), task) for task in invented.suite.tasks.values()]
        totals = [0.0, 0.0]
        for number in range(1 + ROUNDS):
            for pair in pairs:
                for side, (grader, task) in enumerate(zip((real, invented), pair, strict=True)):
                    started = time.perf_counter()
                    assert grader.grade(task, f"{task.reference}\nround_ = {number}").status == "pass"
                    totals[side] += time.perf_counter() - started if number else 0
        each = [1000 * total / ROUNDS / len(pairs) for total in totals]
        print(f"A verdict: {each[0]:.1f} ms real, {each[1]:.1f} ms invented, {each[1] / each[0]:.2f} times as long")


def memory(options: argparse.Namespace) -> None:
    """A worker's peak, after a search and a verdict in each of a suite's releases."""
    with tempfile.TemporaryDirectory() as folder:
        for first, count in ((0, 10), (10, options.releases)):
            invent_suite("starter", folder, first, releases=count - first, select={"limit": 1})
            subprocess.run([sys.executable, __file__, "work", folder, "--episodes", str(options.releases)], check=True)


def work(options: argparse.Namespace) -> None:
    env = NovelAPIEnv(options.suite, retriever="bm25", knowledge="S")
    loaded = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for number in range(options.episodes):
        task = env.tasks[number % len(env.tasks)]
        env.reset(options={"task_id": task.id})
        env.step(f'{{"name": "search", "arguments": {{"query": "{task.api}", "k": 1}}}}')
        assert env.step(f"```python\n{task.reference}\n```")[1] == 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{len(env.tasks)} releases: {loaded / 1024:.0f} MB with the tasks loaded, and {peak / 1024:.0f} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    measures = {each.__name__: each for each in (kept, cost, memory, work)}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("suite", nargs="?", default="starter")
    parser.add_argument("--out", type=Path, default=Path("runs/invented"))
    parser.add_argument("--releases", type=int, default=1000)
    parser.add_argument("--episodes", type=int, default=1000)
    options = parser.parse_args()
    measures[options.measure](options)


if __name__ == "__main__":
    main()
