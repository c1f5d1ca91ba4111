"""The rows that each method trains on, which are also what `apigym export` writes."""

import json
import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from apigym.envs.environment import Select, as_selection
from apigym.errors import InputError, unknown
from apigym.experiments.held_out import guarded, load_split, training_tasks
from apigym.experiments.progress import Progress, quietly
from apigym.folders import require_own, write_own
from apigym.grading import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task, load_suite
from apigym.training.demonstrations import demonstrate
from apigym.training.episodes import conversations, preferences, read_episodes
from apigym.training.examples import Examples, Row
from apigym.training.settings import PREFERENCE_METHODS, Settings, settings_for
from apigym.training.splits import measure_overlap
from apigym.training.verl_rows import check_for_verl, verl_file

FORMATS = {"chat": "sft", "raft": "raft", "preference": "dpo", "prompt": "grpo", "verl": "grpo"}

_log = logging.getLogger(__name__)


def make_rows(settings: Settings, grader: Grader, tasks: Sequence[Task], progress: Progress = quietly) -> list[Row]:
    """Raises InputError if there are none."""
    played = read_episodes(settings.episodes, grader, tasks) if settings.episodes else []
    is_demonstrated = settings.method == "sft" and settings.delivery == "agentic"
    if is_demonstrated and not (played := demonstrate(settings, grader, tasks, progress)):
        raise InputError("No search for a task's own words found what it needs. Try more --top-k or --max-steps.")
    if settings.method == "sft" and played:
        if not (rows := conversations(played, settings.tool_calls)):
            raise InputError(f"None of the {len(played)} episodes passed, so there is no conversation to learn from.")
        return rows
    examples = Examples(grader.suite, guarded(grader.suite, settings.rules), grader.sandbox)
    write = {
        "sft": examples.chat,
        "raft": lambda task: examples.raft(task, settings.distractors, settings.seed),
        "grpo": examples.prompt,
    }.get(settings.method, examples.update)
    if settings.method in PREFERENCE_METHODS:
        tasks = [task for task in tasks if kind_of(task).legacy_code(task)]
    rows = preferences(played, grader)
    with progress("Writing examples", len(tasks)) as advance:
        for task in tasks:
            rows.append(write(task))
            advance("")
    if not rows:
        raise InputError(
            f"None of the {len(played)} episodes has a failed answer that can be paired with a pass. "
            "More --samples or a higher --temperature may give some."
            if played
            else "Preference pairs need graded episodes. Play some with `apigym run`, and pass the run as --episodes."
        )
    return rows


def report_overlap(suite: Suite, trained: Sequence[str]) -> list[dict[str, Any]]:
    """Log, and return, how much each held-out split has in common with the tasks whose ids are `trained`."""
    overlaps = measure_overlap(suite, [suite.tasks[task_id] for task_id in trained])
    for each in overlaps:
        _log.info("%s", each)
    if not overlaps:
        _log.info("%s has no held-out split, so scores on it after training won't show what generalises.", suite.name)
    return [each.model_dump() for each in overlaps]


def export(
    suite: str | os.PathLike[str] | Suite,
    out: str | os.PathLike[str],
    format: str = "chat",
    *,
    select: Select = None,
    tool_calls: bool = False,
    held_out: bool = False,
    sandbox: Sandbox | None = None,
    progress: Progress = quietly,
    **settings: Any,
) -> dict[str, Any]:
    """Write training data. Returns the numbers of `rows` and `tasks`, and the splits' `overlap`.

    Args:
        format: `chat` or `raft` for `SFTTrainer`, `preference` for `DPOTrainer`, or `prompt` for `GRPOTrainer`,
            all as JSON Lines. `verl` is that trainer's Parquet file, for one reply or for its agent loop.
        tool_calls: Write an episode's actions as native tool calls, and add a `tools` column.
        held_out: For verl's validation: allow any task, and hide no API.
        **settings: As for `train`, such as `episodes`, `delivery` and `knowledge`.
    """
    if format not in FORMATS:
        raise unknown("format", format, FORMATS)
    chosen, out = settings_for(FORMATS[format], tool_calls=tool_calls, **settings), Path(out).expanduser()
    if held_out and format != "verl":
        raise InputError("--held-out is for verl's validation. The other formats are only trained on.")
    loaded = load_suite(suite, select, sandbox) if held_out else load_split(suite, "train", select, sandbox)
    grader = Grader(loaded, sandbox)
    if chosen.tool_calls and format not in ("chat", "verl"):
        raise InputError("--tool-calls is for conversations, in the chat or verl format.")
    if format == "verl":
        check_for_verl(out, settings)
    _require_writable(out, chosen)
    selected = as_selection(select).apply(loaded) if held_out else training_tasks(loaded, select, chosen.allow_weaker)
    if format == "verl":
        content, task_ids = verl_file(chosen, grader, selected, held_out, progress), [task.id for task in selected]
    else:
        rows = make_rows(chosen, grader, selected, progress)
        content, task_ids = "".join(f"{json.dumps(row)}\n" for row in rows).encode(), [row["task_id"] for row in rows]
    write_own(out.parent, {out.name: content})
    tasks = sorted(set(task_ids))
    return {"rows": len(task_ids), "tasks": len(tasks), "overlap": [] if held_out else report_overlap(loaded, tasks)}


def _require_writable(out: Path, settings: Settings) -> None:
    if out.is_dir():
        raise InputError(f"{out} is a folder. Give --out the name of a file, such as {out / 'train.jsonl'}.")
    if out.exists() and any(out.resolve().parent == run.resolve() for run in settings.episodes):
        raise InputError(f"{out} is in the run that is being read. Give --out another file.")
    require_own(out.parent, [out.name])
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't write to {out.parent}: {error.strerror}.") from None
