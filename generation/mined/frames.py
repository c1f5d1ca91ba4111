"""Cut a call out of whatever surrounds it, by having the program call a function of the answer's in its place.

A coroutine, a `with` block, a loop, a decorator or a class body then stays as it is, and what it prints is compared.
"""

import ast
import copy
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import cast

from apigym.generation.cutting import Namer, name_of
from apigym.generation.sites import Argument
from apigym.tasks import Example
from apigym.tasks.api import Api
from apigym.tasks.bundles.programs import split_opening
from apigym.tasks.task import parse
from apigym.templates import renderer

render = renderer(__file__)

HELPER = "helper"

_PRINTED = "printed_values"
_MOST_SHAPES = 3
_AS_TEXT = "[__import__('re').sub(' at 0x[0-9a-f]+', '', str(each)) for each in {}]"
_ABOUT_TIME = re.compile(r"sleep|time|delay|deadline|_after|_at$")

Use = ast.Call | ast.Attribute | ast.Name


@dataclass(frozen=True)
class Shape:
    """The function that the answer defines.

    Attributes:
        callee: The target, by its path or as a member of `receiver`.
        receiver: The function's parameter for the object of a method or property, or the path of a class.
        arguments: Each is one of the function's `parameters`, or an option's value. None for a property.
    """

    parameters: tuple[str, ...]
    imports: str
    callee: str
    receiver: str | None
    arguments: tuple[Argument, ...] | None

    def ignoring(self, names: Iterable[str | None]) -> "Shape":
        idle = set(names)
        return replace(self, arguments=tuple(each for each in self.arguments or () if each.parameter not in idle))

    @property
    def unused(self) -> list[str]:
        used = {self.receiver, *(each.code for each in self.arguments or ())}
        return [name for name in self.parameters if name not in used]

    def code(self, without: Collection[str] = ()) -> str:
        given = ", ".join(str(each) for each in self.arguments or () if each.parameter not in without)
        call = self.callee if self.arguments is None else f"{self.callee}({given})"
        return f"{self.imports}def {HELPER}({', '.join(self.parameters)}):\n    return {call}\n"


@dataclass(frozen=True)
class Frame:
    """An example whose `program` calls the answer's function, once its `opening` has configured the library."""

    example: Example
    excerpt: str
    shape: Shape
    opening: str
    program: str

    def observation(self, as_text: bool) -> str:
        return _observation(parse(self.program), as_text)

    def variants(self, as_text: bool) -> Iterator[str]:
        """Observations that each have one constant changed, those in the function's own arguments first."""
        tree = parse(self.program)
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        fixed = {id(node) for call in calls if _ABOUT_TIME.search(name_of(call.func) or "") for node in ast.walk(call)}
        nodes = [node for call in calls if name_of(call.func) == HELPER for node in ast.walk(call)]
        for node in dict.fromkeys([*nodes, *ast.walk(tree)]):
            if isinstance(node, ast.Constant) and id(node) not in fixed and (other := _other(node.value)) is not None:
                original, node.value = node.value, other
                yield _observation(copy.deepcopy(tree), as_text)
                node.value = original


def find_frames(example: Example, api: Api, new: Collection[str], secret: Collection[str]) -> list[Frame]:
    """One for each way in which the example uses `api`. With parameters in `new`, only ways that pass one count."""
    opening, code = split_opening(example.code)
    if re.search(rf"\b({HELPER}|{_PRINTED})\b", code):
        code = re.sub(rf"(?<![\w.])({HELPER}|{_PRINTED})\b", r"\1_2", code)
    frames = []
    for place in range(_MOST_SHAPES):
        tree = parse(code)
        groups: dict[tuple[Shape, str], dict[ast.AST, list[ast.expr]]] = {}
        for use in _uses(tree, api):
            if cut := _cut(use, api, {*secret, *new}):
                # A member of another object may be a namesake.
                holder = ast.unparse(cut[1][0]) if cut[0].receiver in cut[0].parameters else ""
                groups.setdefault((cut[0], holder), {})[use] = cut[1]
        keys = [key for key in groups if not new or any(each.parameter in new for each in key[0].arguments or ())]
        if place >= len(keys):
            break
        uses = groups[keys[place]]
        excerpt = ast.unparse(next(iter(uses)))
        _Replacer(uses, is_silent="print(" not in code).visit(tree)
        frames.append(Frame(example, excerpt, keys[place][0], opening, _without_idle_imports(tree, api)))
    return frames


def _uses(tree: ast.Module, api: Api) -> Iterator[Use]:
    aliases = (each for each in ast.walk(tree) if isinstance(each, ast.alias) and each.name in api.names)
    names = api.names | {each.asname for each in aliases if each.asname}
    for node in ast.walk(tree):
        if api.kind == "property":
            if isinstance(node, ast.Attribute) and node.attr in names and isinstance(node.ctx, ast.Load):
                yield node
        elif isinstance(node, ast.Call) and name_of(node.func) in names:
            yield node
        else:
            bare = (each for each in getattr(node, "decorator_list", ()) if not api.is_member)
            yield from (each for each in bare if name_of(each) in names)


