"""What a whole episode costs a trainer: a search, a read, a run and a submission, and a worker's start and memory.

    python benchmarks/episode.py

No query or answer is repeated. A first pass fills the disk caches, and then new processes are measured. Linux only.
"""

import argparse
import json
import multiprocessing
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from apigym.envs import NovelAPIEnv

_IMPORTS = "import gymnasium, faiss, pydantic"
_FIRST_SEARCH = """
import gymnasium
env = gymnasium.make("apigym.envs:NovelAPI-v0", suite={suite!r})
env.reset(seed=0)
assert "[1]" in env.step('{{"name": "search", "arguments": {{"query": "split an array along an axis"}}}}')[0]
"""
_QUERY_WORDS = 8


def play(env: NovelAPIEnv, number: int) -> dict[str, float]:
    """The seconds of each step of one episode. Each round of the tasks takes other words for its queries."""
    lap, task = number // len(env.tasks), env.tasks[number % len(env.tasks)]
    words = re.findall(r"\w+", task.description)
    code = f"{task.reference}\nepisode = {number}"
    calls: dict[str, dict[str, str]] = {
        "search": {"query": " ".join((words * 2)[lap % len(words) :][:_QUERY_WORDS])},
        "read": {"api": "1"},
        "run": {"code": code},
        "submit": {"code": code},
    }
    start = time.perf_counter()
    env.reset(options={"task_id": task.id})
    seconds = {"reset": time.perf_counter() - start}
    for name, arguments in calls.items():
        start = time.perf_counter()
        env.step(json.dumps({"name": name, "arguments": arguments}))
        seconds[name] = time.perf_counter() - start
    assert env.history.status == "pass", env.history.evidence
    return seconds


def steps(suite: str, episodes: int) -> dict[str, list[float]]:
    env, found = NovelAPIEnv(suite), defaultdict(list)
    play(env, episodes)
    for number in range(episodes):
        for name, seconds in play(env, number).items():
            found[name].append(1000 * seconds)
    return found


def process_seconds(code: str) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-P", "-c", code], check=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def work(suite: str, number: int, barrier: Any) -> None:
    play(NovelAPIEnv(suite), number)
    barrier.wait()
    barrier.wait()


def megabytes(pid: int) -> float:
    """The proportional set size of a process and all below it."""
    own = re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())
    children = [child for each in Path(f"/proc/{pid}/task").glob("*/children") for child in each.read_text().split()]
    return (int(own[1]) / 1000 if own else 0) + sum(megabytes(int(child)) for child in children)


def memory(suite: str, count: int) -> float:
    context = multiprocessing.get_context("spawn")
    barrier = context.Barrier(count + 1)
    workers = [context.Process(target=work, args=(suite, number, barrier)) for number in range(count)]
    for worker in workers:
        worker.start()
    barrier.wait(600)
    total = sum(megabytes(worker.pid or 0) for worker in workers)
    barrier.wait()
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--suite", default="starter")
    parser.add_argument("--episodes", type=int, default=120)
    parser.add_argument("--workers", type=int, default=8)
    options = parser.parse_args()
    for _ in range(2):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            found = pool.apply(steps, (options.suite, options.episodes))
    print("| Step | Median ms | Mean ms |\n|---|--:|--:|")
    for name, times in found.items():
        print(f"| {name} | {statistics.median(times):.1f} | {statistics.fmean(times):.1f} |")
    ratio = statistics.median(found["search"]) / statistics.median(found["submit"])
    rate = 1000 / sum(map(statistics.fmean, found.values()))
    print(f"\nA search takes {ratio:.2f} times a verdict. One worker plays {rate:.0f} episodes a second.")
    first, imports = process_seconds(_FIRST_SEARCH.format(suite=options.suite)), process_seconds(_IMPORTS)
    print(f"A new process's first search: {first:.2f} s, {first / imports:.1f} times `{_IMPORTS}`.")
    if options.workers:
        print(f"{options.workers} workers with their sandboxes: {memory(options.suite, options.workers):.0f} MB.")


if __name__ == "__main__":
    main()
