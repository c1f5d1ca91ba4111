"""Build completion, correction and multiple-choice tasks from the calls that a release broke."""

from apigym.experiments.building.changed.builder import build_changed_suite
from apigym.experiments.building.changed.funnel import ChangeFunnel

__all__ = ["ChangeFunnel", "build_changed_suite"]
