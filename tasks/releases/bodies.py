"""Digests of functions' code that hold across Python versions, which a catalogue's digests of bytecode don't."""

import ast
from collections.abc import Iterable

from apigym.cache import digest
from apigym.tasks.api import Api
from apigym.tasks.bundles.snippets import first_statement
from apigym.tasks.releases.release import Release


def with_portable_bodies(release: Release, apis: Iterable[Api]) -> list[Api]:
    """The APIs with each `body` made from its source. Reading source is too slow to do for a whole catalogue."""
    apis = list(apis)
    paths = [api.path for api in apis if api.body]
    sources = release.ask("definitions", paths=paths) if paths else {}
    return [api.model_copy(update={"body": _digest(sources.get(api.path, ""))}) for api in apis]


def _digest(source: str) -> str:
    definition = first_statement(source)
    if not isinstance(definition, ast.FunctionDef | ast.AsyncFunctionDef):
        return ""
    statements = definition.body if ast.get_docstring(definition) is None else definition.body[1:]
    parameters = [node.arg for node in ast.walk(definition.args) if isinstance(node, ast.arg)]
    return digest(parameters, [*map(ast.dump, statements)])
