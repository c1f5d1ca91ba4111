"""Have a model write tasks, and the examples and prose that a library lacks. All that it writes is checked."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, get_args

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from apigym.agents import ChatModel
from apigym.agents.models.backend import OutOfTokens
from apigym.agents.models.replies import remembering
from apigym.errors import InputError
from apigym.experiments.building.funnel import Dropped, Harvest, Reason
from apigym.experiments.building.stand_ins import refuse_echo, twins_in_effect
from apigym.experiments.building.targets import Target, Workshop
from apigym.experiments.building.variation import vary
from apigym.grading.replies.blocks import extract_code
from apigym.records import from_settings
from apigym.retrieval.conditions import Condition
from apigym.retrieval.rendering import render as render_bundle
from apigym.tasks import Bundle, Task
from apigym.tasks.bundles.examples import why_not_an_example
from apigym.tasks.suite import Knowledge
from apigym.tasks.task import Difficulty, parse
from apigym.templates import renderer

render = renderer(__file__)

Result = TypeVar("Result")

_FEWEST_WORDS = 15
_TEMPERATURE = 0.7
_HEADING = re.compile(r"^[#* ]*(description|context|reference|observe|scenario)[ \d]*(?:\**:\**|\** *$)", re.I | re.M)


@dataclass(frozen=True)
class Writer:
    """A model that writes tasks, knowledge, updated calls or variants.

    Attributes:
        repairs: How often a reply that fails is sent back with the reason.
    """

    model: ChatModel
    repairs: int = 2

    def __post_init__(self) -> None:
        if self.repairs < 0:
            raise InputError(f"repairs must be at least 0, not {self.repairs}.")


def write_tasks(writer: Writer, target: Target, workshop: Workshop) -> Harvest:
    """Fill an API's gaps in E and M, then write one task of each difficulty in turn."""
    harvest = Harvest(api=target.api.path, knowledge=_fill_gaps(writer, target, workshop))
    documentation = render_bundle(_bundle(target, workshop.knowing(harvest.knowledge)), Condition.parse("Full"))
    difficulties = get_args(Difficulty) * workshop.per_api
    for difficulty in difficulties[: workshop.per_api]:
        prompt = render(
            "write_task",
            api=target.api.path,
            names=sorted(target.names),
            parameters=target.parameters,
            documentation=documentation,
            difficulty=difficulty,
            earlier=[task.description for task in harvest.tasks if task.difficulty == difficulty],
        )

        def check(reply: str, difficulty: Difficulty = difficulty) -> Task:
            return _admitted(_read_task(reply, target, workshop, difficulty), target, workshop)

        try:
            harvest.tasks.append(ask(writer, prompt, workshop.seed, check))
        except Dropped as dropped:
            harvest.drop(dropped)
    return harvest


def _fill_gaps(writer: Writer, target: Target, workshop: Workshop) -> Knowledge | None:
    bundle, api = _bundle(target, workshop), target.api
    facts = {"api": api.path, "documentation": render_bundle(bundle, Condition.parse("Full"))}

    def example(reply: str) -> str:
        code = _python(extract_code(reply), "example")
        if problem := why_not_an_example(workshop.extractor.release, api, code):
            raise Dropped(Reason.NO_EXAMPLE, f"The example {problem}.")
        return code

    def prose(reply: str) -> str:
        text = " ".join(reply.rpartition("</think>")[2].split())
        if "```" in text or len(text.split()) < _FEWEST_WORDS or not text.endswith("."):
            raise Dropped(Reason.UNREADABLE, "Write two to five whole sentences, with no code block.")
        return text

    def attempt(template: str, check: Callable[[str], str]) -> str:
        try:
            return ask(writer, render(template, **facts), workshop.seed, check)
        except Dropped:
            return ""

    code = "" if bundle.examples else attempt("write_example", example)
    # With no source to read, a model could only guess at how a new API works.
    is_thin = len(bundle.mechanism.split()) < _FEWEST_WORDS and bundle.source
    mechanism = attempt("write_prose", prose) if is_thin else ""
    return Knowledge(api=api.path, examples=(code,) if code else (), mechanism=mechanism) if code or mechanism else None


def ask(writer: Writer, prompt: str, seed: int, check: Callable[[str], Result]) -> Result:
    """The first reply that `check` accepts. Only the latest failure is shown again, to keep the request short."""
    repair: list[BaseMessage] = []
    failures: list[Dropped] = []
    for turn in range(1 + writer.repairs):
        model = remembering(writer.model, [seed, turn], temperature=_TEMPERATURE)
        try:
            reply = model.invoke([HumanMessage(prompt), *repair]).text
        except OutOfTokens as error:
            failures.append(Dropped(Reason.UNREADABLE, str(error)))
            break
        try:
            return check(reply)
        except Dropped as dropped:
            failures.append(dropped)
            repair = [AIMessage(reply or "(nothing)"), HumanMessage(render("repair", problem=str(dropped)))]
    raise max(failures, key=lambda failure: failure.reason.stage)


def _bundle(target: Target, workshop: Workshop) -> Bundle:
    bundle = workshop.extractor.bundle(target.api.path)
    assert bundle, "targets come from the catalogue"
    return bundle


def _python(code: str, part: str) -> str:
    try:
        parse(code)
    except SyntaxError as error:
        raise Dropped(Reason.UNREADABLE, f"The {part} is not valid Python: {error.msg}, line {error.lineno}.") from None
    return f"{code.strip()}\n"


def _read_task(reply: str, target: Target, workshop: Workshop, difficulty: Difficulty) -> Task:
    _, *parts = _HEADING.split(reply.rpartition("</think>")[2])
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
        return from_settings(
            Task,
            id="draft",
            environment=workshop.environment,
            api=target.api.path,
            parameters=[name for name in target.parameters if name in keywords],
            also=target.twins,
            difficulty=difficulty,
            description=textwrap.dedent(first["description"]).strip(),
            context=context,
            reference=reference,
            observe=observe,
            scenarios=[{"given": _python(code, "scenario")} for code in map(extract_code, blocks) if code],
        )
    except InputError as error:
        raise Dropped(Reason.UNREADABLE, str(error)) from None


def _admitted(task: Task, target: Target, workshop: Workshop) -> Task:
    """A task without scenarios gets mined ones. An example that holds the reference is kept out of its knowledge."""
    if not task.scenarios:
        task = task.model_copy(update={"scenarios": vary(workshop.grader, task, workshop.seed).scenarios})
    also = task.also + twins_in_effect(task, target, workshop)
    calls = {"".join(line.partition("= ")[2].split()) for line in task.reference.split("\n")} - {""}
    examples = workshop.extractor.examples(task.api or "", wide=False)
    copied = [each.id for each in examples if calls and all(call in "".join(each.code.split()) for call in calls)]
    task = workshop.admit(task.model_copy(update={"mined_from": tuple(copied), "also": also}))
    # After the gates, since an input stands in for a result that is never used, too, and the writer must hear which.
    refuse_echo(task, target, workshop)
    return task
