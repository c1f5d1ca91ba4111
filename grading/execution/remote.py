"""The grader's view of a sandbox on other machines."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from apigym.grading.verdict import Verdict
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task


class RemoteSandbox(Sandbox, ABC):
    """A grader hands it whole answers, since comparing every run's values at home would keep few machines busy."""

    @abstractmethod
    def grade_many(
        self, suite: Suite, answers: Iterable[tuple[Task, str]], seed: int | None = None
    ) -> Iterator[Verdict]:
        """The verdicts that a grader gives there, in order."""
