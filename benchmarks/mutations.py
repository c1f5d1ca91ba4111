"""Ways to spoil a reference, each with the label that the grading contract gives its kind of fault."""

import ast
import builtins
import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from apigym.grading import Label
from apigym.grading.execution.reference import Reference
from apigym.tasks import Task
from apigym.tasks.task import parse

Edit = Callable[[ast.Call], ast.expr]

# These run their body after the call has returned, where a mark around the call can't see them reject their data.
_DEFERRED = ("generator", "coroutine", "async_generator", "_GeneratorContextManager")
_MARK = """
class Rejected(Exception):
    pass

def marked(target, /, *arguments, **options):
    try:
        return target(*arguments, **options)
    except Exception:
        raise Rejected
"""


@dataclass(frozen=True)
class Mutant:
    """A faulty answer. `marked` is the same program, raising `Rejected` where the target raises.

    A mutant that has `marked` spoils the target's data. It earns its label only if the target rejects that data. If
    the target accepts it, the fault is in the code around the target.
    """

    code: str
    marked: str | None = None


@dataclass(frozen=True)
class Subject:
    """A task, with what its reference's run showed and the other targets of its library."""

    task: Task
    reference: Reference
    siblings: list[str]

    @property
    def name(self) -> str:
        return self.task.targets[0].rpartition(".")[2]

    @property
    def library(self) -> str:
        return self.task.targets[0].partition(".")[0]

    @property
    def is_member(self) -> bool:
        return self.reference.plans[0].is_member

    @property
    def call(self) -> ast.Call | None:
        """The reference's first plain call of the target. A property or a bare decorator has none."""
        return next(filter(None, map(self._as_call, ast.walk(parse(self.task.reference)))), None)

    def edited(self, edit: Edit, before: str = "") -> Iterator[Mutant]:
        """The reference with `edit` applied to each call of the target, after the line `before`."""
        as_call = self._as_call

        class Editor(ast.NodeTransformer):
            def visit_Call(self, node: ast.Call) -> ast.expr:
                self.generic_visit(node)
                return edit(node) if as_call(node) else node

        if self.call:
            yield Mutant(f"{before}\n{ast.unparse(Editor().visit(parse(self.task.reference)))}")

    def redirected(self, path: str, before: str = "") -> Iterator[Mutant]:
        """The reference calling `path` instead. A method's object becomes the first argument."""

        def edit(call: ast.Call) -> ast.expr:
            owner = [call.func.value] if self.is_member and isinstance(call.func, ast.Attribute) else []
            return ast.Call(_expression(path), [*owner, *call.args], call.keywords)

        for mutant in self.edited(edit, before):
            lines = mutant.code.split("\n")
            own = [line for line in lines[1:] if not (line.startswith("from ") and line.endswith(f" {self.name}"))]
            yield Mutant("\n".join([lines[0], *own]))

    def with_data(self, template: str, may_be_rejected: bool = True) -> Iterator[Mutant]:
        """The reference with each of the target's positional data arguments, in turn, put through `template`."""
        calls = self.reference.runs[0].calls
        if not self.call or not calls or (calls[0].output and calls[0].output.type in _DEFERRED):
            return
        arguments = [each for name, each in calls[0].arguments.items() if name not in ("self", "cls")]
        for index, argument in enumerate(arguments[: len(self.call.args)]):
            if not argument.shape or argument.type == "tuple":
                continue

            def edit(call: ast.Call, index: int = index) -> ast.Call:
                spoiled = [_expression(template.format(f"({ast.unparse(each)})")) for each in call.args[index:][:1]]
                return ast.Call(call.func, [*call.args[:index], *spoiled, *call.args[index + 1 :]], call.keywords)

            def mark(call: ast.Call, edit: Callable[[ast.Call], ast.Call] = edit) -> ast.expr:
                return ast.Call(ast.Name("marked"), [call.func, *edit(call).args], call.keywords)

            marked = next(self.edited(mark, _MARK)).code if may_be_rejected else None
            yield Mutant(next(self.edited(edit)).code, marked)

    def with_options(self, change: Callable[[object], object]) -> Iterator[Mutant]:
        """The reference with each literal keyword option, in turn, changed. A change to `...` leaves it out."""
        for keyword in self.call.keywords if self.call else ():
            try:
                value = ast.literal_eval(keyword.value)
            except ValueError:
                continue
            if type(value) in (bool, int, float, str) and (new := change(value)) != value:
                yield from self.edited(_set_keyword(str(keyword.arg), None if new is ... else repr(new)))

    def _as_call(self, node: ast.AST) -> ast.Call | None:
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name == self.name:
                return node
        return None


def _expression(source: str) -> ast.expr:
    statement = parse(source).body[0]
    assert isinstance(statement, ast.Expr)
    return statement.value


def _set_keyword(name: str, source: str | None) -> Edit:
    def edit(call: ast.Call) -> ast.expr:
        added = [ast.keyword(name, _expression(source))] if source else []
        return ast.Call(call.func, call.args, [each for each in call.keywords if each.arg != name] + added)

    return edit


