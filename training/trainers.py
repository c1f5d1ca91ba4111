"""Set up TRL's trainer for a method."""

import json
import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from apigym.agents.models.chat_templates import shared_length, takes_tools, with_call_ids
from apigym.errors import InputError
from apigym.training.examples import Row
from apigym.training.settings import PREFERENCE_METHODS, Settings

# SimPO's target margin, as a share of beta.
_MARGIN_PER_BETA = 0.5
_NO_LABEL = -100
_log = logging.getLogger(__name__)


def give_template(tokenizer: Any) -> None:
    """A model with no chat template is trained on the plain text that it is later prompted with."""
    if tokenizer.chat_template:
        return
    has_start = tokenizer("a")["input_ids"][0] == tokenizer.bos_token_id
    tokenizer.chat_template = ("{{ bos_token }}" if has_start else "") + (
        "{% for message in messages %}{{ message.content }}"
        "{{ eos_token if loop.last and message.role == 'assistant' else '\n\n' }}{% endfor %}"
    )


def tokenised(row: Row, tokenizer: Any) -> list[Row]:
    """A conversation as tokens, with labels for its replies alone, but for those that have a `weight` of 0.

    Each reply follows exactly the prompt that the model would get. So where the template rewrites earlier turns, a
    conversation takes several rows.
    """
    if (tools := json.loads(row.get("tools", "[]")) or None) and not takes_tools(tokenizer):
        raise InputError("This model's chat template has no tool calls. Leave out --tool-calls, to have them as text.")

    def encode(messages: list[Row], **options: bool) -> list[int]:
        return list(tokenizer.apply_chat_template(messages, tools=tools, return_dict=True, **options)["input_ids"])

    rows: list[Row] = []
    for count, message in enumerate(messages := with_call_ids(row["messages"])):
        if message["role"] == "assistant" and message.get("weight", 1):
            whole = encode(messages[: count + 1])
            start = shared_length(encode(messages[:count], add_generation_prompt=True), whole)
            goes_on = rows and whole[: len(rows[-1]["input_ids"])] == rows[-1]["input_ids"]
            labels = rows.pop()["labels"] if goes_on else []
            labels += [_NO_LABEL] * (start - len(labels))
            rows.append({"task_id": row["task_id"], "input_ids": whole, "labels": labels + whole[len(labels) :]})
    return rows


def fitting(rows: Sequence[Row], tokenizer: Any, context: int, room: int) -> tuple[list[Row], int]:
    """The rows that fit the context with `room` tokens to spare, and the longest one's length. None is ever cut."""

    def length(row: Row) -> int:
        if "input_ids" in row:
            return len(row["input_ids"])
        endings = [row[name] for name in ("chosen", "rejected") if name in row] or [[]]
        chats = [row["prompt"] + ending for ending in endings]
        texts = tokenizer.apply_chat_template(chats, tokenize=False, add_generation_prompt=bool(room))
        return room + max(map(len, tokenizer(texts)["input_ids"]))

    lengths = [*map(length, rows)]
    kept = [row for row, size in zip(rows, lengths, strict=True) if size <= context]
    if not kept:
        raise InputError(
            f"The shortest example has {min(lengths)} tokens, and the model takes {context}. "
            "Lower --knowledge-tokens or --max-tokens, or use a model with a longer context."
        )
    if len(kept) < len(rows):
        _log.warning("Leaving out %d examples of more than the model's %d tokens.", len(rows) - len(kept), context)
    return kept, max(size for size in lengths if size <= context)


def rows_at_once(settings: Settings) -> int:
    """The sequences in one forward pass: an example, a pair, a task's replies, or two of its long episodes."""
    if settings.method != "grpo":
        return 2 if settings.method in PREFERENCE_METHODS else 1
    return math.gcd(settings.samples, 2) if settings.delivery == "agentic" else settings.samples


def make_trainer(
    settings: Settings, steps: int, longest: int, recompute: bool, folder: Path, rows: Sequence[Row], **parts: Any
) -> Any:
    """`parts` go to the trainer as they are: the `model`, its `processing_class`, and GRPO's source of reward."""
    import datasets
    import torch
    import transformers

    on_gpu = torch.cuda.is_available()
    trainer_class, config_class, own = _for_method(settings, longest)
    has_new_name = "activation_checkpointing" in config_class.__dataclass_fields__
    common: dict[str, Any] = {
        "output_dir": str(folder),
        "max_steps": steps,
        "learning_rate": settings.learning_rate,
        "per_device_train_batch_size": 1,
        "gradient_accumulation_steps": min(settings.batch_size, len(rows)),
        "seed": settings.seed,
        "use_cpu": not on_gpu,
        "bf16": on_gpu and torch.cuda.is_bf16_supported(including_emulation=False),
        "activation_checkpointing" if has_new_name else "gradient_checkpointing": recompute,
        "dataloader_pin_memory": on_gpu,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }
    common["gradient_accumulation_steps"] *= own.get("steps_per_generation", 1)
    config = config_class(**{**common, **own})
    # With several GPUs in sight, the trainer would copy the model to each.
    config._n_gpu = min(config.n_gpu, 1)
    datasets.disable_progress_bars()
    trainer = trainer_class(args=config, train_dataset=datasets.Dataset.from_list(list(rows)), **parts)
    trainer.remove_callback(transformers.PrinterCallback)
    return trainer


def _for_method(settings: Settings, longest: int) -> tuple[Any, Any, dict[str, Any]]:
    import trl

    if settings.method in ("sft", "raft"):
        return trl.SFTTrainer, trl.SFTConfig, {"max_length": None}
    if settings.method == "dpo":
        return trl.DPOTrainer, trl.DPOConfig, {"max_length": None, "beta": settings.beta}
    if settings.method == "grpo":
        options = {
            "per_device_train_batch_size": rows_at_once(settings),
            # One task's replies at a time, so that a pass holds one prompt.
            "steps_per_generation": settings.samples // rows_at_once(settings),
            "num_generations": settings.samples,
            "max_completion_length": settings.response_tokens,
            "temperature": settings.temperature,
            "beta": settings.beta,
            "lr_scheduler_type": "constant",
        }

        class Trainer(trl.GRPOTrainer):  # type: ignore[misc]
            def compute_loss(self, model: Any, inputs: dict[str, Any], **others: Any) -> Any:
                """Episodes with no advantage have no gradient, so they aren't run through the model."""
                if self.beta or inputs["advantages"].any():
                    return super().compute_loss(model, inputs, **others)
                return inputs["advantages"].new_zeros((), requires_grad=True)

        return Trainer, trl.GRPOConfig, options
    # These two cut what is longer than `max_length`, and add up to two tokens of their own.
    options = {"max_length": longest + 2, "beta": settings.beta, "remove_unused_columns": False}
    if settings.method == "orpo":
        from trl.experimental.orpo import ORPOConfig, ORPOTrainer

        return ORPOTrainer, ORPOConfig, options
    from trl.experimental.cpo import CPOConfig, CPOTrainer

    simpo = {"loss_type": "simpo", "cpo_alpha": 0.0, "simpo_gamma": _MARGIN_PER_BETA * settings.beta}
    return CPOTrainer, CPOConfig, {**options, **simpo}
