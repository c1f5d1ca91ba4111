"""Measure answers a second: apigym against a new interpreter, `docker exec` and a bare fork, on the same answers.

python benchmarks/speed.py

There is a table for terse answers, and one for chatty ones that import, print and use helpers.
The Docker rows need an engine, and are left out without one. The exit code is 1 if a target is missed.
"""

import argparse
import contextlib
import json
import os
import queue
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from apigym.envs import NovelAPIEnv
from apigym.errors import ApigymError, Fault
from apigym.grading import Grader
from apigym.grading.kinds.registry import read_reply
from apigym.sandbox import Sandbox
from apigym.sandbox.containers import engine_version
from apigym.sandbox.engine import Attachment, connect, endpoint, remove
from apigym.sandbox.environments import build_environment, interpreter
from apigym.sandbox.images import PYTHON, build_image
from apigym.threads import map_in_order
from workload import CHATTY, SAMPLES, SUITE, Sample, grade, samples_of

LEAST_SPEED_UP, MOST_FORKS, LEAST_SCALING, MOST_RESET_MS = 20, 1.6, 1.7, 5
ROUNDS = 6
MIXES = {"Terse": SAMPLES, "Chatty": CHATTY}
OURS, ONE_WORKER, INTERPRETER, FORK = "apigym", "apigym, one worker", "New interpreter", "Bare fork"
QUICK = {"Terse": (OURS, FORK), "Chatty": (OURS, INTERPRETER)}

UNGUARDED = Path(__file__).with_name("unguarded.py")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

Batch = Callable[[list[Sample]], None]
Rates = dict[str, list[float]]


@cache
def programs(sample: Sample) -> list[str]:
    """The visible run and each scenario. The other ways run them all in one process, and compare no values.

    They get the grader's reading of the reply for nothing, since a self-check would fail on the scenarios.
    """
    task, code = sample.task, read_reply(sample.task, sample.reply).code
    assert task.observe, "the workload has no test scripts"
    runs = [("", task.observe), *((each.given, each.observe or task.observe) for each in task.scenarios)]
    return ["\n".join([task.context, given, code, observe]) for given, observe in runs]


def unguarded(library: str) -> list[str]:
    return [str(interpreter(build_environment(SUITE.spec(library)))), str(UNGUARDED)]


def on_workers(run: Callable[[list[str]], int], workers: int) -> Batch:
    """`run` gives an exit code, which shows that a right answer really ran."""

    def batch(samples: list[Sample]) -> None:
        for sample, code in zip(samples, map_in_order(run, map(programs, samples), workers), strict=True):
            if code and sample.label == "Pass":
                raise Fault(f"{sample.reply!r} exited with code {code}.")

    return batch


@contextlib.contextmanager
def apigym(library: str, sandbox: Sandbox) -> Iterator[Batch]:
    batch = partial(grade, Grader(SUITE, sandbox))
    batch(samples_of(library, SAMPLES + CHATTY))
    yield batch
    sandbox.close_idle()


@contextlib.contextmanager
def new_interpreter(library: str, sandbox: Sandbox) -> Iterator[Batch]:
    command = [*unguarded(library), "run"]
    yield on_workers(
        lambda sources: subprocess.run([*command, *sources], env=ONE_THREAD, capture_output=True).returncode,
        sandbox.workers,
    )


@contextlib.contextmanager
def docker_exec(library: str, sandbox: Sandbox) -> Iterator[Batch]:
    spec, source = SUITE.spec(library), UNGUARDED.read_text("utf-8")

    def run(sources: list[str]) -> int:
        command = [PYTHON, "-c", source, "run", *sources]
        process = engine.exec_create(container.container, command, environment=ONE_THREAD)["Id"]
        engine.exec_start(process)
        return int(engine.exec_inspect(process)["ExitCode"])

    with connect(endpoint()) as engine:
        image = build_image(engine, sandbox.image, spec, sandbox.lock(spec))
        container = Attachment(engine, image, ["cat"], {"network_mode": "none"})
        try:
            yield on_workers(run, sandbox.workers)
        finally:
            remove(engine, container.container)
            container.detach()


