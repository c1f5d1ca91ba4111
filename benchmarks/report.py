"""How the report holds up: its time and size at 20,000 episodes, and how often its intervals hold the truth.

    python benchmarks/report.py size [--episodes 20000] [--run RUN]
    python benchmarks/report.py coverage [--studies 2000]

`size` needs Chromium and its driver. It copies a scripted agent's episodes, whose pass rates mean nothing.
"""

import argparse
import importlib
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import binomtest

from apigym.agents.episode import Episode
from apigym.experiments import Experiment, Run, load_run, run_experiment
from apigym.experiments.report.statistics import ALPHA, difference, paired_p, rate
from apigym.tasks import load_suite

_TASKS_PER_API = 3
_TIMED_STEP = """
const [id, value, done] = arguments, control = document.getElementById(id), start = performance.now();
const pane = document.getElementById("episode");
new MutationObserver((_, observer) => {
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
}).observe(pane, { childList: true });
if (value === null) control.click();
else { control.value = value; control.dispatchEvent(new Event(id === "query" ? "input" : "change")); }
"""


def scripted(episode: Episode) -> None:
    """Search, read and run where that is offered, and submit the reference or a spoilt copy of it."""
    task = next(task for task in load_suite("starter").tasks.values() if episode.query.startswith(task.description))
    chance, name = random.Random(episode.prompt), task.targets[0].rpartition(".")[2]
    if "search" in episode.rules.offered:
        episode.call("search", query=task.description)
        for number in range(chance.randint(1, 3)):
            episode.call("read", api=str(number + 1))
        episode.call("run", code=task.reference)
    spoilt = [(name, f"{name}_all"), (f"{name}(", f"{name}(*[0] * 9, "), ("np.", "numpy."), ("=", "= =")]
    while not episode.done:
        is_right = name in episode.prompt and chance.random() < 0.7
        is_right |= "search" in episode.rules.offered and chance.random() < 0.3
        episode.call("submit", code=task.reference if is_right else task.reference.replace(*chance.choice(spoilt)))


def multiply(run: Run, folder: Path, episodes: int) -> None:
    """Write a run of at least `episodes`, in which each task comes many times under other ids and APIs."""
    folder.mkdir(exist_ok=True)
    (folder / "manifest.json").write_text(run.manifest.model_dump_json())
    with (folder / "tasks.jsonl").open("w") as tasks, (folder / "episodes.jsonl").open("w") as lines:
        for copy in range(-(-episodes // len(run.episodes))):
            for task in run.tasks.values():
                renamed = task.model_copy(update={"id": f"{task.id}-{copy}", "api": f"{task.api}_{copy}"})
                print(renamed.model_dump_json(), file=tasks)
            for each in run.episodes:
                print(each.model_copy(update={"task_id": f"{each.task_id}-{copy}"}).model_dump_json(), file=lines)


def play_starter(folder: Path) -> Run:
    common = {"agent": f"{__file__}:scripted", "retriever": "bm25"}
    arms: list[Any] = [
        {**common, "delivery": "oracle", "knowledge": ["none", "S", "E", "S+E", "Full"], "tools": "submit"},
        {**common, "delivery": "oracle", "shuffled": True, "tools": "submit"},
        {**common, "delivery": "retrieved", "tools": "submit"},
        {**common, "knowledge": ["S+E", "Full"]},
        {**common, "submissions": 3},
    ]
    return run_experiment(Experiment(suite="starter", arms=tuple(arms)), folder)


def size(run: Run, episodes: int, large: Path) -> None:
    multiply(run, large, episodes)
    started = time.perf_counter()
    command = [sys.executable, "-m", "apigym.cli", "report", str(large)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("apigym report failed.")
    print(f"apigym report: {time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1e6:.2f} GB at most")
    page = large / "report" / "report.html"
    for file in (large / "episodes.jsonl", page):
        print(f"{file.name}: {file.stat().st_size / 1e6:.1f} MB")
    browse(page)


def browse(page: Path) -> None:
    sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
    browser = importlib.import_module("browser")
    steps: dict[str, list[tuple[str, str | None]]] = {
        "filter by label": [("outcome", label) for label in ("Pass", "WrongParam", "WrongImport", "failed", "") * 3],
        "search": [("query", text) for text in ("a", "unstack", "-60 vecdot", "never called", "") * 3],
        "next page": [("next", None)] * 15,
    }
    with browser.chromium() as driver:
        started = time.perf_counter()
        browser.open_page(driver, page)
        print(f"open the page: {time.perf_counter() - started:.2f} s ({driver.find_element('id', 'count').text})")
        driver.execute_script("document.getElementById('episodes').scrollIntoView()")
        for name, actions in steps.items():
            times = [driver.execute_async_script(_TIMED_STEP, *action) for action in actions]
            print(f"{name}, until an episode is drawn: median {statistics.median(times):.0f} ms, most {max(times):.0f}")


def coverage(studies: int) -> None:
    """Each API has its own chance of a pass in each arm, so that the outcomes of its tasks correlate by 0.5."""
    random_state = np.random.default_rng(0)
    print("Intervals that hold the truth: ours, a bootstrap by API, Wilson's by task, and ours for a change.")
    print("Then tests that find a change where there is none: ours, and McNemar's.")
    for count, truth in [(count, truth) for count in (8, 20, 100) for truth in (0.03, 0.3)]:
        apis, tallies = [str(api) for api in range(count) for _ in range(_TASKS_PER_API)], []
        for _ in range(studies):
            means = np.array([[truth], [truth], [truth + 0.2]])
            chances = random_state.beta(means, 1 - means, (3, count)).repeat(_TASKS_PER_API, axis=1)
            one, twin, better = (random_state.random(chances.shape) < chances).astype(float)
            by_api = one.reshape(count, -1).mean(axis=1)
            resampled = np.quantile(random_state.choice(by_api, (999, count)).mean(axis=1), [ALPHA / 2, 1 - ALPHA / 2])
            plain = binomtest(int(one.sum()), len(one)).proportion_ci(method="wilson")
            ours, change = rate(one, apis, len(one)), difference(better - one, apis)
            intervals: list[Any] = [(ours.low, ours.high), resampled, plain, (change.low, change.high)]
            held = [low <= true <= high for (low, high), true in zip(intervals, [truth] * 3 + [0.2], strict=True)]
            alarms = [paired_p(twin - one, units) < ALPHA for units in (apis, [*map(str, range(len(one)))])]
            tallies.append(held + alarms)
        print(f"{count:3} APIs at {truth:3.0%}: " + "  ".join(f"{share:6.1%}" for share in np.mean(tallies, axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["size", "coverage"])
    parser.add_argument("--episodes", type=int, default=20_000)
    parser.add_argument("--run", type=Path, help="A run to copy episodes from, instead of playing one.")
    parser.add_argument("--studies", type=int, default=2000)
    arguments = parser.parse_args()
    if arguments.measure == "coverage":
        coverage(arguments.studies)
        return
    with tempfile.TemporaryDirectory() as folder:
        run = load_run(arguments.run) if arguments.run else play_starter(Path(folder, "small"))
        size(run, arguments.episodes, Path(folder, "large"))


if __name__ == "__main__":
    main()
