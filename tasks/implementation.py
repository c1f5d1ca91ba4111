"""Turn a library's source into a bundle's C: no docstrings, no comments, and no private import paths."""

import ast
import re
from collections.abc import Callable

from apigym.tasks.task import parse

# The others mostly attach documentation or dispatch, and name private machinery.
_KEPT_DECORATORS = re.compile(
    r"(\w+\.)?((cached_)?property|(static|class)method|(async)?contextmanager|dataclass|setter)\b"
)

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def clean_source(pieces: list[str], library: str, public_path: Callable[[str], str | None]) -> str:
    """Join an API's source and its helpers'. `public_path` gives the public path of a name, if it has one."""
    cleaned = []
    for piece in pieces:
        try:
            # Dedenting would break a method that holds a string with lines at the margin.
            tree = parse(f"if 1:\n{piece}").body[0] if piece[0].isspace() else parse(piece)
        except SyntaxError:
            if not cleaned:
                return ""
            continue
        assert isinstance(tree, ast.If | ast.Module)
        cleaned.append(ast.unparse(ast.fix_missing_locations(_Cleaner(library, public_path).visit(tree.body[0]))))
    return "\n\n\n".join(cleaned)


class _Cleaner(ast.NodeTransformer):
    def __init__(self, library: str, public_path: Callable[[str], str | None]) -> None:
        self._root, self._public_path = library.partition(".")[0], public_path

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
        return None if ast.unparse(node.targets[0]).endswith("__doc__") else self.generic_visit(node)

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
        if re.fullmatch(r"[\w.]+", path) and self._is_private(path.rpartition(".")[0]):
            return ast.Name(self._public_path(path) or node.attr)
        return self.generic_visit(node)

    def _is_private(self, module: str) -> bool:
        return module.startswith(f"{self._root}.") and "._" in module
