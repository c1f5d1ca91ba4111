"""Train a model on a suite, by any method, into a folder that loads as `hf:PATH`."""

import json
import logging
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import apigym
from apigym.agents.models.replies import weights_digest
from apigym.agents.models.weights import ADAPTER, TrainedModel, explaining, lineage, read_training
from apigym.cache import digest
from apigym.envs.environment import Select
from apigym.envs.rewards import load_reward
from apigym.errors import Fault, InputError
from apigym.experiments import load_run
from apigym.experiments.held_out import load_split, training_tasks
from apigym.experiments.progress import Progress, quietly
from apigym.extras import require_extra
from apigym.grading import Grader
from apigym.records import read_text
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task
from apigym.telemetry import stop_telemetry
from apigym.training.data import report_overlap
from apigym.training.editing.editor import edit_model
from apigym.training.folder import CHECKPOINTS, claim_training, save_record
from apigym.training.memory import measure
from apigym.training.settings import EDITING_METHODS, Settings, settings_for, takes
from apigym.training.tuning import tune

_log = logging.getLogger(__name__)


def train(
    method: str,
    suite: str | os.PathLike[str] | Suite,
    model: str,
    out: str | os.PathLike[str],
    *,
    select: Select = None,
    sandbox: Sandbox | None = None,
    progress: Progress = quietly,
    **settings: Any,
) -> TrainedModel:
    """Train `model` into the folder `out`, or resume the same training there. Returns the folder's record.

    Args:
        method: `sft`, `raft`, `grpo`, `dpo`, `orpo` or `simpo`; or `grace`, `memit` or `alphaedit`.
        model: `hf:NAME_OR_PATH`. It may be the result of an earlier training.
        select: Which of the suite's training tasks: a `Selection`, or a dict of its fields.
        **settings: The flags of `apigym train`, such as `steps`, `rank` and `reward`.
    """
    out = Path(out).expanduser()
    chosen = settings_for(method, **_with_defaults_of(read_training(out), method, settings))
    grader = Grader(load_split(suite, "train", select, sandbox), sandbox)
    require_training()
    load_reward(chosen.reward)
    is_editing = method in EDITING_METHODS
    # An edit learns no answer and gets no verdict, so a test script can't mislead it.
    tasks = training_tasks(grader.suite, select, chosen.allow_weaker or is_editing)
    if chosen.steps and not chosen.episodes and not is_editing:
        # Only these have their libraries installed and their rows written.
        tasks = chosen.reached(tasks, chosen.steps)
    names = lineage(model_name(model))
    is_adapter = not is_editing and os.path.isfile(Path(names[-1], ADAPTER))
    chosen = _with_rank_of(names[-1], chosen, settings.get("rank")) if is_adapter else chosen
    record = _describe(chosen, grader.suite, tasks, names, base=names[-2 if is_adapter else -1])
    footprint = measure(names[0], 0 if is_editing else chosen.rank)
    if not ((before := read_training(out)) and before.finished):
        footprint.require()

    with claim_training(out, record) as record, _explaining_faults():
        if record.finished:
            _log.info("%s is already trained.", out)
            return record
        if is_editing:
            record = _edit(record, chosen, grader, tasks, out)
        else:
            record = tune(record, chosen, grader, tasks, out, footprint, progress)
        save_record(out, record := record.model_copy(update={"finished": True}))
        shutil.rmtree(out / CHECKPOINTS, ignore_errors=True)
    return record


def require_training() -> None:
    require_extra("train", "trl", "peft", "datasets", "accelerate")
    stop_telemetry()
    os.environ.setdefault("TRL_EXPERIMENTAL_SILENCE", "1")


def model_name(model: str) -> str:
    """A hub name, or a folder's full path, so that the result loads from anywhere."""
    if not model.startswith("hf:"):
        raise InputError(f"Training needs a model's weights. Give --model hf:NAME_OR_PATH, as in hf:{model}.")
    name = os.path.expanduser(model.removeprefix("hf:"))
    return os.path.realpath(name) if os.path.isdir(name) else name


@contextmanager
def _explaining_faults() -> Iterator[None]:
    import torch
    from safetensors import SafetensorError

    try:
        yield
    except torch.cuda.OutOfMemoryError:
        raise Fault("The GPU ran out of memory. Use a smaller model, or shorter prompts and fewer replies.") from None
    except (OSError, SafetensorError, RuntimeError) as error:
        # torch.save reports a full disk as a RuntimeError from this file of its own.
        if isinstance(error, RuntimeError) and "inline_container" not in str(error):
            raise
        raise Fault(f"Can't write the model's files ({error}). Make room, and repeat the command.") from error


def _with_defaults_of(before: TrainedModel | None, method: str, given: dict[str, Any]) -> dict[str, Any]:
    """A folder from before there was replay goes on as it began."""
    if before is None or "replay" in before.settings or "replay" not in takes(method):
        return given
    began = {"replay": "none", "max_tokens": before.settings.get("max_tokens")}
    return began | {name: value for name, value in given.items() if value is not None}


def _with_rank_of(adapter: str, settings: Settings, asked: int | None) -> Settings:
    with explaining(adapter):
        rank = json.loads(read_text(Path(adapter, ADAPTER)))["r"]
    if asked not in (None, rank):
        raise InputError(f"Training goes on with the adapter in {adapter}, whose rank is {rank}. Leave out --rank.")
    return settings.model_copy(update={"rank": rank})


def _describe(settings: Settings, suite: Suite, tasks: Sequence[Task], names: list[str], base: str) -> TrainedModel:
    """`names` is the starting model's lineage."""
    earlier = read_training(model := names[-1])
    episodes = [each.model_dump_json() for run in settings.episodes for each in load_run(run).episodes]
    return TrainedModel(
        apigym=apigym.__version__,
        method=settings.method,
        model=model,
        base=base,
        suite=suite.name,
        tasks=[task.id for task in tasks],
        earlier_tasks=sorted({*earlier.tasks, *earlier.earlier_tasks}) if earlier else [],
        settings=settings.stored(),
        digest=digest(
            [task.model_dump_json(exclude_defaults=True) for task in tasks],
            episodes,
            [weights_digest(f"hf:{name}") for name in names],
        ),
    )


def _edit(record: TrainedModel, settings: Settings, grader: Grader, tasks: list[Task], out: Path) -> TrainedModel:
    method, edit = settings.method, settings.edit
    result = edit_model(method, grader.suite, tasks, record.model, out, grader.sandbox, edit, _log.info)
    learnt = [task.id for task in tasks if task.api]
    measures = result.after.model_dump(include={"recall", "paraphrase_recall", "drift", "tokens_changed"})
    results = {"apis": result.apis, **measures, "overlap": report_overlap(grader.suite, learnt)}
    return record.model_copy(update={"tasks": learnt, "results": results})
