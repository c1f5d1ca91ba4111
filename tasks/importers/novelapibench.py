"""Import NovelAPIBench: its tasks, knowledge bundles, per-model task lists and pins."""

import csv
import logging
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
from apigym.tasks.files import lists_in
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
# Training goes by these names.
_SPLITS = {"rq3_train": "train", "rq3_test": "test"}
_log = logging.getLogger(__name__)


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
    def references(self) -> list[str]:
        """Those that parse, in the order that the benchmark tries them. The whole solution may repeat the context."""
        whole = self.reference_solution.removeprefix(self.context)
        given = [code for code in dict.fromkeys([self.masked_region, whole]) if code.strip()]
        return [code for code in given if is_python(self.context + code)] or given

    @property
    def reference(self) -> str:
        return next(iter(self.references), "")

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


class Expected(BaseModel):
    """One line of expected_calls.jsonl."""

    task_id: TaskId
    reference_source: Text = ""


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
    folder = tasks.absolute().parent
    everything = list(read_rows(tasks, Problem, "task_id"))
    excluded = _excluded(folder / "excluded_tasks.tsv")
    if not (problems := [problem for problem in everything if problem.task_id not in excluded]):
        raise InputError(f"{folder / 'excluded_tasks.tsv'} excludes every task.")
    if left_out := len(everything) - len(problems):
        _log.info("Leaving out the %d tasks of excluded_tasks.tsv.", left_out)
    calls = folder / "expected_calls.jsonl"
    sources = (
        {each.task_id: each.reference_source for _, each in read_records(calls, Expected)} if calls.exists() else {}
    )
    root = next((each for each in [folder, *folder.parents][:3] if (each / "envs").is_dir()), folder.parent.parent)
    draft = SuiteDraft("novelapibench", _DESCRIPTION)
    draft.tasks = [_task(problem, bind_target, sources.get(problem.task_id)) for problem in problems]
    for library in dict.fromkeys(problem.library for problem in problems):
        _add_environment(draft, root, [problem for problem in problems if problem.library == library], added)
    draft.knowledge = [_knowledge(entry) for _, entry in read_records(folder / "bundles.jsonl", Entry)]
    known = {problem.task_id for problem in everything} | excluded
    for name, file in [*lists_in(folder / "splits").items(), *lists_in(folder / "instances").items()]:
        if name in draft.splits:
            raise InputError(f"{file} and splits/{file.name} would be the same split. Rename one.")
        draft.splits[name] = [task_id for task_id in _read_ids(file, known) if task_id not in excluded]
    for name in (name for name in _SPLITS if name in draft.splits):
        draft.splits[_SPLITS[name]] = [*dict.fromkeys([*draft.splits.get(_SPLITS[name], []), *draft.splits[name]])]
    return draft.write(Path(out))


def _excluded(file: Path) -> set[str]:
    """The tasks that the benchmark's authors withdrew."""
    rows = csv.DictReader(read_text(file).split("\n") if file.exists() else [], delimiter="\t", quoting=csv.QUOTE_NONE)
    if rows.fieldnames and "task_id" not in rows.fieldnames:
        raise InputError(f"{file}, line 1: expected a heading with the column task_id, and tabs between columns.")
    return {(row["task_id"] or "").strip() for row in rows}


def _task(problem: Problem, bind_target: bool, source: str | None) -> Task:
    """`source` is the field whose code passed in the benchmark's own run."""
    reference, *others = problem.references[::-1] if source == "reference_solution" else problem.references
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
        reference=reference,
        spare_reference="".join(others),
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
    # A lock is a whole environment that the benchmark installs without resolving, and some don't resolve.
    if frozen := bool(pins := _read_pins(lock)):
        draft.locks[library] = [re.sub(r"\[.*\]", "", pin) for pin in pins]
    else:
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
        frozen=frozen,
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
