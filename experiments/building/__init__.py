"""Build a verified suite from a package's new APIs."""

from apigym.experiments.building.builder import build_suite
from apigym.experiments.building.funnel import Funnel
from apigym.experiments.building.mining import Miner
from apigym.experiments.building.model_gates import NOVEL_FOR, SOLVED_BY, ModelGate, record_gate
from apigym.experiments.building.splits import split_by_api, write_splits
from apigym.experiments.building.writing import Writer

__all__ = [
    "NOVEL_FOR",
    "SOLVED_BY",
    "Funnel",
    "Miner",
    "ModelGate",
    "Writer",
    "build_suite",
    "record_gate",
    "split_by_api",
    "write_splits",
]
