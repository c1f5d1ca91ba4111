"""How many episodes a run has left to play, and what they may cost."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

from pydantic import BaseModel

from apigym.agents.models.backend import Usage
from apigym.agents.models.prices import Price, list_price, may_reason
from apigym.envs.prompts import write_prompt
from apigym.envs.toolbox import TOOLS, with_tools_loaded
from apigym.experiments.experiment import Arm, Experiment
from apigym.experiments.names import searches
from apigym.experiments.planning import Plan, make_plan
from apigym.experiments.resuming import require_same_plan
from apigym.experiments.store import EPISODES, stored_manifest, stored_tasks
from apigym.line_log import LineLog
from apigym.sandbox import Sandbox
from apigym.tasks import Task

Span = tuple[float, float]
"""A low figure and a high one."""

# Each pair is of the low end and the high end. Sizes are in tokens.
_CHARACTERS_A_TOKEN = (4, 3)
TOOL_REPLY = (100, 1000)
_LEAST_KNOWLEDGE = 50
_ANSWER = (30, 800)
_WITH_REASONING, _WITH_LONG_REASONING = 3000, 10_000
_LONG_EFFORTS = ("high", "xhigh", "max")
_DRAFTS_A_SUBMISSION = 3

# So many played episodes say more than the assumptions do. The tasks that are left may still be unlike theirs.
_ENOUGH_PLAYED, _OF_THE_MEAN = 5, (0.5, 2)
_PROMPTS_AN_ARM, _PROMPTS_IN_ALL = 20, 200


@dataclass(frozen=True)
class Assumed:
    """The calls of the model in an episode, and the tokens of knowledge and of reply in each."""

    calls: Span
    knowledge: Span
    reply: Span


@dataclass(frozen=True)
class ArmEstimate:
    """Tokens and dollars are for the episodes that are `left`, and are None where they are unknown.

    Attributes:
        runs: Where the model runs. With `agent`, the arm has none, and any that its agent calls isn't counted.
        assumed: None if the figures come from the episodes that were `played`, or if there are none.
    """

    arm: Arm
    runs: Literal["hosted", "local", "agent"]
    played: int
    left: int
    price: Price | None = None
    input_tokens: Span | None = None
    output_tokens: Span | None = None
    cost: Span | None = None
    assumed: Assumed | None = None


@dataclass(frozen=True)
class RunEstimate:
    arms: list[ArmEstimate]
    tasks: int
    samples: int

    @property
    def left(self) -> int:
        return sum(each.left for each in self.arms)

    @property
    def cost(self) -> Span | None:
        """In US dollars. None if any arm's is unknown."""
        known = [each.cost for each in self.arms if each.cost]
        return total(known) if len(known) == len(self.arms) else None


class _Played(BaseModel):
    """As much of a stored episode as an estimate needs."""

    arm: str
    task_id: str
    status: str | None = None
    usage: Usage = Usage()


def estimate_run(
    experiment: Experiment,
    out: str | os.PathLike[str] | None = None,
    *,
    sandbox: Sandbox | None = None,
    api_base: str | None = None,
) -> RunEstimate:
    """What `run_experiment` would have left to play in `out`, and its cost. It calls no model and makes no folder."""
    folder = None if out is None else Path(out).expanduser().absolute()
    return estimate_plan(make_plan(experiment, folder, sandbox or Sandbox()), api_base)


def estimate_plan(plan: Plan, api_base: str | None) -> RunEstimate:
    played = _played(plan)
    arms = [_estimate(plan, arm, played.get(arm.name, []), arm.api_base or api_base) for arm in plan.arms]
    return RunEstimate(arms, len(plan.tasks), plan.samples)


def is_hosted(arm: Arm) -> bool:
    return arm.model is not None and not arm.model.startswith("hf:")


def total(spans: Sequence[Span]) -> Span:
    return sum(low for low, _ in spans), sum(high for _, high in spans)