def _cut(use: Use, api: Api, secret: set[str]) -> tuple[Shape, list[ast.expr]] | None:
    """The function that would stand for a use, and what the program would pass it."""
    namer = Namer(ast.Module([], []), {*secret, HELPER, api.path.partition(".")[0]})
    callee, home = use.func if isinstance(use, ast.Call) else use, api.path.rpartition(".")[0]
    parameters, passed = list[str](), list[ast.expr]()
    imports, receiver = f"import {home}\n", None
    if api.is_member:
        if not isinstance(callee, ast.Attribute) or ast.unparse(callee.value) == "super()":
            return None
        if name_of(callee.value) == home.rpartition(".")[2]:
            imports, receiver = f"import {home.rpartition('.')[0]}\n", home
        else:
            imports, receiver = "", namer.fresh("subject")
            parameters, passed = [receiver], [callee.value]
    path = f"{receiver or home}.{api.name}"
    if api.kind == "property":
        return Shape(tuple(parameters), imports, path, receiver, None), passed
    # A bare decorator is a call with one argument, which the program doesn't spell.
    call = use if isinstance(use, ast.Call) else ast.Call(callee, [ast.Name("function", ast.Load())], [])
    rest = next((each.name for each in api.parameters or () if each.kind == "variadic positional"), None)
    single = call.args[: len(api.positional)] if rest else call.args
    if any(isinstance(each, ast.Starred) for each in single) or not all(each.arg for each in call.keywords):
        return None
    named = [
        (value, api.positional[index] if index < len(api.positional) else None) for index, value in enumerate(single)
    ]
    arguments: list[Argument] = []
    for number, (value, parameter) in enumerate([*named, *((each.value, each.arg) for each in call.keywords)]):
        if isinstance(value, ast.Constant) and (value.value is None or isinstance(value.value, bool)):
            code = ast.unparse(value)
        else:
            parameters.append(code := namer.fresh(parameter or "value", "value"))
            passed.append(value)
        arguments.append(Argument(code, parameter, number >= len(named)))
    if others := call.args[len(single) :]:
        parameters.append(code := f"*{namer.fresh(rest or 'values', 'values')}")
        passed += others
        arguments.insert(len(named), Argument(code, rest, False))
    return Shape(tuple(parameters), imports, path, receiver, tuple(arguments)), passed


class _Replacer(ast.NodeTransformer):
    """With `is_silent`, the program prints nothing, so it is made to print what the calls lead to."""

    def __init__(self, uses: dict[ast.AST, list[ast.expr]], is_silent: bool) -> None:
        self._uses, self._is_silent = uses, is_silent

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        if node in self._uses:
            helper = ast.Name(HELPER, ast.Load())
            is_decorator = not isinstance(node, ast.Call) and self._uses[node][:1] != [getattr(node, "value", None)]
            if is_decorator:
                return helper
            return ast.Call(helper, [cast(ast.expr, self.visit(each)) for each in self._uses[node]], [])
        node = self.generic_visit(node)
        if self._is_silent and isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant | ast.Yield):
            return ast.Expr(_print(node.value))
        if self._is_silent and isinstance(node, ast.Assign) and HELPER in map(name_of, ast.walk(node.value)):
            return [node, *parse(f"print({ast.unparse(node.targets[0])})").body]
        return node


def _print(value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("print", ast.Load()), [value], [])


def _without_idle_imports(tree: ast.Module, api: Api) -> str:
    """An import of the target would give it away."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            node.names = [
                each for each in node.names if each.name not in api.names or (each.asname or each.name) in used
            ]
    return ast.unparse(ast.Module([each for each in tree.body if getattr(each, "names", True)], [])) + "\n"


def _observation(tree: ast.Module, as_text: bool) -> str:
    """The program, ending in what it printed. With `as_text`, each value counts as the text that would show."""
    loop = ""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print":
            node.func = ast.Attribute(ast.Name(_PRINTED, ast.Load()), "extend", ast.Load())
            node.args, node.keywords = [ast.List(node.args, ast.Load())], []
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "asyncio.run":
            # Sleeps then take no time and can't race on a busy machine, and a deadlock shows at once.
            node.func, loop = ast.Name("run_on_a_virtual_clock", ast.Load()), render("event_loop") + "\n"
    return f"{loop}{_PRINTED} = []\n{ast.unparse(tree)}\n{_AS_TEXT.format(_PRINTED) if as_text else _PRINTED}\n"


def _other(value: object) -> int | str | bytes | None:
    """Another value of the same form, if there is a safe one."""
    if type(value) is int:
        return value + 1
    if isinstance(value, bytes) and value:
        return value[:1] + value
    if isinstance(value, str) and (match := re.search(r"[1-7](?!.*[1-7])|[a-y](?!.*[a-y])", value)):
        return f"{value[: match.start()]}{chr(ord(match[0]) + 1)}{value[match.end() :]}"
    return None
