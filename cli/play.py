"""`apigym play`."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from apigym.cli.display import console, plain, show_json
from apigym.cli.options import RuleFlags, SandboxFlags, SelectionFlags, SuiteArgument
from apigym.errors import Fault

if TYPE_CHECKING:
    from apigym.envs import NovelAPIEnv

_INTERRUPTED = 130


def play(
    rules: RuleFlags,
    selection: SelectionFlags,
    sandbox: SandboxFlags,
    suite: SuiteArgument = "starter",
    seed: Annotated[
        int | None, typer.Option(min=0, help="Chooses the task, and draws more hidden inputs. Default: any task.")
    ] = None,
    json: Annotated[
        bool, typer.Option("--json", help="Print the episode as JSON, and the dialogue on standard error.")
    ] = False,
) -> None:
    """Play an episode yourself, and see its verdict and the evidence.

    You get the prompt that a model would, for one of the selected tasks. Type commands, such as `search split an array`
    and `submit answer.py`, or pipe them in. A JSON tool call or a fenced block of code is taken as from a model.
    """
    from apigym.cli.player import Player
    from apigym.envs import NovelAPIEnv, lifecycle

    env = NovelAPIEnv(suite, select=selection.build(), sandbox=sandbox.build(), **rules.single())
    out, ending, is_interrupted = console(stderr=json), "", False
    lifecycle.begin(env, seed=seed)
    try:
        if not env.done:
            out.print(plain(f"Task {env.task.id}\n"), style="bold", soft_wrap=True)
            ending = Player(env, out).play()
    except KeyboardInterrupt:
        out.print()
        ending, is_interrupted = "You stopped before an answer was graded.", True
    history = lifecycle.finish(env, ending)
    if json:
        show_json({"task_id": env.task.id, **history.model_dump(mode="json")})
    if history.status == "error":
        raise Fault(f"The episode of {env.task.id} has no verdict. {history.evidence}")
    if not json:
        _show_outcome(env, suite)
    raise typer.Exit(_INTERRUPTED if is_interrupted else 0)


def _show_outcome(env: "NovelAPIEnv", suite: str) -> None:
    history = env.history
    facts = {"Label": history.label, "Evidence": history.evidence, "Ended by": history.stop_reason}
    if history.submissions and (verdict := history.submissions[-1].verdict):
        facts["Right runs"] = f"{verdict.runs_passed} of {verdict.runs}" if verdict.runs else None
        facts["Target"] = env.task.api and f"{env.task.api}, {'called' if verdict.target_called else 'not called'}"
        facts["Stale"] = "It would have passed on the older release." if verdict.stale else None
        facts["Set aside"] = "; ".join(verdict.set_aside)
    facts["Steps"] = f"{len(history.turns)} of {env.rules.max_steps}"
    facts["Reference"] = shlex.join(["apigym", "tasks", suite, "--task", env.task.id, "--full"])
    console().print(f"{'Verdict:':12}{history.status}", style="bold green" if history.status == "pass" else "bold red")
    for name, fact in facts.items():
        if fact:
            console().print(plain(f"{name + ':':12}{fact}"), soft_wrap=True)
