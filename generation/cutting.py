"""Take an example apart around its call of the target."""

import ast
import builtins
import copy
import keyword
import re
from collections.abc import Callable, Collection, Iterator

from apigym.generation.sites import LONGEST_STEP, RESULT, Argument, Site, Step, reads, variables
from apigym.tasks import Example
from apigym.tasks.api import Api
from apigym.tasks.bundles.programs import names_in
from apigym.tasks.task import parse

_LONGEST_OPTION = 40
_GENERATORS = ("default_rng", "RandomState", "Random")
# A step that only checks the output, or asks for its form, leaves too little of it to grade.
_CHECK = re.compile(
    r"\.(shape|ndim|dtype|size)$|^(len|type|isinstance)\(|allclose|isclose|array_equal|\.equals\(| (==|is) "
)
OWN_SCOPE = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_IMPORTS = (ast.Import, ast.ImportFrom)


def find_site(example: Example, api: Api, new: Collection[str], secret: Collection[str]) -> Site | None:
    """The example's first plain call of `api`, or its first with one of the parameters in `new`.

    No variable of the site has one of the `secret` names.
    """
    tree = parse(example.code)
    aliases = (alias for each in tree.body if isinstance(each, ast.ImportFrom) for alias in each.names)
    names = api.names | {alias.asname for alias in aliases if alias.name in api.names and alias.asname}
    uses = [(index, node) for index, each in enumerate(tree.body) for node in _uses(each, api, names)]
    with_new = [use for use in uses if any(each.arg in new for each in getattr(use[1], "keywords", ()))]
    if not uses:
        return None
    index, node = (with_new or uses)[0]
    excerpt, namer = ast.unparse(node), Namer(tree, {*secret, *new, RESULT})
    _prepare(tree, namer)
    # What is known of a statement's names is remembered by its node, and some of those names have just changed.
    tree, node = copy.deepcopy((tree, node))
    statement, (context, imports) = tree.body[index], _leading(tree.body[:index], api, names)

    def hoist(value: ast.expr, *suggestions: str) -> str:
        if isinstance(value, ast.Name):
            return value.id
        context.append(f"{(name := namer.fresh(*suggestions))} = {ast.unparse(value)}")
        return name

    callee = node.func if isinstance(node, ast.Call) and api.kind != "property" else node
    receiver = None
    if api.is_member and isinstance(callee, ast.Attribute):
        outer = callee
        while isinstance(outer.value, ast.Attribute):
            outer = outer.value
        outer.value = ast.Name(hoist(outer.value, "subject"), ast.Load())
        receiver = ast.unparse(callee.value)
    arguments = None
    if callee is not node:
        assert isinstance(node, ast.Call)
        arguments = tuple(_arguments(node, api, variables(tree.body[:index]), bool(receiver), hoist))
    runners = (each for each in ast.walk(statement) if isinstance(each, ast.Call) and each.args == [node])
    runner = next((each for each in runners if ast.unparse(each.func) == "asyncio.run"), None)
    awaited = api.is_async or runner is not None
    imports += ["import asyncio"] if awaited else []
    output, first = _output(statement, runner or node, namer)
    after, later = _following(tree.body[index + 1 :], output, first, names, tree.body[:index])
    call = (ast.unparse(callee), receiver, arguments)
    return Site(example, excerpt, tuple(context), tuple(imports), *call, output, after, later, awaited)


def _leading(statements: list[ast.stmt], api: Api, names: set[str]) -> tuple[list[str], list[str]]:
    """The statements before the call as a context, and the imports that would give the target away there."""
    context, imports = list[str](), list[str]()
    for each in statements:
        if isinstance(each, ast.ImportFrom):
            for into, hidden in ((imports, True), (context, False)):
                if kept := [alias for alias in each.names if (alias.name in api.names) == hidden]:
                    into.append(ast.unparse(ast.ImportFrom(each.module, kept, each.level)))
        elif not (isinstance(each, ast.Expr) and any(_uses(each, api, names))):
            context.append(ast.unparse(each))
    return context, imports


def _arguments(
    call: ast.Call, api: Api, data: set[str], has_receiver: bool, hoist: Callable[..., str]
) -> Iterator[Argument]:
    """Options stay in the call, and `hoist` puts the rest into variables of the context."""
    given = list(_bind(call, api))
    has_input = has_receiver or any(not _is_option(value, data) for value, _, _ in given)
    required = {each.name for each in api.parameters or () if each.required}
    for value, parameter, by_keyword in given:
        stays = _is_option(value, data) and not _is_input(value, parameter in required, has_input)
        code = ast.unparse(value) if stays else hoist(value, parameter or "data", "data", "extra")
        yield Argument(code, parameter, by_keyword)


class Namer:
    def __init__(self, tree: ast.Module, forbidden: set[str]) -> None:
        self.forbidden = {name.lower() for name in forbidden}
        self._taken = {name for each in tree.body for names in names_in(each) for name in names}

    def fresh(self, *suggestions: str) -> str:
        numbered = (f"{suggestions[-1]}_{number}" for number in range(2, 1000))
        name = next(filter(self._is_free, [*suggestions, *numbered]))
        self._taken.add(name)
        return name

    def _is_free(self, name: str) -> bool:
        builtin = keyword.iskeyword(name) or name in vars(builtins)
        return name.isidentifier() and not builtin and name not in self._taken and name.lower() not in self.forbidden


