"""`apigym demo`."""

import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.display import console, notice, plain, progress
from apigym.cli.options import ApiBaseOption, SandboxFlags
from apigym.cli.results import indented, raise_for_errors, run_with_progress, show_episode, show_summary

if TYPE_CHECKING:
    from apigym.experiments import Experiment
    from apigym.sandbox import Sandbox
    from apigym.tasks import Selection, Suite

SMALL_MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"

# The small model copies the context and explains its code at length. On a CPU that would be most of the demo's time.
_SHORT_REPLIES = {"prefill": "```python\nresult =", "max_tokens": 48, "stop": ["\n```"]}
_STRONG_TASKS = 6
_STRONG_ARMS = [{"knowledge": "none"}, {}, {"agent": "react"}]


def demo(
    sandbox: SandboxFlags,
    model: Annotated[str, typer.Option(help="A litellm name, or hf:NAME_OR_PATH.")] = SMALL_MODEL,
    api_base: ApiBaseOption = None,
    limit: Annotated[int | None, typer.Option(min=1, help="The most tasks.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="RUN", help="Default: a new folder in runs/.")] = None,
) -> None:
    """Show what knowledge and search do for a model, on a few tasks that it doesn't know."""
    notice(f"Loading {model} and numpy. The first time, they are downloaded.")
    from apigym.experiments import load_experiment
    from apigym.experiments.report import write_page
    from apigym.tasks import Selection, load_suite

    plan, box = load_experiment("demo"), sandbox.build()
    if model.startswith("hf:HuggingFaceTB/Smol"):
        select = plan.select.model_copy(update={"limit": limit})
        real, invented = load_suite(str(plan.suite), select, box), None
        plan = plan.overridden(model=model, select=select, **_SHORT_REPLIES)
    else:
        real = load_suite("starter")
        invented = _invented(real, Selection(limit=limit or _STRONG_TASKS), [], box)
        plan = _for_a_strong_model(plan, model, invented)
    out = out or Path("runs", f"demo-{datetime.datetime.now():%Y%m%d-%H%M%S}")
    run = run_with_progress(plan, out, sandbox=box, api_base=api_base, concurrency=32)

    agentic = [episode for episode in run.episodes if episode.arm == run.manifest.arms[-1].name]
    agentic.sort(key=lambda episode: episode.task_id)
    for status in ("pass", "fail"):
        for episode in [each for each in agentic if each.status == status][:1]:
            show_episode(run, episode)
    _show_invention(real, invented or _invented(real, Selection(task=[*run.tasks][:1]), ["rename"], box), box)
    show_summary(run)
    print(f"\nThe report, with every episode: {write_page(run)}")
    raise_for_errors(run)


def _for_a_strong_model(plan: "Experiment", model: str, invented: "Suite") -> "Experiment":
    """It knows the real NumPy, and can choose its tools and take whole pages."""
    arms = [{"name": arm.name, "model": model, **own} for arm, own in zip(plan.expand(), _STRONG_ARMS, strict=True)]
    return type(plan).model_validate({"suite": str(invented.folder), "arms": arms})


def _invented(real: "Suite", select: "Selection", changes: list[str], sandbox: "Sandbox") -> "Suite":
    """It stays in the cache, so that the run can be resumed and regraded."""
    from apigym.cache import cache_dir, digest, locked
    from apigym.experiments.building import invent_suite
    from apigym.tasks import load_suite

    key = digest([task.model_dump_json() for task in select.apply(real)], changes)
    folder = cache_dir("suites", key) / "demo"
    with locked(folder.with_suffix(".lock")):
        if not (folder / "suite.yaml").exists():
            invent_suite(real, folder, 1, changes=changes, select=select, sandbox=sandbox, progress=progress)
    return load_suite(folder)


def _show_invention(real: "Suite", invented: "Suite", sandbox: "Sandbox") -> None:
    from apigym.grading import Grader

    out, task = console(), next(iter(invented.tasks.values()))
    out.print("An invented release, which no model can know\n", style="bold")
    change = f"is now {task.api}" if task.change == "rename" else f"has changed its {task.change}"
    out.print(plain(f"`apigym invent` made a fictional next NumPy, in which {task.real_api} {change}."))
    answers = {"From memory": real.task(task.invented_from or "").reference, "From its documentation": task.reference}
    for source, code in answers.items():
        verdict = Grader(invented, sandbox).grade(task, code)
        out.print(f"{source}: {verdict.label or verdict.status}{', stale' if verdict.stale else ''}", style="bold")
        out.print(indented(code, "   > "), soft_wrap=True, style="cyan")
    out.print()
