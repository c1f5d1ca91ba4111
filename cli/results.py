"""Show a run: its progress, its table, and an episode turn by turn."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from apigym.cli.display import console, notice, plain, progress, show_json, show_table
from apigym.errors import Fault

if TYPE_CHECKING:
    from apigym.experiments import EpisodeRecord, Experiment, Run
    from apigym.experiments.estimate import RunEstimate
    from apigym.experiments.runner import Tally

_MOST_LINES = 10
_ENDINGS = {"pass": "passed", "fail": "failed"}


def run_with_progress(experiment: "Experiment", out: Path, **options: Any) -> "Run":
    from apigym.cli.estimate import describe, on_limits
    from apigym.experiments import run_experiment

    def on_estimate(estimate: "RunEstimate") -> None:
        for line in [*describe(estimate), *on_limits(estimate, options)]:
            notice(line)

    started: list[tuple[Tally, Callable[[str], None]]] = []
    with ExitStack() as stack:

        def on_progress(tally: "Tally") -> None:
            if not started:
                resumed = f" {tally.done} of them are already there." if tally.done else ""
                notice(f"Playing {tally.planned} episodes into {out}.{resumed}")
                started.append((tally, stack.enter_context(progress("Episodes", tally.planned, tally.done))))
                return
            scored, usage = tally.done - tally.errors, tally.usage
            notes = [
                f"{tally.passed / max(scored, 1):.0%} pass",
                f"{usage.input_tokens + usage.output_tokens:,} tokens",
            ]
            notes += [f"${usage.cost:.3f}"] if usage.cost else []
            notes += [f"{tally.errors} errors"] if tally.errors else []
            started[0][1](", ".join(notes))

        try:
            run = run_experiment(experiment, out, on_progress=on_progress, on_estimate=on_estimate, **options)
        except KeyboardInterrupt:
            notice("Stopped. The same command resumes the run.")
            raise
    if (tally := started[0][0]).stopped:
        notice(f"The run stopped after {tally.done} of {tally.planned} episodes: {tally.stopped}. It can be resumed.")
    return run


def show_run(run: "Run", json: bool) -> None:
    if not json:
        show_summary(run)
        return
    for episode in run.episodes:
        show_json(episode.model_dump(mode="json"))


def show_summary(run: "Run") -> None:
    from apigym.experiments.names import shown_names
    from apigym.experiments.summary import summarise

    summaries = summarise(run)
    names = [arm.name for arm in run.manifest.arms]
    short, rows = dict(zip(names, shown_names([run]), strict=True)), []
    for arm in summaries:
        name = short[arm.arm] + (f", {arm.kind}" if len(summaries) > len(names) else "")
        counts = ((arm.passed, arm.scored), (arm.values_correct, arm.scored), (arm.target_called, arm.targeted))
        shares = [f"{count / total:.0%} ({count}/{total})" if total else "-" for count, total in counts]
        failures = [f"{label} {count}" for label, count in arm.failures.most_common()]
        failures += [f"({arm.stale} from stale knowledge)"] if arm.stale else []
        failures += [f"(not scored: {arm.errors} errors)"] if arm.errors else []
        rows.append([name, *shares, ", ".join(failures)])
    models = ", ".join(dict.fromkeys(arm.model for arm in run.manifest.arms if arm.model))
    title = f"{run.manifest.suite}, {len(run.tasks)} tasks" + (f", {models}" if models else "")
    show_table(["arm", "pass@1", "right values", "target called", "failures"], rows, title)
    if any(episode.weaker for episode in run.episodes):
        notice("Verdicts by a test script are weaker, as the script shares the answer's process.")
    if crashed := [episode for episode in run.episodes if episode.stop_reason == "agent_error"]:
        notice(f"The agent crashed in {len(crashed)} episodes. The first time: {crashed[0].evidence}")


def raise_for_errors(run: "Run") -> None:
    if errors := [episode for episode in run.episodes if episode.status == "error"]:
        raise Fault(
            f"{len(errors)} episodes ended in an error and weren't scored. The same command plays them again. "
            f"The first reason: {errors[0].evidence}"
        )


def show_episode(run: "Run", episode: "EpisodeRecord") -> None:
    from apigym.experiments.names import spelt_out

    out, arms = console(), run.manifest.arms
    name = spelt_out(arms, run)[[arm.name for arm in arms].index(episode.arm)]
    out.print(
        plain(
            f"An episode that {_ENDINGS.get(str(episode.status), 'met an error')}: {episode.task_id}, arm {name!r}\n"
        ),
        style="bold",
    )
    out.print(plain(f"Task: {run.tasks[episode.task_id].description.strip()}\n"), soft_wrap=True)
    for number, turn in enumerate(episode.turns, 1):
        arguments = "\n".join(str(value) for name, value in (turn.arguments or {}).items() if name != "k")
        out.print(f"{number}. {plain(turn.tool or 'not a tool call')}", style="bold")
        out.print(
            indented(arguments or turn.action, "   > ", 2 if turn.tool == "search" else _MOST_LINES),
            soft_wrap=True,
            style="cyan",
        )
        out.print(indented(turn.observation, "     "), soft_wrap=True)
    ending = episode.label or episode.stop_reason or episode.status
    out.print(plain(f"\n{ending}: {episode.evidence}\n"), style="bold", soft_wrap=True)


def indented(text: str, margin: str, most: int = _MOST_LINES) -> str:
    lines = [line if len(line) <= 110 else f"{line[:107]}..." for line in plain(text).split("\n") if line.strip()]
    more = [f"({len(lines) - most} more lines)"] if len(lines) > most else []
    return "\n".join(margin + line for line in lines[:most] + more)
