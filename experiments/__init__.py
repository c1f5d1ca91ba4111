"""Runs of many episodes: what to run, running it, and reading it back."""

from typing import TYPE_CHECKING

from apigym.lazy import on_first_use

if TYPE_CHECKING:
    from apigym.experiments.estimate import estimate_run
    from apigym.experiments.experiment import Arm, Experiment, load_experiment
    from apigym.experiments.record_run import RecordRun
    from apigym.experiments.runner import run_experiment
    from apigym.experiments.store import EpisodeRecord, Run, load_run
else:
    __getattr__ = on_first_use(__name__, "experiment", "store", "estimate", "runner", "record_run")

__all__ = [
    "Arm",
    "EpisodeRecord",
    "Experiment",
    "RecordRun",
    "Run",
    "estimate_run",
    "load_experiment",
    "load_run",
    "run_experiment",
]
