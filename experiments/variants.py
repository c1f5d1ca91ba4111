"""ToolScan's task variants that need a model: the same task in other words, or with one more constraint."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from apigym.errors import Fault, InputError, unknown
from apigym.experiments.progress import Progress, quietly
from apigym.generation.reasons import Dropped, Reason
from apigym.generation.written.writer import Writer, ask
from apigym.grading import Check, Grader, verify_task
from apigym.grading.kinds.registry import kind_of
from apigym.grading.replies.blocks import extract_code
from apigym.grading.replies.reasoning import after_reasoning
from apigym.records import from_settings, read_text
from apigym.tasks import Suite, Task
from apigym.tasks.files import lists_in
from apigym.tasks.suite import Environment
from apigym.tasks.writing import SuiteDraft
from apigym.templates import renderer
from apigym.threads import map_in_order

render = renderer(__file__)

_FACTS = re.compile(r"`[^`\n]+`|\"[^\"\n]+\"|(?<![\w.])-?\d+(?:\.\d+)?")
_FEWEST_WORDS = 4


def vary_suite(
    grader: Grader,
    tasks: Sequence[Task],
    variant: str,
    writer: Writer,
    out: Path,
    seed: int = 0,
    concurrency: int = 16,
    progress: Progress = quietly,
) -> list[Check]:
    """Write to `out` a suite of the variants that pass the gates, under the same ids, and say how each went."""
    if variant not in _READERS:
        raise unknown("variant", variant, _READERS)
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out} isn't empty. Give --out a new or empty folder.")

    def attempt(task: Task) -> Task | Check:
        if not kind_of(task).may_vary or task.variant:
            return Check(task_id=task.id, ok=False, reason="Only a `use` task with no script is varied, and only once.")
        # A fault in the environment or the task would otherwise be put down to the writer.
        grader.reference(task)
        try:
            return ask(writer, render(variant, task=task), seed, lambda reply: _gated(grader, task, variant, reply))
        except Dropped as dropped:
            return Check(task_id=task.id, ok=False, reason=str(dropped))

    outcomes = []
    with progress(variant, len(tasks)) as advance:
        for outcome in map_in_order(attempt, tasks, concurrency):
            outcomes.append(outcome)
            advance(outcome.id if isinstance(outcome, Task) else "")
    if varied := [each for each in outcomes if isinstance(each, Task)]:
        _write(grader.suite, varied, f"{grader.suite.name}-{variant}", out)
    return [Check(task_id=each.id, ok=True) if isinstance(each, Task) else each for each in outcomes]


def _gated(grader: Grader, task: Task, variant: str, reply: str) -> Task:
    changes = _READERS[variant](task, after_reasoning(reply).strip())
    try:
        varied = from_settings(Task, **{**dict(task), **changes, "variant": variant})
    except InputError as error:
        raise Dropped(Reason.UNREADABLE, str(error)) from None
    if not (check := verify_task(grader, varied)).ok:
        raise Fault(str(check.reason)) if check.fault else Dropped(Reason.REFERENCE, str(check.reason))
    if variant == "constraint":
        verdict = grader.grade(varied, task.reference)
        if verdict.status == "error":
            raise Fault(verdict.evidence)
        if verdict.status == "pass":
            raise Dropped(Reason.REFERENCE, "The old answer still passes, so the requirement changes nothing.")
    return varied


def _read_paraphrase(task: Task, reply: str) -> dict[str, str]:
    old, new = (set(_FACTS.findall(text)) for text in (task.description, reply))
    if "```" in reply and "```" not in task.description:
        raise Dropped(Reason.UNREADABLE, "Give the wording alone, with no code block.")
    if lost := sorted(old - new):
        raise Dropped(Reason.UNREADABLE, f"The new wording leaves out {', '.join(lost)}.")
    if added := sorted(new - old):
        raise Dropped(Reason.UNREADABLE, f"The new wording adds {', '.join(added)}.")
    if _words(task.description) in _words(reply) or len(reply) < len(task.description) / 2:
        raise Dropped(Reason.UNREADABLE, "Say all that the task says, in other words.")
    return {"description": reply}


def _read_constraint(task: Task, reply: str) -> dict[str, str]:
    sentences, fence, code = reply.partition("```")
    # Models like to put a heading before each of the two parts.
    lines = [re.sub(r"^[#* ]*[\w ]{0,24}(:\**|\**:)", "", line).strip() for line in sentences.split("\n")]
    requirement = " ".join(line for line in lines if line and not line.startswith("#"))
    if not fence or len(requirement.split()) < _FEWEST_WORDS:
        raise Dropped(Reason.UNREADABLE, "Give the requirement in a sentence, and then the answer in a code block.")
    description = f"{task.description.strip()}\n\nWith one change: {requirement}"
    return {"description": description, "reference": f"{extract_code(fence + code).strip()}\n"}


_READERS: dict[str, Callable[[Task, str], dict[str, str]]] = {
    "paraphrase": _read_paraphrase,
    "constraint": _read_constraint,
}


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def _write(suite: Suite, tasks: list[Task], name: str, out: Path) -> None:
    """A copy of `suite` with other tasks. It appears whole or not at all."""
    ids = [task.id for task in tasks]
    environments = {each: _from_anywhere(suite, each) for each in suite.environments}
    locks = {stem: read_text(file).splitlines() for stem, file in lists_in(suite.folder / "locks").items()}
    splits = {split: [each for each in ids if each in has] for split, has in suite.splits.items()}
    SuiteDraft(name, "", environments, locks, tasks, list(suite.knowledge), splits).write(out, as_yaml=True)


def _from_anywhere(suite: Suite, name: str) -> Environment:
    """An environment whose local packages are named by their full paths."""
    requirements, baseline = (suite.spec(name, baseline).requirements for baseline in (False, True))
    return suite.environments[name].model_copy(update={"requirements": requirements, "baseline": baseline})
