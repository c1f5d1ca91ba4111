"""Choose one release's changes: to the tasks' targets, to other APIs that references call, and to bystanders."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from pydantic import BaseModel

from apigym.cache import cached, code_digest, digest
from apigym.errors import ApigymError
from apigym.generation.invented.names import Namer, Vocabulary, words
from apigym.generation.invented.proposals import Proposer, Usage
from apigym.generation.invented.sources import SourceTask
from apigym.grading import Grader
from apigym.grading.execution.compare import run_difference
from apigym.sandbox.invented import InventedRelease
from apigym.tasks.api import Api
from apigym.tasks.invented.changes import ApiChange, Changes
from apigym.tasks.invented.code import Untranslatable
from apigym.tasks.task import ChangeKind

Value = TypeVar("Value")

_NEIGHBOURS, _NEAREST = 2, 5
_FEWEST_STRANGERS = 3
_RARELY = 1


class _Misleads(BaseModel):
    misleads: bool


@dataclass(frozen=True)
class Library:
    """What all the releases of one environment are planned from. `grader` has the real suite."""

    name: str
    apis: dict[str, Api]
    sources: Sequence[SourceTask]
    grader: Grader

    @cached_property
    def users(self) -> dict[str, list[SourceTask]]:
        """The tasks that use each API anywhere in their code."""
        return _grouped((path, source) for source in self.sources for path in sorted(source.used))

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return _grouped((name, api.path) for api in self.apis.values() for name in sorted(api.names))

    @cached_property
    def by_owner(self) -> dict[str, list[Api]]:
        return _grouped((api.path.rpartition(".")[0], api) for api in self.apis.values())

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(list(self.apis.values()))

    @cached_property
    def everyday(self) -> set[str]:
        """The names that the library's own examples often call. An answer may rely on one without looking it up."""
        calls = Counter(name for api in self.apis.values() for name in set(re.findall(r"(\w+)\(", api.doc)) - api.names)
        return {name for name, count in calls.items() if count > _RARELY}

    def release(self, changes: Iterable[ApiChange]) -> Changes:
        """The changes, each with what follows from the library and from the others."""
        draft = Changes(format=1, library=self.name, changes=tuple(sorted(changes, key=lambda change: change.api)))
        return Changes(format=1, library=self.name, changes=tuple(self._whole(each, draft) for each in draft.changes))

    def matters(self, changes: Sequence[ApiChange], source: SourceTask) -> bool:
        """Whether the task's real reference goes wrong under these changes, in the way that their kind promises."""
        if not any(change.api in source.called for change in changes):
            return False
        release = self.release(changes)
        try:
            task = source.with_code_for(release)
        except Untranslatable:
            return False
        if task.reference == source.task.reference or changes[0].change != "behaviour":
            return task.reference != source.task.reference

        def run() -> _Misleads:
            expected = self.grader.reference(source.task).runs
            harness = self.grader.harness(source.task)
            spec = replace(harness.spec, invented=InventedRelease.of(release.dump()))
            runs = replace(harness, spec=spec, task=task).run(source.task.reference, harness.indexes).runs
            pairs = [(expected[index], run) for index, run in runs.items()]
            runs_through = all(run.gave_value for right, run in pairs if right.gave_value)
            return _Misleads(misleads=runs_through and any(run_difference(*pair, task.tolerance) for pair in pairs))

        environment = self.grader.sandbox.identity(self.grader.suite.spec(task.environment))
        key = digest(environment, source.pieces, task.tolerance, release.dump().decode(), code_digest(__name__))
        try:
            return cached("behaviours", key, _Misleads, run).misleads
        except ApigymError:
            return False

    def _whole(self, change: ApiChange, draft: Changes) -> ApiChange:
        api = self.apis[change.api]
        owner = self.apis.get(api.path.rpartition(".")[0]) if api.is_member else None
        defined = f"{owner.origin}.{api.name}" if owner else api.origin
        is_reachable = "<" not in defined and defined.partition(".")[0] == api.path.partition(".")[0]
        hidden = {*api.hidden, *([defined] if is_reachable and defined.endswith(f".{api.name}") else [])}
        update = {
            "new_paths": tuple(dict.fromkeys(map(draft.new_path, change.paths))),
            "hidden": tuple(sorted(hidden - set(change.paths))),
            "namesakes": tuple(sorted({path for name in api.names for path in self.by_name[name]} - {api.path})),
        }
        return change.model_copy(update=update)