def _text(template: str) -> Callable[[Subject], Iterator[Mutant]]:
    return lambda subject: iter([Mutant(template.format(subject.task.reference.rstrip(), name=subject.name))])


def _cut_off(subject: Subject) -> Iterator[Mutant]:
    if "(" in subject.task.reference:
        yield Mutant(f"```python\n{subject.task.reference.rpartition('(')[0]}(")


def _commented_out(subject: Subject) -> Iterator[Mutant]:
    yield Mutant("".join(f"# {line}\n" for line in subject.task.reference.splitlines()) + "pass")


def _invented_name(subject: Subject) -> Iterator[Mutant]:
    yield Mutant(subject.task.reference.replace(subject.name, f"compute_{subject.name}"))


def _sibling(subject: Subject) -> Iterator[Mutant]:
    for path in subject.siblings[:2]:
        yield from subject.redirected(path, f"import {path.rpartition('.')[0]}")


def _decoy_and_constant(subject: Subject) -> Iterator[Mutant]:
    *earlier, last = parse(subject.task.reference).body
    if subject.call and not earlier and isinstance(last, ast.Assign):
        yield Mutant(f"print({ast.unparse(last.value)})\n{ast.unparse(last.targets[0])} = list(range(3))")


def _parameter_left_out(subject: Subject) -> Iterator[Mutant]:
    for name in subject.task.parameters:
        yield from subject.edited(_set_keyword(name, None))


def _no_arguments(subject: Subject) -> Iterator[Mutant]:
    if subject.call and (subject.call.args or subject.call.keywords):
        yield from subject.edited(lambda call: ast.Call(call.func, [], []))


def _surplus_arguments(call: ast.Call) -> ast.expr:
    return ast.Call(call.func, [*call.args, *[ast.Constant(1)] * 12], call.keywords)


def _another_value(value: object) -> object:
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, (int, float)) else value


def _result_misnamed(subject: Subject) -> Iterator[Mutant]:
    tree = copy.deepcopy(parse(subject.task.reference))
    match tree.body[-1]:
        case ast.Assign([ast.Name() as name]):
            name.id = "output"
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() as definition:
            definition.name += "_v2"
        case _:
            return
    yield Mutant(ast.unparse(tree))


def _around(template: str) -> Callable[[Subject], Iterator[Mutant]]:
    return lambda subject: subject.edited(lambda call: _expression(template.format(ast.unparse(call))))


MUTATIONS: dict[Label, dict[str, Callable[[Subject], Iterator[Mutant]]]] = {
    "WrongSyntax": {
        "cut off": _cut_off,
        "stray bracket": _text("{})"),
        "return outside a function": _text("{}\nreturn result"),
        "commented out": _commented_out,
        "prose": _text("I would use {name} here, but I don't know its arguments."),
    },
    "WrongImport": {
        "bare name": lambda s: iter(()) if hasattr(builtins, s.name) else s.redirected(s.name),
        "imported from an invented module": lambda s: s.redirected(s.name, f"from {s.library}.extras import {s.name}"),
        "read from an invented module": lambda s: s.redirected(f"{s.library}.extras.{s.name}", f"import {s.library}"),
        "package not imported": lambda s: iter(()) if s.is_member else s.redirected(s.task.targets[0]),
    },
    "WrongAPISelection": {
        "invented name": _invented_name,
        "sibling": _sibling,
        "another package": lambda s: s.redirected(f"otherlib.{s.name}", "import otherlib"),
        "own function of that name": lambda s: s.redirected(s.name, f"def {s.name}(*data, **options): return data"),
        "decoy and a constant": _decoy_and_constant,
    },
    "WrongParam": {
        "invented keyword": lambda s: s.edited(_set_keyword("inplace_mode", "True")),
        "surplus arguments": lambda s: s.edited(_surplus_arguments),
        "no arguments": _no_arguments,
        "option left out": lambda s: s.with_options(lambda _: ...),
        "option changed": lambda s: s.with_options(_another_value),
        "option invalid": lambda s: s.with_options(lambda _: "auto"),
        "required parameter left out": _parameter_left_out,
    },
    "WrongShapeDtype": {
        "as text": lambda s: s.with_data("{0}.astype(str) if hasattr({0}, 'astype') else list(map(str, {0}))"),
        "nested deeper": lambda s: s.with_data("{0}[None, ..., None] if hasattr({0}, 'ndim') else [{0}]"),
        "flattened": lambda s: s.with_data("{0}.ravel() if hasattr({0}, 'ravel') else {0}"),
        "an item short": lambda s: s.with_data("{0}[..., :-1] if hasattr({0}, 'ndim') else list({0})[:-1]"),
        "in a dict": lambda s: s.with_data("dict(enumerate({0}))"),
    },
    "WrongLogic": {
        "result misnamed": _result_misnamed,
        "crash before": _text("undefined_name\n{}"),
        "crash after": _text("{}\n[][0]"),
        "exit after": _text("{}\nraise SystemExit(0)"),
        "output plus one": _around("{} + 1"),
        "output reversed": _around("{}[::-1]"),
        "data reversed": lambda s: s.with_data("{0}[::-1]", may_be_rejected=False),
    },
}
