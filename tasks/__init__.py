"""Tasks, suites, and what is known about their APIs."""

from apigym.tasks.api import Api, Parameter
from apigym.tasks.bundle import Bundle, Example, Surface, outline
from apigym.tasks.changes import Change, compare
from apigym.tasks.extraction import Extractor
from apigym.tasks.release import Release
from apigym.tasks.selection import Selection
from apigym.tasks.suite import Suite, load_suite
from apigym.tasks.task import Scenario, Task

__all__ = [
    "Api",
    "Bundle",
    "Change",
    "Example",
    "Extractor",
    "Parameter",
    "Release",
    "Scenario",
    "Selection",
    "Suite",
    "Surface",
    "Task",
    "compare",
    "load_suite",
    "outline",
]
