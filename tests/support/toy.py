"""A library of five functions and a suite on it with every split, for tests of training."""

import json

import yaml

from apigym.training import export
from tiny import write_wheel

FACTORS = {"double": 2, "triple": 3, "quadruple": 4, "quintuple": 5, "sextuple": 6}
TRAIN = ["times-2", "times-3", "times-4"]
SPLITS = {"train": TRAIN, "memory": ["times-2-again"], "test": ["times-5", "times-6"]}
FUNCTION = '''def {name}(values):
    """Multiply each of the values by {factor}."""
    return [{factor} * value for value in values]
'''


def reference(task_id):
    name = next(name for name, factor in FACTORS.items() if str(factor) == task_id.split("-")[1])
    return f"result = toylib.{name}(data)"


def fenced(code):
    return f"```python\n{code}\n```"


def exported(suite, folder, format, **options):
    export(suite, folder / "rows.jsonl", format, **options)
    return [json.loads(line) for line in (folder / "rows.jsonl").read_text().splitlines()]


def write_toy(folder, splits=SPLITS, more=()):
    """`more` holds further tasks, each given by how it differs from the first."""
    source = "\n".join(FUNCTION.format(name=name, factor=factor) for name, factor in FACTORS.items())
    wheel = write_wheel(folder, "toylib", source=source)
    old = write_wheel(folder, "toylib", "0.9", "def double(items): return [2 * item for item in items]")
    tasks = [
        {
            "id": f"times-{factor}",
            "environment": "toy",
            "api": f"toylib.{name}",
            "difficulty": "easy",
            "description": f"Store {factor} times each of `data` in `result`.",
            "context": "import toylib\ndata = [1, 2]\n",
            "reference": reference(f"times-{factor}"),
            "observe": "result",
            "scenarios": [{"given": "data = [5, 7, 9]"}],
        }
        for name, factor in FACTORS.items()
    ]
    again = {"id": "times-2-again", "description": "Let `result` be `data` added to itself, item by item."}
    tasks += [tasks[0] | changes for changes in (again, *more)]
    environment = {"library": "toylib", "requirements": [f"./{wheel.name}"], "baseline": [f"./{old.name}"]}
    (folder / "suite.yaml").write_text(
        yaml.safe_dump({"format": 1, "name": "toy", "environments": {"toy": environment}})
    )
    (folder / "tasks").mkdir()
    (folder / "tasks" / "tasks.jsonl").write_text("".join(f"{json.dumps(task)}\n" for task in tasks))
    (folder / "splits").mkdir()
    for name, ids in splits.items():
        (folder / "splits" / f"{name}.txt").write_text("\n".join(ids))
    return folder
