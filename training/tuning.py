"""Train a LoRA adapter with one of TRL's trainers."""

import functools
import logging
import math
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from apigym.agents.models.replies import weights_digest
from apigym.agents.models.weights import TrainedModel, context_length, lineage, load_adapter, load_weights
from apigym.errors import ApigymError, Fault, InputError
from apigym.experiments import Experiment, run_experiment
from apigym.experiments.held_out import guarded
from apigym.experiments.progress import Progress
from apigym.grading import Grader
from apigym.grading.kinds.registry import kind_of
from apigym.line_log import LineLog
from apigym.tasks import Task
from apigym.training.data import make_rows, report_overlap
from apigym.training.folder import CHECKPOINTS, EPISODES, STEPS, Step
from apigym.training.groups import Groups
from apigym.training.memory import Footprint
from apigym.training.prefix import share_prompts
from apigym.training.replay import Replay
from apigym.training.settings import PREFERENCE_METHODS, Settings
from apigym.training.trainers import fitting, give_template, make_trainer, rows_at_once, tokenised

_log = logging.getLogger(__name__)


def tune(
    record: TrainedModel,
    settings: Settings,
    grader: Grader,
    tasks: Sequence[Task],
    out: Path,
    footprint: Footprint,
    progress: Progress,
) -> TrainedModel:
    """Write the adapter into `out`, going on from any checkpoint there. Returns `record` with the results."""
    from apigym.agents.models.attention_cache import can_share

    if settings.method == "grpo":
        tasks = _gradable(grader, tasks, progress)
    if settings.method in PREFERENCE_METHODS and not settings.episodes:
        settings = _with_episodes(record.model, settings, grader, tasks, out / EPISODES, progress)
    rows = make_rows(settings, grader, tasks, progress)

    model, tokenizer = _load(record, settings)
    rows = [part for row in rows for part in (tokenised(row, tokenizer) if "messages" in row else [row])]
    context = context_length(model)
    rows, longest = fitting(rows, tokenizer, context, settings.max_tokens if settings.method == "grpo" else 0)
    total = settings.steps or math.ceil(settings.epochs * math.ceil(len(rows) / settings.batch_size))
    rows = settings.reached(rows, total)
    learnt = sorted({row["task_id"] for row in rows})
    overlap = report_overlap(grader.suite, learnt)
    recompute = _must_recompute(footprint, settings, longest, context, can_share(model))

    base = [[name, weights_digest(f"hf:{name}")] for name in lineage(record.base)]
    replay = None if settings.replay == "none" else Replay(settings, total, model, tokenizer, base, progress)
    parts, groups = {"model": model, "processing_class": tokenizer}, None
    if settings.method == "grpo":
        groups = Groups(settings, grader, [*map(grader.suite.task, learnt)], model, tokenizer)
        parts |= {"rollout_func": groups.play, "reward_funcs": groups.reward}
        rows = [{"prompt": row["task_id"]} for row in rows]
    # Unless told that the embeddings are unchanged, PEFT asks the hub at every checkpoint.
    model.save_pretrained = functools.partial(model.save_pretrained, save_embedding_layers=False)
    trainer = make_trainer(settings, total, longest, recompute, out / CHECKPOINTS, rows, **parts)
    if not recompute and can_share(model):
        share_prompts(model.get_base_model())
    _log.info("Training with %s on the %s: %d examples, %d steps.", settings.method, footprint.device, len(rows), total)
    steps = _run(trainer, out, replay, groups, progress)
    learnt = sorted({group.task_id for step in steps for group in step.groups or ()}) or learnt
    # PEFT would write its model card over a README of the user's.
    model.create_or_update_model_card = lambda folder: None
    model.save_pretrained(out, selected_adapters=["default"])
    if all(step.tied_groups == 1 for step in steps):
        _log.warning("Each task's replies all scored alike, so nothing was learnt. %s", _advice(settings, steps))
    results = {
        "examples": len(rows),
        "steps": len(steps),
        "device": footprint.device,
        "recomputed": recompute,
        "overlap": overlap,
    }
    results |= {name: sum(getattr(step, name) for step in steps) for name in ("seconds", "cpu_seconds")}
    return record.model_copy(update={"tasks": learnt, "results": results})


