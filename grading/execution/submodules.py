"""Catch an answer that works only because the warm server had already imported a submodule for it."""

import ast
from dataclasses import replace
from functools import lru_cache

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.grading.execution.trials import Execution, Harness
from apigym.grading.labels.mentions import Names, modules_in
from apigym.sandbox import EnvironmentSpec, Sandbox
from apigym.tasks.task import parse


class _Reachable(BaseModel):
    reachable: bool


def run_lacking_import(harness: Harness, code: str, names: Names) -> Execution | None:
    """The failed run, if in a new interpreter the answer stops on a submodule that it never imported."""
    nested = {(chain.imported, chain.parts[1:-1]) for chain in names.chains if chain.imported and len(chain.parts) > 2}
    # In `short = package.module`, the last name is the submodule.
    assigned = {id(node.value) for node in names.nodes if isinstance(node, ast.Assign)}
    nested |= {
        (chain.imported, chain.parts[1:])
        for chain in names.chains
        if chain.imported and id(chain.node) in assigned and chain.parts[1:] and ".".join(chain.path) in harness.preload
    }
    if not nested:
        return None
    imported = modules_in([*names.nodes, *ast.walk(parse(harness.task.context))])
    for module, attributes in nested:
        path = ".".join((module, *attributes))
        explicit = any(f"{each}.".startswith(f"{path}.") for each in imported)
        if not explicit and not _is_reachable(harness.sandbox, harness.spec, module, attributes):
            run = replace(harness, preload=(), watch={}).run(code, [0], cold=True).runs[0]
            return run if run.error and run.error.name == "AttributeError" else None
    return None


@lru_cache(maxsize=4096)
def _is_reachable(sandbox: Sandbox, spec: EnvironmentSpec, start: str, attributes: tuple[str, ...]) -> bool:
    """Whether importing `start` is enough to reach its nested `attributes`."""

    def probe() -> _Reachable:
        package, _, name = start.rpartition(".")
        code = f"{f'from {package} ' if package else ''}import {name}\n{'.'.join((name, *attributes))} and None"
        outcome = sandbox.run(spec, {"job": "console", "context": "", "code": code}, cold=True)
        return _Reachable(reachable=not any(event.get("raised") == "AttributeError" for event in outcome.events))

    key = digest(sandbox.identity(spec), start, attributes, code_digest(__name__))
    return cached("submodules", key, _Reachable, probe).reachable
