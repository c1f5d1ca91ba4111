"""Turn a library's source into a bundle's C: no docstrings, no comments, and no private import paths."""

import ast
import re

from pydantic import BaseModel

from apigym.tasks.bundles.programs import Definition
from apigym.tasks.bundles.snippets import first_statement
from apigym.tasks.releases.catalogue import Catalogue

_MOST_HELPERS = 6
# The others mostly attach documentation or dispatch, and name private machinery.
_KEPT_DECORATORS = re.compile(
    r"(\w+\.)?((cached_)?property|(static|class)method|(async)?contextmanager|dataclass|setter)\b"
)


class Callee(BaseModel):
    """A function or class of the library that an API's code names."""

    origin: str
    source: str


class Implementation(BaseModel):
    """An API's source as the guest reads it. `callees` are keyed by their spelling there."""

    source: str
    callees: dict[str, Callee]


def clean_source(found: Implementation, catalogue: Catalogue) -> str:
    """An API's source, then its helpers'. A public function that it calls is named by its path, and not shown."""
    spellings, helpers = {}, []
    for spelling, callee in found.callees.items():
        if path := catalogue.defined_at(callee.origin):
            if "." in spelling or not path.endswith(f".{spelling}"):
                spellings[spelling] = path
            continue
        if "." in spelling or callee.source:
            spellings[spelling] = callee.origin.rpartition(".")[2].replace("<lambda>", spelling.rpartition(".")[2])
        if callee.source and callee.source not in helpers:
            helpers.append(callee.source)
    cleaner = _Cleaner(catalogue, spellings)
    own, *rest = (_clean(text, cleaner) for text in (found.source, *helpers[:_MOST_HELPERS]))
    return "\n\n\n".join(filter(None, [own, *rest])) if own else ""


def _clean(text: str, cleaner: "_Cleaner") -> str:
    node = first_statement(text)
    return ast.unparse(ast.fix_missing_locations(cleaner.visit(node) or ast.Pass())) if node else ""


class _Cleaner(ast.NodeTransformer):
    def __init__(self, catalogue: Catalogue, spellings: dict[str, str]) -> None:
        self._root, self._public_path = catalogue.library.partition(".")[0], catalogue.public_path
        self._spellings = spellings

    def generic_visit(self, node: ast.AST) -> ast.AST:
        had_body = bool(getattr(node, "body", None))
        super().generic_visit(node)
        if isinstance(node, Definition):
            node.decorator_list = [each for each in node.decorator_list if _KEPT_DECORATORS.match(ast.unparse(each))]
        if had_body and getattr(node, "body", None) == []:
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        if isinstance(node, ast.Try) and not node.handlers and not node.finalbody:
            node.finalbody = [ast.Pass()]
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        is_docstring = isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
        return None if is_docstring else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if ast.unparse(node.targets[0]).endswith(("__doc__", "__module__")) else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """`Annotated[int, Doc("...")]` is documentation too."""
        if (
            ast.unparse(node.value).endswith("Annotated")
            and isinstance(node.slice, ast.Tuple)
            and "Doc(" in ast.unparse(node)
        ):
            return self.generic_visit(node.slice.elts[0])
        return self.generic_visit(node)

    def visit_Import(self, node: ast.Import) -> ast.AST | None:
        node.names = [each for each in node.names if not self._is_private(each.name)]
        return node if node.names else None

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.ImportFrom]:
        if not node.level and (node.module or "").partition(".")[0] != self._root:
            return [node]
        imports = []
        for each in node.names:
            if path := self._public_path(each.name if node.level else f"{node.module}.{each.name}"):
                module, _, name = path.rpartition(".")
                bound = each.asname or each.name
                imports.append(ast.ImportFrom(module, [ast.alias(name, None if bound == name else bound)], 0))
        return imports

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        path = ast.unparse(node)
        if path in self._spellings:
            return ast.Name(self._spellings[path])
        if re.fullmatch(r"[\w.]+", path) and self._is_private(path.rpartition(".")[0]):
            return ast.Name(self._public_path(path) or node.attr)
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self._spellings.get(node.id, node.id), node.ctx)

    def _is_private(self, module: str) -> bool:
        return module.startswith(f"{self._root}.") and "._" in module