def _advice(settings: Settings, steps: Sequence[Step]) -> str:
    if sum(step.cut_off or 0 for step in steps) > len(steps) / 2:
        return "Most were cut off: raise --max-tokens."
    return f"Try {'--reward shaped, ' if settings.reward == 'binary' else ''}more --samples, or more sft first."


def _gradable(grader: Grader, tasks: Sequence[Task], progress: Progress) -> list[Task]:
    """Install the tasks' libraries and run their references, so that neither holds up a step."""
    kept, reason = [], ""
    with progress("Checking tasks", len(tasks)) as advance:
        for task in tasks:
            try:
                grader.reference(task)
                kept.append(task)
            except ApigymError as fault:
                _log.warning("Leaving out %s: %s", task.id, reason := str(fault))
            advance("")
    if not kept:
        raise Fault(f"None of the tasks can be graded. The last reason: {reason}")
    return kept


def _with_episodes(
    model: str, settings: Settings, grader: Grader, tasks: Sequence[Task], run: Path, progress: Progress
) -> Settings:
    """Have the model answer the tasks that bring no pair of their own."""
    if not (unpaired := [task.id for task in tasks if not kind_of(task).legacy_code(task)]):
        return settings
    sampling = settings.model_dump(include={"temperature", "max_tokens"})
    arm = {"name": "drawn", "model": f"hf:{model}", **guarded(grader.suite, settings.rules), **sampling}
    plan = {"suite": str(grader.suite.folder), "select": {"task": unpaired}, "samples": settings.samples, "arms": [arm]}
    with progress("Drawing replies", len(unpaired) * settings.samples + 1) as advance:
        run_experiment(Experiment.model_validate(plan), run, sandbox=grader.sandbox, on_progress=lambda _: advance(""))
    return settings.model_copy(update={"episodes": (run,)})


def _load(record: TrainedModel, settings: Settings) -> tuple[Any, Any]:
    """An adapter that training starts from is trained on, so that the result stands on the base model alone."""
    import peft
    import transformers

    model, tokenizer = load_weights(record.base, merged=True)
    give_template(tokenizer)
    transformers.set_seed(settings.seed)
    if record.model != record.base:
        return load_adapter(model, Path(record.model), trainable=True), tokenizer
    lora = peft.LoraConfig(
        task_type="CAUSAL_LM", r=settings.rank, lora_alpha=2 * settings.rank, target_modules="all-linear"
    )
    return peft.get_peft_model(model, lora), tokenizer


def _must_recompute(footprint: Footprint, settings: Settings, longest: int, context: int, shares: bool) -> bool:
    """Raises InputError if the longest batch fits in memory neither way."""
    rows = rows_at_once(settings)
    shared = 0
    if settings.method == "grpo":
        prompt = longest - settings.max_tokens
        shared, longest = (rows - 1) * prompt if shares else 0, min(context, prompt + settings.response_tokens)
    if footprint.device == "CPU" and footprint.needs(rows * longest, False, shared) <= footprint.free:
        return False
    footprint.require(rows * longest)
    return True


def _run(trainer: Any, out: Path, replay: Replay | None, groups: Groups | None, progress: Progress) -> list[Step]:
    from apigym.training.steps import StepKeeper, last_checkpoint

    done, checkpoint = last_checkpoint(out / CHECKPOINTS)
    log = LineLog(out / STEPS, Step)
    if done:
        _log.info("Resuming after step %d.", done)
    earlier = log.read()[:done]
    if groups:
        for step in earlier:
            groups.remember(step)
    with log.restart(earlier), progress("Steps", trainer.args.max_steps - done) as advance:

        def on_step(step: Step) -> None:
            if not math.isfinite(step.loss + (step.gradient_norm or 0)):
                # Without its checkpoints, the folder takes other settings.
                shutil.rmtree(out / CHECKPOINTS, ignore_errors=True)
                raise InputError(f"The loss or its gradient isn't finite at step {step.step}. Lower --learning-rate.")
            if groups and step.pass_rate is None:
                raise Fault(
                    f"No reply of step {step.step} could be graded. `apigym verify` on the suite may show why. "
                    "The same command resumes the training."
                )
            log.append(step)
            if groups:
                groups.remember(step)
            advance(f"loss {step.loss:.3f}" if step.reward is None else f"reward {step.reward:.3f}")

        trainer.add_callback(StepKeeper(replay, groups, on_step))
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    return log.read()
