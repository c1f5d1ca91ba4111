"""Find which API each name in a program stands for. A receiver's class is known only by running the program."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.sandbox import Limits
from apigym.tasks.api import Api
from apigym.tasks.invented.changes import Sequences
from apigym.tasks.releases.release import Release
from apigym.tasks.task import parse, parsing


class Uses(BaseModel):
    """For one piece of code, by each node's place in `ast.walk`.

    Attributes:
        apis: The documented real path of what an attribute, a name or an imported name stands for.
        outputs: What a call gave, where that was a sequence.
    """

    apis: dict[int, str] = {}
    outputs: dict[int, Sequences] = {}


class _Traced(BaseModel):
    pieces: list[Uses]


@dataclass(frozen=True)
class Tracer:
    """Traces programs in a real release, for uses of `apis`."""

    release: Release
    apis: Sequence[Api]

    @cached_property
    def documented(self) -> dict[str, str]:
        """Each API's documented path, by any of its paths."""
        private = {path: api.path for api in self.apis if not api.is_member for path in (api.origin, *api.hidden)}
        return private | {path: api.path for api in self.apis for path in api.paths}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        classes = {api.path: api.origin for api in self.apis if api.kind == "class"}
        found: dict[str, list[str]] = {}
        for path in self.documented:
            found.setdefault(path.rpartition(".")[2], []).append(path)
        # A package that exports a class lazily may not hold it yet.
        for api in self.apis:
            if api.is_member and (origin := classes.get(api.path.rpartition(".")[0])):
                self.documented.setdefault(f"{origin}.{api.name}", api.path)
                found[api.name].append(f"{origin}.{api.name}")
        return found

    def trace(self, pieces: Sequence[str], programs: Sequence[Sequence[int]], preload: Sequence[str]) -> list[Uses]:
        """The uses in each of `pieces`. Each program lists the pieces that run, in order, in one namespace."""
        trees = list(map(parse, pieces))
        nodes = [list(ast.walk(tree)) for tree in trees]
        names = {node.attr for each in nodes for node in each if isinstance(node, ast.Attribute)}
        candidates = {name: self._by_name[name] for name in sorted(names) if name in self._by_name}
        imported = self._imported(nodes)
        sandbox, spec = self.release.sandbox, self.release.spec

        def run() -> _Traced:
            marked = [_marked(parse(piece), number, candidates) for number, piece in enumerate(pieces)]
            steps = [[marked[number] for number in program] for program in programs]
            limits = replace(sandbox.limits, cpu=4 * Limits.cpu, wall=4 * Limits.wall)
            job = {"job": "trace", "programs": steps, "candidates": candidates}
            seen = sandbox.run(spec, job, preload, limits).events[-1]
            found = [Uses(apis=each) for each in imported]
            for site, path in seen.get("apis", {}).items():
                piece, place = map(int, site.split())
                found[piece].apis[place] = self.documented.get(path, "")
            for site, output in seen.get("outputs", {}).items():
                piece, place = map(int, site.split())
                found[piece].outputs[place] = output
            return _Traced(pieces=_with_unreached(found, nodes))

        key = digest(sandbox.identity(spec), pieces, programs, candidates, imported, code_digest(__name__))
        return cached("uses", key, _Traced, run).pieces

    def _imported(self, nodes: list[list[ast.AST]]) -> list[dict[int, str]]:
        """The names that `from ... import` binds, and where they are read."""
        found: list[dict[int, str]] = [{} for _ in nodes]
        bound: dict[str, str] = {}
        starred = []
        for apis, of_piece in zip(found, nodes, strict=True):
            for node in of_piece:
                for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                    if alias.name == "*":
                        starred.append(node.module)  # type: ignore[attr-defined]
                    elif path := self.documented.get(f"{node.module}.{alias.name}"):  # type: ignore[attr-defined]
                        bound[alias.asname or alias.name] = apis[of_piece.index(alias)] = path
            for place, node in enumerate(of_piece):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                    paths = [bound.get(node.id), *(self.documented.get(f"{module}.{node.id}") for module in starred)]
                    if path := next(filter(None, paths), None):
                        apis[place] = path
        return found


def _with_unreached(found: list[Uses], nodes: list[list[ast.AST]]) -> list[Uses]:
    """An attribute on a line that never ran is taken for the one API that its name stood for elsewhere."""
    sites = [
        (uses, place, node.attr)
        for uses, of_piece in zip(found, nodes, strict=True)
        for place, node in enumerate(of_piece)
        if isinstance(node, ast.Attribute)
    ]
    meanings: dict[str, set[str]] = {}
    for uses, place, name in sites:
        if place in uses.apis:
            meanings.setdefault(name, set()).add(uses.apis[place])
    for uses, place, name in sites:
        if len(meanings.get(name, ())) == 1:
            uses.apis.setdefault(place, min(meanings[name]))
    return [Uses(apis={at: path for at, path in uses.apis.items() if path}, outputs=uses.outputs) for uses in found]


def _marked(tree: ast.Module, piece: int, names: Mapping[str, Iterable[str]]) -> str:
    """The code, reporting the holder of each attribute among `names`, and the output of each call."""
    sites = {id(node): ast.Constant(f"{piece} {place}") for place, node in enumerate(ast.walk(tree))}

    class Marker(ast.NodeTransformer):
        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            self.generic_visit(node)
            if node.attr in names:
                node.value = ast.Call(
                    ast.Name("__holder__"), [sites[id(node)], node.value, ast.Constant(node.attr)], []
                )
            return node

        def visit_Call(self, node: ast.Call) -> ast.AST:
            self.generic_visit(node)
            return ast.Call(ast.Name("__output__"), [sites[id(node)], node], [])

        def visit_match_case(self, node: ast.match_case) -> ast.AST:
            """A pattern can't hold a call."""
            node.body = [self.visit(statement) for statement in node.body]
            return node

    with parsing():
        return ast.unparse(Marker().visit(tree))
