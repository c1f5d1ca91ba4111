"""A twin counts even where it works in place and the reference's target returns a decorator."""

import pytest
import yaml

from apigym.grading import Grader

TASK = {
    "id": "task",
    "environment": "only",
    "api": "fastapi.FastAPI.post",
    "also": ["fastapi.FastAPI.add_api_route"],
    "difficulty": "easy",
    "description": "Serve `handler` at `path`.",
    "context": "import fastapi\napp = fastapi.FastAPI()\npath = '/a'\ndef handler(): pass",
    "reference": "app.post(path)(handler)",
    "observe": "list(app.openapi()['paths'])",
    "scenarios": [{"given": "path = '/b'"}],
}


@pytest.mark.slow
def test_a_twin_that_returns_nothing_passes_and_its_decoy_fails(tmp_path):
    environment = {"library": "fastapi", "requirements": ["fastapi==0.168.4"]}
    (tmp_path / "suite.yaml").write_text(
        yaml.safe_dump({"format": 1, "name": "s", "environments": {"only": environment}})
    )
    (tmp_path / "tasks").mkdir()
    (tmp_path / "tasks" / "tasks.yaml").write_text(yaml.safe_dump([TASK]))
    grader = Grader(tmp_path)
    assert grader.grade("task", "app.add_api_route(path, handler, methods=['POST'])").label == "Pass"
    decoy = "fastapi.FastAPI().add_api_route(path, handler)\napp.put(path)(handler)"
    assert grader.grade("task", decoy).label == "WrongAPISelection"
