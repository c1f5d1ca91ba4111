"""Import NovelAPIBench: its tasks, knowledge bundles, per-model task lists and pins."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from packaging.utils import canonicalize_name
from pydantic import BaseModel, BeforeValidator, model_validator

from apigym.errors import InputError, unknown
from apigym.records import read_records, read_text
from apigym.tasks.api import Parameter
from apigym.tasks.bundle import Surface
from apigym.tasks.importers.source import (
    Filled,
    PackageName,
    Text,
    checked_pin,
    find_file,
    given_pins,
    import_name,
    imported_packages,
    is_python,
    package_of,
    read_rows,
    require_python,
    with_others,
)
from apigym.tasks.suite import Environment, Knowledge, Suite
from apigym.tasks.task import ApiPath, Difficulty, Task, TaskId
from apigym.tasks.writing import SuiteDraft

_DESCRIPTION = "Imported from NovelAPIBench (Liu, Peng, Niu and Wen), whose authors made its tasks and bundles."
_TASKS = ("data/benchmark/tasks.jsonl", "benchmark/tasks.jsonl", "tasks.jsonl")
_PYTHON = "3.11"


class Harness(BaseModel):
    setup_code: Text = ""
    execution_test: Text


class Problem(BaseModel):
    """One line of tasks.jsonl. Its other fields are ignored."""

    task_id: TaskId
    api_name: ApiPath
    library: PackageName
    domain: Text = ""
    difficulty: Difficulty | None = None
    description: Filled
    context_code: Text = ""
    masked_region: Text = ""
    reference_solution: Text = ""
    test_harness: Harness

    @property
    def context(self) -> str:
        return self.context_code.rstrip() + "\n" if self.context_code.strip() else ""

    @property
    def reference(self) -> str:
        return self.masked_region if self.masked_region.strip() else self.reference_solution

    @property
    def sources(self) -> dict[str, str]:
        return {
            "context_code followed by masked_region": self.context + self.reference,
            "setup_code": self.test_harness.setup_code,
            "execution_test": self.test_harness.execution_test,
        }

    @model_validator(mode="after")
    def _is_whole(self) -> "Problem":
        if not self.reference.strip():
            raise ValueError("masked_region and reference_solution are both missing or empty")
        for what, source in self.sources.items():
            require_python(source, what)
        return self


class Argument(BaseModel):
    name: str
    type: Text = ""
    default: Annotated[str | None, BeforeValidator(lambda value: None if value is None else str(value))] = None
    description: Text = ""


class Example(BaseModel):
    code: str
    status: Text = ""


class Mechanism(BaseModel):
    text: Text = ""


class Entry(BaseModel):
    """One line of bundles.jsonl."""

    api_name: ApiPath
    s_param: list[Argument] | None = None
    return_type: Text = ""
    examples: list[Example] | None = None
    mechanism: Mechanism | None = None
    implementation: Text = ""


def import_novelapibench(
    path: str | os.PathLike[str], out: str | os.PathLike[str], *, beside: Sequence[str] = (), bind_target: bool = False
) -> Suite:
    """Write a suite of a checkout of NovelAPIBench.

    Args:
        beside: Requirements to add to every environment that doesn't pin their package.
        bind_target: Import the target's bare name for the answer, as the benchmark's own evaluation does.
    """
    tasks, added = find_file(Path(path).expanduser(), _TASKS), given_pins(beside)
    problems = list(read_rows(tasks, Problem, "task_id"))
    folder = tasks.absolute().parent
    root = next((each for each in [folder, *folder.parents][:3] if (each / "envs").is_dir()), folder.parent.parent)
    draft = SuiteDraft("novelapibench", _DESCRIPTION, tasks=[_task(problem, bind_target) for problem in problems])
    for library in dict.fromkeys(problem.library for problem in problems):
        _add_environment(draft, root, [problem for problem in problems if problem.library == library], added)
    draft.knowledge = [_knowledge(entry) for _, entry in read_records(folder / "bundles.jsonl", Entry)]
    ids = [problem.task_id for problem in problems]
    for file in [*sorted(folder.glob("splits/[!.]*.txt")), *sorted(folder.glob("instances/[!.]*.txt"))]:
        if file.stem in draft.splits:
            raise InputError(f"{file} and splits/{file.name} would be the same split. Rename one.")
        draft.splits[file.stem] = _read_ids(file, set(ids))
    return draft.write(Path(out))


def _task(problem: Problem, bind_target: bool) -> Task:
    module, _, name = problem.api_name.rpartition(".")
    # The benchmark's references may lean on its harness, which imports the target's module before anything else.
    setup = [_if_possible(f"import {module}"), problem.test_harness.setup_code]
    setup += [_if_possible(f"from {module} import {name}")] if bind_target else []
    return Task(
        id=problem.task_id,
        environment=problem.library,
        api=problem.api_name,
        difficulty=problem.difficulty,
        description=problem.description.strip(),
        context=problem.context,
        reference=problem.reference,
        test_setup="\n".join(setup),
        test=problem.test_harness.execution_test or "pass",
        origin="imported",
    )


def _if_possible(statement: str) -> str:
    """What holds a method is a class, which can't be imported as a module."""
    return f"try:\n    {statement}\nexcept ImportError:\n    pass"


