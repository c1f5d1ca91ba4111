"""Read definitions from the source, so that an adapter is documented whether or not its extra is installed."""

import ast
import importlib
import re
import textwrap
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import griffe

ROOT = Path(__file__).parents[2]
PACKAGES: list[str] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]

_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}


class Field(NamedTuple):
    annotation: str
    default: str
    bounds: str
    description: str


def _file(path: str) -> Path:
    """A folder `X/` installs as `apigym.X`."""
    inner = path.split(".")[1:]
    place = ROOT.joinpath(*inner) if inner and f"apigym.{inner[0]}" in PACKAGES else ROOT.joinpath("apigym", *inner)
    return place / "__init__.py" if place.is_dir() else place.with_suffix(".py")


@cache
def module(path: str) -> griffe.Module:
    file, lines = _file(path), griffe.LinesCollection()
    text = file.read_text("utf-8")
    lines[file] = text.splitlines()
    return griffe.visit(path, file, text, lines_collection=lines)


def find(place: griffe.Module, name: str) -> griffe.Object | None:
    """What a name stands for in a module, if apigym defines it."""
    member = place.members.get(name)
    if not isinstance(member, griffe.Alias):
        return member
    home, _, name = member.target_path.rpartition(".")
    return find(module(home), name) if home.split(".")[0] == "apigym" else None


def annotation(written: object, place: griffe.Module) -> str:
    """A type with its aliases spelt out, and without what `Annotated` adds."""

    class Plain(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
            if ast.unparse(node.value) == "Annotated" and isinstance(node.slice, ast.Tuple):
                kind: ast.AST = self.visit(node.slice.elts[0])
                return kind
            return self.generic_visit(node)

        def visit_Name(self, node: ast.Name) -> ast.AST:
            alias = find(place, node.id)
            if isinstance(alias, griffe.Attribute) and not isinstance(alias.value, griffe.ExprCall):
                return _parse(annotation(alias.value, alias.module))
            return node

    return ast.unparse(Plain().visit(_parse(written))) if written else ""


def value(written: object, place: griffe.Module) -> str:
    """A default, with the value of any constant in it that is plain data."""

    class Known(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.AST:
            # A constant may be worked out from others, so its module is imported.
            constant = getattr(importlib.import_module(place.path), node.id) if node.id.isupper() else None
            return _parse(repr(constant)) if _is_plain(constant) else node

    return ast.unparse(Known().visit(_parse(written))) if written else ""


def field(attribute: griffe.Attribute) -> Field:
    """It is described by pydantic's `Field`, as its value or in its type, or else by the comment on its line."""
    place, source = attribute.module, textwrap.dedent(attribute.source)
    statement = ast.parse(source).body[0]
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    given = {each.arg: each.value for call in calls if ast.unparse(call.func) == "Field" for each in call.keywords}
    default = getattr(statement, "value", None)
    if isinstance(default, ast.Call) and ast.unparse(default.func) in ("Field", "field"):
        options = {each.arg: each.value for each in default.keywords}
        factory = options.get("default_factory")
        default = ast.Call(factory, [], []) if factory else next(iter(default.args), options.get("default"))
    bounds = [f"{word} {value(ast.unparse(given[key]), place)}" for key, word in _BOUNDS.items() if key in given]
    comment = re.search(r"  # (?!type:|noqa)(.*)", source)
    description = _text(given["description"], place) if "description" in given else comment[1] if comment else ""
    shown = value(ast.unparse(default), place) if default else ""
    return Field(annotation(attribute.annotation, place), shown, " and ".join(bounds), description)


def _parse(written: object) -> ast.expr:
    return ast.parse(str(written), mode="eval").body


def _is_plain(constant: object) -> bool:
    return all(map(_is_plain, constant)) if type(constant) is tuple else type(constant) in (str, int, float)


def _text(node: ast.expr, place: griffe.Module) -> str:
    if isinstance(node, ast.JoinedStr):
        return str(eval(ast.unparse(node), dict(vars(importlib.import_module(place.path)))))
    return str(ast.literal_eval(node))
