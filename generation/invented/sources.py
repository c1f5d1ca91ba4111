"""A real task, with what each name in its code stands for. That is found once, whatever the seed."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from apigym.grading.execution.reference import task_modules
from apigym.sandbox.guest.invented.wording import Renaming, reword_parameters
from apigym.tasks import Scenario, Task
from apigym.tasks.invented.changes import Changes, Sequences
from apigym.tasks.invented.code import translate
from apigym.tasks.invented.uses import Tracer, Uses
from apigym.tasks.task import parse

_RNG = "import random\nrng = random.Random(0)"
_CONTEXT, _REFERENCE, _OBSERVE, _GENERATOR = range(4)
_AS_BEFORE = (
    "The arguments, defaults and results above are meant as earlier releases had them. Where this one behaves "
    "otherwise, make up for it."
)


@dataclass(frozen=True, eq=False)
class SourceTask:
    """`pieces` are its context, reference, observation and generator, and then each scenario's two parts."""

    task: Task
    pieces: list[str]
    uses: list[Uses]
    targets: list[str]

    @classmethod
    def of(cls, task: Task, tracer: Tracer) -> "SourceTask":
        pieces = [task.context, task.reference, task.observe or "", task.generator or ""]
        programs = [[_CONTEXT, _REFERENCE, _OBSERVE]]
        for scenario in task.scenarios:
            programs.append([_CONTEXT, len(pieces), _REFERENCE, len(pieces) + 1 if scenario.observe else _OBSERVE])
            pieces += [scenario.given, scenario.observe or ""]
        if task.generator:
            programs.append([_CONTEXT, len(pieces), _GENERATOR])
        uses = tracer.trace([*pieces, _RNG], programs, task_modules(task))[:-1]
        targets = [tracer.documented[api] for api in task.targets if api in tracer.documented]
        # The reference may reach the target through an override that is documented apart.
        names = {path.rpartition(".")[2] for path in targets}
        if not set(targets) & set(uses[_REFERENCE].apis.values()):
            targets += sorted({path for path in uses[_REFERENCE].apis.values() if path.rpartition(".")[2] in names})
        return cls(task, pieces, uses, list(dict.fromkeys(targets)))

    @cached_property
    def called(self) -> list[str]:
        """The APIs that the reference uses."""
        return sorted(set(self.uses[_REFERENCE].apis.values()))

    @cached_property
    def used(self) -> set[str]:
        return {path for uses in self.uses for path in uses.apis.values()}

    @cached_property
    def unseen(self) -> list[str]:
        """The other APIs of the reference that the prompt doesn't show, so that a change to one must be looked up."""
        shown = {*self.uses[_CONTEXT].apis.values(), *self.targets}
        written = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]*`", self.task.description))))
        return [path for path in self.called if path not in shown and path.rpartition(".")[2] not in written]

    def calls(self, api: str, in_reference: bool) -> Iterator[tuple[ast.Call, Sequences | None]]:
        """The calls of an API, in the reference or else in all the other code, each with the sequence that it gave."""
        for number, (piece, uses) in enumerate(zip(self.pieces, self.uses, strict=True)):
            if (number == _REFERENCE) == in_reference and api in uses.apis.values():
                nodes = list(ast.walk(parse(piece)))
                callees = {id(nodes[place]) for place, path in uses.apis.items() if path == api}
                for place, node in enumerate(nodes):
                    if isinstance(node, ast.Call) and id(node.func) in callees:
                        yield node, uses.outputs.get(place)

    def with_code_for(self, changes: Changes) -> Task:
        """The task with all its code translated. Raises Untranslatable."""
        context, reference, observe, generator, *rest = (
            translate(piece, uses, changes) for piece, uses in zip(self.pieces, self.uses, strict=True)
        )
        scenarios = [
            Scenario(given=given, observe=own or None) for given, own in zip(rest[::2], rest[1::2], strict=True)
        ]
        code = {"context": context, "reference": reference, "observe": observe, "generator": generator or None}
        return self.task.model_copy(update={**code, "scenarios": tuple(scenarios)})

    def translated(self, changes: Changes, environment: str, task_id: str, lookups: list[str]) -> Task:
        """The task for a release that changes its target. Raises Untranslatable."""
        task, (real_api, *twins) = self.task, self.targets
        change = changes.at(real_api)
        assert change is not None
        nodes = [node for piece in self.pieces for node in ast.walk(parse(piece))]
        variables = {
            node.id if isinstance(node, ast.Name) else node.arg
            for node in nodes
            if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        }
        # A name in the description is that of an API that the task uses, which may be a changed one's namesake.
        meant = [each.plain for each in changes.changes if not {*self.used, *self.targets}.isdisjoint(each.paths)]
        description = Renaming(meant).reword(task.description, real_api, variables)
        # A text in the code, such as a key of the result, may be spelt as a parameter is.
        texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
        spared = variables | {each.real for each in change.parameters if each.real and each.real in texts}
        description = reword_parameters(description, change.plain, spared=spared)
        # A mined description lists arguments and leaves the rest to the defaults.
        if task.origin == "mined" and any(each and each.change == "behaviour" for each in map(changes.at, self.called)):
            description = f"{description.rstrip()}\n{_AS_BEFORE}\n"
        new_names = {each.real_name: each.name for each in change.parameters}
        fields = {
            "id": task_id,
            "environment": environment,
            "api": changes.new_path(real_api),
            "also": tuple(changes.new_path(twin) for twin in twins if changes.at(twin)),
            "parameters": tuple(new_names.get(name, name) for name in task.parameters),
            "description": description,
            "origin": "invented",
            "invented_from": task.id,
            "real_api": task.api,
            "change": change.change,
            "hops": 1 + len(lookups),
            "lookups": tuple(map(changes.new_path, lookups)),
            "release": None,
            "release_date": None,
            "equivalent_mutants": (),
        }
        return self.with_code_for(changes).model_copy(update=fields)
