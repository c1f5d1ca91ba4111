"""Grade 20,000 different answers in one process, and compare the cost and the footprint with those after 2,000.

python benchmarks/soak.py

It reads /proc, so it needs Linux. The exit code is 1 if something grew.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from apigym.errors import ApigymError
from apigym.grading import Grader
from apigym.grading.replies.blocks import extract_code
from workload import SAMPLES, SUITE, Sample, grade, samples_of

# Time and memory vary this much between runs of the same length.
NOISE = 1.05
BATCH = 500


class Reading(NamedTuple):
    milliseconds: float
    megabytes: float
    descriptors: int
    processes: int


def distinct_samples(mix: list[Sample]) -> Iterator[Sample]:
    """The mix, over and over, with a line that makes each answer new to any cache."""
    for number, sample in enumerate(cycle(mix)):
        yield sample._replace(reply=f"{extract_code(sample.reply)}\nattempt_{number} = {number}")


def family(pid: int) -> list[int]:
    """A process and all below it."""
    parents = {}
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(status.parent.name)] = int(status.read_text().rpartition(")")[2].split()[1])
        except OSError:
            continue
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return found


def read(seconds_each: float) -> Reading:
    """The footprint of this process and its servers. Only root may list a server's descriptors."""
    folders = [Path("/proc", str(pid)) for pid in family(os.getpid())]
    pages = sum(int((folder / "statm").read_text().split()[1]) for folder in folders)
    descriptors = sum(len(os.listdir(folder / "fd")) for folder in folders if os.access(folder / "fd", os.R_OK))
    return Reading(1000 * seconds_each, pages * os.sysconf("SC_PAGE_SIZE") / 2**20, descriptors, len(folders))


def soak(mix: list[Sample], counts: list[int]) -> Iterator[Reading]:
    """A reading after each count of answers. Starting the servers is left out, since it would flatter the last."""
    grader, samples = Grader(SUITE), distinct_samples(mix)
    grade(grader, mix * 3)
    done, start = 0, time.perf_counter()
    for count in counts:
        for first in range(done, count, BATCH):
            grade(grader, islice(samples, min(BATCH, count - first)))
        done = count
        yield read((time.perf_counter() - start) / count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--answers", type=int, default=20_000, help="the first reading comes after a tenth of them")
    parser.add_argument("--library", choices=list(SUITE.environments), help="grade only the answers on this one")
    options = parser.parse_args()
    if options.answers < 10:
        parser.error("--answers must be at least 10")
    counts = [options.answers // 10, options.answers]
    try:
        early, late = soak(samples_of(options.library) if options.library else SAMPLES, counts)
    except ApigymError as error:
        parser.exit(2, f"{error}\n")
    print("| Answers | Time each | Resident memory | Descriptors | Processes |\n| --: | --: | --: | --: | --: |")
    for count, each in zip(counts, (early, late), strict=True):
        print("| {:,} | {:.2f} ms | {:.1f} MB | {} | {} |".format(count, *each))
    allowed = (early.milliseconds * NOISE, early.megabytes * NOISE, early.descriptors, early.processes)
    return int(any(value > most for value, most in zip(late, allowed, strict=True)))


if __name__ == "__main__":
    sys.exit(main())