def _add_environment(draft: SuiteDraft, root: Path, problems: list[Problem], added: Sequence[str]) -> None:
    library = problems[0].library
    own, lock = canonicalize_name(library), root / "envs" / "locks" / f"{library}.txt"
    pins = _read_pins(lock)
    if not pins:
        # Such a library ran in the benchmark's main environment, most of which serves its models.
        main = root / "requirements.txt"
        draft.locks[library] = [re.sub(r"\[.*\]", "", pin) for pin in _read_pins(main)] if main.is_file() else []
        needed = imported_packages(*(source for problem in problems for source in problem.sources.values()))
        pins = [pin for pin in draft.locks[library] if package_of(pin) == own or import_name(package_of(pin)) in needed]
        if own not in map(package_of, pins):
            raise InputError(f"{lock}, line 1: it has no pins, and {main} doesn't pin {library} either.")
    draft.environments[library] = Environment(
        library=import_name(library),
        domain=problems[0].domain or "general",
        requirements=with_others(sorted(pins, key=lambda pin: package_of(pin) != own), added),
        python=_PYTHON,
    )


def _read_pins(file: Path) -> list[str]:
    """The requirements in a file of pip's, less its options and hashes."""
    pins = []
    for number, line in enumerate(read_text(file).split("\n"), 1):
        if pin := re.split(r"(?:^|\s)(?:#|--|\\$)", line.strip())[0].strip():
            try:
                pins.append(checked_pin(pin))
            except ValueError as error:
                raise InputError(f"{file}, line {number}: {error}.") from None
    return pins


def _read_ids(file: Path, known: set[str]) -> list[str]:
    ids = []
    for number, line in enumerate(map(str.strip, read_text(file).split("\n")), 1):
        if line in known:
            ids.append(line)
        elif line and not line.startswith("#"):
            raise InputError(f"{file}, line {number}: {unknown('task', line, sorted(known))}")
    return ids


def _knowledge(entry: Entry) -> Knowledge:
    parameters = tuple(
        Parameter(name=each.name, default=each.default, annotation=each.type, description=each.description)
        for each in entry.s_param or ()
    )
    return Knowledge(
        api=entry.api_name,
        surface=Surface(
            signature=f"({', '.join(map(str, parameters))})", parameters=parameters, returns=entry.return_type
        ),
        examples=tuple(each.code for each in entry.examples or () if each.status != "failed" and is_python(each.code)),
        mechanism=entry.mechanism.text if entry.mechanism else "",
        source=entry.implementation,
    )
