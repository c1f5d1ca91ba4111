"""The labels of a task with no target, from real errors."""

import pytest

from apigym.grading import Grader


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ("result = float(np.sqrt((grid**2).sum()))", "Pass"),
        ("result = (", "WrongSyntax"),
        ("from numpy import norm\nresult = norm(grid)", "WrongImport"),
        ("result = np.norm(grid)", "WrongImport"),
        ("result = linalg.norm(grid)", "WrongImport"),
        ("result = np.frobenius(grid)", "WrongAPISelection"),
        ("result = np.float_(1)", "WrongAPISelection"),
        ("result = grid.magnitude()", "WrongAPISelection"),
        ("result = magnitude(grid)", "WrongAPISelection"),
        ("result = np.linalg.norm(grid, order=2)", "WrongParam"),
        ("result = np.pad(grid, 1, mode='zeros')", "WrongParam"),
        ("result = np.linalg.det(grid[0])", "WrongShapeDtype"),
        ("result = np.linalg.norm(gird)", "WrongLogic"),
        ("result = [].norm()", "WrongLogic"),
        ("def size(x): return 1\nresult = size()", "WrongLogic"),
        ("result = 1.0", "WrongLogic"),
        ("total = 1.0", "WrongLogic"),
        ("raise SystemExit(0)", "WrongLogic"),
    ],
)
def test_a_label_needs_evidence(write_suite, answer, label):
    grader = Grader(write_suite(api=None, origin="imported", reference="result = np.linalg.norm(grid)"))
    verdict = grader.grade("split", answer)
    assert verdict.label == label, verdict.evidence
