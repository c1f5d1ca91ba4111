"""Mine tasks from examples, with no model: mask a call, describe it, and vary its inputs."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from apigym.generation.cutting import find_site
from apigym.generation.mined.borrowing import borrowed_examples
from apigym.generation.mined.drafts import Draft, Observed
from apigym.generation.mined.goals import Goal, goal_of, mentions
from apigym.generation.reasons import Dropped, Reason, TooCostly
from apigym.generation.sites import Site
from apigym.generation.source import Build, Candidate
from apigym.generation.stand_ins import refuse_echo, twins_in_effect
from apigym.generation.targets import Target
from apigym.generation.variation import vary
from apigym.grading.kinds.use import name_is_hidden
from apigym.tasks import Example, Parameter, Task
from apigym.tasks.bundle import outline
from apigym.tasks.bundles.examples import example_id
from apigym.tasks.task import Difficulty

_MOST_EXAMPLES = 6
_MOST_BORROWED = 2
_MOST_SITES = 8
_MOST_FAILURES = 10
_MOST_COSTLY = 3
_LONGEST_CONTEXT = 1500
_LONGEST_SHOWN = 140
_BY_TYPE = [
    (r"\bbool", ["True", "False"]),
    (r"^(tuple|sequence|list) of int", ["(0,)", "(1,)"]),
    (r"(?<!of )\bint\b", ["1", "0"]),
    (r"\bfloat", ["0.1"]),
]


@dataclass(frozen=True)
class MinedSource:
    """No two tasks of an API differ only in their data, or ask for the same value.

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
                if not miner.tasks:
                    found = build.extractor.examples(target.api.path, target.parameters, wide)
                    seen += (fresh := list(islice((each for each in found if each not in seen), _MOST_EXAMPLES)))
                    miner.work(fresh)
            if not seen:
                borrowed = borrowed_examples(target.api, build.extractor, self.wide)
                miner.work(seen := list(islice(borrowed, _MOST_BORROWED)))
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
    kept: list[Draft] = field(default_factory=list)
    tried: set[Draft] = field(default_factory=set)
    costly: int = 0

    def work(self, examples: list[Example]) -> None:
        sites = self._sites(examples)
        if not sites:
            return
        self.goal = self.goal or goal_of(self.target, self.build.extractor.catalogue)
        failures, spent = len(self.dropped), set[Site]()
        rounds: list[Difficulty] = ["easy", "medium", "hard"]
        for difficulty in rounds * self.build.per_api:
            # A call that no task has yet comes first.
            for site in sorted(sites, key=lambda site: any(site == each.site for each in self.kept)):
                if len(self.kept) == self.build.per_api or len(self.dropped) - failures >= _MOST_FAILURES:
                    return
                if site not in spent and self._mine(site, difficulty, spent):
                    break

    def _sites(self, examples: list[Example]) -> list[Site]:
        target = self.target
        found = [find_site(each, target.api, target.parameters, target.names) for each in examples]
        sites = [each for each in found if each and len("".join(each.context)) <= _LONGEST_CONTEXT]
        if examples and not sites:
            self.dropped.append(Dropped(Reason.NO_CALL))
        if target.parameters and sites:
            sites = [each for each in sites if self._new_in(each)] + list(self._grafted(sites))
            if not sites:
                self.dropped.append(Dropped(Reason.PARAMETER_UNUSED))
        return sites[:_MOST_SITES]

    def _new_in(self, site: Site) -> tuple[str, ...]:
        defaults = {each.name: each.default for each in self.target.api.parameters or ()}
        used = (
            each for each in site.arguments or () if each.by_keyword and each.code != defaults.get(str(each.parameter))
        )
        return tuple(each.parameter for each in used if each.parameter in self.target.parameters)

    def _grafted(self, sites: list[Site]) -> Iterator[Site]:
        """Examples seldom show a new option, so it is added to their calls, with the values that its type offers."""
        shown = {name for site in sites for name in self._new_in(site)}
        unshown = [each for each in outline(self.target.api).surface.parameters if each.name in self.target.parameters]
        options = [(each.name, code) for each in unshown if each.name not in shown for code in _values(each)]
        random.Random(f"{self.build.seed} {self.target.api.path}").shuffle(options)
        for turn in range(min(2, len(sites))):
            for number, (name, code) in enumerate(options):
                site = sites[(number + turn) % len(sites)]
                if all(each.parameter != name for each in site.arguments or ()):
                    yield site.passing(name, code)

    def _mine(self, site: Site, difficulty: Difficulty, spent: set[Site]) -> bool:
        for draft in self._drafts(site, difficulty):
            if draft in self.tried or any(map(draft.repeats, self.kept)):
                continue
            self.tried.add(draft)
            try:
                task = self._finish(draft)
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
                if difficulty == "hard":
                    spent.add(site)
                self.kept.append(draft)
                self.tasks.append(task)
                return True
        return False

    def _drafts(self, site: Site, difficulty: Difficulty) -> list[Draft]:
        has_steps = bool(site.after or site.preparation[1])
        if difficulty == "easy":
            ways: list[Observed] = ["value", "use"] if site.after else ["value"]
            ways = ways[::-1] if self.target.api.kind == "class" else ways
            if site.receiver and self.target.api.kind == "method" and not site.after:
                ways += ["receiver"] if outline(self.target.api).surface.returns in ("", "None") else []
            return [Draft(site, "easy", observed=way) for way in ways]
        if difficulty == "medium":
            return [Draft(site, "medium", with_steps=True)] if has_steps else []
        draft = Draft(site, "hard", with_steps=has_steps)
        is_fresh = all(each.difficulty != "hard" and each.site != site for each in self.kept)
        return [draft] if self.kept and is_fresh and draft.inputs else []

    def _finish(self, draft: Draft) -> Task:
        assert self.goal
        target, parameters = self.target, self._new_in(draft.site)
        task = self.build.draft(
            target,
            parameters=parameters,
            difficulty=draft.difficulty,
            description=draft.describe(target, self.goal, ""),
            context=draft.context,
            reference=draft.reference,
            observe=draft.observe,
            origin="mined",
            mined_from=(draft.site.example.id, example_id(draft.site.excerpt)),
        )
        if leak := name_is_hidden(self.build.grader, task):
            raise Dropped(Reason.LEAK, leak)
        plain = draft.without(parameters) if parameters else None
        varied = vary(self.build.grader, task, self.build.seed, plain, draft.closing)
        task = task.model_copy(update={"scenarios": varied.scenarios})
        # A hard task's blank cases fail in the target and not in an echo of its input, so one case is tried alone.
        single = replace(draft, difficulty="medium")
        alone = task.model_copy(update={"reference": single.reference, "observe": single.observe})
        refuse_echo(alone, target, self.build)
        twins = twins_in_effect(task, target, self.build, self.goal.excluded)
        goal = self.goal.hiding({each.rpartition(".")[2] for each in twins})
        target = replace(target, twins=target.twins + twins)
        shown = " ".join(varied.shown.split())
        is_tellable = (
            draft.difficulty != "hard"
            and draft.observed == "value"
            and len(shown) <= _LONGEST_SHOWN
            and ("\n" not in varied.shown or shown.endswith(")"))
            and not re.search(r"^<|`| at 0x", shown)
            and not mentions(shown, target.names)
        )
        description = draft.describe(target, goal, shown if is_tellable else "")
        return self.build.admit(task.model_copy(update={"description": description, "also": target.twins}))


def _values(parameter: Parameter) -> list[str]:
    """Values other than the default that a parameter's type and default suggest, as code."""
    kind, default = parameter.annotation, parameter.default
    if default in ("True", "False"):
        return [str(default == "False")]
    choices = f"{kind} {parameter.description}" if kind.startswith("str") else kind
    values = [repr(choice) for choice in dict.fromkeys(re.findall(r"""['"]([\w-]+)['"]""", choices))]
    values = values or [code for pattern, codes in _BY_TYPE if re.search(pattern, kind) for code in codes]
    return [code for code in values if code != default][:2]
