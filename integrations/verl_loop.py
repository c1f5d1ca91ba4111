"""verl's agent loop for episodes of several turns, for rows that `apigym export --format verl` wrote."""

import asyncio
import inspect
import uuid
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from apigym.agents.rollout import Rollout
from apigym.envs import Chat, NovelAPIEnv, episode_metrics
from apigym.envs.history import History
from apigym.envs.rewards import load_reward
from apigym.errors import Fault, InputError, unknown
from apigym.extras import require_extra
from apigym.grading.execution.draws import seed_from
from apigym.integrations.verl import read_row
from apigym.sandbox import Sandbox

require_extra("verl", "verl")

from verl.experimental.agent_loop import AgentLoopBase, AgentLoopOutput  # noqa: E402
from verl.experimental.agent_loop.tool_agent_loop import SPEC_DECODE_EXTRA_KEYS  # noqa: E402
from verl.utils.profiler import simple_timer  # noqa: E402
from verl.utils.rollout_trace import rollout_trace_op  # noqa: E402
from verl.workers.rollout.replica import TokenOutput  # noqa: E402

_FROM_VERL = {*inspect.signature(AgentLoopBase.__init__).parameters, "name", "tools"}
_BROKEN_OFF = ("abort", "aborted", "error")
# verl makes a loop for each episode, and a user's file should be run once.
_load_reward = cache(load_reward)


class EpisodeLoop(AgentLoopBase):
    """Plays a row's task under the row's rules. The arguments are the keys of its entry in verl's agent loop file.

    A fault of ours or of the model's server raises Fault, on which verl leaves the episode out of its group. Masking
    its tokens wouldn't do, since its score would still count in the group's mean.

    Args:
        reward: `binary`, `shaped`, or `file.py:name`.
        step_cost: Taken from the reward for each step after the first.
        max_tokens: The longest reply. verl's response length limits all replies and observations together.
    """

    def __init__(
        self,
        *,
        reward: str = "binary",
        step_cost: float = 0.0,
        sandbox: Sandbox | str = "auto",
        max_tokens: int | None = None,
        **from_verl: Any,
    ) -> None:
        if wrong := set(from_verl) - _FROM_VERL:
            own = ("reward", "step_cost", "sandbox", "max_tokens")
            raise unknown("setting of the agent loop", min(wrong), own, "Give an episode's rules to `apigym export`.")
        if max_tokens is not None and max_tokens < 1:
            raise InputError(f"max_tokens must be at least 1, not {max_tokens}.")
        super().__init__(**from_verl)
        self._reward, self._step_cost, self._sandbox = reward, step_cost, sandbox
        self._max_tokens = max_tokens or self.rollout_config.response_length

    @rollout_trace_op
    async def run(self, sampling_params: dict[str, Any], **row: Any) -> AgentLoopOutput:
        seconds: dict[str, float] = {}
        replies: list[TokenOutput] = []
        # One id for all turns keeps them on the server that has their prefix cached.
        request_id = uuid.uuid4().hex
        with simple_timer("tool_calls", seconds):
            rollout = await asyncio.to_thread(self._begin, row)
        while not rollout.chat.done:
            if (room := self._room(rollout)) < 1:
                rollout.chat.env.stop("max_tokens", "The conversation outgrew rollout.max_model_len.")
                break
            with simple_timer("generate_sequences", seconds):
                reply = await self.server_manager.generate(
                    request_id=request_id,
                    prompt_ids=rollout.tokens,
                    sampling_params={**sampling_params, "max_tokens": room},
                )
            if reply.stop_reason in _BROKEN_OFF or not reply.token_ids:
                raise Fault(f"The model's server broke off a reply to {rollout.chat.env.task.id}: {reply.stop_reason}.")
            replies.append(reply)
            with simple_timer("tool_calls", seconds):
                await asyncio.to_thread(rollout.add, reply.token_ids)
        history = await asyncio.to_thread(rollout.chat.finish)
        if history.status == "error":
            raise Fault(f"An episode of {rollout.chat.env.task.id} couldn't be played: {history.evidence}")
        return _as_output(rollout, history, replies, seconds)

    def _begin(self, row: Mapping[str, Any]) -> Rollout:
        task_id, extra_info = row["reward_model"]["ground_truth"], row["extra_info"]
        suite, rules = read_row(row["data_source"], extra_info)
        terms: dict[str, Any] = {"reward": _load_reward(self._reward), "step_cost": self._step_cost}
        env = NovelAPIEnv(suite, task_id=task_id, sandbox=self._sandbox, **terms, **rules)
        # verl's older trainer doesn't tell the step, but gives each group a new id.
        seed = seed_from(task_id, str(row.get("global_steps", row.get("uid"))))
        chat = Chat(env, task_id, seed, tool_calls=bool(extra_info.get("tool_calls")))
        # The row's prompt is the environment's, with whatever the user has added, such as a system message.
        chat.messages = [dict(message) for message in row["raw_prompt"]]
        limits = self.rollout_config
        rollout = Rollout(chat, self.tokenizer, limits.response_length, **self.apply_chat_template_kwargs)
        if len(rollout.prompt_ids) > limits.prompt_length or self._room(rollout) < 1:
            raise InputError(
                f"The prompt of {task_id} has {len(rollout.prompt_ids)} tokens, counting any tools' schemas. "
                "Raise data.max_prompt_length, and rollout.max_model_len if it is set."
            )
        return rollout

    def _room(self, rollout: Rollout) -> int:
        """The most tokens that the next reply may have."""
        room: int = min(self._max_tokens, rollout.room)
        context: int | None = self.rollout_config.max_model_len
        return min(room, context - len(rollout.tokens)) if context else room


def _as_output(
    rollout: Rollout, history: History, replies: Sequence[TokenOutput], seconds: Mapping[str, float]
) -> AgentLoopOutput:
    first, last = replies[0].extra_fields, replies[-1].extra_fields
    totals = {key: sum(each.extra_fields[key] for each in replies) for key in SPEC_DECODE_EXTRA_KEYS if key in first}
    preempted = [each.num_preempted for each in replies if each.num_preempted is not None]
    log_probs = None
    if all(each.log_probs for each in replies):
        sampled = (value for each in replies for value in each.log_probs)
        log_probs = [next(sampled) if is_sampled else 0.0 for is_sampled in rollout.response_mask]
    return AgentLoopOutput(
        prompt_ids=rollout.prompt_ids,
        response_ids=rollout.response_ids,
        response_mask=rollout.response_mask,
        response_logprobs=log_probs,
        routed_experts=replies[-1].routed_experts,
        reward_score=history.reward,
        num_turns=len(rollout.chat.messages),
        metrics={**seconds, "num_preempted": sum(preempted) if preempted else -1},
        extra_fields={
            **first,
            **totals,
            # With the first reply's `min_global_steps`, this tells verl how far off policy the episode is.
            "max_global_steps": last.get("max_global_steps"),
            "reward_extra_info": {"score": history.reward, **episode_metrics(history)},
        },
    )
