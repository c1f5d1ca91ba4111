"""The sources of tasks. Each yields candidates for an API, and `apigym.experiments.building` does the rest."""

from apigym.generation.reasons import Dropped, Reason
from apigym.generation.source import Build, Candidate, Source
from apigym.generation.targets import Target

__all__ = ["Build", "Candidate", "Dropped", "Reason", "Source", "Target"]