@dataclass
class Planner:
    """Plans one release. Each choice is drawn from the seed and the API's path alone."""

    library: Library
    seed: int
    kinds: Sequence[ChangeKind]
    hops: int
    chosen: dict[str, ApiChange] = field(default_factory=dict)

    def plan(self) -> Changes:
        by_target = _grouped((source.targets[0], source) for source in self.library.sources)
        twins: list[ApiChange] = []
        for target, sources in sorted(by_target.items()):
            others = sorted({twin for source in sources for twin in source.targets[1:]} - set(by_target))
            if changes := self._best(target, others, sources):
                self.chosen[target] = changes[0]
                twins += changes[1:]
        self.chosen = {twin.api: twin for twin in twins} | self.chosen
        served = [source for source in self.library.sources if source.targets[0] in self.chosen]
        for source in self._draw("hops").sample(served, len(served)) if self.hops > 1 else ():
            self._add_hops(source)
        self._add_bystanders([target for target in sorted(by_target) if target in self.chosen])
        return self.library.release(self.chosen.values())

    def lookups(self, source: SourceTask) -> list[str]:
        """The changed APIs that a task needs besides its target."""
        changed = (self.chosen[path] for path in source.unseen if path in self.chosen)
        return [change.api for change in changed if self.library.matters([change], source)]

    def _best(self, path: str, twins: Sequence[str], sources: Sequence[SourceTask]) -> list[ApiChange]:
        """The first change, with its like for the twins, that matters to all `sources`, or else to the most."""
        apis, usage = [self.library.apis[each] for each in (path, *twins)], self._usage([path, *twins])
        best: list[ApiChange] = []
        most = 0
        for kind in self._draw(path).sample(self.kinds, len(self.kinds)):
            for proposal in self._proposer.proposals(kind, apis[0], usage):
                changes = list(filter(None, map(proposal, apis)))
                if not changes or changes[0].api != path:
                    continue
                count = sum(self.library.matters(changes, source) for source in sources)
                if count == len(sources):
                    return changes
                if count > most:
                    best, most = changes, count
        return best

    def _add_hops(self, source: SourceTask) -> None:
        """Change more of a reference's APIs, but none that would give another task more hops than were asked for."""
        free = [path for path in source.unseen if path not in self.chosen]
        if len(self.lookups(source)) + len(free) < self.hops - 1:
            return
        added = []
        for path in self._draw(source.task.id).sample(free, len(free)):
            if len(self.lookups(source)) >= self.hops - 1:
                break
            callers = [each for each in self.library.users[path] if path in each.unseen]
            if all(len(self.lookups(each)) < self.hops - 1 for each in callers):
                for change in self._best(path, [], [source]):
                    self.chosen[path] = change
                    added.append(path)
        for path in added if len(self.lookups(source)) < self.hops - 1 else ():
            del self.chosen[path]

    def _add_bystanders(self, targets: Sequence[str]) -> None:
        """So that being changed doesn't single out a target: its nearest neighbours, and APIs from anywhere."""
        for target in targets:
            api = self.library.apis[target]
            about = set(words(f"{api.name} {api.doc[:300]}"))
            near = [each for each in self.library.by_owner[target.rpartition(".")[0]] if each.kind == api.kind]
            near = sorted(
                filter(self._is_free, near),
                key=lambda each: (-len(about.intersection(words(f"{each.name} {each.doc[:300]}"))), each.path),
            )[:_NEAREST]
            self._change_some(
                self._draw(f"near {target}").sample(near, len(near)), _NEIGHBOURS, self.chosen[target].change
            )
        strangers = [api for api in self.library.apis.values() if api.kind != "class" and self._is_free(api)]
        self._draw("strangers").shuffle(strangers)
        self._change_some(strangers, max(_FEWEST_STRANGERS, len(targets) // 4) if targets else 0, None)

    def _change_some(self, apis: Iterable[Api], count: int, kind: ChangeKind | None) -> None:
        goal = len(self.chosen) + count
        for api in apis:
            if len(self.chosen) >= goal:
                return
            wanted = kind or self._draw(api.path).choice(self.kinds)
            # No run checks these changes, so they rest only on a signature that the object itself gave.
            proposals = self._proposer.proposals(wanted, api, Usage()) if wanted == "rename" or not api.declared else []
            if change := next(filter(None, (proposal(api) for proposal in proposals)), None):
                self.chosen[api.path] = change

    def _is_free(self, api: Api) -> bool:
        is_used = api.path in self.library.users or api.path in self._targets or api.names & self.library.everyday
        return bool(api.doc) and not is_used and api.path not in self.chosen and not api.name.startswith("_")

    def _usage(self, paths: Sequence[str]) -> Usage:
        users = list(dict.fromkeys(source for path in paths for source in self.library.users.get(path, ())))
        in_references = [[each for path in paths for each in source.calls(path, True)] for source in users]
        return Usage(
            calls=[[call for call, _ in calls] for calls in in_references if calls],
            elsewhere=[call for source in users for path in paths for call, _ in source.calls(path, False)],
            outputs={output for calls in in_references for _, output in calls if output},
            text=" ".join(
                f"{each.task.id} {each.task.description} {each.task.context}"
                for each in users
                if set(paths) & {*each.targets, *each.unseen}
            ),
        )

    @cached_property
    def _targets(self) -> set[str]:
        return {path for source in self.library.sources for path in source.targets}

    @cached_property
    def _proposer(self) -> Proposer:
        apis = self.library.apis
        homes = {path.rpartition(".")[0] for path, api in apis.items() if api.kind == "function"}
        # Tasks import these anyway, so a function that moves to one costs no more to reach.
        modules = {path.rpartition(".")[0] for path in self._targets if apis[path].kind == "function"}
        return Proposer(Namer(self.library.vocabulary, self.seed), self.seed, homes, modules)

    def _draw(self, key: str) -> random.Random:
        return random.Random(f"{self.seed} {key}")


def _grouped(pairs: Iterable[tuple[str, Value]]) -> dict[str, list[Value]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)
