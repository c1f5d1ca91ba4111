"""The adaptation study: what each method teaches, what that carries over to, and what is forgotten."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from apigym.agents.models.weights import lineage, read_training
from apigym.envs import Rules
from apigym.envs.environment import Select, as_selection
from apigym.errors import InputError, unknown
from apigym.experiments import Experiment, Run, run_experiment
from apigym.experiments.building.splits import split_by_api
from apigym.experiments.held_out import HELD_OUT, held_out, load_split
from apigym.experiments.progress import Progress, quietly
from apigym.folders import claim, require_own, set_aside, write_own
from apigym.records import from_settings
from apigym.retrieval.conditions import Condition
from apigym.sandbox import Sandbox
from apigym.settings import Trait, having
from apigym.tasks import Selection, Suite, Task, load_suite
from apigym.training.scores import CONTROL, MEMORY, UNTRAINED, Study, score
from apigym.training.settings import EDITING_METHODS, Settings, chosen, settings_for, takes
from apigym.training.splits import measure_overlap, with_splits
from apigym.training.start import model_name, require_training, train

DEFAULT_METHODS = ("sft", "raft", "grpo")

# Enough waiting episodes to fill each of the model's batches with prompts of like length.
_AT_ONCE = 64
_STUDY = "study.json"
_OWN_FILES = ("models", "runs", _STUDY)
# These say how replies are scored, as well as how they are trained.
_SHARED = ("knowledge", "knowledge_tokens", "max_tokens")
_log = logging.getLogger(__name__)


def run_study(
    suite: str | os.PathLike[str] | Suite,
    model: str,
    out: str | os.PathLike[str],
    methods: Sequence[str] = (),
    *,
    trained: Sequence[str] = (),
    select: Select = None,
    hold_out: str | None = None,
    prefill: str = "",
    sandbox: Sandbox | None = None,
    progress: Progress = quietly,
    **settings: Any,
) -> Study:
    """Train `model` by each method, and score it before and after. The same call resumes the study in `out`.

    Args:
        methods: Those of `train`. `sft+grpo` is GRPO from the SFT model. By default sft, raft and grpo.
        trained: Models that were already trained, as `hf:PATH`, to score beside the others.
        select: Narrows each split. Its `limit` is for each, and for the control tasks.
        hold_out: The library to keep out of training, in a suite with no `held-out-library` split.
        prefill: The text that every scored reply starts with.
        **settings: As for `train`. Each goes to the methods that take it.
    """
    given = chosen(settings)
    require_training()
    out, selection, sandbox = Path(out).expanduser(), as_selection(select), sandbox or Sandbox()
    chains = [tuple(method.split("+")) for method in methods or (() if trained else DEFAULT_METHODS)]
    by_method = _share_out(given, {method for chain in chains for method in chain})
    lineage(model_name(model))
    suite = complete_splits(load_split(suite, "test", selection, sandbox), hold_out, divide=not trained)
    for_training = _training_selection(suite, selection, bool(chains))
    parts = _parts(suite, selection, for_training)
    models = {UNTRAINED: model, **_named(trained, taken=[UNTRAINED, *map("+".join, chains)])}
    for each in models.values():
        _refuse_spoilt(suite, each)
    shown = {name: given.get(name, Settings.model_fields[name].default) for name in _SHARED}
    scorer = _Scorer(suite, parts, selection.limit, {**shown, "prefill": prefill}, out, sandbox, progress)
    scorer.plans(model)

    with claim(out, lambda names: all(name in _OWN_FILES or name.startswith((".", "earlier-")) for name in names)):
        set_aside(out, [_STUDY], _STUDY, b'"overlap":')
        require_own(out, [_STUDY])
        for chain in dict.fromkeys(each[:length] for each in chains for length in range(1, len(each) + 1)):
            start = models["+".join(chain[:-1]) or UNTRAINED]
            folder = out / "models" / "+".join(chain)
            _log.info("Training %s.", folder.name)
            options = {"select": for_training, "sandbox": sandbox, "progress": progress, **by_method[chain[-1]]}
            train(chain[-1], suite, start, folder, **options)
            models[folder.name] = f"hf:{folder}"
        runs = {name: scorer.play(name, each) for name, each in models.items()}

        learnt = {name: _learnt(suite, each) for name, each in models.items()}
        study = Study(
            suite=suite.name,
            models=models,
            splits={name: [task.id for task in tasks] for name, tasks in parts.items()},
            overlap=measure_overlap(suite, [task for tasks in learnt.values() for task in tasks or ()]),
            scores=score(runs, parts, learnt),
        )
        write_own(out, {_STUDY: study.model_dump_json(indent=2).encode()})
    return study


def complete_splits(suite: Suite, hold_out: str | None = None, divide: bool = True) -> Suite:
    """The suite with the splits that it lacks, made out of its training tasks.

    Without `divide`, the training tasks stay whole, as they must where a model has already learnt from them.
    """
    kept = held_out(suite)
    pool = [task for task in suite.tasks.values() if task.id in suite.splits.get("train", suite.tasks)]
    pool = [task for task in pool if task.id not in kept]
    splits = dict(suite.splits)
    if hold_out:
        libraries = {task.id: suite.environments[task.environment].library for task in suite.tasks.values()}
        if hold_out not in libraries.values():
            raise unknown("library", hold_out, sorted(set(libraries.values())))
        library = frozenset(task_id for task_id, name in libraries.items() if name == hold_out)
        splits = {name: ids - library if name in HELD_OUT else ids for name, ids in splits.items()}
        splits["held-out-library"] = library | splits.get("held-out-library", frozenset())
        pool = [task for task in pool if task.id not in library]
    if divide and "test" not in splits:
        splits["test"] = frozenset(split_by_api(pool)["test"])
        pool = [task for task in pool if task.id not in splits["test"]]
    if divide and "memory" not in splits:
        by_api = defaultdict(list)
        for task in pool:
            by_api[task.subject or task.id].append(task.id)
        splits["memory"] = frozenset(ids[-1] for ids in by_api.values() if len(ids) > 1)
        pool = [task for task in pool if task.id not in splits["memory"]]
    if divide and not pool:
        raise InputError(f"No task of {suite.name} is left to train on, once the others are held out.")
    return with_splits(suite, {**splits, "train": frozenset(task.id for task in pool)})


@dataclass
class _Scorer:
    suite: Suite
    parts: dict[str, list[Task]]
    limit: int | None
    settings: dict[str, Any]
    out: Path
    sandbox: Sandbox
    progress: Progress

    def plans(self, model: str) -> dict[str, Experiment]:
        """The held-out tasks with the bundle and without it, and the control tasks, by the names of their runs."""
        if not (condition := Condition.parse(self.settings["knowledge"])):
            raise InputError("The study scores with and without knowledge. Give --knowledge the condition with it.")
        arm = {**self.settings, "model": f"hf:{model_name(model)}"}
        # After a code block, small models go on to explain it until they run out of tokens.
        arm["stop"] = ["\n```"] if arm["prefill"].startswith("```") else []
        own = {"suite": str(self.suite.folder), "select": {"task": [t.id for ts in self.parts.values() for t in ts]}}
        control = {"suite": CONTROL, "select": {"limit": self.limit}}
        return {
            name: from_settings(Experiment, arms=[{**arm, "knowledge": "none" if name == CONTROL else name}], **tasks)
            for name, tasks in {str(condition): own, "none": own, CONTROL: control}.items()
        }

    def play(self, name: str, model: str) -> dict[str, Run]:
        return {kind: self.run(name, kind, plan) for kind, plan in self.plans(model).items()}

    def run(self, name: str, kind: str, plan: Experiment) -> Run:
        total, folder = len(plan.select.apply(load_suite(str(plan.suite)))), self.out / "runs" / name / kind
        with self.progress(f"Scoring {name} ({kind})", total + 1) as advance:
            return run_experiment(
                plan, folder, sandbox=self.sandbox, concurrency=_AT_ONCE, on_progress=lambda _: advance("")
            )


def _share_out(given: dict[str, Any], methods: set[str]) -> dict[str, dict[str, Any]]:
    """Each method's own settings, checked. Unless it has tools, SFT keeps its prompt without knowledge."""
    by_method = {method: {name: given[name] for name in takes(method) if name in given} for method in methods}
    is_agentic, playing = given.get("delivery") == "agentic", methods & {"sft", "grpo"}
    if not is_agentic:
        by_method.get("sft", {}).pop("knowledge", None)
    for method in methods - playing if is_agentic and playing else ():
        dropped = set() if method in EDITING_METHODS else {"delivery", *having(Rules, Trait.SEARCH)}
        by_method[method] = {name: value for name, value in by_method[method].items() if name not in dropped}
    # An edit's steps and rate are on another scale than a LoRA's, so one value can't serve both.
    for method in methods & set(EDITING_METHODS) if methods - set(EDITING_METHODS) else ():
        by_method[method] = {
            name: value for name, value in by_method[method].items() if name not in ("steps", "learning_rate")
        }
    for name in set(given) - set(_SHARED):
        if not any(name in own for own in by_method.values()):
            raise InputError(f"--{name.replace('_', '-')} does nothing for any method that this study trains.")
    for method, own in by_method.items():
        settings_for(method, **own)
    return by_method


