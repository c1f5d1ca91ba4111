"""`apigym train`."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument

ModelOption = Annotated[str, typer.Option(help="hf:NAME_OR_PATH. It may be the result of an earlier training.")]
EpisodesOption = Annotated[
    list[Path] | None, typer.Option(metavar="RUN", help="Learn from this run's graded episodes. Repeatable.")
]

_MOST_ROWS = 10


@dataclass
class DataFlags:
    knowledge: Annotated[
        str | None, typer.Option(help="The knowledge in the prompts. Default: none for sft, else Full.")
    ] = None
    delivery: Annotated[str | None, typer.Option(help="oracle (default), retrieved or, for grpo, agentic.")] = None
    knowledge_tokens: Annotated[
        int | None, typer.Option(help="The budget for knowledge; in raft, for each bundle. Default: 500.")
    ] = None
    distractors: Annotated[int | None, typer.Option(help="raft: other APIs' bundles in a prompt. Default: 2.")] = None
    seed: Annotated[int | None, typer.Option(help="Default: 0.")] = None
    allow_weaker: Annotated[
        bool, typer.Option("--allow-weaker", help="Also train on tasks that a test script grades.")
    ] = False


@dataclass
class TrainingFlags:
    steps: Annotated[int | None, typer.Option(help="Optimiser steps, in place of --epochs.")] = None
    epochs: Annotated[float | None, typer.Option(help="Passes over the data. Default: 3.")] = None
    learning_rate: Annotated[float | None, typer.Option(help="Default: the method's.")] = None
    rank: Annotated[int | None, typer.Option(help="The LoRA's rank. Default: 64.")] = None
    batch_size: Annotated[int | None, typer.Option(help="Examples or pairs in a step (4), or tasks for grpo (2).")] = (
        None
    )
    reward: Annotated[str | None, typer.Option(help="grpo: binary (default), shaped, or file.py:name.")] = None
    step_cost: Annotated[float | None, typer.Option(help="grpo: the cost of each agentic step but the first.")] = None
    samples: Annotated[int | None, typer.Option(help="Replies drawn for a task: 8 for grpo, 2 for pairs.")] = None
    temperature: Annotated[float | None, typer.Option(help="Of the replies drawn. Default: 1.")] = None
    max_tokens: Annotated[int | None, typer.Option(help="The longest reply. Default: 256.")] = None
    beta: Annotated[float | None, typer.Option(help="Default: 0.1 for dpo and orpo, 2 for simpo, 0 for grpo.")] = None
    corpus: Annotated[Path | None, typer.Option(help="memit, alphaedit: text for the second moments.")] = None
    corpus_tokens: Annotated[int | None, typer.Option(help="memit, alphaedit: how much of the corpus to read.")] = None
    caution: Annotated[float | None, typer.Option(help="memit, alphaedit: more gives a smaller update.")] = None
    threshold: Annotated[float | None, typer.Option(help="alphaedit: the null space's eigenvalues. Default: 0.02.")] = (
        None
    )
    radius: Annotated[float | None, typer.Option(help="grace: a new entry's radius, as a share of a key's length.")] = (
        None
    )
    layer: Annotated[list[int] | None, typer.Option(help="Editing: a layer to edit. Repeatable.")] = None


def train(
    method: Annotated[
        str, typer.Argument(metavar="METHOD", help="sft, raft, grpo, dpo, orpo, simpo, grace, memit or alphaedit.")
    ],
    suite: SuiteArgument,
    model: ModelOption,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The folder for the result. The same command resumes it.")],
    training: TrainingFlags,
    data: DataFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    episodes: EpisodesOption = None,
    json: JsonFlag = False,
) -> None:
    """Train or edit a model on a suite's training tasks. The result loads as --model hf:MODEL."""
    from apigym.training import train
    from apigym.training.editing.result import read_edit_result
    from apigym.training.settings import EDITING_METHODS

    settings = {**vars(training), **vars(data), "episodes": episodes}
    try:
        record = train(
            method, suite, model, out, select=selection.build(), sandbox=sandbox.build(), progress=progress, **settings
        )
    except KeyboardInterrupt:
        notice("Stopped. The same command resumes the training.")
        raise
    if json:
        show_json(record.model_dump(mode="json"))
    elif method in EDITING_METHODS:
        header, *rows = read_edit_result(out.expanduser()).table()
        show_table(header, rows)
    else:
        _show_steps(out.expanduser())
    notice(f"Trained on {len(record.tasks)} tasks. Use the result as --model hf:{out}")


def _show_steps(out: Path) -> None:
    from apigym.line_log import LineLog
    from apigym.training.folder import STEPS, Step

    steps = LineLog(out / STEPS, Step).read()
    names: tuple[str, ...] = ("loss", "reward", "margin", "seconds", "grading_seconds")
    names = tuple(name for name in names if steps and all(getattr(step, name) is not None for step in steps))
    size = -(-len(steps) // _MOST_ROWS) or 1
    rows = []
    for part in (steps[start : start + size] for start in range(0, len(steps), size)):
        span = f"{part[0].step}-{part[-1].step}" if len(part) > 1 else part[0].step
        rows.append([span, *(f"{fmean(getattr(step, name) for step in part):.3f}" for name in names)])
    show_table(["steps", *(name.replace("_", " ") for name in names)], rows, "Means for each step")
