"""Tasks, suites, and what is known about their APIs."""

from apigym.tasks.suite import Suite, load_suite
from apigym.tasks.task import Scenario, Task

__all__ = ["Scenario", "Suite", "Task", "load_suite"]
