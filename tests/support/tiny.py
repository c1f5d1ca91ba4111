"""A one-function library and a suite on it, which need no package index."""

import zipfile
from pathlib import Path

import yaml

TASK = "doubled"
RIGHT = "result = tinylib.double(data)"
SOURCE = "def double(values):\n    return [2 * value for value in values]\n"


def write_wheel(folder, name="tinylib", version="1.0", source=SOURCE, requires=()):
    """The same arguments give the same bytes, and so the same cached environment.

    `source` is the text of one module, or the texts of files by their paths.
    """
    info = f"{name}-{version}.dist-info"
    needs = "".join(f"Requires-Dist: {each}\n" for each in requires)
    files = {
        **(source if isinstance(source, dict) else {f"{name}.py": source}),
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    Path(folder).mkdir(parents=True, exist_ok=True)
    path = Path(folder, f"{name}-{version}-py3-none-any.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for member, text in files.items():
            wheel.writestr(zipfile.ZipInfo(member), text)
    return path


def write_suite(folder, python=None):
    wheel = write_wheel(folder)
    environment = {"library": "tinylib", "requirements": [f"./{wheel.name}"], **({"python": python} if python else {})}
    task = {
        "id": TASK,
        "environment": "tiny",
        "api": "tinylib.double",
        "difficulty": "easy",
        "description": "Store twice each of `data` in `result`.",
        "context": "import tinylib\ndata = [1, 2]\n",
        "reference": RIGHT,
        "observe": "result",
        "scenarios": [{"given": "data = [5, 7, 9]"}],
    }
    (folder / "tasks").mkdir()
    (folder / "tasks" / "tasks.yaml").write_text(yaml.safe_dump([task]))
    manifest = {"format": 1, "name": "tiny", "environments": {"tiny": environment}}
    (folder / "suite.yaml").write_text(yaml.safe_dump(manifest))
    return folder


def console(code):
    """The job that runs `code` and shows what it prints."""
    return {"job": "console", "context": "", "code": code}
