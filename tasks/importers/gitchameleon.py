"""Import GitChameleon 2.0: problems that are each pinned to one release of a library and one version of Python."""

import datetime
import logging
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, model_validator

from apigym.cache import digest
from apigym.errors import InputError
from apigym.records import read_text
from apigym.tasks.importers.source import (
    Filled,
    PackageName,
    Text,
    checked_pin,
    find_file,
    given_pins,
    import_name,
    imported_packages,
    package_of,
    read_rows,
    require_python,
    with_others,
)
from apigym.tasks.suite import Environment, PythonVersion, Suite
from apigym.tasks.task import Task, TaskId, parse
from apigym.tasks.writing import SuiteDraft

_log = logging.getLogger(__name__)

_DESCRIPTION = "Imported from GitChameleon 2.0, whose authors wrote its problems, solutions and tests."
_DATASETS = ("dataset/dataset.jsonl", "dataset.jsonl", "dataset/gitchameleon.jsonl", "gitchameleon.jsonl")

# The benchmark's own harness adds these releases to an environment that doesn't pin them, and its problems rely on it.
_NEWEST = {
    "3.7": {"numpy": "1.21.6", "scipy": "1.7.3", "pytest": "6.2.5", "setuptools": "65.5.0"},
    "3.9": {"numpy": "1.21.6", "scipy": "1.9.1", "pytest": "7.1.2", "setuptools": "65.5.0"},
    "3.10": {"numpy": "1.23.5", "scipy": "1.10.1", "pytest": "7.2.0", "setuptools": "65.5.0"},
}
_ALWAYS_THERE = ("numpy", "scipy", "pytest", "setuptools")
# Dependencies that have since dropped what these libraries' old releases import.
_OUTGROWN = {"gradio": {"gradio-client": "1.10.4", "huggingface-hub": "0.33.5"}}


def _pins(value: object) -> object:
    """`-` stands for no dependency, and `pip=` chooses the benchmark's installer."""
    if value is None or isinstance(value, str):
        return [pin for pin in (value or "").split() if pin != "-" and not pin.startswith("pip=")]
    return value


def _month(value: object) -> object:
    return f"{value}-01" if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d", value) else value or None


Pins = Annotated[tuple[Annotated[str, AfterValidator(checked_pin)], ...], BeforeValidator(_pins)]


class Problem(BaseModel):
    """One line of the dataset. Its other fields are ignored."""

    example_id: TaskId
    python_version: PythonVersion
    library: PackageName
    version: str
    additional_dependencies: Pins = ()
    extra_dependencies: Pins = ()
    problem: Filled
    starting_code: Text
    solution: Filled
    test: Filled
    release_date: Annotated[datetime.date | None, BeforeValidator(_month)] = None

    @property
    def program(self) -> str:
        return self.starting_code + self.solution

    @property
    def pins(self) -> tuple[str, ...]:
        return (f"{self.library}=={self.version}", *self.additional_dependencies, *self.extra_dependencies)

    @model_validator(mode="after")
    def _is_whole(self) -> "Problem":
        checked_pin(self.pins[0])
        require_python(self.program, "starting_code followed by solution")
        require_python(self.test, "test")
        return self


def import_gitchameleon(
    path: str | os.PathLike[str], out: str | os.PathLike[str], *, beside: Sequence[str] = ()
) -> Suite:
    """Write a suite of GitChameleon's dataset file, or of a checkout, whose hidden tests replace the visible ones.

    Args:
        beside: Requirements to add to every environment that doesn't pin their package.
    """
    source, added = Path(path).expanduser(), given_pins(beside)
    dataset = find_file(source, _DATASETS)
    folders = [dataset.parent / "hidden_tests", source / "hidden_tests", source / "dataset" / "hidden_tests"]
    hidden = next(filter(Path.is_dir, folders), None) if source.is_dir() else None
    draft = SuiteDraft("gitchameleon", _DESCRIPTION)
    groups: dict[tuple[str, tuple[str, ...]], list[tuple[Problem, Task]]] = {}
    for problem in read_rows(dataset, Problem, "example_id"):
        task = _task(problem, hidden)
        groups.setdefault((problem.python_version, problem.pins), []).append((problem, task))
        draft.tasks.append(task)
    for group in groups.values():
        _add_environment(draft, group[0][0], [task for _, task in group], added)
    if source.is_dir() and (visible := [task.id for task in draft.tasks if not task.test_module]):
        _log.warning(
            "%d tasks have no hidden test and keep the visible one. The first is %s.", len(visible), visible[0]
        )
    return draft.write(Path(out))


def _task(problem: Problem, hidden: Path | None) -> Task:
    module = f"sample_{problem.example_id}"
    file = hidden / f"test_{module}.py" if hidden and module.isidentifier() else None
    pytest_file = _read_test(file) if file and file.is_file() else None
    return Task(
        id=problem.example_id,
        environment=_environment_name(problem),
        description=problem.problem.strip(),
        context=problem.starting_code,
        reference=problem.program,
        test=pytest_file or problem.test,
        test_module=module if pytest_file else None,
        origin="imported",
        release=problem.version,
        release_date=problem.release_date,
    )


def _environment_name(problem: Problem) -> str:
    others = problem.pins[1:]
    name = f"{problem.library}-{problem.version}-py{problem.python_version}"
    return re.sub(r"[^\w.-]", "_", name) + (f"-{digest(others)[:6]}" if others else "")


def _add_environment(draft: SuiteDraft, problem: Problem, tasks: list[Task], added: Sequence[str]) -> None:
    """Of the packages that the benchmark has everywhere, install setuptools and those that the tasks import."""
    sources = [task.model_dump(include={"reference", "test"}) for task in tasks]
    needed = imported_packages(*(code for each in sources for code in each.values()))
    needed |= {"pytest" for task in tasks if task.test_module}
    # Many old releases import it without declaring it.
    needed.add("setuptools")
    requirements = with_others(problem.pins, [*added, *(name for name in _ALWAYS_THERE if name in needed)])
    pinned = {package_of(pin) for pin in requirements if not pin.isidentifier()}
    newest = _NEWEST.get(problem.python_version, {}) | _OUTGROWN.get(problem.library, {})
    name = _environment_name(problem)
    draft.locks[name] = [f"{package}<={version}" for package, version in newest.items() if package not in pinned]
    draft.environments[name] = Environment(
        library=import_name(problem.library), requirements=requirements, python=problem.python_version
    )


def _read_test(file: Path) -> str:
    try:
        if parse(source := read_text(file)).body:
            return source
    except SyntaxError as error:
        raise InputError(f"{file}, line {error.lineno or 1}: not valid Python ({error.msg}).") from None
    raise InputError(f"{file}, line 1: expected tests, but the file is empty.")
