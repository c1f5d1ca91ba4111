"""Tasks, suites, and what is known about their APIs."""

from apigym.tasks.api import Parameter
from apigym.tasks.bundle import Bundle, Example, Surface
from apigym.tasks.releases.arrivals import Arrival, find_arrivals
from apigym.tasks.releases.changes import Change
from apigym.tasks.releases.discovery import Discovery, discover
from apigym.tasks.selection import Selection
from apigym.tasks.suite import Suite, load_suite
from apigym.tasks.task import Pair, Scenario, Task

__all__ = [
    "Arrival",
    "Bundle",
    "Change",
    "Discovery",
    "Example",
    "Pair",
    "Parameter",
    "Scenario",
    "Selection",
    "Suite",
    "Surface",
    "Task",
    "discover",
    "find_arrivals",
    "load_suite",
]
