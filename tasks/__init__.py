"""Tasks, suites, and what is known about their APIs."""

from apigym.tasks.api import Api, Parameter
from apigym.tasks.arrivals import Arrival, find_arrivals
from apigym.tasks.bundle import Bundle, Example, Surface, outline
from apigym.tasks.changes import Change, compare
from apigym.tasks.discovery import Discovery, discover
from apigym.tasks.extraction import Extractor
from apigym.tasks.release import Release
from apigym.tasks.selection import Selection
from apigym.tasks.suite import Suite, load_suite
from apigym.tasks.task import Pair, Scenario, Task

__all__ = [
    "Api",
    "Arrival",
    "Bundle",
    "Change",
    "Discovery",
    "Example",
    "Extractor",
    "Pair",
    "Parameter",
    "Release",
    "Scenario",
    "Selection",
    "Suite",
    "Surface",
    "Task",
    "compare",
    "discover",
    "find_arrivals",
    "load_suite",
    "outline",
]
