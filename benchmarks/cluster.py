"""Measure what Ray adds to a verdict, and what each verdict costs the driver, which bounds any cluster's rate.

apigym verify benchmarks/mix
python tests/support/loopback_ray.py python benchmarks/cluster.py

The first command builds the environments, which the second can't: its two nodes have no network.
"""

import argparse
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from apigym.agents import Episode
from apigym.errors import Fault
from apigym.experiments import Experiment, run_experiment
from apigym.grading import Grader
from apigym.integrations.ray import RaySandbox
from apigym.sandbox import Sandbox
from workload import SAMPLES, SUITE, grade

PASSING = next(sample for sample in SAMPLES if sample.label == "Pass")


def batched(grader: Grader) -> int:
    grade(grader, SAMPLES * 6)
    return 6 * len(SAMPLES)


def singly(grader: Grader) -> int:
    for sample in SAMPLES:
        if grader.grade(sample.task, sample.reply).label != sample.label:
            raise Fault(f"Expected {sample.label} for {sample.reply!r}.")
    return len(SAMPLES)


def flood(grader: Grader) -> int:
    """Replies that aren't programs need no fork, so two workers return them as fast as hundreds return real ones."""
    grade(grader, [PASSING._replace(reply=f"result = ({number}", label="WrongSyntax") for number in range(4000)])
    return 4000


def agent(episode: Episode) -> None:
    episode.call("submit", code=PASSING.reply)


def episodes(grader: Grader) -> int:
    arm = {"agent": f"{__file__}:agent", "knowledge": "none"}
    plan = {"suite": str(SUITE.folder), "select": {"task": PASSING.task.id}, "samples": 150, "arms": [arm]}
    with tempfile.TemporaryDirectory() as out:
        run = run_experiment(Experiment.model_validate(plan), out, sandbox=grader.sandbox)
    if any(episode.status != "pass" for episode in run.episodes):
        raise Fault("An episode failed.")
    return len(run.episodes)


def timed(work: Callable[[], int]) -> tuple[float, float]:
    """Milliseconds for each item: elapsed, and of this process's CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    count = work()
    return 1000 * (time.perf_counter() - wall) / count, 1000 * (time.process_time() - cpu) / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    cluster = RaySandbox()
    graders = {"local": Grader(SUITE, Sandbox(workers=cluster.workers)), "ray": Grader(SUITE, cluster)}
    ways = {"In batches": batched, "One at a time": singly, "Episodes": episodes, "Replies with no program": flood}
    for grader in graders.values():
        batched(grader)
    results = defaultdict(list)
    # The executors take turns, so that drift in the machine's speed touches them alike.
    for _ in range(rounds):
        for way, work in ways.items():
            for name, grader in graders.items():
                results[way, name].append(timed(partial(work, grader)))
    print(f"Medians of {rounds} rounds on {cluster.workers} workers, in ms for each verdict.\n")
    print("| Work | Elapsed, local | Elapsed, Ray | Added (least to most) | Driver's CPU, Ray |\n|---|--:|--:|--:|--:|")
    for way in ways:
        local, ray = ([wall for wall, _ in results[way, name]] for name in graders)
        added = [there - here for here, there in zip(local, ray, strict=True)]
        driver = statistics.median(cpu for _, cpu in results[way, "ray"])
        print(
            f"| {way} | {statistics.median(local):.2f} | {statistics.median(ray):.2f} "
            f"| {statistics.median(added):.2f} ({min(added):.2f} to {max(added):.2f}) | {driver:.2f} |"
        )


if __name__ == "__main__":
    main()
