"""Grade a stored run's answers again, after a change to the suite, the limits or the grader."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from apigym import __version__
from apigym.errors import InputError
from apigym.experiments.provenance import prepare
from apigym.experiments.store import EpisodeRecord, Run, load_run, stored_manifest, write_run
from apigym.grading import Grader
from apigym.sandbox import Sandbox
from apigym.tasks.suite import Suite, read_suite
from apigym.threads import map_in_order

_ASKED = {"api", "description", "context"}


def regrade_run(
    run: Run,
    out: str | os.PathLike[str],
    suite: str | None = None,
    sandbox: Sandbox | None = None,
    on_progress: Callable[[], None] = lambda: None,
) -> Run:
    """Write a copy of `run` with new verdicts to `out`. No model is called, and the run itself is left as it is."""
    out = Path(out).expanduser()
    if out.resolve() == run.folder.resolve():
        raise InputError("Give --out another folder: regrading keeps the original run.")
    if begun := stored_manifest(out):
        _require_same_episodes(load_run(out), run)
        if begun.date is None or begun.apigym != __version__:
            raise InputError(f"{out} holds the verdicts of another version of apigym. Give --out another folder.")
    grader = Grader(_as_asked(read_suite(suite or run.manifest.source), run), sandbox)
    tasks = [grader.suite.task(task_id) for task_id in run.tasks]
    now = prepare(grader.suite, tasks, [], run.manifest.samples, grader.sandbox)
    # The prompts and the index are still the ones that the agent saw.
    digests = {**run.manifest.digests, **{name: value for name, value in now.digests.items() if name != "prompts"}}
    kept = {name: getattr(run.manifest, name) for name in ("arms", "tools", "servers", "began_with")}
    manifest = now.model_copy(update={**kept, "digests": digests})
    with write_run(out, manifest, tasks) as (finished, log):
        known = {episode.key for episode in finished}
        pending = [episode for episode in run.episodes if episode.key not in known]
        for episode in map_in_order(lambda each: _regraded(each, grader), pending, grader.sandbox.workers):
            log.append(episode)
            on_progress()
    return load_run(out)


def _as_asked(suite: Suite, run: Run) -> Suite:
    """A shipped task that apigym has reworded may test what these answers weren't asked for, so it stays as it was."""
    reworded = [
        task
        for task in run.tasks.values()
        if task.model_dump(include=_ASKED) != suite.task(task.id).model_dump(include=_ASKED)
    ]
    if not reworded:
        return suite
    graded = "as they were" if suite.is_shipped else "as they now are"
    message = "%d tasks, such as %s, have been reworded since the run. They are graded %s."
    logging.getLogger(__name__).warning(message, len(reworded), reworded[0].id, graded)
    return suite.with_versions(reworded) if suite.is_shipped else suite


def _require_same_episodes(begun: Run, run: Run) -> None:
    """Two runs with the same settings still have other answers."""

    def as_played(episode: EpisodeRecord) -> object:
        return episode.key, episode.prompt, episode.seconds, episode.date, *(turn.action for turn in episode.turns)

    played = set(map(as_played, run.episodes))
    if any(as_played(episode) not in played for episode in begun.episodes if episode.status != "error"):
        raise InputError(
            f"{begun.folder} holds the episodes of another run than {run.folder}. Give --out another folder."
        )


def _regraded(original: EpisodeRecord, grader: Grader) -> EpisodeRecord:
    episode = original.model_copy(deep=True)
    was_graded = episode.label is not None or any(
        turn.verdict and turn.verdict.status == "error" for turn in episode.turns
    )
    verdicts = []
    for turn in episode.submissions:
        turn.verdict = grader.grade(episode.task_id, (turn.arguments or {})["code"], episode.draw_seed)
        verdicts.append(turn.verdict)
    # The episode would have ended at its first pass, or at our first fault.
    deciding = next((verdict for verdict in verdicts if verdict.status != "fail"), None)
    if verdict := deciding or (verdicts[-1] if was_graded and verdicts else None):
        episode.take(verdict)
        episode.status, episode.reward = verdict.status, float(verdict.status == "pass")
        kept = episode.stop_reason if verdict.status == "fail" and episode.stop_reason != "error" else None
        episode.stop_reason = "error" if verdict.status == "error" else kept
    return episode
