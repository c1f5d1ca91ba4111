"""Runs whose episodes are written down rather than played, so that every figure about them is known."""

from apigym.agents.models.backend import Usage
from apigym.envs.history import Exposure, Turn
from apigym.experiments import EpisodeRecord, Experiment, load_run
from apigym.experiments.store import Manifest, write_run
from apigym.grading import Verdict
from apigym.tasks import Task
from apigym.tasks.suite import Environment

_ENVIRONMENTS = {
    "kit": Environment(library="kit", domain="tools", requirements=["kit==2"]),
    "net": Environment(library="net", domain="web", requirements=["net==2"]),
}


def task(number, **fields):
    usual = {"environment": "kit", "api": f"kit.api_{number}", "difficulty": "easy", "description": "Do it."}
    return Task(**{"id": f"t{number}", "reference": f"result = {number}", "observe": "result", **usual, **fields})


def submission(label, code="result = 0"):
    verdict = Verdict(task_id="t", status="pass" if label == "Pass" else "fail", label=label, evidence="")
    return Turn(action=code, tool="submit", arguments={"code": code}, verdict=verdict)


def ended(outcome, available="SEMC", hit=None, hits=(), **fields):
    """The fields of an episode that ended with a label, in `error`, or for another reason such as `max_steps`."""
    label = outcome if outcome[0].isupper() else None
    return {
        "status": {"Pass": "pass", "error": "error"}.get(outcome, "fail"),
        "label": label,
        "stop_reason": None if label else outcome,
        "evidence": f"It ended as {outcome}.",
        "values_correct": outcome == "Pass",
        "turns": [submission(label)] if label else [],
        "exposure": Exposure(available=list(available), hit=hit, hits=list(hits)),
        "usage": Usage(calls=1, input_tokens=100, output_tokens=10, cost=0.01),
        **fields,
    }


def passes(holds):
    return "Pass" if holds else "WrongLogic"


def make_run(folder, play, arms=({},), tasks=12, samples=1, **manifest):
    """`play(arm, task's number, sample)` gives an outcome, the fields from `ended`, or None for no episode."""
    tasks = [*map(task, range(tasks))] if isinstance(tasks, int) else tasks
    arms = Experiment(arms=[{"model": "scripted", **arm} for arm in arms], samples=samples).expand()
    usual = {"apigym": "1", "suite": "made", "source": "made", "sandbox": {}, "digests": {"suite": "a"}}
    record = Manifest(environments=_ENVIRONMENTS, arms=arms, samples=samples, **usual | manifest)
    with write_run(folder, record, tasks) as (_, log):
        for arm in arms:
            for number, each in enumerate(tasks):
                for sample in range(samples):
                    if result := play(arm, number, sample):
                        fields = ended(result) if isinstance(result, str) else result
                        log.append(EpisodeRecord(task_id=each.id, arm=arm.name, sample=sample, **fields))
    return load_run(folder)
