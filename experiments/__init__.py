"""Runs of many episodes: what to run, running it, and reading it back."""

from apigym.experiments.experiment import Arm, Experiment, load_experiment
from apigym.experiments.runner import run_experiment
from apigym.experiments.store import EpisodeRecord, Run, load_run

__all__ = ["Arm", "EpisodeRecord", "Experiment", "Run", "load_experiment", "load_run", "run_experiment"]
