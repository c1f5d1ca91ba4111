"""`apigym adapt`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.cli.train import ModelOption, PromptFlags, TrainingFlags
from apigym.errors import Fault

if TYPE_CHECKING:
    from apigym.training.scores import Score


def adapt(
    suite: SuiteArgument,
    model: ModelOption,
    out: Annotated[Path, typer.Option(metavar="STUDY", help="The folder for the study. The same command resumes it.")],
    training: TrainingFlags,
    rules: PromptFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    method: Annotated[
        list[str] | None,
        typer.Option(help="One of `apigym train`, or a chain such as sft+grpo. Repeatable. Default: sft, raft, grpo."),
    ] = None,
    trained: Annotated[
        list[str] | None, typer.Option(metavar="hf:PATH", help="Also score this model, trained before. Repeatable.")
    ] = None,
    hold_out: Annotated[str | None, typer.Option(metavar="LIBRARY", help="Keep this library out of training.")] = None,
    prefill: Annotated[str, typer.Option(help="The text that every scored reply starts with.")] = "",
    json: JsonFlag = False,
) -> None:
    """Train by each method, and score each on trained APIs, new APIs, a new library and ordinary coding tasks."""
    from apigym.training import run_study

    options = {"trained": trained or (), "hold_out": hold_out, "prefill": prefill, **training, **rules}
    options |= {"select": selection.build(), "sandbox": sandbox.build()}
    try:
        study = run_study(suite, model, out, method or (), progress=progress, **options)
    except KeyboardInterrupt:
        notice("Stopped. The same command resumes the study.")
        raise
    if json:
        for score in study.scores:
            show_json(score.model_dump())
    else:
        columns = ["split", "knowledge", "model", "tasks", "pass@1 (95% interval)", "change in points"]
        show_table(columns, map(_row, study.scores), f"{study.suite}, {model}")
    for overlap in study.overlap:
        notice(str(overlap))
    if errors := sum(score.errors for score in study.scores):
        raise Fault(f"{errors} episodes ended in an error and weren't scored. The same command plays them again.")


def _row(score: "Score") -> list[object]:
    rate = _estimate("{:.1f}", score.pass_rate, score.low, score.high)
    change = _estimate("{:+.1f}", score.change, score.change_low, score.change_high)
    return [score.split, score.knowledge, score.model, score.tasks, rate, change]


def _estimate(form: str, *shares: float | None) -> str:
    value, low, high = ("" if share is None else form.format(100 * share) for share in shares)
    return f"{value} ({low} to {high})" if low else value
