"""The Inspect AI task `apigym/novel_api`. Inspect imports this module whenever it starts, so the rest comes later."""

from typing import Any

from apigym.extras import require_extra

require_extra("inspect", "inspect_ai")

from inspect_ai import Task, task  # noqa: E402
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, accuracy, metric, scorer, stderr  # noqa: E402
from inspect_ai.solver import Generate, Solver, TaskState, solver  # noqa: E402
from inspect_ai.util import registry_info  # noqa: E402

__all__ = ["novel_api"]

_NAME = "apigym/novel_api"


@task
def novel_api(suite: str = "starter", timeout: float | None = None, sandbox: str = "auto", **settings: Any) -> Task:
    """Tasks on new library APIs, played with apigym's tools and graded by execution.

    Args:
        suite: A suite's folder or name.
        timeout: CPU seconds for one run of an answer.
        sandbox: apigym's back end, `local` or `docker`. By default, the one that this machine has.
        **settings: The fields of `Selection`, such as `library` and `split`, and the environment's arguments, such as
            `knowledge`, `delivery` and `max_steps`.
    """
    from apigym.integrations import inspect_episodes as episodes

    make_env = episodes.environment_factory(suite, timeout, sandbox, settings)
    return Task(
        dataset=episodes.dataset(make_env()),
        setup=episodes.begin(make_env),
        solver=play(),
        scorer=verdict(),
        cleanup=episodes.forget,
    )


# Inspect prefixes the package's name only if it finds the package installed. It doesn't from a clone's root, where
# the build's egg-info hides the record of an editable install, or through PYTHONPATH.
if registry_info(novel_api).name != _NAME:
    task(name=_NAME)(novel_api.__wrapped__)


@solver
def play() -> Solver:
    """Let the model take steps until the episode is over."""
    from apigym.integrations.inspect_episodes import take_turn

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        while not state.completed:
            state = await take_turn(state, generate)
        return state

    return solve


@metric(scores="unreduced")
def labels() -> Metric:
    """The share of scored episodes that got each failure label, and that ended with no verdict."""
    from apigym.grading import FAILURE_LABELS

    def shares(scores: list[SampleScore]) -> dict[str, float]:
        found = [(each.score.metadata or {}).get("label") or "NoVerdict" for each in scores]
        return {label: found.count(label) / max(len(found), 1) for label in (*FAILURE_LABELS, "NoVerdict")}

    return shares


@scorer(metrics=[accuracy(), stderr(cluster="api_cluster"), labels()])
def verdict() -> Scorer:
    """apigym's verdict. An episode that a fault of apigym's ended is left unscored."""
    from apigym.integrations.inspect_episodes import finish

    async def score(state: TaskState, target: Target) -> Score:
        return await finish(state)

    return score
