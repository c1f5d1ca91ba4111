"""`apigym run` and `apigym regrade`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from apigym.cli.display import notice, progress, show_json
from apigym.cli.options import ApiBaseOption, JsonFlag, SandboxFlags, SelectionFlags, build_if_recipe
from apigym.cli.results import raise_for_errors, run_with_progress, show_summary

OutOption = Annotated[Path, typer.Option(metavar="RUN", help="The folder for the run. The same command resumes it.")]


@dataclass
class ArmFlags:
    """A flag that is given more than once gives an arm for each value."""

    model: Annotated[list[str] | None, typer.Option(help="A litellm name, or hf:NAME_OR_PATH. Repeatable.")] = None
    agent: Annotated[
        list[str] | None, typer.Option(help="direct (default), repair, react, a plug-in, or file.py:name. Repeatable.")
    ] = None
    knowledge: Annotated[
        list[str] | None, typer.Option(help="none, S_name, Full (default), or as in S+E. Repeatable.")
    ] = None
    delivery: Annotated[list[str] | None, typer.Option(help="oracle, retrieved or agentic. Repeatable.")] = None
    max_steps: Annotated[list[int] | None, typer.Option(help="Steps in an episode. Default: 10. Repeatable.")] = None
    submissions: Annotated[
        list[int] | None, typer.Option(help="Submissions in an episode. Default: 1. Repeatable.")
    ] = None
    feedback: Annotated[
        list[str] | None, typer.Option(help="After a failed one: none, output or label. Repeatable.")
    ] = None
    scope: Annotated[list[str] | None, typer.Option(help="What is searched: library or novel. Repeatable.")] = None
    retriever: Annotated[list[str] | None, typer.Option(help="A retriever's name, or file.py:name. Repeatable.")] = None
    embedder: Annotated[str | None, typer.Option(help="A sentence-transformers model, or file.py:name.")] = None
    top_k: Annotated[int | None, typer.Option(help="Hits that `retrieved` delivers. Default: 5.")] = None
    knowledge_tokens: Annotated[int | None, typer.Option(help="The budget for knowledge. Default: 3000.")] = None
    tools: Annotated[str | None, typer.Option(help="The tools on offer, as in search,read,run,submit.")] = None
    temperature: Annotated[float | None, typer.Option(help="Default: 0, or 0.8 with more than one sample.")] = None
    max_tokens: Annotated[int | None, typer.Option(help="The longest reply. Default: 4096.")] = None
    prefill: Annotated[str | None, typer.Option(help="Text that every reply starts with.")] = None
    stop: Annotated[list[str] | None, typer.Option(help="Text that ends a reply. Repeatable, for one arm.")] = None


def run(
    out: OutOption,
    arms: ArmFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    suite: Annotated[str | None, typer.Argument(metavar="SUITE", help="A suite, or an experiment file.")] = None,
    experiment: Annotated[
        str | None, typer.Option(help="An experiment file, or conditions, delivery or toolscan.")
    ] = None,
    samples: Annotated[int | None, typer.Option(help="Episodes for each task in each arm. Default: 1.")] = None,
    concurrency: Annotated[int, typer.Option(min=1, help="Episodes at once.")] = 16,
    api_base: ApiBaseOption = None,
    retries: Annotated[int, typer.Option(min=0, help="Retries of a rate limit, time-out or server error.")] = 5,
    token_limit: Annotated[int | None, typer.Option(min=0, help="Stop once the run has used this many tokens.")] = None,
    cost_limit: Annotated[
        float | None, typer.Option(min=0, help="Stop once the run has cost this many dollars.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Run agents on a suite, and store every episode. Flags replace the settings of an experiment file."""
    from apigym.experiments import Experiment, load_experiment

    if suite and not experiment and Path(suite).is_file() and Path(suite).name != "suite.yaml":
        suite, experiment = None, suite
    plan = load_experiment(experiment) if experiment else Experiment()
    select = plan.select.model_copy(update=selection.build().model_dump(exclude_unset=True))
    plan = plan.overridden(suite=suite, select=select, samples=samples, **vars(arms))
    if plan.suite:
        build_if_recipe(plan.suite, plan.select, sandbox)
    limits = {"token_limit": token_limit, "cost_limit": cost_limit, "retries": retries}
    chosen = sandbox.build()
    if sandbox.executor != "local" and concurrency < chosen.workers:
        notice(f"{concurrency} episodes at once can't keep {chosen.workers} workers busy. Raise --concurrency.")
    result = run_with_progress(plan, out, sandbox=chosen, concurrency=concurrency, api_base=api_base, **limits)
    if json:
        for episode in result.episodes:
            show_json(episode.model_dump(mode="json"))
    else:
        show_summary(result)
    raise_for_errors(result)


def regrade(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    out: OutOption,
    sandbox: SandboxFlags,
    suite: Annotated[str | None, typer.Option(help="Default: the suite that the run used.")] = None,
) -> None:
    """Grade a stored run's answers again, into a new run. No model is called."""
    from apigym.experiments import load_run
    from apigym.experiments.regrading import regrade_run

    original = load_run(run)
    with progress("Grading", len(original.episodes)) as advance:
        result = regrade_run(original, out, suite, sandbox.build(), lambda: advance(""))
    show_summary(result)
    before = {episode.key: (episode.status, episode.label) for episode in original.episodes}
    changed = sum(before.get(episode.key) != (episode.status, episode.label) for episode in result.episodes)
    print(f"{changed} of {len(result.episodes)} verdicts changed.")
    raise_for_errors(result)
