"""A suite as a taskset of verifiers, and so of prime-rl. It loads any package that exports these classes.

verifiers' own harnesses answer a malformed call themselves, and stop at a reply that has no native call. Each of those
is a step here, so the taskset brings its own harness.
"""

import json
from collections.abc import Iterator
from typing import Any, Self

from apigym.extras import require_extra

require_extra("verifiers", "verifiers")

import httpx  # noqa: E402
import openai  # noqa: E402
import verifiers.v1 as vf  # noqa: E402
from anyio.to_thread import run_sync  # noqa: E402
from pydantic import Field, model_validator  # noqa: E402
from verifiers.v1.dialects.chat import message_to_wire  # noqa: E402

from apigym.agents.models.provider_errors import is_too_long  # noqa: E402
from apigym.envs import Chat, NovelAPIEnv, Rules, episode_metrics  # noqa: E402
from apigym.envs.chat import Message, user  # noqa: E402
from apigym.envs.history import History  # noqa: E402
from apigym.errors import Fault, InputError  # noqa: E402
from apigym.experiments.held_out import guarded, load_split, refuse_held_out, training_tasks  # noqa: E402
from apigym.grading.execution.draws import seed_from  # noqa: E402
from apigym.sandbox import Limits, Sandbox  # noqa: E402
from apigym.tasks import Selection, Suite, load_suite  # noqa: E402

__all__ = ["ApigymConfig", "ApigymEnv", "ApigymHarness", "ApigymTask", "ApigymTaskConfig", "ApigymTaskset"]

_INFO = "apigym"
_STOP_REASONS = {"max_turns": "max_steps"} | {
    f"max_{each}_tokens": "max_tokens" for each in ("input", "output", "total")
}


class ApigymTaskConfig(vf.TaskConfig, Rules):
    """How an episode is played: the environment's rules, and these."""

    reward: str = Field("binary", description="binary, shaped, or a function of the verdict, as module:name.")
    step_cost: float = Field(0.0, ge=0, description="Taken from the reward for each step after the first.")
    tool_calls: bool = Field(True, description="Offer the tools as native calls. Calls in text are always read.")
    sandbox: str = Field("auto", description="local, docker, or auto: the first that works here.")
    timeout: float | None = Field(None, description="Seconds of CPU time for one run of the model's code.")

    def make_sandbox(self) -> Sandbox:
        return Sandbox(self.sandbox, Limits.from_timeout(self.timeout))

    def make_env(self, suite: Suite, task_id: str, held_out: bool) -> NovelAPIEnv:
        options = {name: getattr(self, name) for name in (*Rules.model_fields, "reward", "step_cost")}
        if not held_out:
            refuse_held_out(suite, [suite.task(task_id)])
            options = guarded(suite, options)
        return NovelAPIEnv(suite, task_id=task_id, sandbox=self.make_sandbox(), **options)


class ApigymConfig(vf.TasksetConfig):
    """Which tasks there are."""

    suite: str = Field("starter", description="A suite's folder, or the name of a shipped or installed one.")
    select: Selection = Selection()
    held_out: bool = Field(False, description="Allow any task and hide no API, for evaluation.")
    allow_weaker: bool = Field(False, description="Train on the tasks that a test script grades too.")
    rounds: int = Field(1, ge=1, description="How often each task comes, with new hidden inputs each time.")
    seed: int = Field(0, description="Draws the hidden inputs.")
    task: ApigymTaskConfig = ApigymTaskConfig()

    @model_validator(mode="before")
    @classmethod
    def _keep_defaults(cls, given: Any) -> Any:
        """One setting of the user's must not displace all of a package's own, such as its tools."""
        blocks = [name for name in ("select", "task") if isinstance(given, dict) and isinstance(given.get(name), dict)]
        merged = {name: vf.merge_defaults(cls.model_fields[name].default, given[name]) for name in blocks}
        return {**given, **merged} if merged else given

    @model_validator(mode="after")
    def _evaluation_draws_nothing(self) -> Self:
        if self.held_out and (self.rounds, self.seed) != (1, 0):
            raise ValueError("`rounds` and `seed` are for training. With `held_out`, `task.draw_seed` draws inputs")
        return self


class ApigymData(vf.TaskData):
    """All that the episodes of a group share. `prompt` is a stand-in: the real one may need an install and a search."""

    suite: str
    held_out: bool = False
    seed: int | None = None


class _State(vf.State):
    # It knows the target, so it is private, and is never sent anywhere.
    _chat: Chat


class ApigymTask(vf.Task[ApigymData, _State, ApigymTaskConfig]):
    """An error leaves a trace without a reward and not `ok`, which keeps it out of its group."""

    @property
    def key(self) -> str:
        return str(self.data.id) if self.data.seed is None else f"{self.data.id}@{self.data.seed}"

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        _refuse_other_programs(trace.agent.config.harness, runtime.config)
        trace.state._chat = await run_sync(self._begin)

    async def finalize(self, trace: vf.Trace) -> None:
        if trace.is_timeout:
            raise _out_of_time(trace)
        chat = trace.state._chat
        if reason := _STOP_REASONS.get(trace.stop_condition):
            chat.env.stop(reason, f"The episode reached verifiers' limit {trace.stop_condition}.")
        trace.info[_INFO] = chat.finish().model_dump(mode="json", exclude={"prompt"})

    @vf.reward
    async def reward(self, trace: vf.Trace) -> float:
        return _history(trace).reward

    @vf.metric
    async def outcome(self, trace: vf.Trace) -> dict[str, float]:
        return episode_metrics(_history(trace))

    def _begin(self) -> Chat:
        data, config = self.data, self.config
        suite = load_suite(data.suite, {"task": data.id}, config.make_sandbox())
        return Chat(config.make_env(suite, data.id, data.held_out), data.id, data.seed, tool_calls=config.tool_calls)


