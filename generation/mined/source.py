"""Mine tasks from examples, with no model: mask a call, describe it, and vary its inputs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from apigym.generation.cutting import find_site
from apigym.generation.mined.borrowing import borrowed_examples
from apigym.generation.mined.drafts import Draft, drafts_of
from apigym.generation.mined.finishing import Finisher
from apigym.generation.mined.framed import framed_tasks
from apigym.generation.mined.goals import Goal, goal_of
from apigym.generation.mined.options import grafted, new_in, with_other_options
from apigym.generation.reasons import Dropped, Reason, TooCostly
from apigym.generation.sites import Site
from apigym.generation.source import Build, Candidate
from apigym.generation.targets import Target
from apigym.tasks import Example, Task
from apigym.tasks.task import Difficulty

_MOST_EXAMPLES = 6
_MOST_BATCHES = 3
_MOST_BORROWED = 3
_MOST_SITES = 8
_MOST_FAILURES = 10
_MOST_COSTLY = 3
_LONGEST_CONTEXT = 1500
_MOST_OTHER_OPTIONS = 2


@dataclass(frozen=True)
class MinedSource:
    """No two tasks of an API differ only in the values of their data, or ask for the same value.

    Attributes:
        wide: Search the rest of the library for an API whose own examples give no task.
    """

    wide: bool = True

    @property
    def settings(self) -> object:
        return self.wide

    def candidates(self, target: Target, build: Build) -> Iterator[Candidate]:
        if target.api.kind == "class" and target.api.name.endswith(("Error", "Exception", "Warning")):
            # Users catch these, and a mined task could only ask to make one.
            yield Dropped(Reason.EXCEPTION)
            return
        miner, seen = _Miner(target, build), list[Example]()
        try:
            # The library's tests are slow to search and make poorer tasks, so they are the last resort.
            for wide in (False, True) if self.wide else (False,):
                found = build.extractor.examples(target.api.path, target.parameters, wide)
                for _ in range(_MOST_BATCHES if wide else 1):
                    if not miner.tasks:
                        seen += (fresh := list(islice((each for each in found if each not in seen), _MOST_EXAMPLES)))
                        miner.work(fresh)
            if self.wide and not miner.tasks:
                framed = list(framed_tasks(seen, target, build))
                miner.tasks += [each for each in framed if isinstance(each, Task)]
                miner.dropped += [each for each in framed if isinstance(each, Dropped)]
            if not miner.tasks and (self.wide or not seen):
                for example in islice(borrowed_examples(target.api, build.extractor, self.wide), _MOST_BORROWED):
                    seen.append(example)
                    miner.work([example])
                    if miner.tasks:
                        break
        except Dropped as dropped:
            miner.dropped.append(dropped)
        yield from miner.tasks
        yield from miner.dropped
        if not seen:
            yield Dropped(Reason.NO_EXAMPLE)


@dataclass
class _Miner:
    """The search for one API's tasks."""

    target: Target
    build: Build
    tasks: list[Task] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    goal: Goal | None = None
    sites: list[Site] = field(default_factory=list)
    kept: list[Draft] = field(default_factory=list)
    tried: set[Draft] = field(default_factory=set)
    costly: int = 0

    def work(self, examples: list[Example]) -> None:
        sites = self._sites(examples)
        if not sites:
            return
        self.sites += sites
        self.goal = self.goal or goal_of(self.target, self.build.extractor.catalogue)
        failures, spent = len(self.dropped), set[Site]()
        rounds: list[Difficulty] = ["easy", "medium", "hard"]
        for difficulty in rounds * self.build.per_api:
            # A call that no task has yet comes first.
            for site in sorted(sites, key=lambda site: any(site == each.site for each in self.kept)):
                if len(self.tasks) == self.build.per_api or len(self.dropped) - failures >= _MOST_FAILURES:
                    return
                if site not in spent and self._mine(site, difficulty, spent):
                    break
        if self.tasks and not self.target.parameters:
            self._try_other_options(spent)

    def _try_other_options(self, spent: set[Site]) -> None:
        """More tasks from the calls that gave one."""
        sites = list(dict.fromkeys(each.site for each in self.kept))
        others = with_other_options(sites, self.target.api, self.build.seed)
        for site in islice((each for each in others if not self._is_repeat(Draft(each))), _MOST_OTHER_OPTIONS):
            if len(self.tasks) < self.build.per_api:
                self._mine(site, "easy", spent)

    def _sites(self, examples: list[Example]) -> list[Site]:
        target = self.target
        found = [find_site(each, target.api, target.parameters, target.names) for each in examples]
        sites = [each for each in found if each and len("".join(each.context)) <= _LONGEST_CONTEXT]
        if examples and not sites:
            self.dropped.append(Dropped(Reason.NO_CALL))
        if target.parameters and sites:
            # Examples seldom show a new option, so it is added to their calls.
            unshown = set(target.parameters).difference(*(new_in(each, target) for each in sites))
            added = grafted(sites, target.api, unshown, self.build.seed)
            sites = [*(each for each in sites if new_in(each, target)), *added]
            if not sites:
                self.dropped.append(Dropped(Reason.PARAMETER_UNUSED))
        return sites[:_MOST_SITES]

    def _mine(self, site: Site, difficulty: Difficulty, spent: set[Site]) -> bool:
        assert self.goal
        finisher = Finisher(self.target, self.goal, self.build, self.sites, self._is_repeat)
        for draft in drafts_of(site, self.target.api, difficulty):
            if draft in self.tried or self._is_repeat(draft):
                continue
            self.tried.add(draft)
            try:
                mended, task = finisher.finish(draft)
            except Dropped as dropped:
                if isinstance(dropped, TooCostly):
                    self.costly += 1
                if self.costly == _MOST_COSTLY:
                    raise
                self.dropped.append(dropped)
                if dropped.reason in (Reason.NO_EFFECT, Reason.ECHO, Reason.BASELINE):
                    spent.add(site)
                    return False
            else:
                self.kept += [mended, draft]
                self.tasks.append(task)
                return True
        return False

    def _is_repeat(self, draft: Draft) -> bool:
        return any(map(draft.repeats, self.kept))