@contextlib.contextmanager
def bare_fork(library: str, sandbox: Sandbox) -> Iterator[Batch]:
    command = [*unguarded(library), "fork", library]
    idle: queue.SimpleQueue[subprocess.Popen[str]] = queue.SimpleQueue()

    def run(sources: list[str]) -> int:
        server = idle.get()
        assert server.stdin and server.stdout
        print(json.dumps(sources), file=server.stdin, flush=True)
        code = int(server.stdout.readline())
        idle.put(server)
        return code

    with contextlib.ExitStack() as servers:
        for _ in range(sandbox.workers):
            server = subprocess.Popen(command, env=ONE_THREAD, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            idle.put(servers.enter_context(server))
        yield on_workers(run, sandbox.workers)


def rates_of(batches: dict[str, Batch], samples: list[Sample], seconds: float) -> dict[str, float]:
    """Answers a second, over whole copies of `samples`. The ways take turns, since a machine's speed drifts."""

    def timed(batch: Batch, chosen: list[Sample]) -> float:
        start = time.perf_counter()
        batch(chosen)
        return time.perf_counter() - start

    work, spent = {}, dict.fromkeys(batches, 0.0)
    for name, batch in batches.items():
        probe = samples[::ROUNDS]
        estimate = min(timed(batch, probe), timed(batch, probe)) * ROUNDS
        work[name] = samples * max(1, round(seconds / estimate))
    for turn in range(ROUNDS):
        for name, batch in batches.items():
            size = len(work[name])
            spent[name] += timed(batch, work[name][size * turn // ROUNDS : size * (turn + 1) // ROUNDS])
    return {name: len(work[name]) / spent[name] for name in batches}


def reset_milliseconds(delivery: str) -> float:
    """The median, once each task has been seen."""
    env = NovelAPIEnv("starter", delivery=delivery)
    for task in env.tasks:
        env.reset(options={"task_id": task.id})
    times = []
    for seed in range(500):
        start = time.perf_counter()
        env.reset(seed=seed)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def measure_rates(local: Sandbox, seconds: float, quick: bool) -> dict[str, Rates]:
    """For each mix and each way, the answers a second on each library."""
    docker = replace(local, backend="docker")
    ways = {
        OURS: (apigym, local),
        ONE_WORKER: (apigym, replace(local, workers=1)),
        "apigym, `docker` back end": (apigym, docker),
        INTERPRETER: (new_interpreter, local),
        "`docker exec`": (docker_exec, docker),
        FORK: (bare_fork, local),
    }
    if quick or not has_engine():
        ways = {name: way for name, way in ways.items() if way[1] is not docker}
    chosen = QUICK if quick else {"Terse": tuple(ways), "Chatty": (OURS, INTERPRETER, FORK)}
    rates: dict[str, Rates] = {mix: {name: [] for name in names} for mix, names in chosen.items()}
    for sample in SAMPLES + CHATTY:
        programs(sample)
    for library in SUITE.environments:
        print(f"Measuring {library}", file=sys.stderr)
        with contextlib.ExitStack() as stack:
            batches = {name: stack.enter_context(way(library, sandbox)) for name, (way, sandbox) in ways.items()}
            for mix, rows in rates.items():
                found = rates_of({name: batches[name] for name in rows}, samples_of(library, MIXES[mix]), seconds)
                for name, rate in found.items():
                    rows[name].append(rate)
    return rates


def has_engine() -> bool:
    try:
        engine_version()
    except Fault as fault:
        print(f"Leaving out the Docker rows. {fault}", file=sys.stderr)
        return False
    return True


def report(mix: str, rates: Rates) -> bool:
    """Print one mix's table and ratios. Returns whether they meet the targets."""
    means = {name: statistics.geometric_mean(row) for name, row in rates.items()}
    print(f"| {mix} answers a second | {' | '.join(SUITE.environments)} | Geometric mean |")
    print("| --- |" + " --: |" * (len(SUITE.environments) + 1))
    for name, row in rates.items():
        print(f"| {name} | {' | '.join(f'{value:.1f}' for value in [*row, means[name]])} |")
    print()
    met = True
    if INTERPRETER in means:
        speed_up = means[OURS] / means[INTERPRETER]
        print(f"apigym grades {speed_up:.1f} times as many as a new interpreter runs.")
        met &= speed_up >= LEAST_SPEED_UP
    if FORK in means:
        forks = means[FORK] / means[OURS]
        print(f"A verdict costs {forks:.2f} times a bare fork.")
        met &= forks <= MOST_FORKS or mix != "Terse"
    if ONE_WORKER in means:
        scaling = means[OURS] / means[ONE_WORKER]
        print(f"Two workers give {scaling:.2f} times one, on {os.cpu_count()} cores.")
        met &= scaling >= LEAST_SCALING
    print()
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=4, help="how long each measurement lasts (default: 4)")
    parser.add_argument("--image", default=Sandbox().image, help="Docker's base image")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="only terse answers against a bare fork, and chatty ones against a new interpreter",
    )
    options = parser.parse_args()
    if not 0 < options.seconds < 3600:
        parser.error("--seconds must lie between 0 and 3600")
    deliveries = () if options.quick else ("agentic", "oracle", "retrieved")
    try:
        rates = measure_rates(Sandbox("local", workers=2, image=options.image), options.seconds, options.quick)
        resets = {delivery: reset_milliseconds(delivery) for delivery in deliveries}
    except ApigymError as error:
        parser.exit(2, f"{error}\n")

    met = [report(mix, rows) for mix, rows in rates.items()]
    if resets:
        print("A warm reset takes", ", ".join(f"{ms:.2f} ms ({delivery})" for delivery, ms in resets.items()) + ".")
    return int(not all(met) or any(ms >= MOST_RESET_MS for ms in resets.values()))


if __name__ == "__main__":
    sys.exit(main())
