"""Go through a syntax tree in the order of the `ast` module, but faster: these leave out the nodes of `ctx`."""

import ast

_LEAVES = frozenset({ast.Name, ast.Constant, ast.alias, ast.Pass})


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for name in () if type(node) in _LEAVES else node._fields:
        value = getattr(node, name, None)
        if type(value) is list:
            for each in value:
                if isinstance(each, ast.AST):
                    found.append(each)
        elif isinstance(value, ast.AST) and name != "ctx":
            found.append(value)
    return found


def walk(node: ast.AST) -> list[ast.AST]:
    found = [node]
    for each in found:
        if type(each) not in _LEAVES:
            found += children(each)
    return found
