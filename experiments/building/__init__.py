"""Build a verified suite from a package's new or changed APIs."""

from apigym.experiments.building.builder import build_changed_suite, build_suite
from apigym.experiments.building.funnel import ChangeFunnel, Funnel
from apigym.experiments.building.inventing import invent_suite
from apigym.experiments.building.model_gates import NOVEL_FOR, SOLVED_BY, record_gate
from apigym.generation.written.writer import Writer

__all__ = [
    "NOVEL_FOR",
    "SOLVED_BY",
    "ChangeFunnel",
    "Funnel",
    "Writer",
    "build_changed_suite",
    "build_suite",
    "invent_suite",
    "record_gate",
]
