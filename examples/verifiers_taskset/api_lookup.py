"""A taskset for verifiers and prime-rl, with its own settings and a tool of its own. Its id is `api-lookup`.

pip wheel --no-deps examples/verifiers_taskset
"""

from typing import Literal

import verifiers.v1 as vf

from apigym.integrations.verifiers import (
    ApigymConfig,
    ApigymEnv,
    ApigymHarness,
    ApigymTask,
    ApigymTaskConfig,
    ApigymTaskset,
)

# verifiers looks here for one class of each sort.
__all__ = ["ApigymEnv", "ApigymHarness", "LookupTaskset"]


def house_rule(topic: Literal["loops", "copies"]) -> str:
    """Say how our team wants code to be written."""
    return {"loops": "Prefer a library call to a loop.", "copies": "Leave the inputs unchanged."}[topic]


class LookupConfig(ApigymConfig):
    suite: str = "core"
    task: ApigymTaskConfig = ApigymTaskConfig(
        tools=("search", "read", "run", house_rule), reward="shaped", step_cost=0.01
    )


class LookupTaskset(ApigymTaskset, vf.Taskset[ApigymTask, LookupConfig]):
    """The second base tells verifiers which settings to read."""