def _prepare(tree: ast.Module, namer: Namer) -> None:
    """Seed the random generators, and rename the variables that would give a secret away or clash with ours."""
    clashing = sorted(name for name in variables(tree.body) if name.lower() in namer.forbidden)
    renamed = {name: namer.fresh("value", "data") for name in clashing}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = renamed.get(node.id, node.id)
        elif isinstance(node, ast.Call) and name_of(node.func) in _GENERATORS and not node.args + node.keywords:
            node.args = [ast.Constant(1234)]


def name_of(node: ast.AST) -> str | None:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else None


def _uses(node: ast.AST, api: Api, names: set[str]) -> Iterator[ast.expr]:
    """The uses in a simple statement, innermost first. One inside a loop or a definition can't be cut out."""
    if isinstance(node, OWN_SCOPE) or (isinstance(node, ast.stmt) and not isinstance(node, ast.Assign | ast.Expr)):
        return
    for child in ast.iter_child_nodes(node):
        yield from _uses(child, api, names)
    if api.kind == "property":
        if isinstance(node, ast.Attribute) and node.attr in names and isinstance(node.ctx, ast.Load):
            yield node
    elif isinstance(node, ast.Call) and name_of(node.func) in names:
        unpacks = any(isinstance(each, ast.Starred) for each in node.args) or not all(
            each.arg for each in node.keywords
        )
        if not unpacks and (isinstance(node.func, ast.Attribute) or not api.is_member):
            yield node


def _bind(call: ast.Call, api: Api) -> Iterator[tuple[ast.expr, str | None, bool]]:
    for index, value in enumerate(call.args):
        yield value, api.positional[index] if index < len(api.positional) else None, False
    yield from ((each.value, each.arg, True) for each in call.keywords)


def _is_option(value: ast.expr, data: set[str]) -> bool:
    """Whether an argument is a short constant, a tuple of them, or a name such as `np.float32`."""
    parts = (ast.Constant, ast.Tuple, ast.UnaryOp, ast.USub, ast.Attribute, ast.Name, ast.Load)
    code = ast.unparse(value)
    is_simple = all(isinstance(node, parts) for node in ast.walk(value))
    return is_simple and len(code) <= _LONGEST_OPTION and "`" not in code and not reads(code) & data


def _is_input(value: ast.expr, required: bool, has_input: bool) -> bool:
    """Whether a constant is data that scenarios should vary, rather than an option that the description states."""
    constants = [node.value for node in ast.walk(value) if isinstance(node, ast.Constant)]
    is_number = bool(constants) and all(type(each) in (int, float, complex) for each in constants)
    # An option's text is a word, such as "left". Other text, such as a formula or a document, is data.
    is_text = any(
        isinstance(each, bytes) or (isinstance(each, str) and re.search(r"[\s\d]", each)) for each in constants
    )
    return (is_number and (required or not has_input)) or (bool(constants) and required and (is_text or not has_input))


def _output(statement: ast.stmt, node: ast.expr, namer: Namer) -> tuple[str, list[Step]]:
    """The variables for the call's value, and the rest of its statement as a step, if there is a rest."""
    assert isinstance(statement, ast.Assign | ast.Expr)
    if statement.value is node and (name := _step(statement).name):
        return name, []
    output = namer.fresh("outcome")

    class Masker(ast.NodeTransformer):
        def visit(self, each: ast.AST) -> ast.AST:
            return ast.Name(output, ast.Load()) if each is node else self.generic_visit(each)

    Masker().visit(statement)
    return output, [_step(statement)]


def _step(statement: ast.Assign | ast.Expr) -> Step:
    value = statement.value
    if isinstance(value, ast.Call) and name_of(value.func) in ("print", "pprint", "display"):
        parts = [part for each in value.args for part in (each.values if isinstance(each, ast.JoinedStr) else [each])]
        shown = [part.value if isinstance(part, ast.FormattedValue) else part for part in parts]
        shown = [part for part in shown if not isinstance(part, ast.Constant)]
        value = shown[0] if len(shown) == 1 else ast.Tuple(shown, ast.Load())
    targets = getattr(statement, "targets", [])[:1]
    parts = [part for each in targets for part in (each.elts if isinstance(each, ast.Tuple | ast.List) else [each])]
    name = ", ".join(map(ast.unparse, parts)) if all(isinstance(part, ast.Name) for part in parts) else ""
    return Step(ast.unparse(value), name)


def _following(
    rest: list[ast.stmt], output: str, steps: list[Step], names: set[str], earlier: list[ast.stmt]
) -> tuple[tuple[Step, ...], tuple[str, ...]]:
    """The steps that build on the output, up to the first that can't be told in a line."""
    derived = {name for each in [output, *(step.name for step in steps)] for name in each.split(", ")}
    bound, later = {name for each in earlier for name in names_in(each).binds}, []
    for statement in rest:
        uses = names_in(statement)
        if not uses.reads & derived and not (uses.binds | uses.changes) & (bound | derived):
            later.append(ast.unparse(statement))
        elif isinstance(statement, ast.Expr) or (isinstance(statement, ast.Assign) and _step(statement).name):
            steps.append(_step(statement))
            derived |= uses.binds
        elif not isinstance(statement, _IMPORTS):
            break
    told = []
    for step in steps:
        if (
            len(step.code) > LONGEST_STEP
            or _CHECK.search(step.code)
            or "`" in step.code
            or names & set(map(name_of, ast.walk(parse(step.code))))
        ):
            break
        if step.code != output or step.name:
            told.append(step)
    needed = reads(told[-1].code) if told else set()
    for step in reversed(told[:-1]):
        if step.name and not needed.intersection(step.name.split(", ")):
            told.remove(step)
        else:
            needed |= reads(step.code)
    if not needed.intersection(output.split(", ")):
        return (), ()
    return tuple(told), tuple(later)