def _training_selection(suite: Suite, selection: Selection, trains: bool) -> Selection:
    """Naming held-out tasks or splits narrows what is scored, and not what is trained on."""
    tasks = tuple(each for each in selection.task if each in suite.splits["train"])
    if trains and selection.task and not tasks:
        raise InputError("None of the tasks that --task names is a training task.")
    splits = (*(name for name in selection.split if name not in HELD_OUT and not name.endswith("_test")), "train")
    return selection.model_copy(update={"task": tasks, "split": splits})


def _parts(suite: Suite, selection: Selection, for_training: Selection) -> dict[str, list[Task]]:
    matching = selection.model_copy(update={"limit": None}).apply(suite)
    parts = {name: [task for task in matching if task.id in suite.splits.get(name, ())] for name in HELD_OUT}
    if not any(parts.values()):
        raise InputError(f"None of the selected tasks of {suite.name} is held out, so there is nothing to score.")
    for name in (name for name in HELD_OUT if not parts[name]):
        hint = " --hold-out LIBRARY makes that split." if name == "held-out-library" else ""
        _log.info("No selected task is in the split %s, so the study goes without it.%s", name, hint)
    # A limit should keep the memory tasks whose APIs are trained on. A study that only scores may have no such task.
    with suppress(InputError):
        taught = {task.subject for task in for_training.apply(suite)}
        parts[MEMORY].sort(key=lambda task: task.subject not in taught)
    return {name: tasks[: selection.limit] for name, tasks in parts.items() if tasks}


def _named(trained: Sequence[str], taken: list[str]) -> dict[str, str]:
    """Models that were trained before, by their folders' names."""
    models: dict[str, str] = {}
    for model in (each if each.startswith("hf:") else f"hf:{each}" for each in trained):
        name = re.sub(r"[^\w.+-]", "-", Path(lineage(model_name(model))[-1]).name)
        if name in (*taken, *models):
            raise InputError(f"Two models of the study would be named {name!r}. Rename the folder of {model}.")
        models[name] = model
    return models


def _refuse_spoilt(suite: Suite, model: str) -> None:
    kept = held_out(suite)
    if seen := [task.id for task in _learnt(suite, model) or () if task.id in kept]:
        raise InputError(f"{model} was trained on {min(seen)}, which this study holds out as {kept[min(seen)]}.")


def _learnt(suite: Suite, model: str) -> list[Task] | None:
    """The suite's tasks that a model learnt from. None if `apigym train` didn't make it."""
    if not (record := read_training(model_name(model))):
        return None
    return [suite.tasks[each] for each in (*record.tasks, *record.earlier_tasks) if each in suite.tasks]
