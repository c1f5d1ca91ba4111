"""Two releases of a small library, as wheels, and a suite on them."""

from pathlib import Path

import yaml

from tiny import write_wheel

_RELEASES = Path(__file__).parents[1] / "tasks" / "releases"


def write_release(folder, version):
    return write_wheel(folder, "gizmo", version, yaml.safe_load((_RELEASES / f"gizmo-{version}.yaml").read_text()))


def write_gizmo_suite(folder, descriptions, knowledge=()):
    """One task for each API in `descriptions`, with the API's name as its id."""
    old, new = (f"./{write_release(folder, version).name}" for version in ("1.0", "2.0"))
    environment = {"library": "gizmo", "requirements": [new], "baseline": [old]}
    shared = {"environment": "gizmo", "difficulty": "easy", "context": "import gizmo", "observe": "result"}
    tasks = [
        {"id": api.rpartition(".")[2], "api": api, "description": text, "reference": f"result = {api}", **shared}
        for api, text in descriptions.items()
    ]
    files = {
        "suite.yaml": {"format": 1, "name": "gizmo", "environments": {"gizmo": environment}},
        "tasks/tasks.yaml": tasks,
        "knowledge/written.yaml": list(knowledge),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(yaml.safe_dump(content))
    return folder
