"""`apigym run` and `apigym regrade`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from apigym.cli.display import notice, plain, progress, show_json
from apigym.cli.flags import Fields, Flags
from apigym.cli.options import JsonFlag, RuleFlags, SandboxFlags, SelectionFlags, build_if_recipe
from apigym.cli.results import raise_for_errors, run_with_progress, show_run
from apigym.errors import InputError
from apigym.redaction import redact

if TYPE_CHECKING:
    from apigym.experiments.estimate import RunEstimate

_OUT = "The folder for the run. The same command resumes it."

OutOption = Annotated[Path, typer.Option(metavar="RUN", help=_OUT)]


class AgentFlags(Flags):
    topic, compares = "The agent and its model", True

    @staticmethod
    def fields() -> Fields:
        from apigym.experiments import Arm

        return {name: field for name, field in Arm.model_fields.items() if name not in RuleFlags.fields()}


def run(
    agents: AgentFlags,
    rules: RuleFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    suite: Annotated[str | None, typer.Argument(metavar="SUITE", help="A suite, or an experiment file.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="RUN", help=f"{_OUT} Required, except with --dry-run.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show how many episodes are left to play, and what they may cost.")
    ] = False,
    experiment: Annotated[
        str | None, typer.Option(help="An experiment file, or conditions, delivery, demo, retrieval or toolscan.")
    ] = None,
    samples: Annotated[int | None, typer.Option(help="Episodes for each task in each arm. Default: 1.")] = None,
    concurrency: Annotated[int, typer.Option(min=1, help="Requests to the model at once.")] = 16,
    api_base: Annotated[list[str] | None, typer.Option(help="The address of an OpenAI-compatible server.")] = None,
    retries: Annotated[int, typer.Option(min=0, help="Retries of a rate limit, time-out or server error.")] = 5,
    token_limit: Annotated[int | None, typer.Option(min=0, help="Stop once the run has used this many tokens.")] = None,
    cost_limit: Annotated[
        float | None, typer.Option(min=0, help="Stop once the run has cost this many dollars.")
    ] = None,
    episode_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time that an agent may itself use in an episode.")
    ] = 1800,
    server_moved: Annotated[
        bool, typer.Option("--server-moved", help="Resume although a model's address has changed.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Run agents on a suite, and store every episode.

    Repeat a flag of the agent, or of what it sees, to get an arm for each value: `--max-steps 2 --max-steps 8`. Flags
    marked as repeatable make one list instead. Flags replace the settings of an experiment file.
    """
    if out is None and not dry_run:
        raise InputError("Missing option '--out': the folder for the run. Only --dry-run needs none.")
    notice("Loading the agents, models and tasks.")
    from apigym.experiments import Experiment, estimate_run, load_experiment

    path = Path(os.path.expanduser(suite or ""))
    if not experiment and (path.is_file() or path.suffix in (".yaml", ".yml")) and path.stem != "suite":
        suite, experiment = None, suite
    plan = load_experiment(experiment) if experiment else Experiment()
    select = plan.select.model_copy(update=selection.build().model_dump(exclude_unset=True))
    # One address serves every arm that has none of its own. Several are compared, as any setting's values are.
    server = api_base[0] if api_base and len(api_base) == 1 else None
    if api_base and not server:
        agents["api_base"] = api_base
    plan = plan.overridden(suite=suite, select=select, samples=samples, **agents, **rules)
    if plan.suite:
        build_if_recipe(plan.suite, plan.select, sandbox)
    limits = {"token_limit": token_limit, "cost_limit": cost_limit, "retries": retries}
    limits |= {"episode_timeout": episode_timeout, "server_moved": server_moved}
    chosen = sandbox.build()
    if dry_run or out is None:
        _show_estimate(estimate_run(plan, out, sandbox=chosen, api_base=server), limits, json)
        return
    if sandbox.get("executor") == "ray" and concurrency < chosen.workers:
        notice(f"{concurrency} episodes at once can't keep {chosen.workers} workers busy. Raise --concurrency.")
    result = run_with_progress(plan, out, sandbox=chosen, concurrency=concurrency, api_base=server, **limits)
    show_run(result, json)
    raise_for_errors(result)


def _show_estimate(estimate: "RunEstimate", limits: dict[str, Any], json: bool) -> None:
    from apigym.cli.estimate import describe, on_limits, records

    if json:
        for record in records(estimate):
            show_json(record)
        return
    for line in [*describe(estimate), *on_limits(estimate, limits)]:
        print(plain(redact(line)))


def regrade(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    out: OutOption,
    sandbox: SandboxFlags,
    suite: Annotated[str | None, typer.Option(help="Default: the suite that the run used.")] = None,
    json: JsonFlag = False,
) -> None:
    """Grade a stored run's answers again, into a new run. No model is called."""
    from apigym.experiments import load_run
    from apigym.experiments.regrading import regrade_run

    original = load_run(run)
    with progress("Grading", len(original.episodes)) as advance:
        result = regrade_run(original, out, suite, sandbox.build(), lambda: advance(""))
    show_run(result, json)
    before = {episode.key: (episode.status, episode.label) for episode in original.episodes}
    changed = sum(before.get(episode.key) != (episode.status, episode.label) for episode in result.episodes)
    (notice if json else print)(f"{changed} of {len(result.episodes)} verdicts changed.")
    raise_for_errors(result)
