"""`apigym demo`."""

import datetime
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import notice
from apigym.cli.options import ApiBaseOption, SandboxFlags
from apigym.cli.results import raise_for_errors, run_with_progress, show_episode, show_summary

SMALL_MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"

# The small model copies the context and explains its code at length. On a CPU that would be most of the demo's time.
_SHORT_REPLIES = {"prefill": "```python\nresult =", "max_tokens": 64, "stop": ["\n```"]}


def demo(
    sandbox: SandboxFlags,
    model: Annotated[str, typer.Option(help="A litellm name, or hf:NAME_OR_PATH.")] = SMALL_MODEL,
    api_base: ApiBaseOption = None,
    limit: Annotated[int | None, typer.Option(min=1, help="How many of the starter tasks. Default: 6.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="RUN", help="Default: a new folder in runs/.")] = None,
) -> None:
    """Show what knowledge and search do for a model, on a few starter tasks."""
    notice(f"Loading {model} and numpy. The first time, they are downloaded.")
    from apigym.experiments import load_experiment
    from apigym.experiments.report import write_page

    plan = load_experiment("demo")
    select = plan.select.model_copy(update={"limit": limit or plan.select.limit})
    plan = plan.overridden(
        model=model, select=select, **(_SHORT_REPLIES if model.startswith("hf:HuggingFaceTB/Smol") else {})
    )
    out = out or Path("runs", f"demo-{datetime.datetime.now():%Y%m%d-%H%M%S}")
    run = run_with_progress(plan, out, sandbox=sandbox.build(), api_base=api_base, concurrency=32)
    show_summary(run)
    agentic = [episode for episode in run.episodes if episode.arm == run.manifest.arms[-1].name]
    show_episode(run, max(agentic, key=lambda episode: (episode.status == "pass", len(episode.turns), episode.task_id)))
    print(f"\nThe report, with every episode: {write_page(run)}")
    raise_for_errors(run)
