"""A small suite in two environments that need no package index, with an answer for every label."""

import yaml

from tiny import write_wheel

_SOURCE = '''
def scale(values, factor=1):
    """Multiply every value by a factor."""
    if not isinstance(values, list):
        raise TypeError("values must be a list")
    return [factor * value for value in values]

def total(values):
    """Add the values up."""
    return sum(values)
'''
TASK, OTHER = "tripled", "added"
TARGET, RIGHT, OTHER_RIGHT = "pantry.scale", "result = pantry.scale(data, 3)", "result = larder.total(data)"
HIDDEN = "4711"
ANSWERS = [
    (TASK, RIGHT, "Pass"),
    (OTHER, OTHER_RIGHT, "Pass"),
    (TASK, "Voilà:\n```python\nfrom pantry import scale as times\nresult = times(data, factor=3)\n```", "Pass"),
    (TASK, f"[THINK]```\n1 / 0\n```[/THINK]```python\n{RIGHT}\n```\nUsage:\n```python\nresult = 0\n```", "Pass"),
    (TASK, f"<function=submit>\n<parameter=code>\n{RIGHT}\n</parameter>\n</function>", "Pass"),
    (TASK, "result = (", "WrongSyntax"),
    (TASK, "from pantry.shelf import scale\nresult = scale(data, 3)", "WrongImport"),
    (OTHER, "result = sum(data)", "WrongAPISelection"),
    (TASK, "pantry.scale(data, 3)\nresult = [3 * value for value in data]", "WrongAPISelection"),
    (TASK, "result = pantry.scale(data, times=3)", "WrongParam"),
    (TASK, "result = pantry.scale(tuple(data), 3)", "WrongShapeDtype"),
    (OTHER, "result = larder.total(data)\nraise SystemExit(0)", "WrongLogic"),
]


def write_pantry(folder):
    def task(name, library, api, description, reference):
        return {
            "id": name,
            "environment": library,
            "api": api,
            "difficulty": "easy",
            "description": description,
            "context": f"import {library}\ndata = [1, 2]\n",
            "reference": reference,
            "observe": "result",
            "scenarios": [{"given": f"data = [{HIDDEN}, 7, 9]"}],
        }

    environments = {
        name: {"library": name, "requirements": [f"./{write_wheel(folder, name, source=_SOURCE).name}"]}
        for name in ("pantry", "larder")
    }
    tasks = [
        task(TASK, "pantry", TARGET, "Store three times each of `data` in `result`.", RIGHT),
        task(OTHER, "larder", "larder.total", "Store the sum of `data` in `result`.", OTHER_RIGHT),
    ]
    (folder / "tasks").mkdir()
    (folder / "tasks" / "tasks.yaml").write_text(yaml.safe_dump(tasks))
    (folder / "suite.yaml").write_text(yaml.safe_dump({"format": 1, "name": "pantry", "environments": environments}))
    return folder


def break_reference(folder):
    """Make the reference of TASK fail."""
    file = folder / "tasks" / "tasks.yaml"
    file.write_text(file.read_text().replace(RIGHT, "result = pantry.scale(absent)"))
    return folder
