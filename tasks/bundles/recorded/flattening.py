"""Write a recorded test out as a program that needs neither its runner nor its project's other files."""

import ast
import builtins
import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass

from apigym.tasks.bundles.programs import Definition, awaits, in_a_coroutine, names_in
from apigym.tasks.bundles.recorded.checks import Node, Plain, has_hit, without_names
from apigym.tasks.bundles.recorded.modules import first_line, functions_in, module_file, top_level, tree_of
from apigym.tasks.bundles.recorded.running import Place, Recording
from apigym.tasks.bundles.snippets import body_of
from apigym.tasks.bundles.testcases import SET_UP, Function, assignment, decorators, rows_of
from apigym.tasks.releases.catalogue import Catalogue

_MOST_DEFINITIONS = 60
_RUNNER_S = re.compile(r"(_?pytest|hypothesis|inline_snapshot|dirty_equals|__future__)|unittest(?!\.mock)")
_IMPORTS = (ast.Import, ast.ImportFrom)
_SUPPLIED = {
    "tmp_path": "import pathlib\nimport tempfile\ntmp_path = pathlib.Path(tempfile.mkdtemp())",
}
_SUPPLIED_BY_DJANGO = {
    "client": "from django.test import Client\nclient = Client()",
    "async_client": "from django.test import AsyncClient\nasync_client = AsyncClient()",
    "rf": "from django.test import RequestFactory\nrf = RequestFactory()",
}


@dataclass(frozen=True)
class Flat:
    """`opening` configures the library, `setting` has the imports and definitions, and `body` the test's own steps."""

    opening: str
    setting: list[ast.stmt]
    body: list[ast.stmt]

    @property
    def reaches_api(self) -> bool:
        return any(map(has_hit, self.setting + self.body))

    @property
    def program(self) -> str:
        body = self.body
        if any(map(awaits, body)):
            body = in_a_coroutine(body)
        setting = [*body_of("import asyncio" if body is not self.body else ""), *self.setting]
        setting.sort(key=lambda each: not isinstance(each, _IMPORTS))
        lines = [*dict.fromkeys(map(ast.unparse, setting)), *map(ast.unparse, body)]
        return self.opening + "\n".join(lines) + "\n"


def flatten(recording: Recording, files: dict[str, str], catalogue: Catalogue) -> Flat:
    """Whatever needs a name that can't be written out is left out. Only running the result shows if that mattered."""
    writer = _Writer(recording, files, catalogue)
    body = writer.test()
    writer.provide({name for each in body for name in _free(each)} - _bound(body), writer.homes)
    setting = writer.setting
    while missing := {name for each in setting + body for name in _free(each)} - _bound(setting + body):
        before = list(map(ast.dump, setting + body))
        setting, body = without_names(setting, missing), without_names(body, missing)
        if before == list(map(ast.dump, setting + body)):
            break
    body = _needed(body, set(), is_test=True)
    setting = _needed(setting, {name for each in body for name in _free(each)})
    return Flat(_django(recording), setting, body)


