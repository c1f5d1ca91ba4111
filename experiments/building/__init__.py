"""Build a verified suite from a package's new APIs."""

from apigym.experiments.building.builder import build_suite
from apigym.experiments.building.funnel import Funnel
from apigym.experiments.building.mining import Miner
from apigym.experiments.building.splits import split_by_api, write_splits

__all__ = ["Funnel", "Miner", "build_suite", "split_by_api", "write_splits"]
