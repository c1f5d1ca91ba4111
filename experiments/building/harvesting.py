"""What the builders of new and of changed APIs share: working through APIs, gating their tasks, and cache keys."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import TypeVar

from apigym.cache import code_digest, digest
from apigym.errors import Fault, InputError
from apigym.experiments.building.funnel import Harvest
from apigym.experiments.progress import Progress
from apigym.grading import Check, Grader, verify_task
from apigym.tasks import Task
from apigym.threads import map_in_order

Item = TypeVar("Item")
Result = TypeVar("Result", bound=Harvest)


def require_positive(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise InputError(f"{name} must be at least 1, not {count}.")


def is_below(paths: Iterable[str], *prefixes: str) -> bool:
    """Whether one of an API's paths is one of the prefixes, or lies in a module or class that is."""
    return any(f"{path}.".startswith(f"{prefix}.") for path in paths for prefix in prefixes)


def harvest_each(
    title: str,
    harvest: Callable[[Item], Result],
    apis: Sequence[Item],
    most: int | None,
    threads: int,
    progress: Progress,
) -> list[Result]:
    """The harvests of `apis` in order, until `most` of them have tasks."""
    done: list[Result] = []
    kept = tasks = 0
    with progress(title, len(apis)) as advance:
        # Under a cap, no more APIs are started than could still be kept, since a writer's replies cost money.
        while batch := apis[len(done) :][: most and most - kept]:
            with closing(map_in_order(harvest, batch, threads)) as results:  # type: ignore[type-var]
                for each in results:
                    done.append(each)
                    kept, tasks = kept + bool(each.tasks), tasks + len(each.tasks)
                    advance(f"{tasks} tasks on {kept} APIs")
    return done


def gated(grader: Grader, task: Task) -> Check:
    """How a task fares in the gates. A fault of the machine's stops the build, or it would be cached as the task's."""
    check = verify_task(grader, task)
    if check.fault:
        raise Fault(str(check.reason))
    return check


def harvest_key(grader: Grader, environment: str, *settings: object) -> str:
    """Changes with the releases, the limit on time, the code that makes and grades tasks, and `settings`."""
    suite, sandbox = grader.suite, grader.sandbox
    releases = (False, True) if suite.environments[environment].baseline else (False,)
    identities = [sandbox.identity(suite.spec(environment, baseline)) for baseline in releases]
    return digest(environment, identities, sandbox.limits.cpu, settings, code_digest("apigym.experiments.building"))
