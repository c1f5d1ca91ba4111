"""Tasks for an API whose calls can't stand alone: the answer defines the function that a whole program calls."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from apigym.generation.mined.frames import HELPER, Frame, Shape, find_frames
from apigym.generation.mined.goals import Goal, goal_of
from apigym.generation.mined.survivors import without_survivors
from apigym.generation.reasons import Dropped, Reason, TooCostly
from apigym.generation.source import Build
from apigym.generation.stand_ins import refuse_echo, twins_in_effect
from apigym.generation.targets import Target
from apigym.generation.variation import vary
from apigym.grading.kinds.use import name_is_hidden
from apigym.tasks import Example, Scenario, Task
from apigym.tasks.bundles.examples import example_id
from apigym.templates import renderer

render = renderer(__file__)

_MOST_TRIED = 5
_MOST_OTHERS = 4
_MOST_VARIANTS = 12
_LONGEST_SHOWN = 1500


def framed_tasks(examples: list[Example], target: Target, build: Build) -> Iterator[Task | Dropped]:
    """At most one task for each way of calling the target. Other examples that call it that way are its scenarios."""
    found = [frame for each in examples for frame in find_frames(each, target.api, target.parameters, target.names)]
    if not found:
        return
    goal = goal_of(target, build.extractor.catalogue)
    # Those that can be shown come first, and of them those that print most.
    found.sort(key=lambda each: (not _may_show(each, target), -min(3, each.program.count("print("))))
    done, failures = set[Shape](), 0
    for frame in found:
        if len(done) == build.per_api or failures == _MOST_TRIED:
            return
        if frame.shape in done:
            continue
        others = [each for each in found if each.shape == frame.shape and each is not frame]
        for as_text in (False, True):
            try:
                yield _task(frame, others, as_text, target, goal, build)
            except Dropped as dropped:
                yield dropped
                if isinstance(dropped, TooCostly) or dropped.reason == Reason.LEAK:
                    return
                if as_text or dropped.reason not in (Reason.REFERENCE, Reason.CONSTANT, Reason.DECOY):
                    failures += 1
                    break
            else:
                done.add(frame.shape)
                break


def _task(frame: Frame, others: list[Frame], as_text: bool, target: Target, goal: Goal, build: Build) -> Task:
    shape, defaults = frame.shape, {each.name: each.default for each in target.api.parameters or ()}
    passed = (each for each in shape.arguments or () if each.code != defaults.get(str(each.parameter)))
    parameters = tuple(each.parameter for each in passed if each.parameter in target.parameters)
    if target.parameters and not parameters:
        raise Dropped(Reason.PARAMETER_UNUSED)
    task = build.draft(
        target,
        parameters=parameters,
        difficulty="easy",
        description=_description(frame, target, goal),
        context=frame.opening or f"import {build.extractor.release.library}\n",
        reference=shape.code(),
        observe=frame.observation(as_text),
        origin="mined",
        mined_from=(frame.example.id, example_id(frame.excerpt)),
    )
    if leak := name_is_hidden(build.grader, task):
        raise Dropped(Reason.LEAK, leak)
    programs = [each.observation(as_text) for each in others[:_MOST_OTHERS]] + [
        *islice(frame.variants(as_text), _MOST_VARIANTS)
    ]
    offered = [Scenario(observe=each) for each in dict.fromkeys(programs)]
    plain = shape.code(parameters) if parameters else None
    optional = (str(each.parameter) for each in shape.arguments or () if each.by_keyword)
    shortcuts = {shape.code([name]): name for name in optional if defaults.get(name) and name not in parameters}
    varied = vary(build.grader, task, build.seed, plain, list(shortcuts), offered)
    if varied.idle:
        # The program still passes an option that no run shows, and the function is asked to take no notice of it.
        return _task(
            replace(frame, shape=shape.ignoring(map(shortcuts.get, varied.idle))), others, as_text, target, goal, build
        )
    task = task.model_copy(update={"scenarios": varied.scenarios})
    refuse_echo(task, target, build)
    twins = twins_in_effect(task, target, build, goal.excluded)
    target = replace(target, twins=target.twins + twins)
    description = _description(frame, target, goal.hiding({each.rpartition(".")[2] for each in twins}))
    task = build.admit(task.model_copy(update={"description": description, "also": target.twins}))
    return without_survivors(task, shape.arguments or (), build) if build.strengthen else task


def _description(frame: Frame, target: Target, goal: Goal) -> str:
    api, shape = target.api, frame.shape
    owner = api.path.rpartition(".")[0]
    return render(
        "framed",
        helper=HELPER,
        shape=shape,
        goal=goal,
        kind=api.kind,
        owner=owner if shape.receiver in shape.parameters and not _names(owner, target.names) else "",
        has_defaults=len(api.parameters or ()) > len(shape.arguments or ()),
        is_async=api.is_async,
        program=frame.program.rstrip() if _may_show(frame, target) else "",
    )


def _may_show(frame: Frame, target: Target) -> bool:
    is_short = len(frame.program) <= _LONGEST_SHOWN and "```" not in frame.program
    passes_new = any(f"{name}=" in frame.program for name in target.parameters)
    return is_short and not passes_new and not _names(frame.program, target.names)


def _names(text: str, names: set[str]) -> bool:
    spellings = {spelling for name in names for spelling in (name, name[0].upper() + name[1:])}
    return not spellings.isdisjoint(re.findall(r"\w+", text))
