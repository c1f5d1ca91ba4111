"""verl's sampler, made to log the episodes' figures at each training step. verl logs them only in validation."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from apigym.extras import require_extra

require_extra("verl", "verl", "transfer_queue")

import transfer_queue  # noqa: E402
from verl.trainer.ppo.v1.replay_buffer import ReplayBuffer, ReplayBufferAsync  # noqa: E402


def logging_sampler(*, trainer_mode: str, sampler_kwargs: Mapping[str, Any], **from_verl: Any) -> ReplayBuffer:
    """For `trainer.v1.sampler.custom_sampler`.

    Args:
        sampler_kwargs: `filter_groups`, `sync_refill_failed_groups` and `train_batch_size` from verl's config, which
            verl gives to no sampler but its own.
    """
    filtering = sampler_kwargs["filter_groups"]
    return (_Sampler if trainer_mode == "sync" else _AsyncSampler)(
        trainer_mode=trainer_mode,
        sampler_kwargs=sampler_kwargs,
        filter_groups_metric=filtering["metric"] if filtering["enable"] else None,
        max_inflight_gen_batches=filtering["max_inflight_gen_batches"],
        sync_refill_failed_groups=sampler_kwargs["sync_refill_failed_groups"],
        train_batch_size=sampler_kwargs["train_batch_size"],
        # It is read only for refills, for which the trainer fetches one row at a time.
        gen_batch_size=1,
        **from_verl,
    )


class _Sampler(ReplayBuffer):
    def sample(self, global_steps: int, partition_id: str, batch_size: int) -> tuple[Any, dict[str, Any]]:
        batch, metrics = super().sample(global_steps=global_steps, partition_id=partition_id, batch_size=batch_size)
        if partition_id == "train":
            figures = {**_means(batch), "groups_with_faults": len(self.failure_keys[partition_id])}
            metrics |= {f"apigym/{name}": value for name, value in figures.items()}
        return batch, metrics


class _AsyncSampler(_Sampler, ReplayBufferAsync):
    pass


def _means(batch: Any) -> dict[str, float]:
    """Of the rows that are ours, since a batch may mix several datasets."""
    fields = ["data_source", "extra_fields"]
    found = transfer_queue.kv_batch_get(keys=batch.keys, partition_id=batch.partition_id, select_fields=fields)
    values: dict[str, list[float]] = {}
    for source, extra in zip(*(found[name] for name in fields), strict=True):
        if source.startswith("apigym/"):
            for name, value in extra.get("reward_extra_info", {}).items():
                values.setdefault(name, []).append(value)
    means = {name: fmean(each) for name, each in values.items()}
    if means.get("searched"):
        means["hit_rate"] = means["hit"] / means["searched"]
    return means