class _Writer:
    def __init__(self, recording: Recording, files: dict[str, str], catalogue: Catalogue) -> None:
        self._recording, self._files, self._catalogue = recording, files, catalogue
        self._hits = set(recording.hits)
        self._asked: set[str] = set()
        self._taken: set[int] = set()
        self.homes = [recording.function[0]]
        self.setting: list[ast.stmt] = []
        self._followed: set[tuple[str, str]] = set()

    def test(self) -> list[ast.stmt]:
        """The test's statements, after its parameters, its class's set-up and its fixtures."""
        recording = self._recording
        if (function := self._function(recording.function)) is None:
            return []
        classes = [(file, node) for file, name in recording.classes for node in self._classes(file, name)]
        self.homes += [file for file, _ in reversed(classes)]
        body = self._plain(function.body, recording.function[0])
        given = self._parameters([function, *(node for _, node in classes)])
        for name, place in reversed(recording.fixtures.items()):
            if place and (fixture := self._function(place)):
                self.homes.append(place[0])
                steps = _with_parameter(self._plain(fixture.body, place[0]), given.pop(name, None))
                body = _around(steps, name, body) or steps + body
            elif name not in given:
                supplied = _SUPPLIED | (_SUPPLIED_BY_DJANGO if recording.settings else {})
                body = body_of(supplied.get(name, "")) + body
        body = [assignment(name, value) for name, value in given.items()] + body
        return self._without_self(classes, body) if classes else body

    def provide(self, names: set[str], homes: list[str]) -> None:
        """Add what makes each name in the first of these files that has it, after what that needs in turn."""
        for name in sorted(names):
            if name not in self._asked and len(self.setting) < _MOST_DEFINITIONS:
                self._asked.add(name)
                any(self._provide_from(name, home) for home in dict.fromkeys(homes))

    def _provide_from(self, name: str, home: str) -> bool:
        statements = [each for each in top_level(tree_of(self._files[home])) if not _is_test(each)]
        makers = [each for each in statements if name in _binds(each)]
        if not makers:
            stars = (each for each in statements if isinstance(each, ast.ImportFrom) and each.names[0].name == "*")
            return any(self._import(each, ast.alias(name), home) for each in stars)
        if isinstance(last := makers[-1], _IMPORTS):
            for node in makers if isinstance(last, ast.Import) else [last]:
                for alias in getattr(node, "names", ()):
                    if (alias.asname or alias.name.partition(".")[0]) == name:
                        self._import(node, alias, home)
            return True
        later = statements[statements.index(last) + 1 :]
        # Such as the routes of an application.
        changers = [each for each in later if not isinstance(each, ast.ClassDef) and name in _changes(each)]
        for node in [last, *changers]:
            if id(node) not in self._taken:
                self._taken.add(id(node))
                for statement in self._plain([node], home):
                    self.provide(_free(statement) - {name}, [home])
                    self.setting.append(statement)
        return True

    def _import(self, node: ast.stmt, alias: ast.alias, home: str) -> bool:
        module, level = getattr(node, "module", None) or "", getattr(node, "level", 0)
        if isinstance(node, ast.Import):
            if not _RUNNER_S.match(alias.name) and not module_file(self._files, home, alias.name):
                self.setting.append(ast.Import([alias]))
            return True
        is_library = not level and self._catalogue.get(f"{module}.{alias.name}")
        if not is_library and (file := module_file(self._files, home, module, level)):
            found = (file, alias.name) not in self._followed and self._follow(file, alias.name)
            if found and alias.asname:
                self.setting.append(assignment(alias.asname, ast.Name(alias.name, ast.Load())))
            return bool(found)
        if level:
            module = ".".join([*home.split("/")[:-level], *filter(None, [module])])
        if _RUNNER_S.match(module) and alias.name != "mock":
            return False
        name, path = alias.asname or alias.name, f"{module}.{alias.name}"
        if "._" in path and not (path := self._catalogue.public_path(path) or ""):
            return False
        module, _, last = path.rpartition(".")
        self.setting.append(ast.ImportFrom(module, [ast.alias(last, None if last == name else name)], 0))
        return True

    def _follow(self, file: str, name: str) -> bool:
        self._followed.add((file, name))
        return self._provide_from(name, file)

    def _parameters(self, holders: list[Function | ast.ClassDef]) -> dict[str, ast.expr]:
        """As the test's table spells them, or else as their values do."""
        tables = [rows_of(each) for holder in holders for each in decorators(holder, "parametrize")]
        home, given = self._recording.function[0], {}
        for name, value in self._recording.parameters.items():
            table = next((each for each in tables if each and name in each[0]), [])
            if value.row is not None and value.row < len(table):
                given[name] = self._marked(table[value.row][name], home)
            elif value.code and (parsed := body_of(f"({value.code})")) and isinstance(parsed[0], ast.Expr):
                given[name] = parsed[0].value
                for each, module in value.names.items():
                    self._asked.add(each)
                    node = ast.ImportFrom(module, [], 0) if module else ast.Import([])
                    if module.rpartition(".")[2] == home.rpartition("/")[2][:-3]:
                        self._provide_from(each, home)
                    else:
                        self._import(node, ast.alias(each), home)
        return given

    def _without_self(self, classes: list[tuple[str, ast.ClassDef]], body: list[ast.stmt]) -> list[ast.stmt]:
        """What the test keeps on `self` becomes variables, and the methods that it calls become functions."""
        members = {name: (file, each) for file, node in classes for each in node.body for name in _binds(each)}
        set_ups = [
            (file, each) for name in SET_UP for file, node in classes for each in node.body if name in _binds(each)
        ]
        steps = [step for file, each in set_ups if isinstance(each, Function) for step in self._plain(each.body, file)]
        body = [each for each in steps if not ast.unparse(each).startswith("super(")] + body
        unbinder, added = _Unbinder(), set[str]()
        body = [unbinder.visit(copy.deepcopy(each)) for each in body]
        while wanted := sorted(unbinder.found.intersection(members) - added):
            added.add(wanted[0])
            file, member = members[wanted[0]]
            for each in self._plain([member], file):
                if isinstance(each, Function):
                    each.args.args = [arg for arg in each.args.args if arg.arg not in ("self", "cls")]
                    each.decorator_list = [kept for kept in each.decorator_list if "method" not in ast.unparse(kept)]
                body.insert(0, unbinder.visit(each))
        if self._recording.settings:
            supplied = sorted(unbinder.found.intersection(_SUPPLIED_BY_DJANGO) - added)
            body = [each for name in supplied for each in body_of(_SUPPLIED_BY_DJANGO[name])] + body
        return [each for each in body if not re.fullmatch(r"(\w+) = \1", ast.unparse(each))]

    def _function(self, place: Place) -> Function | None:
        functions = functions_in(tree_of(self._files.get(place[0], "")))
        return next((each for each in functions if first_line(each) == place[1]), None)

    def _classes(self, file: str, name: str) -> Iterator[ast.ClassDef]:
        body = tree_of(self._files.get(file, ""))
        return (each for each in body if isinstance(each, ast.ClassDef) and each.name == name)

    def _plain(self, statements: list[ast.stmt], home: str) -> list[ast.stmt]:
        module = ast.Module([self._marked(each, home) for each in statements], [])
        Plain("from __future__ import annotations" in self._files[home]).visit(module)
        return [each for each in module.body if not isinstance(each, ast.Pass)]

    def _marked(self, node: Node, home: str) -> Node:
        """A copy, in which each mention that reached the API has the attribute `hit`."""
        node = copy.deepcopy(node)
        for each in ast.walk(node):
            if isinstance(each, ast.Name | ast.Attribute) and (home, each.lineno, each.col_offset) in self._hits:
                vars(each)["hit"] = True
        return node


