"""What a run is to play, worked out before any model is loaded or any folder is made."""

import functools
from dataclasses import dataclass
from pathlib import Path

from apigym.agents import load_agent
from apigym.agents.play import BUILT_IN, Agent
from apigym.errors import InputError
from apigym.experiments.experiment import Arm, Experiment
from apigym.experiments.resuming import arms_as_begun
from apigym.experiments.store import stored_manifest, suite_as_begun
from apigym.sandbox import Sandbox
from apigym.tasks import Suite, Task, load_suite


@dataclass(frozen=True)
class Plan:
    """`agents` goes by the arms' names. `out` may hold the run's beginning."""

    suite: Suite
    tasks: list[Task]
    arms: list[Arm]
    samples: int
    agents: dict[str, Agent]
    out: Path | None


def make_plan(experiment: Experiment, out: Path | None, sandbox: Sandbox) -> Plan:
    if experiment.suite is None:
        raise InputError("Name a suite, on the command line or as `suite:` in the experiment file.")
    arms = arms_as_begun(experiment.expand(), stored_manifest(out) if out else None)
    suite = load_suite(experiment.suite, experiment.select, sandbox)
    suite = suite_as_begun(suite, out) if out else suite
    tasks = experiment.select.apply(suite)
    load_once = functools.cache(load_agent)
    agents = {
        arm.name: load_agent(arm.agent, **arm.agent_args) if arm.agent_args else load_once(arm.agent) for arm in arms
    }
    if lacking := [arm.agent for arm in arms if arm.model is None and arm.agent in BUILT_IN]:
        raise InputError(
            f"The {lacking[0]} agent needs a model. Pass --model, such as hf:HuggingFaceTB/SmolLM2-360M-Instruct."
        )
    return Plan(suite, list(tasks), arms, experiment.samples, agents, out)