class ApigymTaskset(vf.Taskset[ApigymTask, ApigymConfig]):
    """The suite's training tasks, with its test APIs hidden, unless `held_out`."""

    def load(self) -> Iterator[ApigymTask]:
        config, sandbox = self.config, self.config.task.make_sandbox()
        if config.held_out:
            suite = load_suite(config.suite, config.select, sandbox)
            tasks = config.select.apply(suite)
        else:
            suite = load_split(config.suite, "train", config.select, sandbox)
            tasks = training_tasks(suite, config.select, config.allow_weaker)
        # A tool or a reward that won't load is refused now, and not by every episode.
        config.task.make_env(suite, tasks[0].id, config.held_out)
        shared = {"suite": config.suite, "held_out": config.held_out}
        for number in range(config.rounds):
            for task in tasks:
                seed = None if config.held_out else seed_from(config.seed, number, task.id)
                data = ApigymData(id=task.id, name=task.id, prompt=task.description.strip(), seed=seed, **shared)
                yield ApigymTask(data, config.task)


class _HarnessConfig(vf.HarnessConfig):
    pass


class ApigymHarness(vf.Harness[_HarnessConfig]):
    """Asks the model through verifiers, which records the tokens, and takes a step for each reply."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        chat: Chat = trace.state._chat
        system = [{"role": "system", "content": data.system_prompt}] if data.system_prompt else []
        messages = [*system, *chat.messages]
        # The endpoint is on loopback, where no proxy may come between.
        direct = httpx.AsyncClient(trust_env=False)
        async with openai.AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None, http_client=direct) as client:
            try:
                while not chat.done:
                    tools = chat.tools or openai.omit
                    await client.chat.completions.create(model=ctx.model, messages=messages, tools=tools)
                    messages += await run_sync(_step, chat, trace.assistant_messages[-1], trace.is_truncated)
            except openai.APIStatusError as error:
                if is_too_long(error):
                    chat.env.stop("max_tokens", "The conversation outgrew the model's context.")
                # A refusal is also how verifiers tells of one of its limits.
                elif not trace.stop_condition:
                    raise
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class _EnvConfig(vf.SingleAgentEnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class ApigymEnv(vf.SingleAgentEnv, vf.Env[_EnvConfig]):
    """Plays on this machine. verifiers' default is a hosted sandbox, which would stand idle."""

    def __init__(self, config: _EnvConfig) -> None:
        _refuse_other_programs(config.agent.harness, config.agent.runtime)
        super().__init__(config)

    async def finalize(self, task: vf.Task, episode: vf.Episode) -> None:
        # The task has had its say by the time that scoring runs out.
        for trace in episode.traces:
            if trace.ok and trace.is_timeout:
                trace.record_error(_out_of_time(trace))


def _out_of_time(trace: vf.Trace) -> Fault:
    """verifiers would count it as a failure, but the time went to a busy sandbox or a slow server."""
    return Fault(f"The episode ran out of time ({trace.stop_condition}).")


def _refuse_other_programs(harness: vf.HarnessConfig | None, runtime: vf.RuntimeConfig) -> None:
    if not isinstance(harness, _HarnessConfig | None):
        raise InputError(
            f"The harness {harness.id} can't play apigym's tasks. Leave out env.agent.harness, "
            "and have the taskset's package export ApigymHarness."
        )
    if not isinstance(runtime, vf.SubprocessConfig):
        raise InputError(
            f"Code runs in apigym's own sandbox, so the runtime must be subprocess, not {runtime.type}. "
            "For containers, set env.taskset.task.sandbox to docker."
        )


def _step(chat: Chat, reply: vf.AssistantMessage, cut_off: bool) -> list[Message]:
    """The messages that a reply adds. It goes back as it came, or verifiers would take it for another."""
    calls = reply.tool_calls or []
    actions = [json.dumps({"name": each.name, "arguments": each.arguments or "{}"}) for each in calls]
    chat.reply("\n".join(actions) or reply.content or "", cut_off)
    observation = chat.env.history.turns[-1].observation
    # Servers want an answer to every call, and a step makes only the first.
    results = [
        {"role": "tool", "tool_call_id": each.id, "name": each.name, "content": "Not made." if index else observation}
        for index, each in enumerate(calls)
    ]
    return [message_to_wire(reply), *(results or [user(observation)])]


def _history(trace: vf.Trace) -> History:
    """From the trace's record, so that a stored trace can be scored again."""
    history = History.model_validate(trace.info[_INFO])
    if history.status == "error":
        raise Fault(history.evidence)
    return history
