"""Have a model write tasks, and the examples and prose that a library lacks. All that it writes is checked."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from typing import get_args

from apigym.errors import InputError
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.source import Build, Candidate
from apigym.generation.stand_ins import refuse_echo, twins_in_effect
from apigym.generation.targets import Target
from apigym.generation.variation import vary
from apigym.generation.written.writer import Writer, ask
from apigym.grading.replies.blocks import extract_code
from apigym.grading.replies.reasoning import after_reasoning
from apigym.retrieval.conditions import Condition
from apigym.retrieval.rendering import render as render_bundle
from apigym.tasks import Bundle, Task
from apigym.tasks.bundles.examples import why_not_an_example
from apigym.tasks.suite import Knowledge
from apigym.tasks.task import Difficulty, parse
from apigym.templates import renderer

render = renderer(__file__)

_FEWEST_WORDS = 15
_HEADING = re.compile(r"^[#* ]*(description|context|reference|observe|scenario)[ \d]*(?:\**:\**|\** *$)", re.I | re.M)


@dataclass(frozen=True)
class WrittenSource:
    """Fills an API's gaps in E and M, then writes one task of each difficulty in turn."""

    writer: Writer
    # Its replies are cached, and they are what costs.
    settings = None

    def candidates(self, target: Target, build: Build) -> Iterator[Candidate]:
        if knowledge := _fill_gaps(self.writer, target, build):
            yield knowledge
        documentation = render_bundle(_bundle(target, build.knowing(knowledge)), Condition.parse("Full"))
        facts = {"api": target.api.path, "names": sorted(target.names), "parameters": target.parameters}
        tasks: list[Task] = []
        for difficulty in islice(cycle(get_args(Difficulty)), build.per_api):
            earlier = [task.description for task in tasks if task.difficulty == difficulty]
            prompt = render("write_task", **facts, documentation=documentation, difficulty=difficulty, earlier=earlier)
            try:
                tasks.append(ask(self.writer, prompt, build.seed, partial(_admitted, target, build, difficulty)))
            except Dropped as dropped:
                yield dropped
        yield from tasks


def _fill_gaps(writer: Writer, target: Target, build: Build) -> Knowledge | None:
    bundle, api = _bundle(target, build), target.api
    facts = {"api": api.path, "documentation": render_bundle(bundle, Condition.parse("Full"))}

    def example(reply: str) -> str:
        code = _python(extract_code(reply), "example")
        if problem := why_not_an_example(build.extractor.release, api, code):
            raise Dropped(Reason.NO_EXAMPLE, f"The example {problem}.")
        return code

    def prose(reply: str) -> str:
        text = " ".join(after_reasoning(reply).split())
        if "```" in text or len(text.split()) < _FEWEST_WORDS or not text.endswith("."):
            raise Dropped(Reason.UNREADABLE, "Write two to five whole sentences, with no code block.")
        return text

    def attempt(template: str, check: Callable[[str], str]) -> str:
        try:
            return ask(writer, render(template, **facts), build.seed, check)
        except Dropped:
            return ""

    code = "" if bundle.examples else attempt("write_example", example)
    # With no source to read, a model could only guess at how a new API works.
    is_thin = len(bundle.mechanism.split()) < _FEWEST_WORDS and bundle.source
    mechanism = attempt("write_prose", prose) if is_thin else ""
    return Knowledge(api=api.path, examples=(code,) if code else (), mechanism=mechanism) if code or mechanism else None


def _bundle(target: Target, build: Build) -> Bundle:
    bundle = build.extractor.bundle(target.api.path)
    assert bundle, "targets come from the catalogue"
    return bundle


def _python(code: str, part: str) -> str:
    try:
        parse(code)
    except SyntaxError as error:
        raise Dropped(Reason.UNREADABLE, f"The {part} is not valid Python: {error.msg}, line {error.lineno}.") from None
    return f"{code.strip()}\n"


def _read_task(reply: str, target: Target, build: Build, difficulty: Difficulty) -> Task:
    _, *parts = _HEADING.split(after_reasoning(reply))
    sections = [(heading.lower(), text) for heading, text in zip(parts[::2], parts[1::2], strict=True)]
    first = dict(reversed(sections))
    if missing := [name.title() for name in ("description", "context", "reference") if not first.get(name, "").strip()]:
        raise Dropped(Reason.UNREADABLE, f"The reply lacks these parts: {', '.join(missing)}.")
    context, reference, observe = (
        _python(extract_code(first.get(name, "result")), name) for name in ("context", "reference", "observe")
    )
    blocks = (
        block for name, text in sections if name == "scenario" for block in re.split(r"(?<=```\n)\s*(?=```)", text)
    )
    keywords = set(re.findall(r"(\w+)\s*=(?!=)", reference))
    if target.parameters and not keywords.intersection(target.parameters):
        names = " or ".join(target.parameters)
        raise Dropped(Reason.PARAMETER_UNUSED, f"The reference must pass {names} by keyword.")
    try:
        return build.draft(
            target,
            parameters=[name for name in target.parameters if name in keywords],
            difficulty=difficulty,
            description=textwrap.dedent(first["description"]).strip(),
            context=context,
            reference=reference,
            observe=observe,
            scenarios=[{"given": _python(code, "scenario")} for code in map(extract_code, blocks) if code],
        )
    except InputError as error:
        raise Dropped(Reason.UNREADABLE, str(error)) from None


def _admitted(target: Target, build: Build, difficulty: Difficulty, reply: str) -> Task:
    """A task without scenarios gets mined ones. An example that holds the reference is kept out of its knowledge."""
    task = _read_task(reply, target, build, difficulty)
    if not task.scenarios:
        task = task.model_copy(update={"scenarios": vary(build.grader, task, build.seed).scenarios})
    also = task.also + twins_in_effect(task, target, build)
    calls = {"".join(line.partition("= ")[2].split()) for line in task.reference.split("\n")} - {""}
    examples = build.extractor.examples(task.api or "", wide=False)
    copied = [each.id for each in examples if calls and all(call in "".join(each.code.split()) for call in calls)]
    task = build.admit(task.model_copy(update={"mined_from": tuple(copied), "also": also}))
    # After the gates, since an input stands in for a result that is never used, too, and the writer must hear which.
    refuse_echo(task, target, build)
    return task
