"""verl's trainer in one process. Stand-ins replace only what needs Ray or a GPU: handles, the queue and the engine."""

import asyncio
from collections import defaultdict
from types import SimpleNamespace

import torch
import transfer_queue
from tensordict import TensorDict
from transfer_queue.storage.managers.simple_storage_manager import AsyncSimpleStorageManager
from verl.experimental.reward_loop import RewardLoopWorker
from verl.trainer.ppo.v1 import AgentLoopWorkerTQ, get_trainer_cls
from verl.workers.rollout.llm_server import LLMServerClient
from verl.workers.rollout.replica import TokenOutput

ABORT = object()


def handle(**methods):
    """What Ray gives for an actor."""
    return SimpleNamespace(**{name: SimpleNamespace(remote=method) for name, method in methods.items()})


def log_prob(token):
    return -(token + 1) / 1024


class Queue:
    """TransferQueue's store of keys, in a dict."""

    def __init__(self, monkeypatch):
        self.tags, self.rows = defaultdict(dict), defaultdict(dict)
        for name in "init kv_batch_put kv_batch_get kv_list kv_clear async_kv_put async_kv_batch_put".split():
            monkeypatch.setattr(transfer_queue, name, getattr(self, name))

    def init(self):
        pass

    def kv_batch_put(self, keys, partition_id, fields=None, tags=None):
        for number, key in enumerate(keys):
            self.tags[partition_id].setdefault(key, {}).update(tags[number] if tags else {})
        for name, column in fields.items() if fields is not None else ():
            values = column.unbind() if isinstance(column, torch.Tensor) else column.tolist()
            for key, value in zip(keys, values, strict=True):
                self.rows[key][name] = value
        return transfer_queue.KVBatchMeta(keys, [self.tags[partition_id][key] for key in keys], partition_id)

    def kv_batch_get(self, keys, partition_id, select_fields):
        pack, names = AsyncSimpleStorageManager._pack_field_values, self.rows[keys[0]].keys() & select_fields
        return TensorDict({name: pack([self.rows[key][name] for key in keys]) for name in names}, len(keys))

    def kv_list(self):
        return self.tags

    def kv_clear(self, keys, partition_id):
        for key in keys:
            del self.tags[partition_id][key]

    async def async_kv_put(self, key, partition_id, tag):
        self.kv_batch_put([key], partition_id, tags=[tag])

    async def async_kv_batch_put(self, **given):
        self.kv_batch_put(**given)


class Engine:
    """Gives each new episode the next of `scripts`, a list of replies. It spells them out, as no tokenizer would."""

    def __init__(self, config, tokenizer):
        self.tokenizer, self.scripts, self.prompts, self.version = tokenizer, [], [], 0
        self._episodes = {}
        balancer = handle(
            require_acquire_fields=self._no_fields,
            require_release_fields=self._no_fields,
            acquire_server=self._acquire,
            release_server=lambda server_id: None,
        )
        self.client = LLMServerClient(config, balancer)

    def spelt(self, text):
        return [*(token for letter in text for token in self.tokenizer.encode(letter)), self.tokenizer.eos_token_id]

    async def _no_fields(self):
        return []

    async def _acquire(self, request_id):
        if request_id not in self._episodes:
            self._episodes[request_id] = iter(self.scripts.pop(0))

        async def generate(prompt_ids, sampling_params, **_):
            self.prompts.append(prompt_ids)
            reply, fields = next(self._episodes[request_id]), {"global_steps": self.version}
            if reply is ABORT:
                return TokenOutput(token_ids=self.spelt("I")[:1], stop_reason="aborted", extra_fields=fields)
            tokens = self.spelt(reply)[: sampling_params.get("max_tokens")]
            log_probs = [*map(log_prob, tokens)] if sampling_params["logprobs"] else None
            return TokenOutput(token_ids=tokens, log_probs=log_probs, stop_reason="completed", extra_fields=fields)

        return "engine", handle(generate=generate)


class Training:
    """verl's trainer, from its dataset to its advantages."""

    def __init__(self, config, queue, runner):
        self.queue, self.trainer = queue, get_trainer_cls(config.trainer.v1.trainer_mode)(config)
        self.trainer._init_tokenizer()
        self.trainer._init_dataloader()
        self.trainer.global_steps, self.engine = 0, Engine(config, self.trainer.tokenizer)
        rewards = [handle(compute_score=RewardLoopWorker(config).compute_score)]
        worker = AgentLoopWorkerTQ.__ray_actor_class__(config, self.engine.client, None, rewards)

        async def generate(batch):
            await worker.generate_sequences(batch)
            await asyncio.gather(*worker.background_tasks)

        self.trainer.agent_loop_manager = SimpleNamespace(generate_sequences=lambda batch: runner.run(generate(batch)))
        self.trainer.reward_loop_manager = SimpleNamespace(reward_loop_worker_handles=rewards)

    def step(self, *scripts):
        """Play a batch. Returns each episode's row as the update would get it, and what the sampler logs."""
        trainer = self.trainer
        self.engine.scripts, self.engine.version = list(scripts), trainer.global_steps
        trainer.global_steps += 1
        trainer.prepare_step()
        size = trainer.config.data.train_batch_size
        batch, logged = trainer.replay_buffer.sample(
            global_steps=trainer.global_steps, partition_id="train", batch_size=size
        )
        # With these for the actor's own, verl's correction for the engine's changes nothing.
        for row in (rows := [self.queue.rows[key] for key in batch.keys]):
            row["old_log_probs"] = row.get("rollout_log_probs", torch.zeros(len(row["responses"])))
        trainer._compute_advantage(batch, {})
        self.queue.kv_clear(batch.keys, "train")
        return rows, logged

    def validate(self, *scripts):
        self.engine.scripts = list(scripts)
        return self.trainer._validate()
