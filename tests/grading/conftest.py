from pathlib import Path

import pytest

from apigym.grading import Grader


@pytest.fixture(scope="session")
def kinds():
    return Grader(Path(__file__).parent / "kit")


@pytest.fixture(scope="session")
def starter():
    return Grader("starter")


@pytest.fixture(scope="session")
def changed():
    return Grader(Path(__file__).parent / "changed")
