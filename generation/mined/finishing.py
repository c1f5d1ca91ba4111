"""Make a task of a draft: give it scenarios, take out what none of them tries, and put it through the gates."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from apigym.generation.mined.drafts import Draft
from apigym.generation.mined.goals import Goal, mentions
from apigym.generation.mined.inputs import as_inputs, lent_inputs, possible_data, with_numbers
from apigym.generation.mined.options import new_in, optional_in
from apigym.generation.mined.survivors import without_survivors
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.sites import Site
from apigym.generation.source import Build
from apigym.generation.stand_ins import refuse_echo, twins_in_effect
from apigym.generation.strengthening import strengthened
from apigym.generation.targets import Target
from apigym.generation.variation import vary
from apigym.grading import check_mutants
from apigym.grading.kinds.use import name_is_hidden
from apigym.tasks import Task
from apigym.tasks.bundles.examples import example_id

_LONGEST_SHOWN = 140


@dataclass(frozen=True)
class Finisher:
    """Finishes the drafts of one API.

    Attributes:
        sites: All its calls that were found, which lend each other their data.
        is_repeat: Tells whether a draft adds nothing to the API's tasks so far.
    """

    target: Target
    goal: Goal
    build: Build
    sites: Sequence[Site]
    is_repeat: Callable[[Draft], bool]

    def finish(self, draft: Draft) -> tuple[Draft, Task]:
        """The draft as it was mended, and its admitted task. Raises Dropped."""
        task = self._unvaried(draft)
        plain = draft.without(task.parameters) if task.parameters else None
        options = {draft.without((name,)): name for name in optional_in(draft.site, self.target.api)}
        shortcuts = draft.shortcuts()
        lent = lent_inputs(draft.site, self.sites, self.target.names)
        try:
            varied = vary(self.build.grader, task, self.build.seed, plain, [*options, *shortcuts], lent)
        except Dropped as dropped:
            site = as_inputs(draft.site, self.target, possible_data(draft.site, self.sites, self.target.api))
            if dropped.reason != Reason.CONSTANT or site == draft.site:
                raise
            return self.finish(replace(draft, site=site))
        for code in varied.idle:
            if code in options:
                return self._again(replace(draft, site=draft.site.without([options[code]])))
            if shortcuts[code] and draft.after:
                return self._again(replace(draft, prepares=False))
            raise Dropped(Reason.IDLE)
        task = self._described(draft, task.model_copy(update={"scenarios": varied.scenarios}), varied.shown)
        return self._without_survivors(draft, task) if self.build.strengthen else (draft, task)

    def _again(self, draft: Draft) -> tuple[Draft, Task]:
        if self.target.parameters and not new_in(draft.site, self.target):
            raise Dropped(Reason.NO_EFFECT)
        if self.is_repeat(draft):
            raise Dropped(Reason.IDLE)
        return self.finish(draft)

    def _unvaried(self, draft: Draft) -> Task:
        task = self.build.draft(
            self.target,
            parameters=new_in(draft.site, self.target),
            difficulty=draft.difficulty,
            description=draft.describe(self.target, self.goal, ""),
            context=draft.context,
            reference=draft.reference,
            observe=draft.observe,
            origin="mined",
            mined_from=(draft.site.example.id, example_id(draft.site.excerpt)),
        )
        if leak := name_is_hidden(self.build.grader, task):
            raise Dropped(Reason.LEAK, leak)
        return task

    def _described(self, draft: Draft, task: Task, text: str) -> Task:
        """`text` is that of the visible run's value."""
        refuse_echo(task, self.target, self.build)
        twins = twins_in_effect(task, self.target, self.build, self.goal.excluded)
        goal = self.goal.hiding({each.rpartition(".")[2] for each in twins})
        target = replace(self.target, twins=self.target.twins + twins)
        shown = " ".join(text.split())
        is_tellable = (
            draft.observed == "value"
            and len(shown) <= _LONGEST_SHOWN
            and ("\n" not in text or shown.endswith(")"))
            and not re.search(r"^<|`| at 0x|\[\.\.\.\]", shown)
            and not mentions(shown, target.names)
        )
        description = draft.describe(target, goal, shown if is_tellable else "")
        return self.build.admit(task.model_copy(update={"description": description, "also": target.twins}))

    def _without_survivors(self, draft: Draft, task: Task) -> tuple[Draft, Task]:
        """A number whose exact value no scenario tries becomes an input, so that no answer can be nearly right."""
        task = strengthened(task, self.build)
        survivors = check_mutants(self.build.grader, task).surviving
        site = as_inputs(draft.site, self.target, with_numbers(draft.site))
        if site != draft.site and any(draft.site.call not in each.code for each in survivors):
            return self.finish(replace(draft, site=site))
        return draft, without_survivors(task, draft.site.arguments or (), self.build)
