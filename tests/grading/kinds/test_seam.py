"""Other code asks a task's kind what it needs to know. It never works the kind out from the record."""

import ast
import re
import subprocess
import sys
import tomllib

import pytest

from manual import ROOT

FOLDERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"].values()
# The kinds, the record, and the generator of tasks on changed APIs. The guest never sees a Task.
EXEMPT = ("grading/kinds/", "tasks/task.py", "generation/changed/", "sandbox/guest/")
TASK = re.compile(r"(.*\.)?(\w*task|tasks\[.*\])")


def lines_that_tell_kinds_apart(source):
    """A task's `kind` may be shown and grouped by, but not compared, matched or looked up in a table."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(owner, "pair" | "test") if TASK.fullmatch(ast.unparse(owner)):
                yield node.lineno
            case ast.ImportFrom(str(module)) if re.match(r"apigym\.grading\.kinds\.(script|changed_api)\b", module):
                yield node.lineno
            case ast.Compare(left, _, others):
                yield from kind_reads(left, *others)
            case ast.Match(subject) | ast.Call(ast.Attribute(attr="get"), [subject, *_]):
                yield from kind_reads(subject)
            case ast.Subscript(table, key) if isinstance(table, ast.Dict) or ast.unparse(table).isupper():
                yield from kind_reads(key)


def kind_reads(*nodes):
    attributes = (each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Attribute))
    return [each.lineno for each in attributes if each.attr == "kind" and TASK.fullmatch(ast.unparse(each.value))]


@pytest.mark.parametrize(
    "code",
    ["task.kind == 'use'", "tasks[key].kind in TEXT", "not case.task.pair", "task.test", "PROMPTS[task.kind]"],
)
def test_the_check_sees_each_way(code):
    assert list(lines_that_tell_kinds_apart(code)) == [1]


def test_no_other_file_tells_kinds_apart():
    found = []
    for file in (file for folder in FOLDERS for file in (ROOT / folder).rglob("*.*")):
        if (name := file.relative_to(ROOT).as_posix()).startswith(EXEMPT):
            continue
        if file.suffix == ".py" and re.search(r"\.(kinds?|pair|test)\b", source := file.read_text()):
            found += [f"{name}:{line}" for line in lines_that_tell_kinds_apart(source)]
        elif file.suffix in (".jinja", ".js"):
            found += [f"{name}: {each}" for each in re.findall(r"task\.(?:kind|pair|test)\b", file.read_text())]
    assert found == []


def test_a_script_task_may_be_the_first_that_a_process_makes():
    task = "Task(id=1, environment='e', description='.', reference='x = 1', test='assert x')"
    subprocess.run(
        [sys.executable, "-c", f"from apigym.tasks import Task; assert {task}.stored_kind.weaker"], check=True
    )
