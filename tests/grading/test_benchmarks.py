"""The benchmarks of the grader run, at a small size. Their timings are not judged here."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def benchmark(name, *arguments, **variables):
    command = [sys.executable, ROOT / "benchmarks" / name, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, **variables})


def test_labels_agree_with_the_mutations(write_suite):
    done = benchmark("labels.py", write_suite())
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) of \d+ agree", done.stdout)[1]) >= 20


@pytest.mark.slow
def test_the_soak_gives_both_readings():
    done = benchmark("soak.py", "--answers", 100)
    assert re.findall(r"^\| (\d+) \|", done.stdout, re.MULTILINE) == ["10", "100"], done.stderr


@pytest.mark.slow
def test_speed_is_measured_without_an_engine(tmp_path):
    done = benchmark("speed.py", "--seconds", 0.1, DOCKER_HOST=f"unix://{tmp_path}/none")
    assert "Leaving out the Docker rows" in done.stderr
    assert len(re.findall(r"^\| [^|]+ \| \d", done.stdout, re.MULTILINE)) == 4 + 3, done.stderr
    assert done.stdout.count("times a bare fork") == done.stdout.count("as a new interpreter") == 2
