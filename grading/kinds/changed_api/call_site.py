"""Find the call that a release changed, in the legacy or the updated code of a task."""

import ast
from dataclasses import dataclass
from functools import lru_cache

from apigym.grading.gates.mutation_rules import called_name
from apigym.grading.labels.mentions import imports_in
from apigym.tasks.task import Task, parse


@dataclass(frozen=True)
class CallSite:
    """Code in four parts. `opening` is the callee and its bracket, and `after` starts at the closing bracket."""

    before: str
    opening: str
    arguments: str
    after: str
    node: ast.Call

    @property
    def callee(self) -> str:
        return ast.unparse(self.node.func)

    def with_arguments(self, arguments: str) -> str:
        # A comment would swallow the bracket.
        end = "\n" if "#" in arguments.rpartition("\n")[2] else ""
        return f"{self.before}{self.opening}{arguments}{end}{self.after}"


@lru_cache(maxsize=4096)
def call_site(task: Task, code: str) -> CallSite | None:
    """The call of the task's API in `code`, under its old or its new name. None if there is none."""
    try:
        tree = parse(code)
    except SyntaxError:
        return None
    # A call that the legacy and the updated code share is not the one that changed.
    legacy, updated = ({ast.dump(call) for call in api_calls(task, parse(each))} for each in both_codes(task))
    calls = api_calls(task, tree)
    if not (call := next((call for call in calls if ast.dump(call) not in legacy & updated), calls and calls[-1])):
        return None
    (start, end), (_, name_end) = span(code, call), span(code, call.func)
    opened = code.index("(", name_end) + 1
    return CallSite(code[:start], code[start:opened], code[opened : end - 1], code[end - 1 :], call)


def both_codes(task: Task) -> tuple[str, str]:
    """The legacy code and the updated code."""
    assert task.pair is not None
    return task.pair.legacy.strip(), task.reference.strip()


def api_calls(task: Task, tree: ast.AST) -> list[ast.Call]:
    """The calls that go by a name of the task's API, or by an imported alias of one, in the order of the source."""
    nodes = list(ast.walk(tree))
    names = {path.rpartition(".")[2] for path in (*task.targets, task.subject) if path}
    imports = imports_in([*ast.walk(parse(task.context)), *nodes])
    names |= {alias for alias, path in imports.items() if path.rpartition(".")[2] in names}
    calls = [node for node in nodes if isinstance(node, ast.Call) and called_name(node) in names]
    return sorted(calls, key=lambda call: (call.lineno, call.col_offset))


def span(code: str, node: ast.expr | ast.stmt) -> tuple[int, int]:
    """Where a node starts and ends, in characters. The tree counts columns in bytes."""
    lines = code.split("\n")

    def offset(line: int, column: int) -> int:
        return sum(len(each) + 1 for each in lines[: line - 1]) + len(lines[line - 1].encode()[:column].decode())

    return offset(node.lineno, node.col_offset), offset(node.end_lineno or 0, node.end_col_offset or 0)