def _played(plan: Plan) -> dict[str, list[_Played]]:
    """By arm. An episode that ended in an error is played again."""
    found: dict[str, list[_Played]] = {}
    if plan.out and (before := stored_manifest(plan.out)):
        for episode in LineLog(plan.out / EPISODES, _Played).read():
            if episode.status != "error":
                found.setdefault(episode.arm, []).append(episode)
        if found:
            require_same_plan(plan.out, before, stored_tasks(plan.out).values(), plan.arms, plan.tasks, plan.samples)
    return found


def _estimate(plan: Plan, arm: Arm, played: Sequence[_Played], api_base: str | None) -> ArmEstimate:
    done = Counter(episode.task_id for episode in played)
    left = len(plan.tasks) * plan.samples - len(played)
    if arm.model is None:
        return ArmEstimate(arm, "agent", len(played), left, cost=None if left else (0, 0))
    if not (is_hosted(arm) and left):
        return ArmEstimate(arm, "hosted" if is_hosted(arm) else "local", len(played), left, cost=(0, 0))
    price, assumed = list_price(arm.model, api_base), None
    if len(played) >= _ENOUGH_PLAYED:
        read = _times(_OF_THE_MEAN, left * fmean(each.usage.input_tokens for each in played))
        written = _times(_OF_THE_MEAN, left * fmean(each.usage.output_tokens for each in played))
    else:
        assumed = _assume(arm, may_reason(arm.model, api_base, arm.reasoning_effort))
        characters = _prompt_length(plan, arm, [task for task in plan.tasks if done[task.id] < plan.samples])
        read = _times((_read(characters, assumed, 0), _read(characters, assumed, 1)), left)
        written = _times((assumed.calls[0] * assumed.reply[0], assumed.calls[1] * assumed.reply[1]), left)
    cost = total([_times(read, price.input), _times(written, price.output)]) if price else None
    charged = [each.usage.cost for each in played if each.usage.cost]
    if not assumed and len(charged) == len(played):
        # What was really charged has the discount for cached prompts in it.
        cost = _times(_OF_THE_MEAN, left * fmean(charged))
    return ArmEstimate(arm, "hosted", len(played), left, price, read, written, cost, assumed)


def _assume(arm: Arm, reasons: bool) -> Assumed:
    longest = _ANSWER[1]
    if reasons:
        longest = _WITH_LONG_REASONING if arm.reasoning_effort in _LONG_EFFORTS else _WITH_REASONING
    longest = min(longest, arm.max_tokens or longest)
    knowledge = (_LEAST_KNOWLEDGE, arm.knowledge_tokens) if arm.condition else (0, 0)
    return Assumed(_calls(arm), knowledge, (min(_ANSWER[0], longest), longest))


def _calls(arm: Arm) -> Span:
    """An agent is taken to call its model once in each step, unless its graph is known to do less."""
    most = arm.max_steps
    # Only the model can call a user's tool, so these graphs then ask it more often.
    if set(arm.offered) <= set(TOOLS):
        most = {"direct": arm.submissions, "repair": _DRAFTS_A_SUBMISSION * arm.submissions}.get(arm.agent, most)
    looks_first = arm.agent in ("react", "planner") and arm.delivery == "agentic" and searches(arm)
    return min(2 if looks_first else 1, arm.max_steps), min(most, arm.max_steps)


def _prompt_length(plan: Plan, arm: Arm, tasks: Sequence[Task]) -> float:
    """The mean characters of some evenly spaced prompts, without their knowledge, which would need the library."""
    count = max(1, min(_PROMPTS_AN_ARM, _PROMPTS_IN_ALL // len(plan.arms), len(tasks)))
    rules = with_tools_loaded(arm)
    return fmean(len(write_prompt(plan.suite, tasks[len(tasks) * place // count], rules)) for place in range(count))


def _read(characters: float, assumed: Assumed, end: int) -> float:
    """An episode's input at one `end` of the range. Each call repeats the earlier answers and the replies to them."""
    calls, first = assumed.calls[end], characters / _CHARACTERS_A_TOKEN[end] + assumed.knowledge[end]
    growth = min(_ANSWER[end], assumed.reply[end]) + TOOL_REPLY[end]
    return calls * first + calls * (calls - 1) / 2 * growth


def _times(span: Span, factor: float) -> Span:
    return span[0] * factor, span[1] * factor
