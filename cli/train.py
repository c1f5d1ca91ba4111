"""`apigym train`."""

from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from apigym.cli.display import notice, progress, show_json, show_table
from apigym.cli.flags import Fields, Flags
from apigym.cli.options import JsonFlag, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.text import counted

ModelOption = Annotated[str, typer.Option(help="hf:NAME_OR_PATH. It may be the result of an earlier training.")]

_MOST_ROWS = 10
_SHOWN = ("loss", "reward", "pass_rate", "hit_rate", "stale", "cut_off", "tied_groups", "margin", "seconds")


class TrainingFlags(Flags):
    topic = "Training"

    @staticmethod
    def fields() -> Fields:
        from apigym.envs import Rules
        from apigym.training.settings import described

        return {name: field for name, field in described().items() if name not in Rules.model_fields}


class PromptFlags(Flags):
    topic = "What the model sees and may do"

    @staticmethod
    def fields() -> Fields:
        from apigym.envs import Rules
        from apigym.training.settings import described

        return {name: field for name, field in described().items() if name in Rules.model_fields}


def train(
    method: Annotated[
        str, typer.Argument(metavar="METHOD", help="sft, raft, grpo, dpo, orpo, simpo, grace, memit or alphaedit.")
    ],
    suite: SuiteArgument,
    model: ModelOption,
    out: Annotated[Path, typer.Option(metavar="MODEL", help="The folder for the result. The same command resumes it.")],
    training: TrainingFlags,
    rules: PromptFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    json: JsonFlag = False,
) -> None:
    """Train or edit a model on a suite's training tasks. The result loads as --model hf:MODEL."""
    from apigym.training import train
    from apigym.training.editing.result import read_edit_result
    from apigym.training.settings import EDITING_METHODS

    options = {"select": selection.build(), "sandbox": sandbox.build(), **training, **rules}
    try:
        record = train(method, suite, model, out, progress=progress, **options)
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
    notice(f"Trained on {counted(len(record.tasks), 'task')}. Use the result as --model hf:{out}")


def _show_steps(out: Path) -> None:
    from apigym.line_log import LineLog
    from apigym.training.folder import STEPS, Step

    steps = LineLog(out / STEPS, Step).read()
    names = [name for name in _SHOWN if steps and all(getattr(step, name) is not None for step in steps)]
    size = -(-len(steps) // _MOST_ROWS) or 1
    rows = []
    for part in (steps[start : start + size] for start in range(0, len(steps), size)):
        span = f"{part[0].step}-{part[-1].step}" if len(part) > 1 else part[0].step
        rows.append([span, *(f"{fmean(getattr(step, name) for step in part):.3f}" for name in names)])
    show_table(["steps", *(name.replace("_", " ") for name in names)], rows, "Means for each step")