class _Unbinder(ast.NodeTransformer):
    def __init__(self) -> None:
        self.found: set[str] = set()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """Its `self` is another."""
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if getattr(node.value, "id", "") not in ("self", "cls"):
            return self.generic_visit(node)
        self.found.add(node.attr)
        return ast.Name(node.attr, node.ctx)


def _around(steps: list[ast.stmt], name: str, rest: list[ast.stmt]) -> list[ast.stmt] | None:
    """A fixture's steps, with `rest` where it gives its value, inside any `with` block. None if it gives none."""
    for index, step in enumerate(steps):
        match step:
            case ast.Return(value) | ast.Expr(ast.Yield(value)):
                is_idle = value is None or getattr(value, "id", "") == name
                return [*steps[:index], *([] if is_idle or not value else [assignment(name, value)]), *rest]
            case ast.With(items, block) | ast.AsyncWith(items, block) if inner := _around(block, name, rest):
                return [*steps[:index], type(step)(items, inner, lineno=0)]
            case ast.Try(block) if inner := _around(block, name, rest):
                return [*steps[:index], *inner]
    return None


def _with_parameter(steps: list[ast.stmt], value: ast.expr | None) -> list[ast.stmt]:
    class Filler(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            return copy.deepcopy(value) if value and ast.unparse(node) == "request.param" else self.generic_visit(node)

    return [Filler().visit(each) for each in steps]


def _needed(statements: list[ast.stmt], needed: set[str], is_test: bool = False) -> list[ast.stmt]:
    """Less the imports, definitions and assignments that nothing reads. A test's other steps all stay."""
    kept: set[int] = set()
    while True:
        count = len(kept)
        for index, each in enumerate(statements):
            uses = names_in(each)
            is_idle = isinstance(each, (ast.Assign, Definition, *_IMPORTS)) and not uses.changes
            if (uses.binds | uses.changes) & needed or (is_test and (has_hit(each) or not is_idle)):
                kept.add(index)
                needed = needed | uses.reads
        if len(kept) == count:
            return [each for index, each in enumerate(statements) if index in kept]


def _django(recording: Recording) -> str:
    if recording.settings is None:
        return ""
    settings = ", ".join(f"{name}={code}" for name, code in recording.settings.items())
    lines = ["import django.conf", "if not django.conf.settings.configured:"]
    lines += [f"    django.conf.settings.configure({settings})", "    django.setup()"]
    if recording.uses_database:
        lines += ["    import django.core.management"]
        lines += ["    django.core.management.call_command('migrate', run_syncdb=True, verbosity=0)"]
    return "\n".join([*map(ast.unparse, body_of("\n".join(lines))), ""])


def _is_test(node: ast.stmt) -> bool:
    return isinstance(node, Function) and (node.name.startswith("test_") or bool(decorators(node, "fixture")))


def _binds(node: ast.stmt) -> set[str]:
    """Without walking a definition, which may be a class of a thousand lines."""
    return {node.name} if isinstance(node, Definition) else names_in(node).binds


def _changes(node: ast.stmt) -> set[str]:
    """The objects whose own methods or decorators a statement uses."""
    heads = node.decorator_list if isinstance(node, Definition) else getattr(node, "targets", None) or [node]
    found = (re.match(r"(\w+)[.\[]", ast.unparse(each)) for each in heads if isinstance(each, ast.expr | ast.Expr))
    return {each[1] for each in found if each}


def _free(node: ast.stmt) -> set[str]:
    return names_in(node).reads - set(vars(builtins))


def _bound(statements: list[ast.stmt]) -> set[str]:
    return {name for each in statements for name in names_in(each).binds}
