"""verl's Parquet file. A row names its suite and holds its rules, so that the adapters need nothing else."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from apigym.envs import NovelAPIEnv, Rules
from apigym.envs.chat import user
from apigym.errors import InputError
from apigym.experiments.experiment import located
from apigym.experiments.held_out import guarded
from apigym.experiments.progress import Progress
from apigym.extras import require_extra
from apigym.grading import Grader
from apigym.records import from_settings
from apigym.tasks import Task
from apigym.training.settings import OF_ROWS, Settings, chosen

# The name of the loop's entry in verl's agent loop file.
AGENT_NAME = "apigym"


def check_for_verl(out: Path, given: dict[str, Any]) -> None:
    """Refuse a file that verl wouldn't read, and `given` settings that no row can hold."""
    require_extra("train", "pyarrow")
    if out.suffix != ".parquet":
        raise InputError("The verl format needs a file whose name ends in .parquet.")
    if others := set(chosen(given)) - OF_ROWS:
        raise InputError(f"A row for verl doesn't hold {min(others)}. Set that in verl's config.")


def verl_file(settings: Settings, grader: Grader, tasks: Sequence[Task], held_out: bool, progress: Progress) -> bytes:
    """One row for each task. None holds a reference."""
    import pyarrow.parquet

    suite, is_agentic = grader.suite, settings.delivery == "agentic"
    rules = _for_other_processes(
        from_settings(Rules, **(settings.rules if held_out else guarded(suite, settings.rules)))
    )
    env = NovelAPIEnv(suite, task_id=tasks[0].id, sandbox=grader.sandbox, **rules)
    # As text, the rules have one type in every file, so verl can join files that differ in them.
    shared = {"suite": suite.name if suite.is_shipped else str(suite.folder), "rules": json.dumps(rules)}
    rows, file = [], io.BytesIO()
    with progress("Writing examples", len(tasks)) as advance:
        for index, task in enumerate(tasks):
            row = {
                "data_source": f"apigym/{suite.name}",
                "prompt": [user(env.reset(options={"task_id": task.id})[0])],
                "ability": "code",
                "reward_model": {"style": "rule", "ground_truth": task.id},
                "extra_info": {"index": index, "task_id": task.id, "tool_calls": settings.tool_calls, **shared},
            }
            rows.append({**row, "agent_name": AGENT_NAME} if is_agentic else row)
            advance("")
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file)
    return file.getvalue()


def _for_other_processes(rules: Rules) -> dict[str, Any]:
    """The rules as JSON values, with full paths, since verl's workers start in another folder."""
    if not all(isinstance(each, str | None) for each in (rules.retriever, rules.embedder, *(rules.tools or ()))):
        raise InputError("A row can't hold a function. Give a tool, retriever or embedder by name, as file.py:name.")
    return {name: located(name, value, Path.cwd()) for name, value in rules.model_dump(mode="json").items()}
